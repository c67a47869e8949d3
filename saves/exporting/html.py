"""Web pages that need no other file, from the templates in `saves/resources/templates`."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain
from typing import TYPE_CHECKING

from core.wording.language import current_reader
from saves.exporting.chapters import Chapter
from saves.exporting.escaping import as_text

if TYPE_CHECKING:
    from jinja2 import Environment


def log_page(chapters: Iterable[Chapter], name: str | None) -> Iterator[str]:
    """A game's log, or with a `name`, a campaign's, in pieces of whole lines."""
    if not name:
        chapters = list(chapters)
    title = name or next(iter(chapters)).title
    piece = ""
    for text in chain(fill("log.html", title=title, name=name, chapters=chapters), ["\n"]):
        lines, newline, piece = (piece + text).rpartition("\n")
        if newline:
            yield lines


def fill(template: str, **values: object) -> Iterator[str]:
    language = current_reader().language
    # A piece may be `Markup`, which would escape whatever it is added to.
    return map(str, _environment().get_template(template).generate(language=language, **values))


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined  # Slow to import.

    return Environment(
        loader=PackageLoader("saves.resources"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        # Text copied from a page into a chat must call nobody.
        finalize=lambda value: as_text(value) if type(value) is str else value,
    )
