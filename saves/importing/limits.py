"""The most that one import may hold. The limits on a single entry are in `core.limits`."""

from core.wording.language import _
from saves.files.disk import MIB
from saves.importing.found import OverLimit

FILE = 2 * MIB
LINES = 20_000
COLUMNS = 200
ENTRIES = 2_000
ROLL = 10_000
YAML = 100_000
WORKBOOK_SECONDS = 7
MARKDOWN_CELLS = 50_000
MARKDOWN_MARKS = 100_000


def check_columns(count: int, line: int | None) -> None:
    if count > COLUMNS:
        raise OverLimit(_("Too many columns: the limit is {limit}.", limit=COLUMNS), line)


def check_entries(count: int) -> None:
    if count > ENTRIES:
        raise OverLimit(_("Too many entries: the limit is {limit}.", limit=ENTRIES))
