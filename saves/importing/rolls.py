"""The numbers of a table's rows, and the die in its heading."""

import re
from typing import NamedTuple

from core.errors import Refused
from core.reading.text import quote
from core.reading.values import plain
from core.wording.language import _
from saves.importing import limits

Span = tuple[int, int]

_UP = r"\+|(?:or|and) (?:more|higher|above|over|up)\b|(?:или|и) (?:больше|более|выше)"
_DOWN = r"(?:or|and) (?:less|lower|fewer|below|under)\b|(?:или|и) (?:меньше|менее|ниже)"
_SPAN = (
    r"([0-9]{1,9})(?:[.,]00?(?![0-9]))?"
    rf"(?: ?(?:-{{1,2}}|\.\.\.?|to|до) ?([0-9]{{1,9}})| ?({_UP})| ({_DOWN}))?"
)
_BETWEEN = r" ?(?:[,;&]|or|and|или|и) ?"
ROLL = rf"{_SPAN}(?:{_BETWEEN}{_SPAN}){{0,19}}"
_CELL = re.compile(rf"[#№('=\" ]*({ROLL})[.):\" ]*", re.IGNORECASE)
_MONTH = (
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|"
    r"янв|фев|мар|апр|ма[йя]|июн|июл|авг|сен|окт|ноя|дек)[^\W\d]{0,6}\.?"
)
DATE = re.compile(
    rf"[0-9]{{1,2}}[-./]{_MONTH}(?:[-./][0-9]{{2,4}})?|{_MONTH}[-./][0-9]{{1,4}}"
    r"|[0-9]{1,4}([-./])[0-9]{1,2}\1[0-9]{1,4}(?:[ T][0-9:]+)?",
    re.IGNORECASE,
)
# The count of days that a spreadsheet shows for a date of this century, once it loses its format.
_DAY_COUNTS = range(36_526, 73_051)
_DIE = re.compile(r"(?<!\w)([0-9]{0,2})[dкд]([0-9]{1,4}|%)(?: ?([+-]) ?([0-9]{1,4}))?(?!\w)", re.I)
_LONGEST = 100


class DieRange(NamedTuple):
    low: int
    high: int


D6 = DieRange(1, 6)


def die_in(text: str) -> DieRange | None:
    """The die that a heading such as `dice: 1d6` or `Mishaps (2d6)` names."""
    if not (match := _DIE.search(text)):
        return None
    count, sides = int(match[1] or 1), int(match[2].replace("%", "100")) or 100
    plus = int(match[3] + match[4]) if match[3] else 0
    return DieRange(count + plus, count * sides + plus)


def is_date(cell: str) -> bool:
    if re.fullmatch("[0-9]{5}", cell):
        return int(cell) in _DAY_COUNTS
    return bool(DATE.fullmatch(cell))


def is_roll(cell: str) -> bool:
    """Whether a cell holds a row's numbers, or the date that a spreadsheet made of them."""
    return len(cell) <= _LONGEST and bool(_CELL.fullmatch(plain(cell)) or is_date(cell))


def read_roll(cell: str, die: DieRange | None) -> tuple[Span, ...]:
    """The spans of `3`, `1-3`, `4, 5`, `5+`, `2 or less` or `96-00`."""
    if is_date(cell):
        raise Refused(
            _(
                "{value} looks like a date, which a spreadsheet makes of a range such as 1-3. "
                "Format the column as text, and type the range again.",
                value=quote(cell),
            )
        )
    match = _CELL.fullmatch(plain(cell)) if len(cell) <= _LONGEST else None
    spans = tuple(
        (
            min(int(low), (die or D6).low) if less else _face(low, die),
            max(int(low), (die or D6).high) if more else _face(high or low, die),
        )
        for low, high, more, less in re.findall(_SPAN, match[1].lower() if match else "")
    )
    if not spans or not all(low <= high <= limits.ROLL for low, high in spans):
        raise Refused(_("Give a roll such as 3 or 1-3, not {value}.", value=quote(cell)))
    return spans


def _face(digits: str, die: DieRange | None) -> int:
    """Dice show their highest face as noughts: 00 on a d100, and 0 on a d10."""
    if int(digits):
        return int(digits)
    return 10 ** len(digits) if len(digits) > 1 or die == DieRange(1, 10) else 0
