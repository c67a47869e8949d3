"""A program that takes a workbook on standard input, and prints the cells of its sheets as JSON.

Calamine lays out a whole sheet in memory, and aborts if it cannot. Two cells far apart are enough
for that, so it runs in a process of its own. The arguments are the most rows and characters.
"""

import io
import json
import sys
from contextlib import suppress

TOO_LARGE, UNREADABLE = 3, 4
_MEMORY = 700 * 2**20


def _text(cell: object) -> str:
    """A cell as a spreadsheet would save it in CSV."""
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def main(most_rows: int, room: int) -> int:
    from python_calamine import (
        CalamineError,
        CalamineWorkbook,
        MergedCellsNotSupported,
        SheetTypeEnum,
    )

    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # macOS takes no cap on memory.
            resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
    sheets: dict[str, list[list[str]]] = {}
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
        for name in (s.name for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet):
            sheets[name] = []
            try:
                sheet = book.get_sheet_by_name(name, load_merged_cells=True)
                merged = sheet.merged_cell_ranges
            except MergedCellsNotSupported:  # An OpenDocument workbook.
                sheet, merged = book.get_sheet_by_name(name, load_merged_cells=False), []
            last_row, last_column = sheet.end or (0, 0)
            if last_row >= most_rows or last_row * last_column > room:
                return TOO_LARGE
            rows = sheet.to_python(skip_empty_area=False)
            # A merged cell counts in each of its rows.
            for (top, left), (bottom, _right) in merged:
                for row in rows[top + 1 : bottom + 1]:
                    row[left : left + 1] = rows[top][left : left + 1]
            for row in rows:
                sheets[name].append(cells := list(map(_text, row)))
                if (room := room - len(cells) - sum(map(len, cells))) < 0:
                    return TOO_LARGE
    except CalamineError as error:
        return TOO_LARGE if "limit exceeded" in str(error) else UNREADABLE
    print(json.dumps(sheets))
    return 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
