"""A map of hexes, whose columns count eastward and rows southward."""

import re
from math import sqrt
from string import ascii_uppercase, digits
from typing import NamedTuple

from core import limits
from core.errors import Refused
from core.reading.text import quote
from core.reading.values import plain
from core.wording.language import _

# From one line of hexes to the next, in hexes.
_ACROSS = sqrt(3) / 2
_LETTERS = ascii_uppercase


class Hex(NamedTuple):
    column: int
    row: int


class HexMap(NamedTuple):
    # As `read_hex` spells it. Other hexes are named in its style.
    start_name: str
    # From centre to centre.
    miles: float
    # Whether the even columns lie half a hex farther south, or else the odd.
    even_are_shifted: bool
    # Then it is the rows that are shifted, and to the east.
    is_pointy: bool = False

    @property
    def start(self) -> Hex:
        return hex_named(self.start_name)

    def name(self, of: Hex) -> str:
        """In the style of the start; or, off such a map, as two numbers."""
        column, mark, row = _parts(self.start_name)
        if column.isdigit():
            first, fits = f"{of.column:0{len(column)}}", 0 <= of.column < 10 ** len(column)
            fits = fits and of.row < 10 ** len(row)
        else:
            first, fits = _in_letters(of.column), of.column > 0
        return (
            f"{first}{mark}{of.row:0{len(row)}}"
            if fits and of.row >= 0
            else f"{of.column}, {of.row}"
        )

    @property
    def column_width(self) -> float:
        return self.miles * (1 if self.is_pointy else _ACROSS)

    def centre(self, of: Hex) -> tuple[float, float]:
        """In miles east and north of the centre of the starting hex."""
        (east, south), (start_east, start_south) = self._position(of), self._position(self.start)
        return (east - start_east) * self.miles, (start_south - south) * self.miles

    def _position(self, of: Hex) -> tuple[float, float]:
        """In hexes east and south of hex 0, 0."""
        shift = 0.5 if (of[self.is_pointy] % 2 == 0) == self.even_are_shifted else 0
        if self.is_pointy:
            return of.column + shift, of.row * _ACROSS
        return of.column * _ACROSS, of.row + shift

    def step(self, start: Hex, heading: str) -> Hex:
        """Ruling: the neighbour in a direction. With none that way, the next column or row."""
        east = ("E" in heading) - ("W" in heading)
        south = ("S" in heading) - ("N" in heading)
        if east and south:
            # A diagonal step is half a hex along the shifted lines, and the shift gives the rest.
            lean = 1 if (start[self.is_pointy] % 2 == 0) == self.even_are_shifted else -1
            east, south = (
                (east * (east == lean), south)
                if self.is_pointy
                else (east, south * (south == lean))
            )
        return Hex(start.column + east, start.row + south)


def read_hex(value: object) -> str:
    """A hex as a map prints it: `0507`, `C07`, `112.034` or `112034`."""
    text = plain(str(value)).upper()
    if parts := re.fullmatch(r"([0-9]{2})[ .,/-]*([0-9]{2})|([A-Z]{1,2})[ .-]?([0-9]{1,3})", text):
        return "".join(filter(None, parts.groups()))
    if parts := re.fullmatch(r"([0-9]{3})([ .,/-]*)([0-9]{3})", text):
        return parts[1] + ("." if parts[2] else "") + parts[3]
    raise Refused(
        _(
            'Give the column and the row in quotes, as in "0507", "C07" or "112.034", not {value}.',
            value=quote(value),
        )
    )


def hex_named(name: str) -> Hex:
    """The hex of a name as `read_hex` spells it."""
    column, _mark, row = _parts(name)
    if column.isdigit():
        return Hex(int(column), int(row))
    letters = enumerate(reversed(column))
    return Hex(sum((_LETTERS.index(letter) + 1) * 26**n for n, letter in letters), int(row))


def _parts(name: str) -> tuple[str, str, str]:
    """The column, any mark after it, and the row."""
    if name.isdigit():
        return name[: len(name) // 2], "", name[len(name) // 2 :]
    letters = name.rstrip(digits)
    return name.partition(".") if "." in name else (letters, "", name.removeprefix(letters))


def _in_letters(number: int) -> str:
    return _in_letters((number - 1) // 26) + _LETTERS[(number - 1) % 26] if number > 0 else ""


def read_hex_miles(value: object) -> float:
    text = plain(str(value)).replace(",", ".")
    if re.fullmatch(r"[0-9]{1,4}(\.[0-9]{1,2})?", text) and 0 < float(text) <= limits.HEX_MILES:
        return float(text)
    raise Refused(
        _(
            "Give a number of miles above 0, up to {most}, not {value}.",
            most=limits.HEX_MILES,
            value=quote(value),
        )
    )
