"""What the columns of a sheet hold, be it CSV, a workbook's or a table in Markdown."""

import re
from collections.abc import Sequence

from core.reading.text import quote
from core.wording.language import _
from saves.importing.columns import OF_A_SHIP, Header, SheetRow, cells_in, find_header
from saves.importing.found import Collector, Record, TableRow, Unusable
from saves.importing.layouts import Rows, tables_in
from saves.importing.limits import check_entries
from saves.importing.markup import as_title
from saves.importing.monsters import add_monster
from saves.importing.rolls import die_in, is_roll
from saves.importing.tables import add_table, is_effect

_OF_A_ROW = ("roll", "to", "weight", "effect", "points")
_POINTS = re.compile(r"[+\-−–]? ?[0-9]+(?:[.,]00?)?")
_SUMMARY = re.compile(r"(?:(?:grand )?totals?|sum|average|итого?|всего|сумма|среднее):?", re.I)


def read_sheets(sheets: Sequence[tuple[str, Rows]], collector: Collector) -> None:
    """Add what each titled sheet holds. One of several that cannot be used spoils no other."""
    tables = [(title, table) for title, rows in sheets for table in tables_in(rows) if table]
    check_entries(len(tables))
    for title, rows in tables:
        with collector.part(title, rows[0].line, is_alone=len(tables) == 1):
            _read_sheet(rows, collector, title, is_alone=len(tables) == 1)


def _read_sheet(rows: Rows, collector: Collector, title: str, *, is_alone: bool) -> None:
    header = find_header(rows)
    start = header.place if header else next((n for n, r in enumerate(rows) if r.is_numbered), 0)
    above, body = rows[:start], list(rows[start + bool(header) :])
    body = [row for row in body if not header or row.words != header.row.words]
    check_entries(len(body))
    while header and body[1:] and _SUMMARY.fullmatch(body[-1].cell(body[-1].filled[0])):
        summary = body.pop()
        collector.leave_out(summary.words, summary.line)
    if not body:
        return
    # A lone cell further to the right is a group's name, or a row that has lost its number.
    margin = min(row.filled[0] for row in rows[start:])
    titles = [row for row in above if len(row.filled) == 1 and row.filled[0] <= margin]
    if len(titles) == 1:
        title, above = as_title(titles[0].words), [row for row in above if row not in titles]
    if header and header.is_roster:
        _read_roster(header, body, collector)
    elif header and "speed" in header.columns and not header.columns.keys() & {"roll", "text"}:
        # A stat block may run across, with its name above.
        if not title or len(body) > 1:
            raise _no_headings(header.row)
        fields = {key: body[0].cell(column) for key, column in header.columns.items()}
        add_monster(collector, Record(body[0].line, fields | {"name": title}, {}))
    elif not (header or is_alone or body[0].is_numbered):
        raise _no_headings(body[0])
    else:
        if header or above:
            _check_one_roll(header.row if header else above[-1], body)
        for row in above:
            collector.leave_out(row.words, row.line)
        _read_tables(header, body, collector, title)


def _no_headings(row: SheetRow) -> Unusable:
    reason = _(
        "The columns cannot be told apart. Put headings above them: Roll and Result "
        "for a table, or Name, Movement and Number Appearing for monsters."
    )
    return Unusable(reason, row.line)


def _check_one_roll(headings: SheetRow, body: Rows) -> None:
    dice = [part for part in re.split("[;,/]", headings.cell(0)) if die_in(part)]
    if len(dice) > 1 and any(re.search("[;,/]", row.cell(0)) for row in body):
        reason = _("This table is rolled with two dice. Give each row one roll, such as 3 or 1-3.")
        raise Unusable(reason, headings.line)
    if all(die_in(headings.cell(n)) and all(map(is_roll, cells_in(body, n))) for n in (0, 1)):
        reason = _("This table has several columns of rolls. Keep one, and delete the others.")
        raise Unusable(reason, headings.line)


def _read_tables(header: Header | None, body: Rows, collector: Collector, title: str) -> None:
    columns, texts = _headed_columns(header, body) if header else _guessed_columns(body)
    used = {*columns.values(), *(column for text in texts for column in text)}
    last = max(header.row.filled[-1] if header else 0, *used)
    die = None
    if header:
        _remark_on_spare(header, used, body, collector)
        die = die_in(header.row.cell(columns.get("roll")), strictly=True)
    for text in texts:
        rows = (_table_row(row, columns, text, last, collector) for row in body)
        name = header.row.cell(text[0]) if header and len(texts) > 1 else title
        add_table(collector, name, [row for row in rows if row], die)


def _headed_columns(header: Header, body: Rows) -> tuple[dict[str, int], list[list[int]]]:
    """The columns that every table in the sheet shares, and those of each table's text."""
    columns = {k: n for k, n in header.columns.items() if k in _OF_A_ROW and cells_in(body, n)}
    first = min(row.filled[0] for row in body)
    numbered = sum(is_roll(row.cell(first)) for row in body) * 2 > len(body)
    if "roll" not in columns and first not in header.columns.values() and numbered:
        columns["roll"] = first
    columns.pop("weight" if "roll" in columns else "to", None)
    named = [header.columns[key] for key in ("name", "text") if key in header.columns]
    # Many tables head their text, or the rest of it, "Effect".
    effects = cells_in(body, columns.get("effect"))
    if effects and not any(map(is_effect, effects)) and (not named or " " in "".join(effects)):
        named.append(columns.pop("effect"))
    others = [
        n
        for n in header.row.filled
        if n not in (*columns.values(), *named, header.columns.get("note"))
        and not all(map(is_roll, cells_in(body, n)))
    ]
    is_table = columns.keys() & {"roll", "weight"} or "text" in header.columns
    if not (is_table if others else named):
        raise _no_headings(header.row)
    if named:
        before, after = min(named) - 1, max(named) + 1
        if before in others and _is_name_and_text(body, before):
            named.insert(0, before)
        elif after in others and len(named) == 1 and _is_name_and_text(body, named[0]):
            named.append(after)
        return columns, [named]
    wordy = [n for n in others if _has_sentences(body, n)]
    if len(wordy) == 1 and wordy[0] - 1 in others:
        return columns, [[wordy[0] - 1, wordy[0]]]
    return columns, [[n] for n in wordy or others]


def _guessed_columns(body: Rows) -> tuple[dict[str, int], list[list[int]]]:
    first = body[0].filled[0]
    columns, text = ({"roll": first}, [first + 1]) if body[0].is_numbered else ({}, [first])
    if _is_name_and_text(body, text[0]):
        text.append(text[0] + 1)
    second, third = cells_in(body, text[-1] + 1), cells_in(body, text[-1] + 2)
    if all(map(is_effect, second)):
        if second:
            columns["effect"] = text[-1] + 1
        if third and all(map(_POINTS.fullmatch, third)):
            columns["points"] = text[-1] + 2
    # A bare number after a text may be its roll or its weight. Only a sign shows it to be points.
    elif all(map(_POINTS.fullmatch, second)) and any(not cell[0].isdigit() for cell in second):
        columns["points"] = text[-1] + 1
    has_more = any(row.filled[-1] > max([*text, *columns.values()]) for row in body)
    if all(is_roll(row.cell(text[0])) for row in body) or (has_more and "roll" not in columns):
        raise _no_headings(body[0])
    return columns, [text]


def _has_sentences(body: Rows, column: int) -> bool:
    cells = cells_in(body, column)
    sentences = [c for c in cells if c.rstrip("\"”»')")[-1:] in ".!?…" or c.count(" ") > 4]
    return sum(not cell[0].islower() for cell in sentences) * 2 > len(cells)


def _is_name_and_text(body: Rows, column: int) -> bool:
    """Whether a column of bare names has a column of sentences after it."""
    return not _has_sentences(body, column) and _has_sentences(body, column + 1)


def _table_row(
    row: SheetRow, columns: dict[str, int], text: list[int], last: int, collector: Collector
) -> TableRow | None:
    cells, parts = {key: row.cell(n) for key, n in columns.items()}, list(map(row.cell, text))
    # A lone cell at the margin is a note or a subheading.
    is_aside = len(row.filled) == 1 and row.filled[0] <= columns.get("roll", -1)
    if (is_aside and not row.words[0].isdigit()) or not any([*cells.values(), *parts]):
        collector.leave_out(row.words, row.line)
        return None
    if row.filled[-1] > last and row.delimiter not in ",;":
        collector.leave_out(" ".join(row.cells[last + 1 :]).strip(), row.line)
    elif row.filled[-1] > last:
        if text[-1] != last:
            raise _too_many_cells(row)
        parts[-1] = row.delimiter.join(row.cells[last : row.filled[-1] + 1])
        collector.remark(_("This row has extra cells, which were added to its text."), row.line)
    if (to := cells.pop("to", "")) and cells["roll"]:
        cells["roll"] += f"-{to}"
    return TableRow(row.line, ": ".join(part.removesuffix(":") for part in parts if part), **cells)


def _too_many_cells(row: SheetRow) -> Unusable:
    return Unusable(
        _("This row has more cells than there are headings. Put quotes round text with a comma."),
        row.line,
    )


def _read_roster(header: Header, body: Rows, collector: Collector) -> None:
    columns = {key: n for key, n in header.columns.items() if key not in _OF_A_ROW}
    if "text" in columns:
        columns.setdefault("note", columns.pop("text"))
    _remark_on_spare(header, set(columns.values()), body, collector)
    labels = {key: header.row.cell(column) for key, column in columns.items()}
    for row in body:
        if row.filled[-1] >= len(header.row.cells):
            raise _too_many_cells(row)
        fields = {key: row.cell(column) for key, column in columns.items()}
        if not fields["name"] or (len(row.filled) == 1 and row.words.startswith("#")):
            collector.leave_out(row.words, row.line)
            continue
        if columns.keys() & OF_A_SHIP:
            fields.setdefault("kind", "ship")
        add_monster(collector, Record(row.line, fields, labels))


def _remark_on_spare(header: Header, used: set[int], body: Rows, collector: Collector) -> None:
    width = len(header.row.cells) if header.is_roster else header.row.filled[-1] + 1
    names = [
        quote(header.row.cell(n)) if header.row.cell(n) else str(n + 1)
        for n in range(width)
        if n not in used and (cells := cells_in(body, n))
        if header.row.cell(n) or not all(map(is_roll, cells))
    ]
    if names:
        collector.remark(_("Columns left out: {names}.", names=", ".join(names)))
