"""A lane with both sides on it and whatever lies between, measured from the pursuers."""

from collections.abc import Sequence
from itertools import count, product
from typing import NamedTuple

from core.chase.movement import METRES_PER_FOOT, feet
from core.chase.state import GapState
from core.wording.language import _, reader
from tui.lines import Line, clip
from tui.pictures.chase.members import MARKS
from tui.pictures.drawing.canvas import Canvas
from tui.pictures.drawing.figures import round_step

LEAST_HEIGHT = 3
_WALLED_HEIGHT = 6
_BETWEEN_TICKS = 2
_LONGEST_LABEL, _MOST_NAMED = 24, 8


class Thing(NamedTuple):
    """Something left on the lane, so many feet ahead of the pursuers."""

    ahead: int
    mark: str
    name: str
    cost: str = ""
    # It fills the lane from side to side.
    blocks: bool = False


class Surface(NamedTuple):
    ground: str
    edge: str


class Lane(NamedTuple):
    width: int
    # The feet that the width stands for.
    span: int
    surface: Surface

    def column(self, ahead: float) -> int:
        """Anything at all ahead of the pursuers is drawn ahead of them."""
        return max(round(ahead * (self.width - 2) / self.span), 1) if ahead else 0

    def draw(self, state: GapState, things: Sequence[Thing], height: int) -> list[Line]:
        """Names above, the lane itself, and a scale below. A tall lane has edges."""
        canvas = Canvas(self.width, height)
        walled = height >= _WALLED_HEIGHT
        names = range(2 if things and height > LEAST_HEIGHT else 1)
        floor = range(names.stop + walled, height - 1 - walled)
        middle, front = floor[(len(floor) - 1) // 2], max(self.column(state.gap or 0), 1)
        for y in floor:
            ground = self.surface.ground * self.width
            canvas.paint(-2 * (y % 2), y, ground, "faint")
        if walled:
            for y in (floor.start - 1, floor.stop):
                canvas.paint(0, y, self.surface.edge * self.width, "faint")
        self._scale(canvas, floor.stop if walled else None)
        if state.gap is not None:
            canvas.paint(0, middle, "━" * front, "accent")
            outward = sorted(floor, key=lambda y: abs(y - middle))
            for y in outward[: state.pursuing_size]:
                canvas.label(0, y, MARKS["pursuing"], "hunter-band")
            for y in outward[: state.fleeing_size]:
                canvas.label(front, y, MARKS["fleeing"], "quarry-band")
            self._things(canvas, things, floor, middle, front)
            self._names(canvas, things, state.gap, names)
        return canvas.lines()

    def _scale(self, canvas: Canvas, edge: int | None) -> None:
        unit = float(METRES_PER_FOOT) if reader.metric else 1
        whole = round(self.span * unit)
        step = round_step(whole * (len(str(whole)) + _BETWEEN_TICKS) / self.width)
        for tick in range(0, whole + 1, step):
            x, text = self.column(tick / unit), str(tick) if tick else feet(0)
            canvas.label(canvas.centred(x, text), canvas.height - 1, text, "dim", margin=1)
            if edge is not None:
                canvas.paint(x, edge, "┬", "dim")

    def _things(
        self, canvas: Canvas, things: Sequence[Thing], floor: range, middle: int, front: int
    ) -> None:
        for thing in things:
            # What lies at a side's feet is drawn next to it, towards the other side.
            x = max(min(self.column(thing.ahead), front - 1), 1)
            for column in (x, x - 1, x - 2, x + 1, x + 2):
                if canvas.label(column, middle, thing.mark, "strong"):
                    for y in floor if thing.blocks else ():
                        canvas.label(column, y, thing.mark, "strong")
                    break

    def _names(self, canvas: Canvas, things: Sequence[Thing], gap: int, rows: range) -> None:
        said = _("Gap {gap}", gap=feet(gap))
        canvas.label(
            0 if things else canvas.centred(self.column(gap) // 2, said), 0, said, "accent"
        )
        for thing in things[:_MOST_NAMED]:
            name = f"{thing.mark} {clip(thing.name, _LONGEST_LABEL)}"
            for text in (f"{name} {thing.cost}".rstrip(), name):
                if _label_near(canvas, self.column(thing.ahead), rows, text):
                    break


def _label_near(canvas: Canvas, column: int, rows: range, text: str) -> bool:
    """At a column if it can be, or else as little to the right of it as it takes."""
    last = canvas.centred(canvas.width, text)
    spots = product(range(min(column, last), last + 1), reversed(rows))
    return any(canvas.label(x, y, text, "", margin=1) for x, y in spots)


def span_for(widest: int) -> int:
    """A lane's length in feet. It grows in large steps, so that the scale seldom changes."""
    spans = (length * 10**power for power in count() for length in (150, 300, 600))
    return int(next(span for span in spans if span >= widest))
