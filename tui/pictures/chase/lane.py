"""One row with the pursuers at its left end, a runner ahead of them, and what lies between."""

from collections.abc import Sequence
from typing import NamedTuple

from tui.lines import Line, clip, pack
from tui.pictures.chase.members import MARKS
from tui.pictures.drawing.canvas import Canvas

_LONGEST_NAME, _LEGEND_ROWS = 24, 2


class Thing(NamedTuple):
    """Something left on the lane, so many feet ahead of the pursuers."""

    ahead: int
    mark: str
    name: str
    cost: str = ""


def draw_lane(gap: int, things: Sequence[Thing], span: int, width: int) -> Line:
    """`span` is the number of feet that the whole width stands for."""

    def column(ahead: int) -> int:
        return max(round(ahead * (width - 1) / span), 1)

    canvas = Canvas(width, 1)
    canvas.paint(0, 0, "─" * column(gap), "accent")
    canvas.label(0, 0, MARKS["pursuing"], "hunter")
    canvas.label(column(gap), 0, MARKS["fleeing"], "quarry")
    for thing in things:
        # What lies at a runner's feet is drawn just behind it.
        places = (column(thing.ahead) - back for back in range(3))
        any(canvas.label(x, 0, thing.mark, "strong") for x in places)
    return canvas.lines()[0]


def draw_legend(things: Sequence[Thing], width: int) -> list[Line]:
    names = (
        f"{each.mark} {clip(each.name, _LONGEST_NAME)} {each.cost}".rstrip() for each in things
    )
    return pack(((name, "") for name in dict.fromkeys(names)), width)[:_LEGEND_ROWS]
