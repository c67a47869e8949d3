"""What a map is drawn on: hexes where they fit, or else an empty sheet."""

from itertools import product
from math import floor
from typing import NamedTuple

from core.chase.wilderness.hexes import Hex, HexMap
from tui.pictures.drawing.canvas import Canvas
from tui.themes import Tone

Point = tuple[float, float]

# A terminal's cell is about twice as tall as it is wide.
_ASPECT = 2
# A flight is never drawn as if it were shorter than this, in miles.
_LEAST_EXTENT = 12


class Projection(NamedTuple):
    """Where the start lies on a canvas, and the columns and rows to a mile. North is up."""

    x: int
    y: int
    across: float
    down: float

    def cell(self, east: float, north: float) -> tuple[int, int]:
        # On the line between two cells, a rounding error would bend a straight day's flight.
        x, y = round(east * self.across, 6), round(north * self.down, 6)
        return self.x + floor(x + 0.5), self.y - floor(y + 0.5)


class HexShape(NamedTuple):
    """A hex in cells: the rows of one slanting side, and the columns of its flat top."""

    slant: int
    flat: int

    @property
    def pitch(self) -> int:
        """The columns from one hex's centre to that of the next to its east."""
        return self.slant + self.flat

    def stripe(self, row: int) -> str:
        """One row of a hex and of the hex to its east. A grid is these, repeated."""
        if row < self.slant:
            indent, body = self.slant - 1 - row, "/" + " " * (self.flat + 2 * row) + "\\"
        else:
            indent, fill = row - self.slant, "_" if row == 2 * self.slant - 1 else " "
            body = "\\" + fill * (self.flat + 2 * (self.slant - 1 - indent)) + "/"
        period = 2 * self.pitch
        return (" " * indent + body).ljust(period, "_" if row == self.slant - 1 else " ")


_SHAPES = (HexShape(3, 8), HexShape(2, 6), HexShape(2, 4), HexShape(1, 2))


def _extent(points: list[Point]) -> Point:
    easts, norths = zip(*points, strict=True)
    return max(easts) - min(easts), max(norths) - min(norths)


def _centred(canvas: Canvas, points: list[Point], across: float, down: float) -> Projection:
    columns, rows = zip(*(Projection(0, 0, across, down).cell(*at) for at in points), strict=True)
    x = (canvas.width - 3 - min(columns) - max(columns)) // 2
    return Projection(x, (canvas.height - 1 - min(rows) - max(rows)) // 2, across, down)


def fit_points(canvas: Canvas, points: list[Point]) -> Projection:
    """The largest scale at which all the points are on the canvas."""
    wide, tall = _extent(points)
    down = min(
        (canvas.height - 1) / max(tall, 1), (canvas.width - 8) / _ASPECT / max(wide, _LEAST_EXTENT)
    )
    return _centred(canvas, points, down * _ASPECT, down)


class HexGrid(NamedTuple):
    hexes: HexMap
    shape: HexShape
    projection: Projection

    def paint(self, canvas: Canvas) -> None:
        shape, start, period = self.shape, self.projection, 2 * self.shape.pitch
        left = (start.x - shape.flat // 2 - shape.slant) % period - period
        for y in range(canvas.height):
            stripe = shape.stripe((y - start.y + shape.slant - 1) % (2 * shape.slant))
            canvas.paint(left, y, stripe * (canvas.width // period + 2), "faint")

    def number(self, canvas: Canvas, reached: Hex | None) -> None:
        """Number each hex that has the room at its top. The party's may have it lower down."""
        slant, pitch, start = self.shape.slant, self.shape.pitch, self.projection
        if slant == 1:
            return
        columns = range(-start.x // pitch, (canvas.width - start.x) // pitch + 1)
        rows = range(-start.y // (2 * slant) - 1, (canvas.height - start.y) // (2 * slant) + 2)
        for east, south in product(columns, rows):
            each = Hex(self.hexes.start.column + east, self.hexes.start.row + south)
            x, y = start.cell(*self.hexes.centre(each))
            # A hex off the printed map has no number.
            if "," not in (number := self.hexes.name(each)) and len(number) <= self.shape.flat:
                x -= len(number) // 2
                tone: Tone = "quarry" if each == reached else "dim"
                if not canvas.label(x, y - slant + 1, number, tone) and each == reached:
                    canvas.label(x, y + slant - 1, number, tone)


def fit_hexes(canvas: Canvas, points: list[Point], hexes: HexMap) -> HexGrid | None:
    """The largest hexes that hold all the points, if any do. Only flat-topped ones are drawn."""
    wide, tall = _extent(points)
    for shape in () if hexes.is_pointy else _SHAPES:
        across, down = shape.pitch / hexes.column_width, 2 * shape.slant / hexes.miles
        fits = tall * down + 3 * shape.slant - 1 <= canvas.height
        if fits and wide * across + 2 * shape.pitch <= canvas.width:
            return HexGrid(hexes, shape, _centred(canvas, points, across, down))
    return None
