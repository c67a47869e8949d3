"""What a picture is drawn from, and how its parts share the room."""

from collections.abc import Iterable
from typing import Any, NamedTuple, Self

from core.engine.events import Event
from core.engine.history import History
from tui.lines import Line


class View(NamedTuple):
    """A game as it stood after one step. The players' is a view of their own copy."""

    history: History
    step: int

    @classmethod
    def now(cls, history: History) -> Self:
        return cls(history, history.head)

    @property
    def state(self) -> Any:
        return self.history.steps[self.step].state

    def events(self, *, latest_first: bool = False) -> Iterable[Event]:
        return self.history.events(self.step, latest_first=latest_first)


class Block(NamedTuple):
    """Some lines of a picture. When room is short, those of the highest rank go first."""

    rank: int
    lines: list[Line]
    # It has a blank line before it, where there is room.
    apart: bool = False


def arrange(blocks: Iterable[Block], height: int) -> list[Line]:
    """As many of the blocks as fit, in their own order."""
    blocks = [block for block in blocks if block.lines]
    kept = set()
    for place, block in sorted(enumerate(blocks), key=lambda placed: placed[1].rank):
        if len(block.lines) <= height:
            kept.add(place)
            height -= len(block.lines)
    lines: list[Line] = []
    for place in sorted(kept):
        if blocks[place].apart and lines and height:
            lines.append([])
            height -= 1
        lines += blocks[place].lines
    return lines


def rows_taken(blocks: Iterable[Block]) -> int:
    return sum(len(block.lines) for block in blocks)
