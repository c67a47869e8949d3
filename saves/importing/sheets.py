"""Rows of cells, from CSV, a spreadsheet or Markdown, as a roll table or a roster."""

import re
from collections.abc import Sequence

from core.reading.text import quote
from core.wording.language import _
from saves.importing.columns import OF_A_SHIP, Header, SheetRow, find_header
from saves.importing.found import Collector, Unusable, at_line
from saves.importing.limits import check_entries
from saves.importing.markup import as_title
from saves.importing.monsters import add_monster
from saves.importing.rolls import DieRange, die_in, is_roll, read_roll
from saves.importing.tables import TableRow, add_table, is_effect

_OF_A_TABLE = ("roll", "to", "name", "text", "effect", "points")
_NOT_OF_A_ROSTER = ("roll", "to", "weight", "effect", "points")
_POINTS = re.compile(r"[+\-−–]? ?[0-9]+(?:[.,]00?)?")


class NoHeadings(Unusable):
    def __init__(self, line: int) -> None:
        reason = _(
            "The columns cannot be told apart. Put headings above them: Roll and Result "
            "for a table, or Name, Movement and Number Appearing for monsters."
        )
        super().__init__(reason, line)


class SeveralRolls(Unusable):
    """A table that takes more than one roll to find a row."""


def read_sheet(rows: Sequence[SheetRow], collector: Collector, title: str = "") -> None:
    header = find_header(rows)
    start = header.place if header else _first_numbered(rows)
    above, body = rows[:start], rows[start + bool(header) :]
    if header:
        body = [row for row in body if row.words != header.row.words]
    check_entries(len(body))
    if header and header.is_roster:
        _read_roster(header, body, collector)
        return
    if not body:
        return
    if header and "speed" in header.columns and not header.columns.keys() & {"roll", "text"}:
        # A stat block may run across, with its name above.
        name = title or (as_title(above[0].words) if above else "")
        if not name or len(body) > 1:
            raise NoHeadings(header.row.line)
        cells = {key: body[0].cell(column) for key, column in header.columns.items()}
        add_monster(collector, cells | {"name": name}, body[0].line, {})
        return
    if header or above:
        _check_one_roll(header.row if header else above[-1], body)
    # A lone cell further to the right is a group's name, or a row that has lost its number.
    margin = min(row.filled[0] for row in rows[start:])
    titles = [row for row in above if len(row.filled) == 1 and row.filled[0] <= margin]
    if not title and len(titles) == 1:
        title = as_title(titles[0].words)
        above = [row for row in above if row not in titles]
    for row in above:
        collector.leave_out(row.words, row.line)
    columns = _named_columns(header, body, collector) if header else _guessed_columns(body)
    die = (header and die_in(header.row.cell(columns.get("roll")))) or die_in(title)
    last = max(header.row.filled[-1] if header else 0, *columns.values())
    entries = (_entry(row, columns, last, die, collector) for row in body)
    add_table(collector, title, [entry for entry in entries if entry], die)


def _check_one_roll(headings: SheetRow, body: Sequence[SheetRow]) -> None:
    dice = [part for part in re.split("[;,/]", headings.cell(0)) if die_in(part)]
    if len(dice) > 1 and any(re.search("[;,/]", row.cell(0)) for row in body):
        reason = _("This table is rolled with two dice. Give each row one roll, such as 3 or 1-3.")
        raise SeveralRolls(reason, headings.line)
    if all(die_in(headings.cell(n)) and all(map(is_roll, _cells(body, n))) for n in (0, 1)):
        reason = _("This table has several columns of rolls. Keep one, and delete the others.")
        raise SeveralRolls(reason, headings.line)


def _first_numbered(rows: Sequence[SheetRow]) -> int:
    return next((place for place, row in enumerate(rows) if row.is_numbered), 0)


def _named_columns(
    header: Header, body: Sequence[SheetRow], collector: Collector
) -> dict[str, int]:
    columns = {key: column for key, column in header.columns.items() if key in _OF_A_TABLE}
    first = min(row.filled[0] for row in body)
    numbered = sum(is_roll(row.cell(first)) for row in body) * 2 > len(body)
    if "roll" not in columns and first not in header.columns.values() and numbered:
        columns["roll"] = first
    if "roll" not in columns:
        columns.pop("to", None)
    spare = [column for column in header.row.filled if column not in columns.values()]
    if not columns.keys() & {"text", "name"}:
        # Many tables head their text "Effect", or with a word of their own.
        if "effect" in columns and not any(map(is_effect, _cells(body, columns["effect"]))):
            columns["text"] = columns.pop("effect")
        elif spare:
            columns["text"] = spare.pop(0)
        else:
            raise NoHeadings(header.row.line)
    elif "effect" in columns and _is_prose(body, columns["effect"]):
        columns["more"] = columns.pop("effect")
    if "roll" not in columns and "text" not in columns and spare:
        raise NoHeadings(header.row.line)
    if "roll" in columns and not _cells(body, columns["roll"]):
        del columns["roll"]
    _remark_on_spare(header, spare, body, collector)
    return columns


def _is_prose(body: Sequence[SheetRow], column: int) -> bool:
    cells = _cells(body, column)
    return not any(map(is_effect, cells)) and any(" " in cell for cell in cells)


def _guessed_columns(body: Sequence[SheetRow]) -> dict[str, int]:
    first = body[0].filled[0]
    columns = {"roll": first, "text": first + 1} if body[0].is_numbered else {"text": first}
    text = columns["text"]
    second, third = _cells(body, text + 1), _cells(body, text + 2)
    if all(map(is_effect, second)):
        if second:
            columns["effect"] = text + 1
        if third and all(map(_POINTS.fullmatch, third)):
            columns["points"] = text + 2
    # A bare number after a text may be its roll or its weight. Only a sign shows it to be points.
    elif all(map(_POINTS.fullmatch, second)) and any(not cell[0].isdigit() for cell in second):
        columns["points"] = text + 1
    has_more = any(row.filled[-1] > max(columns.values()) for row in body)
    if all(is_roll(row.cell(text)) for row in body) or (has_more and "roll" not in columns):
        raise NoHeadings(body[0].line)
    return columns


def _cells(body: Sequence[SheetRow], column: int) -> list[str]:
    return [cell for row in body if (cell := row.cell(column))]


def _entry(
    row: SheetRow, columns: dict[str, int], last: int, die: DieRange | None, collector: Collector
) -> TableRow | None:
    cells = {key: row.cell(column) for key, column in columns.items()}
    roll = cells.get("roll")
    if not any(cells.values()) or (roll is not None and _is_aside(row, columns["roll"])):
        collector.leave_out(row.words, row.line)
        return None
    if row.filled[-1] > last and row.delimiter not in ",;":
        collector.leave_out(" ".join(row.cells[last + 1 :]).strip(), row.line)
    elif row.filled[-1] > last:
        if columns.get("text") != last:
            raise _too_many_cells(row)
        cells["text"] = row.delimiter.join(row.cells[last : row.filled[-1] + 1])
        collector.remark(_("The cells after the text were taken as part of it."), row.line)
    if roll == "":
        raise Unusable(_("This row has no number, though others have. Give it one."), row.line)
    if roll and cells.get("to"):
        roll = f"{roll}-{cells['to']}"
    with at_line(row.line):
        spans = read_roll(roll, die) if roll else ()
    text = ": ".join(filter(None, map(cells.get, ("name", "text", "more"))))
    return TableRow(row.line, spans, text, cells.get("effect", ""), cells.get("points", ""))


def _is_aside(row: SheetRow, roll_column: int) -> bool:
    """Whether a row is a note or a subheading, and not what is left of an entry."""
    return len(row.filled) == 1 and row.filled[0] <= roll_column and not row.words[0].isdigit()


def _too_many_cells(row: SheetRow) -> Unusable:
    return Unusable(
        _("This row has more cells than there are headings. Put quotes round text with a comma."),
        row.line,
    )


def _read_roster(header: Header, body: Sequence[SheetRow], collector: Collector) -> None:
    columns = {k: c for k, c in header.columns.items() if k not in _NOT_OF_A_ROSTER}
    if "text" in columns:
        columns.setdefault("note", columns.pop("text"))
    spare = [column for column in header.row.filled if column not in columns.values()]
    _remark_on_spare(header, spare, body, collector)
    for row in body:
        if row.filled[-1] >= len(header.row.cells):
            raise _too_many_cells(row)
        cells = {key: row.cell(column) for key, column in columns.items()}
        if not cells["name"] or (len(row.filled) == 1 and row.words.startswith("#")):
            collector.leave_out(row.words, row.line)
            continue
        if columns.keys() & OF_A_SHIP:
            cells.setdefault("kind", "ship")
        headings = {key: header.row.cell(column) for key, column in columns.items()}
        add_monster(collector, cells, row.line, headings)


def _remark_on_spare(
    header: Header, spare: list[int], body: Sequence[SheetRow], collector: Collector
) -> None:
    unheaded = [n for n in range(len(header.row.cells)) if not header.row.cell(n)]
    names = [quote(header.row.cell(n)) for n in spare if _cells(body, n)]
    names += [
        str(n + 1)
        for n in unheaded
        if n < header.row.filled[-1] or header.is_roster
        if not all(map(is_roll, _cells(body, n)))
    ]
    if names:
        collector.remark(_("Columns left out: {names}.", names=", ".join(names)))
