"""A side that has scattered: a row for each runner, all on one scale."""

from collections.abc import Sequence

from rich.cells import cell_len

from core.chase.dungeon.game import Dungeon
from core.chase.dungeon.state import DungeonState
from core.chase.member_wording import member_name
from core.chase.movement import feet
from core.chase.state import MemberFate
from core.wording.language import _, ngettext
from tui.lines import Line, Span, clip, fit, pack, paragraph
from tui.pictures.chase.lane import Thing
from tui.pictures.chase.members import MARKS
from tui.pictures.drawing.canvas import Canvas
from tui.themes import Tone

_FATES: dict[MemberFate, tuple[str, Tone]] = {"caught": ("✗", "hunter"), "escaped": ("✓", "quarry")}
# From this width, a row has the runner's speed, and its prospect in words.
_ROOMY = 56
_LONGEST_NAME = 18


def draw_runners(
    game: Dungeon, state: DungeonState, things: Sequence[Thing], width: int, height: int
) -> list[Line]:
    """Those still running, the hindmost first, and then those whose fate is settled."""
    settled = _settled(game, state, width)
    gaps = sorted(state.gaps.items(), key=lambda pair: (pair[1], state.members[pair[0]].speed))
    room = max(height - len(settled), 1)
    shown = gaps if len(gaps) <= room else gaps[: max(room - 1, 1)]
    prospects, is_roomy = game.prospects(state), width >= _ROOMY
    names = {place: member_name(game.setup, place, state.members[place]) for place, _gap in shown}
    speeds = {n: f" {feet(state.members[n].speed)}" if is_roomy else "" for n in names}
    notes = {n: _prospect(prospects.get(n), is_roomy) for n in names}
    name_width = min(max(map(cell_len, names.values()), default=0), _LONGEST_NAME, width // 3)
    speed_width = max(map(cell_len, speeds.values()), default=0)
    gap_width = max((cell_len(feet(gap)) for _place, gap in shown), default=0)
    note_width = max((cell_len(text) for text, _tone in notes.values()), default=0)
    lane_width = max(width - name_width - speed_width - gap_width - note_width - 2, 3)
    span = max([1, *state.gaps.values(), *(thing.ahead for thing in things)])
    lines: list[Line] = [
        [
            (fit(names[place], name_width), "quarry"),
            (speeds[place].rjust(speed_width) + " ", "dim"),
            *_lane(gap, things, span, lane_width),
            (" " + feet(gap).rjust(gap_width), "accent"),
            notes[place],
        ]
        for place, gap in shown
    ]
    if more := len(gaps) - len(shown):
        lines.append([(clip(_("+{n} farther ahead", n=more), width), "dim")])
    return [*lines, *settled][:height]


def draw_legend(things: Sequence[Thing], width: int) -> list[Line]:
    spans: list[Span] = [(f"{t.mark} {t.name} {t.cost}".rstrip(), "") for t in things]
    return pack(spans, width)[:2]


def _lane(gap: int, things: Sequence[Thing], span: int, width: int) -> Line:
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


def _prospect(prospect: tuple[MemberFate, int] | None, is_roomy: bool) -> Span:
    if prospect is None:
        return "", ""
    fate, rounds = prospect
    mark, tone = _FATES[fate]
    if not is_roomy:
        return " " + _("{mark} in {n}", mark=mark, n=rounds), tone
    if fate == "caught":
        return "  " + ngettext("reached in {n} round", "reached in {n} rounds", rounds), tone
    return "  " + ngettext("away in {n} round", "away in {n} rounds", rounds), tone


def _settled(game: Dungeon, state: DungeonState, width: int) -> list[Line]:
    lines = []
    for fate, (mark, tone) in _FATES.items():
        members = state.with_fate(fate).items()
        if names := ", ".join(member_name(game.setup, n, member) for n, member in members):
            said = (
                _("Caught: {names}", names=names)
                if fate == "caught"
                else _("Got away: {names}", names=names)
            )
            lines += paragraph(f"{mark} {said}", width, tone, most=1 if state.gaps else 3)
    return lines
