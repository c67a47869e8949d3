"""The picture of a chase that has a gap: the sides, the lane between them, and what is to come."""

from collections.abc import Sequence
from typing import Any

from core.chase.dungeon import events as dungeon
from core.chase.events import FigureSet, GapOpened
from core.chase.movement import feet
from core.chase.state import GapState
from core.chase.water import events as water
from core.chase.wording import ChaseNarrator
from core.engine.events import Event
from core.wording.language import _
from tui.lines import Line, paragraph
from tui.pictures.chase.lane import Thing, draw_lane, draw_legend
from tui.pictures.chase.members import draw_sides
from tui.pictures.drawing.view import Block, View, rows_taken

_LEAST_SPAN = 150


def draw_pursuit(
    view: View,
    narrator: ChaseNarrator[Any, Any],
    room: tuple[int, int],
    facts: list[str],
    things: Sequence[Thing] = (),
) -> list[Block]:
    """`facts` come the most important first, since a low window leaves out the last."""
    state: GapState = view.state
    width, height = room
    lane: list[Line] = []
    if state.gap is not None:
        span = max(_widest_gap(opening_gap(view), list(view.events())), _LEAST_SPAN)
        lane = [
            draw_lane(state.gap, things, span, width),
            *draw_legend(things, width),
            [(_("Gap {gap}", gap=feet(state.gap)), "accent")],
        ]
    news = [Block(1 + n, paragraph(fact, width)) for n, fact in enumerate(facts)]
    sides = draw_sides(state, narrator, width, height - len(lane) - rows_taken(news[:2]))
    return [Block(0, sides), Block(0, lane, apart=True), *news]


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
    """The widest gap since the GM last set it, so that a typing slip doesn't spoil the scale."""
    widest = opening
    for event in events:
        if (gap := gap_after(event)) is not None:
            widest = gap if isinstance(event, FigureSet) else max(widest, gap)
    return widest
