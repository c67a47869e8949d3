"""The ways that tables share a sheet or lie in it, each undone into plain rows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from saves.importing.columns import SheetRow, cells_in, columns_of
from saves.importing.rolls import is_roll

Rows = Sequence[SheetRow]


def tables_in(rows: Rows) -> list[Rows]:
    """Each table by itself, with its rolls running down one column."""
    return [table for part in _stacked(rows) for table in _side_by_side(_upright(part))]


def _stacked(rows: Rows) -> Iterator[Rows]:
    """A table ends where new headings stand above rolls that start again."""
    start, highest = 0, -1
    for place, (row, below) in enumerate(pairwise(rows)):
        if row.is_numbered:
            highest = max(highest, _number(row.words))
        elif below.is_numbered and _number(below.words) <= highest and "roll" in columns_of(row):
            end = place - (len(rows[place - 1].filled) == 1)
            yield rows[start:end]
            start, highest = end, -1
    yield rows[start:]


def _upright(rows: Rows) -> Rows:
    """A row of rolls above a row of results is a table on its side."""
    if len(rows) != 2 or len(rows[0].filled) < 3:
        return rows
    if not all(is_roll(rows[0].cell(n)) for n in rows[0].filled[1:]) or rows[1].is_numbered:
        return rows
    return [SheetRow(rows[1].line, (rows[0].cell(n), rows[1].cell(n))) for n in rows[0].filled]


def _side_by_side(rows: Rows) -> list[Rows]:
    """Columns that repeat are one table if their rolls run on, and otherwise several."""
    top = next((place for place, row in enumerate(rows) if row.is_numbered), 0)
    above, body = rows[:top], rows[top:]
    if not body or not body[0].is_numbered:
        return [rows]
    first, numbered = body[0].filled[0], [row for row in body if len(row.filled) > 1]
    starts = [
        n
        for n in body[0].filled
        if all(map(is_roll, cells_in(numbered, n)))
        and re.search(r"[^\W\d]", body[0].cell(n + 1))
        and (n == first or not above or _heads_rolls(above[-1], n, first))
    ]
    if len(starts) < 2 or starts[0] != first:
        return [rows]
    edges = list(pairwise([*starts, None]))
    numbers = [{_number(cell) for cell in cells_in(numbered, n)} for n in starts]
    if all(max(left) < min(right) for left, right in pairwise(numbers)) or (
        len(set().union(*numbers)) == sum(map(len, numbers)) and above
    ):
        return [[*_cut(above, *edges[0]), *(row for edge in edges for row in _cut(body, *edge))]]
    return [_cut(rows, *edge) for edge in edges] if above else [rows]


def _heads_rolls(headings: SheetRow, column: int, first: int) -> bool:
    heading = headings.cell(column)
    return heading == headings.cell(first) or "roll" in columns_of(SheetRow(0, (heading,)))


def _cut(rows: Rows, start: int | None, end: int | None) -> list[SheetRow]:
    return [part for row in rows if (part := replace(row, cells=row.cells[start:end])).filled]


def _number(roll: str) -> int:
    digits = re.search("[0-9]{1,9}", roll)
    return int(digits[0]) if digits else 0
