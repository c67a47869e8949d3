"""The language and units that words come out in. No result depends on them."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from gettext import NullTranslations


@dataclass
class Reader:
    """Whom the words are for. Whoever loads the catalogues fills this in."""

    language: str = "en"
    catalogue: NullTranslations = field(default_factory=NullTranslations)
    metric: bool = False


# The GM.
reader = Reader()
_other_reader: ContextVar[Reader | None] = ContextVar("other_reader", default=None)


def current_reader() -> Reader:
    return _other_reader.get() or reader


@contextmanager
def words_for(other: Reader) -> Iterator[None]:
    """Word a block's text for someone other than the GM. Other threads are not affected."""
    token = _other_reader.set(other)
    try:
        yield
    finally:
        _other_reader.reset(token)


def _(message: str, /, **values: object) -> str:
    """Translate a message and fill in its `{fields}`."""
    return current_reader().catalogue.gettext(message).format_map(values)


def ngettext(one: str, many: str, n: int, /, **values: object) -> str:
    """Translate a message about `{n}` things."""
    return current_reader().catalogue.ngettext(one, many, n).format(n=n, **values)


def N_(message: str) -> str:  # noqa: N802
    """Mark a message for the catalogue, to be translated by `_` when it is shown."""
    return message


def decimal(number: float, places: int = 1) -> str:
    """A number rounded for reading, with the language's decimal mark."""
    whole, _point, fraction = f"{number:.{places}f}".partition(".")
    if not fraction.strip("0"):
        return whole
    return _("{whole}.{fraction}", whole=whole, fraction=fraction)
