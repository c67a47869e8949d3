"""A side that has scattered: a row for each runner, all on one scale."""

from collections.abc import Sequence

from rich.cells import cell_len

from core.chase.dungeon.game import Dungeon
from core.chase.dungeon.state import DungeonState
from core.chase.member_wording import member_name
from core.chase.movement import feet
from core.chase.state import MemberFate
from core.wording.language import _, ngettext
from tui.lines import Line, Span, clip, fit, paragraph
from tui.pictures.chase.lane import Thing, draw_lane
from tui.themes import Tone

_TONES: dict[MemberFate, Tone] = {"caught": "hunter", "escaped": "quarry"}
# From this width, a row has the runner's speed, and what will become of it.
_ROOMY = 62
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
    speeds = {
        n: " " + _("speed {speed}", speed=feet(state.members[n].speed)) if is_roomy else ""
        for n in names
    }
    notes = {n: _prospect(prospects.get(n), is_roomy) for n in names}
    name_width = min(max(map(cell_len, names.values()), default=0), _LONGEST_NAME, width // 3)
    speed_width = max(map(cell_len, speeds.values()), default=0)
    gap_words = {place: _("{gap} ahead", gap=feet(gap)) for place, gap in shown}
    gap_width = max(map(cell_len, gap_words.values()), default=0)
    note_width = max((cell_len(text) for text, _tone in notes.values()), default=0)
    lane_width = max(width - name_width - speed_width - gap_width - note_width - 2, 3)
    span = max([1, *state.gaps.values(), *(thing.ahead for thing in things)])
    lines: list[Line] = [
        [
            (fit(names[place], name_width), "quarry"),
            (speeds[place].rjust(speed_width) + " ", "dim"),
            *draw_lane(gap, things, span, lane_width),
            (" " + gap_words[place].rjust(gap_width), "accent"),
            notes[place],
        ]
        for place, gap in shown
    ]
    if more := len(gaps) - len(shown):
        lines.append([(clip(_("+{n} farther ahead", n=more), width), "dim")])
    return [*lines, *settled][:height]


def _prospect(prospect: tuple[MemberFate, int] | None, is_roomy: bool) -> Span:
    if prospect is None or not is_roomy:
        return "", ""
    fate, rounds = prospect
    tone = _TONES[fate]
    if fate == "caught":
        return "  " + ngettext("caught in {n} round", "caught in {n} rounds", rounds), tone
    return "  " + ngettext("escapes in {n} round", "escapes in {n} rounds", rounds), tone


def _settled(game: Dungeon, state: DungeonState, width: int) -> list[Line]:
    lines = []
    for fate, tone in _TONES.items():
        members = state.with_fate(fate).items()
        if names := ", ".join(member_name(game.setup, n, member) for n, member in members):
            said = (
                _("Caught: {names}", names=names)
                if fate == "caught"
                else _("Got away: {names}", names=names)
            )
            lines += paragraph(said, width, tone, most=1 if state.gaps else 3)
    return lines
