"""The numbers of a table's rows, and the die in its heading."""

import re
from typing import NamedTuple

from core.errors import Refused
from core.reading.text import quote
from core.reading.values import plain
from core.wording.language import _
from saves.importing import limits
from saves.importing.found import Unusable

Span = tuple[int, int]
# The far end of `5+`, and with a minus that of `2 or less`.
OPEN = 10**12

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
_DIE = re.compile(
    r"(?<!\w)([0-9]{0,2})[dкд]([0-9]{1,9}|%)(?: ?([+-]) ?([0-9]{1,4}))?(?![\w%])", re.IGNORECASE
)
_TENS_AND_UNITS = re.compile(r"\(?1?d6 ?[*×x] ?10\)? ?\+ ?1?d6", re.IGNORECASE)
_MORE_DICE = re.compile(r" ?[+*×x/-] ?[0-9dкд(]|!", re.IGNORECASE)
_LONGEST = 100


class Die(NamedTuple):
    """A die as a page names it, which may be one that no table can be rolled on."""

    dice: int
    sides: int
    plus: int = 0

    @property
    def name(self) -> str:
        return f"{self.dice if self.dice != 1 else ''}d{self.sides}"

    @property
    def low(self) -> int:
        return self.dice + self.plus

    @property
    def high(self) -> int:
        return self.dice * self.sides + self.plus


def die_in(text: str, *, strictly: bool = False) -> Die | None:
    """The die that a heading such as `dice: 1d6` or `Mishaps (2d6)` names.

    `strictly` refuses a sum such as `d6+d8`, in place of taking its first die.
    """
    if not (match := _DIE.search(text := _TENS_AND_UNITS.sub("d66", plain(text)))):
        return None
    if strictly and _MORE_DICE.match(text, match.end()):
        raise cannot_roll(text)
    sides = int(match[2].replace("%", "100")) or 100
    return Die(int(match[1] or 1), sides, int(match[3] + match[4]) if match[3] else 0)


def read_formula(formula: str) -> Die:
    """A die with nothing else beside it."""
    bare = _TENS_AND_UNITS.sub("d66", formula)
    if not _DIE.fullmatch(bare) or not (die := die_in(bare)):
        raise cannot_roll(formula)
    return die


def cannot_roll(die: str) -> Unusable:
    return Unusable(
        _(
            "A table cannot be rolled on {value}. Give a die such as d20, d100, 2d6 or d66.",
            value=quote(die),
        )
    )


def is_date(cell: str) -> bool:
    if re.fullmatch("[0-9]{5}", cell):
        return int(cell) in _DAY_COUNTS
    return bool(DATE.fullmatch(cell))


def is_roll(cell: str) -> bool:
    """Whether a cell holds a row's numbers, or the date that a spreadsheet made of them."""
    return len(cell) <= _LONGEST and bool(_CELL.fullmatch(plain(cell)) or is_date(cell))


def read_roll(cell: str, die: Die | None) -> tuple[Span, ...]:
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
            -OPEN if less else int(low) if high else _face(low, die),
            OPEN if more else _face(high or low, die),
        )
        for low, high, more, less in re.findall(_SPAN, match[1].lower() if match else "")
    )
    if not spans or not all(
        low <= high and (high <= limits.ROLL or high == OPEN) for low, high in spans
    ):
        raise Refused(_("Give a roll such as 3 or 1-3, not {value}.", value=quote(cell)))
    return spans


def _face(digits: str, die: Die | None) -> int:
    """Dice show their highest face as noughts: 00 on a d100, and 0 on a d10."""
    if int(digits):
        return int(digits)
    return 10 ** len(digits) if len(digits) > 1 or die == Die(1, 10) else 0
