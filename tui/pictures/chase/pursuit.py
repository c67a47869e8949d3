"""The picture of a chase that has a gap: the sides, the lane, and the rounds gone by."""

from collections.abc import Sequence
from typing import Any

from rich.cells import cell_len

from core.chase.dungeon import events as dungeon
from core.chase.events import FigureSet, GapOpened
from core.chase.movement import feet
from core.chase.state import GapState
from core.chase.water import events as water
from core.chase.wording import ChaseNarrator
from core.engine.events import Event
from core.wording.language import _
from tui.lines import Line, paragraph
from tui.pictures.chase.lane import LEAST_HEIGHT, Lane, Surface, Thing, span_for
from tui.pictures.chase.members import MARKS, draw_sides
from tui.pictures.drawing.canvas import Canvas
from tui.pictures.drawing.view import Block, View, rows_taken

# From this height there are blank lines between the parts.
_AIRY = 14
_USUAL_LANE, _TALLEST_LANE = 9, 31
_MOST_FACTS = 4
_SIDES_AND_MEMBERS = 3


def draw_pursuit(
    view: View,
    narrator: ChaseNarrator[Any, Any],
    room: tuple[int, int],
    surface: Surface,
    outlook: list[str],
    things: Sequence[Thing] = (),
    stamina: Sequence[Line] = (),
) -> list[Block]:
    state: GapState = view.state
    width, height = room
    events = list(view.events())
    facts = [*outlook[:_MOST_FACTS], *narrator.journey(state, events)]
    news = [Block(4 if n else 1, paragraph(fact, width)) for n, fact in enumerate(facts)]
    tiring = Block(3, list(stamina), apart=True)

    # The members and the lane share what the other parts leave, and the past has any that is over.
    airy = height >= _AIRY
    spare = height - rows_taken([*(news if airy else news[:1]), tiring], spaced=airy) - airy
    least = min(_SIDES_AND_MEMBERS, height - LEAST_HEIGHT)
    sides = draw_sides(state, narrator, width, max(spare - max(spare // 2, LEAST_HEIGHT), least))
    spare -= len(sides) + (0 if airy else rows_taken(news[1:]))
    lane = Lane(width, span_for(_widest_gap(opening_gap(view), events)), surface)
    past = _rounds_gone(events, lane, spare - _USUAL_LANE - 1)
    spare -= len(past) + bool(past)
    track = lane.draw(state, things, min(max(spare, LEAST_HEIGHT), _TALLEST_LANE))
    if state.gap is None and state.outcome:
        track = []
    middle = [Block(0, track, apart=True), Block(5, past, apart=True)]
    return [Block(0, sides), *middle, *news, tiring]


def opening_gap(view: View) -> int:
    """The gap in the first state. In a chase that was split off, no event tells of it."""
    start = view.history.steps[0].state
    assert isinstance(start, GapState)
    return start.gap or 0


def gap_after(event: Event) -> int | None:
    """The gap that an event leaves, if it is one that sets the gap."""
    match event:
        case GapOpened() | dungeon.Run() | water.Run():
            return event.gap
        case FigureSet(field="gap"):
            return event.value
    return None


def _widest_gap(opening: int, events: list[Event]) -> int:
    """Since the GM last set it, so that a slip of the finger does not spoil the scale for good."""
    widest = opening
    for event in events:
        if (gap := gap_after(event)) is not None:
            widest = gap if isinstance(event, FigureSet) else max(widest, gap)
    return widest


def _rounds_gone(events: list[Event], lane: Lane, rows: int) -> list[Line]:
    """The gap at the end of each round, to the lane's scale, the latest first."""
    runs = [event for event in reversed(events) if isinstance(event, dungeon.Run | water.Run)]
    runs = runs[: max(rows, 0)]
    canvas = Canvas(lane.width, len(runs))
    for y, run in enumerate(runs):
        front = max(lane.column(min(run.gap, lane.span)), 1)
        text = _("Round {n}: {gap}", n=run.time, gap=feet(run.gap))
        canvas.paint(0, y, "─" * front, "faint")
        canvas.label(front, y, MARKS["fleeing"], "quarry")
        if not canvas.label(front + 2, y, text, "dim"):
            canvas.label(front - cell_len(text) - 2, y, f" {text} ", "dim")
    return canvas.lines()
