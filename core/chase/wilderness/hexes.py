"""A map of flat-topped hexes, whose columns count eastward and rows southward."""

import re
from itertools import product
from math import dist, sqrt
from typing import NamedTuple

from core import limits
from core.errors import Refused
from core.reading.text import quote
from core.reading.values import plain
from core.wording.language import _

# Two hexes whose centres are as near as this, in miles, are equally near.
_ON_AN_EDGE = 1e-6


class Hex(NamedTuple):
    column: int
    row: int

    def __str__(self) -> str:
        """Four digits, as maps print them; or, off such a map, two numbers."""
        on_the_map = all(0 <= number <= 99 for number in self)
        return f"{self.column:02}{self.row:02}" if on_the_map else f"{self.column}, {self.row}"


class HexMap(NamedTuple):
    start: Hex
    # From centre to centre.
    miles: float
    # Whether the even columns, or else the odd, lie half a hex farther south.
    even_are_low: bool

    @property
    def column_width(self) -> float:
        return self.miles * sqrt(3) / 2

    def centre(self, of: Hex) -> tuple[float, float]:
        """In miles east and north of the centre of the starting hex."""
        east = (of.column - self.start.column) * self.column_width
        return east, (self._depth(self.start) - self._depth(of)) * self.miles

    def _depth(self, of: Hex) -> float:
        return of.row + (0.5 if (of.column % 2 == 0) == self.even_are_low else 0)

    def hex_at(self, east: float, north: float) -> Hex:
        """Ruling: the nearest centre; on an edge, the southern hex, then the eastern."""
        column = self.start.column + round(east / self.column_width)
        row = self.start.row - round(north / self.miles)
        around = [Hex(column + x, row + y) for x, y in product((-1, 0, 1), repeat=2)]
        away = {each: dist(self.centre(each), (east, north)) for each in around}
        nearest = [each for each in around if away[each] <= min(away.values()) + _ON_AN_EDGE]
        return max(nearest, key=lambda each: (self._depth(each), each.column))


def read_hex(value: object) -> str:
    """Four digits, from `"0507"`, `"05.07"` or a bare `1207`."""
    if not (parts := re.fullmatch(r"([0-9]{2})[ .,/-]*([0-9]{2})", plain(str(value)))):
        raise Refused(
            _(
                'Give four digits in quotes, the column and then the row: "0507", not {value}.',
                value=quote(value),
            )
        )
    return parts[1] + parts[2]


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
