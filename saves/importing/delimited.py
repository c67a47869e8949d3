"""Cutting CSV and spreadsheet text into cells, whatever its delimiter."""

import csv
import io
import re
from itertools import islice

from core.wording.language import _
from saves.importing.columns import SheetRow, find_header
from saves.importing.found import Unusable
from saves.importing.limits import COLUMNS, check_columns

# On a tie the first wins: prose is likeliest to hold the later ones by chance.
_DELIMITERS = "\t|;,"
_OF_CSV_ONLY = ":~^ "
_NO_DELIMITER = "\0"
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
_SAMPLE_ROWS = 60
_SAMPLE_LENGTH = 50_000


def split_rows(text: str, *, surely: bool) -> list[SheetRow] | None:
    """The rows that are not blank, or None for text that is not in columns.

    `surely` is for a file whose name says that it is a sheet, even if of one column.
    """
    if (hint := _EXCEL_HINT.match(text)) and hint[1] != '"':
        return _rows("\n" + text[hint.end() :], hint[1])
    head = text[:_SAMPLE_LENGTH]
    delimiters = _DELIMITERS + _OF_CSV_ONLY if surely and '"' in head else _DELIMITERS
    samples = {mark: _sample(head, mark) for mark in delimiters if mark in head}
    best = max(samples, key=lambda mark: _score(samples[mark]), default=None)
    if best and any(_score(samples[best])):
        return _rows(text, best)
    for mark in _DELIMITERS:
        widths = [len(row.cells) for row in samples.get(mark, ())]
        if widths and min(widths) > 1 and (mark == "\t" or _is_even(samples[mark], surely)):
            return _rows(text, mark)
    # One column, whose cells a spreadsheet has put in quotes.
    return _rows(text, _NO_DELIMITER) if surely and re.search('^"', head, re.MULTILINE) else None


def _is_even(rows: list[SheetRow], surely: bool) -> bool:
    """Whether rows with no headings or numbers are still columns, and not sentences."""
    if len({len(row.cells) for row in rows}) > 1:
        return False
    figures = all(any(row.cell(n)[:1].isdigit() for n in row.filled[1:]) for row in rows)
    return (surely or figures) and len(rows) > 1


def _score(rows: list[SheetRow]) -> tuple[int, int]:
    """How much like a sheet a delimiter makes the text: its known headings, then numbered rows."""
    header = find_header(rows)
    headings = len(header.columns) if header and len(header.row.filled) > 1 else 0
    numbered = sum(row.is_numbered for row in rows)
    if rows and rows[0].delimiter == " " and any('"' in row.words for row in rows):
        return 0, 0
    # A line such as "4, 5 Salt" is numbered by chance, so most rows must be.
    if numbered * 2 < len(rows) and not (numbered > 1 and all(len(r.cells) > 1 for r in rows)):
        numbered = 0
    return headings if headings > 1 or numbered else 0, numbered


def _sample(text: str, delimiter: str) -> list[SheetRow]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows = (SheetRow(0, tuple(cells[:COLUMNS]), delimiter) for cells in reader)
    return list(islice((row for row in rows if row.filled), _SAMPLE_ROWS))


def _rows(text: str, delimiter: str) -> list[SheetRow]:
    lines = text.split("\n")
    rows, start = [], 0
    while start < len(lines):
        cells, length = _record(lines, start, delimiter)
        row = SheetRow(start + 1, tuple(cells[: COLUMNS + 1]), delimiter)
        if "".join(cells[COLUMNS:]).strip():
            check_columns(len(cells), row.line)
        if row.filled:
            rows.append(row)
        start += length
    return rows


def _record(lines: list[str], start: int, delimiter: str) -> tuple[list[str], int]:
    """One row's cells, and the number of lines that they take up."""
    line = lines[start]
    if '"' not in line:
        return line.split(delimiter), 1
    # Spaces around a quoted cell are padding, which the csv module would keep or reject.
    mark = re.escape(delimiter)
    padding = re.compile(rf'(?<=") ++(?={mark}|$)' if delimiter != " " else " ++$")
    opening = re.compile(rf'(?<={mark}) ++(?=")|^ ++(?=")')
    rest = (opening.sub("", padding.sub("", lines[n])) + "\n" for n in range(start, len(lines)))
    reader = csv.reader(rest, delimiter=delimiter, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        # Spreadsheet text leaves a cell such as `"Boo," it says` as it is.
        if line.count('"') % 2 == 0 and reader.line_num == 1 and delimiter in "\t|" + _NO_DELIMITER:
            return line.split(delimiter), 1
        raise Unusable(
            _(
                "A quoted cell does not end where it should. "
                "Close the quotes, and write each quote inside them twice."
            ),
            start + 1,
        ) from None
