"""A die from each side, face to face."""

from typing import NamedTuple

from rich.cells import cell_len

from core.engine.events import Part
from tui.lines import Line, beside, centred, clip
from tui.pictures.drawing.lettering import lettering
from tui.pictures.log.entries import BANDS
from tui.themes import Tone

# The top, the sides and the bottom.
_PLAIN_FRAME, _WINNING_FRAME = ("╭─╮", "│ │", "╰─╯"), ("╔═╗", "║ ║", "╚═╝")
_LEAST_INSIDE, _PADDING = 10, 2
_BETWEEN = 7
_WIDEST_SIDE = 38


class Die(NamedTuple):
    part: Part
    name: str
    # None is a die that is still to come.
    face: int | None = None
    # For the frame's top edge, such as how a spend changed it; and for the winner's, below.
    above: str = ""
    below: str = ""
    has_lost: bool = False


def draw_dice(dice: tuple[Die, Die], when: str, between: str, width: int, rows: int) -> list[Line]:
    """Each die under its side's name, with numbers up to so many rows tall."""
    room = min((width - _BETWEEN) // 2, _WIDEST_SIDE)
    # Both are the size that the widest number needs, so that no roll moves the frames.
    widest = lettering("88", room - _PADDING - 2, rows)
    left, right = (
        [
            centred([(clip(die.name, room), die.part)], room),
            *(centred(line, room) for line in _framed(die, widest)),
        ]
        for die in dice
    )
    left[0] += centred([(when if cell_len(when) <= _BETWEEN else "", "dim")], _BETWEEN)
    left[len(left) // 2] += centred([(between, "dim")], _BETWEEN)
    return [centred(line, width) for line in beside(left, right, room + _BETWEEN)]


def _framed(die: Die, widest: list[str]) -> list[Line]:
    inside = max(len(widest[0]) + _PADDING, _LEAST_INSIDE)
    top, sides, bottom = _WINNING_FRAME if die.below else _PLAIN_FRAME
    tone: Tone = "dim" if die.has_lost or die.face is None else die.part
    if die.below and len(widest) == 1:
        tone = BANDS[die.part]

    def edge(frame: str, words: str) -> Line:
        label = f" {words} " if words and cell_len(words) + 2 <= inside else ""
        return [(frame[0] + label.center(inside, frame[1]) + frame[2], die.part)]

    def between_sides(row: str) -> Line:
        return [(sides[0], die.part), (row.center(inside), tone), (sides[2], die.part)]

    figure = lettering(str(die.face or "?"), inside, len(widest))
    return [edge(top, die.above), *map(between_sides, figure), edge(bottom, die.below)]
