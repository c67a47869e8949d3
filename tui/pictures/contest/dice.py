"""A die from each side, face to face."""

from typing import NamedTuple

from rich.cells import cell_len

from core.engine.events import SideRole
from tui.lines import Line, Span, beside, centred, clip, pack
from tui.pictures.drawing.digits import large_digits
from tui.themes import Tone

# The top, the sides and the bottom.
_PLAIN_FRAME, _WINNING_FRAME = ("╭─╮", "│ │", "╰─╯"), ("╔═╗", "║ ║", "╚═╝")
# Room for any two digits, so that no roll moves the frames.
_INSIDE = 16
_BETWEEN = 7
_WIDEST_SIDE = 38
LEAST_WIDTH = 2 * (_INSIDE + 2) + _BETWEEN


class Die(NamedTuple):
    part: SideRole
    name: str
    # None is a die that is still to come.
    face: int | None = None
    # For the frame's top edge, such as how a spend changed it; and for the winner's, below.
    above: str = ""
    below: str = ""
    has_lost: bool = False


def draw_dice(dice: tuple[Die, Die], when: str, between: str, width: int) -> list[Line]:
    """Each die under its side's name, in large digits."""
    room = min((width - _BETWEEN) // 2, _WIDEST_SIDE)
    left, right = (
        [
            centred([(clip(die.name, room), die.part)], room),
            *(centred(line, room) for line in _framed(die)),
        ]
        for die in dice
    )
    left[0] += centred([(when if cell_len(when) <= _BETWEEN else "", "dim")], _BETWEEN)
    left[len(left) // 2] += centred([(between, "dim")], _BETWEEN)
    return [centred(line, width) for line in beside(left, right, room + _BETWEEN)]


def _framed(die: Die) -> list[Line]:
    top, sides, bottom = _WINNING_FRAME if die.below else _PLAIN_FRAME
    tone: Tone = "dim" if die.has_lost or die.face is None else die.part

    def edge(frame: str, words: str) -> Line:
        label = f" {words} " if words and cell_len(words) + 2 <= _INSIDE else ""
        return [(frame[0] + label.center(_INSIDE, frame[1]) + frame[2], die.part)]

    def between_sides(row: str) -> Line:
        return [(sides[0], die.part), (row.center(_INSIDE), tone), (sides[2], die.part)]

    figure = large_digits(str(die.face or "?"))
    return [edge(top, die.above), *map(between_sides, figure), edge(bottom, die.below)]


def dice_in_words(dice: tuple[Die, Die], when: str, between: str, width: int) -> list[Line]:
    """The same for a small window: `Dragon 10  vs  Wren 12`."""

    def named(die: Die) -> Span:
        face = str(die.face or "?")
        return f"{clip(die.name, width - len(face) - 1)} {face}", die.part

    spans: list[Span] = [named(dice[0]), (between, "dim"), named(dice[1])]
    return pack([(f"{when}:", "dim"), *spans] if when else spans, width)
