"""The rows of each sheet of an Excel or OpenDocument workbook."""

import json
import re
import subprocess
import sys

from core.wording.language import _
from saves.importing import limits, workbook_cells
from saves.importing.columns import SheetRow
from saves.importing.found import Unusable
from saves.importing.markup import tidy

SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

_UNNAMED = re.compile(r"(?:sheet|лист|tabelle|feuille|hoja)? ?[0-9]*", re.IGNORECASE)


def read_workbook(data: bytes) -> list[tuple[str, list[SheetRow]]]:
    """Each sheet that has anything in it, with its name unless that is `Sheet1` or the like."""
    command = [sys.executable, "-P", workbook_cells.__file__, str(limits.LINES), str(limits.FILE)]
    try:
        run = subprocess.run(
            command, input=data, capture_output=True, timeout=limits.WORKBOOK_SECONDS, check=True
        )
    except subprocess.SubprocessError as error:
        # Python's own status, 1, is left by a panic of the reader over a damaged file.
        if getattr(error, "returncode", None) in (1, workbook_cells.UNREADABLE):
            reason = _("This workbook is damaged or locked, or is no workbook. Save it as CSV.")
        else:
            reason = _("This workbook is too large once unpacked. Copy its tables to a new one.")
        raise Unusable(reason) from None
    sheets = []
    for name, grid in json.loads(run.stdout).items():
        limits.check_columns(len(grid[0]) if grid else 0, None)
        rows = (SheetRow(n, tuple(map(tidy, cells))) for n, cells in enumerate(grid, 1))
        if filled := [row for row in rows if row.filled]:
            sheets.append(("" if _UNNAMED.fullmatch(name) else tidy(name), filled))
    return sheets
