"""The most that one import may hold. The limits on a single entry are in `core.limits`."""

from core.wording.language import _
from saves.files.disk import MIB
from saves.importing.found import Unusable

FILE = 2 * MIB
LINES = 20_000
COLUMNS = 200
ENTRIES = 2_000
ROLL = 10_000
MARKDOWN_CELLS = 50_000
MARKDOWN_MARKS = 100_000


def check_columns(count: int, line: int) -> None:
    if count > COLUMNS:
        raise Unusable(_("Too many columns: the limit is {limit}.", limit=COLUMNS), line)


def check_entries(count: int) -> None:
    if count > ENTRIES:
        raise Unusable(_("Too many entries: the limit is {limit}.", limit=ENTRIES))
