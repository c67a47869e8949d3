"""The two sides of any chase, each with its number, its speed and its members."""

from typing import Any, NamedTuple

from rich.cells import cell_len

from core.chase.members import names_in
from core.chase.movement import feet
from core.chase.sides import SIDES, SideName
from core.chase.state import ChaseState
from core.chase.wording import ChaseNarrator
from core.wording.language import _
from tui.lines import Line, Span, beside, clip, length, pack, spread
from tui.themes import Tone

MARKS: dict[SideName, str] = {"fleeing": "●", "pursuing": "►"}
SIDE_TONES: dict[SideName, Tone] = {"fleeing": "quarry", "pursuing": "hunter"}
_TWO_COLUMNS, _GUTTER = 72, 6
_LONGEST_PACKED = 26


class _Entry(NamedTuple):
    name: str
    number: str
    # How many it adds to the side's number.
    heads: int
    # Its speed, and whether it holds the side back; or that it is away.
    pace: str
    tone: Tone


def draw_sides(
    state: ChaseState, narrator: ChaseNarrator[Any, Any], width: int, height: int
) -> list[Line]:
    """Both sides, with as much of their members as the height allows."""
    entries = {side: _entries(state, narrator, side) for side in SIDES}

    def draw(side: SideName, width: int, rows: int) -> list[Line]:
        return [side_heading(state, narrator, side, width), *_members(entries[side], width, rows)]

    if width >= _TWO_COLUMNS:
        # Each is at its own end of the lane.
        half = (width - _GUTTER) // 2
        pursuing, fleeing = draw("pursuing", half, height - 1), draw("fleeing", half, height - 1)
        return beside(pursuing, fleeing, width - half)
    rows = max(height - len(SIDES), 0)
    pursuing = draw("pursuing", width, rows // 2 if entries["fleeing"] else rows)
    return [*draw("fleeing", width, rows + 1 - len(pursuing)), *pursuing]


def side_heading(
    state: ChaseState, narrator: ChaseNarrator[Any, Any], side: SideName, width: int
) -> Line:
    """A side's mark, name and number at one end of a line, and its speed at the other."""
    speed = _("speed {speed}", speed=feet(state.speed(side)))
    number = f" ×{state.size(side)}" if state.size(side) > 1 and not narrator.setup.ON_WATER else ""
    name = clip(narrator.side(side), width - cell_len(speed + number) - 3)
    return spread((f"{MARKS[side]} {name}{number}", SIDE_TONES[side]), (speed, "strong"), width)


def _entries(state: ChaseState, narrator: ChaseNarrator[Any, Any], side: SideName) -> list[_Entry]:
    """The slowest first, and those who are away last."""
    speeds = {member.speed for member in state.present(side).values()}
    uneven = len(speeds) > 1 and side not in state.scattered
    members = zip(state.members, names_in(narrator.setup, state), strict=True)
    entries = []
    for member, name in sorted(members, key=lambda pair: (pair[0].away, pair[0].speed)):
        if member.side != side:
            continue
        number = f" ×{member.count}" if member.count > 1 else ""
        if member.away:
            entries.append(_Entry(name, number, 0, _("(out)"), "dim"))
        else:
            pace = feet(member.speed)
            if uneven and member.speed == state.speed(side):
                pace = f"{pace} ({_('slowest')})"
            entries.append(_Entry(name, number, member.count, pace, SIDE_TONES[side]))
    return entries


def _members(entries: list[_Entry], width: int, rows: int) -> list[Line]:
    if len(entries) <= rows:
        return [_row(entry, width) for entry in entries]
    return _packed(entries, width, rows) if rows > 0 else []


def _row(entry: _Entry, width: int) -> Line:
    name = clip(entry.name, width - cell_len(entry.pace + entry.number) - 3) + entry.number
    return spread((f"  {name}", entry.tone), (entry.pace, entry.tone), width)


def _packed(entries: list[_Entry], width: int, rows: int) -> list[Line]:
    """Several to a line, ending with how many more are in the chase than there is room for."""
    room = width - 2
    spans: list[Span] = []
    for entry in entries:
        figures = f"{entry.number} {entry.pace}"
        name = clip(entry.name, min(_LONGEST_PACKED, room - 4) - cell_len(figures))
        spans.append((name + figures, entry.tone))
    lines = pack(spans, room)
    if len(lines) > rows:
        # To name only some of those who are away would say that the rest are not.
        lines = pack(
            [span for span, entry in zip(spans, entries, strict=True) if entry.heads], room
        )
    if len(lines) > rows:
        del lines[rows:]
        # A line is its members with a space between each two.
        shown = sum((len(line) + 1) // 2 for line in lines)
        left_out = sum(entry.heads for entry in entries[shown:])
        if length(lines[-1]) + len(_more(left_out)) > room:
            del lines[-1][-2:]
            left_out += entries[shown - 1].heads
        lines[-1].append((_more(left_out), "dim"))
    return [[("  ", ""), *line] for line in lines]


def _more(count: int) -> str:
    return " " + _("and {n} more", n=count)
