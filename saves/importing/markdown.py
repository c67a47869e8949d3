"""The tables of a Markdown note, or its lists if it has none, each named by its heading."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from core import limits
from core.wording.language import _
from saves.files.toml import NESTING
from saves.importing.columns import SheetRow
from saves.importing.found import Collector, Unusable
from saves.importing.limits import MARKDOWN_CELLS, MARKDOWN_MARKS, check_columns
from saves.importing.lines import read_lines
from saves.importing.markup import without_links, without_tags
from saves.importing.rolls import die_in
from saves.importing.sheets import read_sheets

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

Block = tuple[str, list["Token"]]

_UNDER_HEADINGS = re.compile(r"^(?=[^\n]*-)(?=[^\n]*\|)[ \t>|:\-]++$", re.MULTILINE)
_CONTENTS = re.compile(r"(?:table of )?contents|содержание|оглавление", re.IGNORECASE)
_BAR = re.compile(r"(?<!\\)\|")
_TOO_DEEP = re.compile(rf"^(?:[ \t]*+(?:>|[-*+] |[0-9]{{1,9}}[.)] )){{{NESTING}}}", re.MULTILINE)
_LISTS = ("ordered_list_open", "bullet_list_open")
# Markdown has no such item as "3-6.", and would run it into the one above.
_RANGED_ITEM = re.compile(r"^[0-9]{1,4} ?[-–—,] ?[0-9]{1,4}[.):]? ", re.MULTILINE)
_BARRED_ROW = re.compile(r"^\|.*\| *$", re.MULTILINE)


def is_markdown(text: str, suffix: str) -> bool:
    """Whether to read a text as Markdown. Rows in bars with no line of dashes are a sheet."""
    if _UNDER_HEADINGS.search(text):
        return True
    return suffix in (".md", ".markdown") and not _BARRED_ROW.search(text)


def read_markdown(text: str, collector: Collector, name: str, *, only_rolled: bool) -> None:
    """`name` is for a lone table. `only_rolled` takes just the tables headed by a die."""
    _check_size(text, text.split("\n"))
    # A link may hold a bar, which would else end its cell.
    text = without_links(text)
    lines, tokens = text.split("\n"), _parser(inline=False).parse(text)
    tables = list(_blocks(tokens, ("table_open",)))
    if tables or only_rolled:
        sheets = []
        for title, block in tables:
            with collector.part(title, None, is_alone=len(tables) == 1 and not only_rolled):
                rows = [row for row in _rows(block, lines) if row.filled]
                if not only_rolled or (rows and die_in(rows[0].cell(0))):
                    sheets.append((name if name and len(tables) == 1 else title, rows))
        read_sheets(sheets, collector)
    elif (lists := list(_blocks(tokens, _LISTS))) and not _RANGED_ITEM.search(text):
        for title, block in lists:
            with collector.part(title, None, is_alone=len(lists) == 1):
                read_lines(list(_items(block)), collector, title)
    else:
        read_lines([(n, _words(line)) for n, line in enumerate(lines, 1)], collector)


def _check_size(text: str, lines: list[str]) -> None:
    """The parser is slow for each cell and mark, and drops what is nested too deep unannounced."""
    if deep := _TOO_DEEP.search(text):
        raise Unusable(
            _("Tables or lists are nested over the limit of {limit} deep.", limit=NESTING),
            text.count("\n", 0, deep.start()) + 1,
        )
    cells = width = 0
    for number, line in enumerate(lines, 1):
        check_columns(line.count("|") - 1, number)
        width = max(width, line.count("|")) if line.strip() else 0
        cells += width
    if cells > MARKDOWN_CELLS or sum(map(text.count, "*_`\\&<>[!#")) > MARKDOWN_MARKS:
        raise Unusable(_("This note is too large to read. Copy its tables to a smaller one."))


@cache
def _parser(*, inline: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt  # Slow to import, and only Markdown needs it.

    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": 2 * NESTING + 4})
    # Without links, a dice note such as [[1d8]] stays as it is. Indented tables are still tables.
    parser.enable("table").disable(["link", "image", "reference", "code"])
    return parser if inline else parser.disable("inline")


def _words(source: str) -> str:
    if len(source) > 2 * limits.TEXT:
        return source
    # A star between figures is a times sign, not emphasis.
    source = re.sub(r"(?<=[0-9)])\*(?=[0-9])", r"\\*", without_tags(source))
    parts = _parser(inline=True).parseInline(source)[0].children or ()
    return "".join(" " if part.type.endswith("break") else part.content for part in parts)


def _blocks(tokens: Sequence["Token"], openings: tuple[str, ...]) -> Iterator[Block]:
    title, block = "", list["Token"]()
    for place, token in enumerate(tokens):
        if block or token.type in openings:
            block.append(token)
            if token.nesting < 0 and token.level == block[0].level:
                yield title, block
                block = []
        elif token.type == "heading_open":
            heading = _words(tokens[place + 1].content)
            title = title if _CONTENTS.fullmatch(heading) else heading


def _rows(table: list["Token"], lines: list[str]) -> Iterator[SheetRow]:
    number, cells = 0, list[str]()
    for token in table:
        if token.type == "tr_open" and token.map:
            number, cells = token.map[0] + 1, []
        elif token.type == "inline":
            cells.append(_words(token.content))
        elif token.type == "tr_close":
            # The parser drops the cells that have no heading.
            written = _BAR.split(lines[number - 1].lstrip("> \t").removeprefix("|"))
            if "".join(written[len(cells) :]).strip():
                raise Unusable(
                    _(
                        "This row has more cells than there are headings. "
                        "Write a bar in text as \\|."
                    ),
                    number,
                )
            # Obsidian's label for a block may stand right below the table.
            if len(written) > 1 or not cells[0].startswith("^"):
                yield SheetRow(number, tuple(cells))


def _items(block: list["Token"]) -> Iterator[tuple[int, str]]:
    items: list[tuple[int, str, list[str]]] = []
    for token in block:
        if token.type == "list_item_open" and token.level == block[0].level + 1 and token.map:
            items.append((token.map[0] + 1, token.info, []))
        elif token.type in ("inline", "fence"):
            items[-1][2].append(_words(token.content))
    # Markdown counts for itself when every item is written as "1.".
    counts = len({number for _line, number, _parts in items}) == 1
    for place, (line, number, parts) in enumerate(items):
        label = f"{int(number) + (place if counts else 0)}. " if number else ""
        yield line, label + " ".join(parts)
