"""The GM's map of a flight: each day's way, drawn in the mark of its terrain."""

from itertools import chain, count, pairwise

from core.chase.movement import miles
from core.chase.wilderness.ground import Terrain
from core.chase.wilderness.ground_wording import TERRAIN_NAMES
from core.chase.wilderness.hexes import HexMap
from core.chase.wilderness.trail import Place
from core.wording.language import _
from tui.lines import Line, Span, pack
from tui.pictures.chase.grids import fit_hexes, paint_dots
from tui.pictures.chase.members import MARKS
from tui.pictures.drawing.canvas import Canvas

LEAST_HEIGHT = 4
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
_MOST_LABELS = 10
_SCALE_WIDTH = 16


def draw_map(places: list[Place], hexes: HexMap | None, width: int, height: int) -> list[Line]:
    """The map, with its scale and legend below it."""
    key_rows = min(len(_key(places, " " * _SCALE_WIDTH, width)), max(height // 5, 1))
    canvas = Canvas(width, height - key_rows)
    points = [(float(place.east), float(place.north)) for place in places]
    grid = fit_hexes(canvas, points, hexes) if hexes else None
    if grid:
        grid.paint(canvas)
        projection, scale = grid.projection, _("hex: {miles}", miles=miles(grid.hexes.miles))
    else:
        projection, apart = paint_dots(canvas, points)
        scale = _("grid: {miles}", miles=miles(apart))
    _draw_trail(canvas, places, [projection.cell(*point) for point in points])
    if grid:
        grid.number(canvas, points[-1])
    return [*canvas.lines(), *_key(places, scale, width)[:key_rows]]


def _key(places: list[Place], scale: str, width: int) -> list[Line]:
    """The latest terrain comes first, since the end of the key is lost when room is short."""
    crossed = dict.fromkeys(place.terrain for place in reversed(places[1:]))
    spans: list[Span] = [(scale, "dim")]
    spans += [(f"{_TERRAIN_MARKS[each]} {_(TERRAIN_NAMES[each])}", "") for each in crossed]
    return pack([*spans, (f"{_START} {_('start')}", "dim"), (_("↑ north"), "dim")], width)


def _draw_trail(canvas: Canvas, places: list[Place], cells: list[tuple[int, int]]) -> None:
    """Each earlier day's end has its number, or in a long flight only some do."""
    x, y = cells[-1]
    canvas.label(x, y, MARKS["fleeing"], "quarry-band")
    canvas.label(*cells[0], _START, "accent")
    for side in (x - 1, x + 1):
        canvas.label(side, y, " ", "quarry-band")
    every = next(n for n in chain((1, 5), count(10, 10)) if len(places) <= n * _MOST_LABELS)
    for place, cell in list(zip(places, cells, strict=True))[every:-1:every]:
        canvas.label(*cell, str(place.day), "accent", margin=1)
    for place, ((x0, y0), (x1, y1)) in zip(places[1:], pairwise(cells), strict=True):
        steps = max(abs(x1 - x0), abs(y1 - y0), 1)
        for n in range(1, steps + 1):
            x, y = x0 + round((x1 - x0) * n / steps), y0 + round((y1 - y0) * n / steps)
            canvas.label(x, y, _TERRAIN_MARKS[place.terrain], "quarry")
