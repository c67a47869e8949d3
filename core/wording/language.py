"""The language and units that words come out in. No result depends on them."""

from dataclasses import dataclass, field
from gettext import NullTranslations


@dataclass
class Reader:
    """Whom the words are for. Whoever loads the catalogues fills this in."""

    language: str = "en"
    catalogue: NullTranslations = field(default_factory=NullTranslations)
    metric: bool = False


reader = Reader()


def _(message: str, /, **values: object) -> str:
    """Translate a message and fill in its `{fields}`."""
    return reader.catalogue.gettext(message).format_map(values)


def ngettext(one: str, many: str, n: int, /, **values: object) -> str:
    """Translate a message about `{n}` things."""
    return reader.catalogue.ngettext(one, many, n).format(n=n, **values)


def N_(message: str) -> str:  # noqa: N802
    """Mark a message for the catalogue, to be translated by `_` when it is shown."""
    return message


def decimal(number: float, places: int = 1) -> str:
    """A number rounded for reading, with the language's decimal mark."""
    whole, _point, fraction = f"{number:.{places}f}".partition(".")
    if not fraction.strip("0"):
        return whole
    return _("{whole}.{fraction}", whole=whole, fraction=fraction)
