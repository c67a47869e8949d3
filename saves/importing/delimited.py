"""Cutting CSV and spreadsheet text into cells."""

import csv
import io
import re

from core.wording.language import _
from saves.importing.columns import SheetRow, find_header
from saves.importing.found import Unusable
from saves.importing.limits import COLUMNS, check_columns

_DELIMITERS = "\t|;,"
_NO_DELIMITER = "\0"
_EXCEL_HINT = re.compile(r'"?sep=([^"])"?[,;\t ]*\n', re.IGNORECASE)
_SAMPLE = re.compile(r"(?:.{0,500}+\n?){0,40}")
# Apostrophes, quoted words and the commas of a sentence mislead the sniffer. Long words slow it.
_PROSE = re.compile(r"""'|(?:"[^"\t]*+")++|(?<=[^\W\d])[,;] (?=[\w"])(?![A-ZА-Я])|[^\s"|;,]{50,}""")


def split_rows(text: str, *, is_csv: bool) -> list[SheetRow] | None:
    """The rows that are not blank, or None for text that is not in columns."""
    import clevercsv  # Slow to import.

    if hint := _EXCEL_HINT.match(text):
        return _rows("\n" + text[hint.end() :], hint[1])
    sample = _SAMPLE.findall(text[:20_000].strip("\n"))[0].encode(errors="replace").decode()
    dialect = clevercsv.Sniffer().detect(_PROSE.sub("x", sample), delimiters=list(_DELIMITERS))
    if dialect and dialect.delimiter and _is_in_columns(sample, dialect.delimiter, is_csv):
        return _rows(text, dialect.delimiter)
    # One column, whose cells a spreadsheet has put in quotes.
    return _rows(text, _NO_DELIMITER) if is_csv and re.search('^"', sample, re.MULTILINE) else None


def _is_in_columns(sample: str, delimiter: str, is_csv: bool) -> bool:
    """Whether the marks part cells, and are not the punctuation of sentences."""
    reader = csv.reader(io.StringIO(sample), delimiter=delimiter, skipinitialspace=True)
    rows = [row for cells in reader if (row := SheetRow(0, tuple(cells[:COLUMNS]))).filled]
    header = find_header(rows)
    # A line such as "4, 5 Salt" is numbered by chance, so most rows must be.
    if (header and len(header.columns) > 1) or sum(r.is_numbered for r in rows) * 2 >= len(rows):
        return True
    widths = {len(row.cells) for row in rows}
    figures = all(any(row.cell(n)[:1].isdigit() for n in row.filled[1:]) for row in rows)
    is_even = len(widths) == 1 and len(rows) > 1 and (is_csv or figures)
    return min(widths) > 1 and (delimiter == "\t" or is_even)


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
