"""The GM's map of a flight: each day's way, drawn in the mark of its terrain."""

from itertools import pairwise

from core.chase.wilderness.ground import Terrain
from core.chase.wilderness.ground_wording import TERRAIN_NAMES
from core.chase.wilderness.hexes import HexMap
from core.chase.wilderness.trail import Place
from core.wording.language import _
from tui.lines import Line, pack
from tui.pictures.chase.grids import fit_hexes, fit_points
from tui.pictures.chase.members import MARKS
from tui.pictures.drawing.canvas import Canvas

LEAST_HEIGHT = 3
_START = "⌂"
_TERRAIN_MARKS: dict[Terrain, str] = {
    "clear": "•",
    "road": "=",
    "forest": "♣",
    "dense-woods": "♠",
    "hills": "∩",
    "desert": "∴",
    "broken": "#",
    "jungle": "ψ",
    "mountains": "▲",
    "swamp": "≈",
}


def draw_map(places: list[Place], hexes: HexMap | None, width: int, height: int) -> list[Line]:
    """The map, with its legend below it. It is left out if both do not fit."""
    legend = _legend(places, width)
    if height - len(legend) < LEAST_HEIGHT:
        return []
    canvas = Canvas(width, height - len(legend))
    points = [
        hexes.centre(place.hex) if hexes and place.hex else (float(place.east), float(place.north))
        for place in places
    ]
    grid = fit_hexes(canvas, points, hexes) if hexes else None
    if grid:
        grid.paint(canvas)
    projection = grid.projection if grid else fit_points(canvas, points)
    _draw_trail(canvas, places, [projection.cell(*point) for point in points])
    if grid:
        grid.number(canvas, places[-1].hex)
    return [*canvas.lines(), *legend]


def _legend(places: list[Place], width: int) -> list[Line]:
    crossed = dict.fromkeys(place.terrain for place in places[1:])
    names = [
        f"{_TERRAIN_MARKS[each]} {_('route ({terrain})', terrain=_(TERRAIN_NAMES[each]))}"
        for each in crossed
    ]
    start = [f"{_START} {_('start')}"] if names else []
    return pack(((name, "dim") for name in (*start, *names, _("↑ north"))), width)


def _draw_trail(canvas: Canvas, places: list[Place], cells: list[tuple[int, int]]) -> None:
    x, y = cells[-1]
    canvas.label(x, y, MARKS["fleeing"], "quarry-band")
    canvas.label(*cells[0], _START, "accent")
    for side in (x - 1, x + 1):
        canvas.label(side, y, " ", "quarry-band")
    for place, ((x0, y0), (x1, y1)) in zip(places[1:], pairwise(cells), strict=True):
        steps = max(abs(x1 - x0), abs(y1 - y0), 1)
        for n in range(1, steps + 1):
            x, y = x0 + round((x1 - x0) * n / steps), y0 + round((y1 - y0) * n / steps)
            canvas.label(x, y, _TERRAIN_MARKS[place.terrain], "quarry")
