"""What a campaign's games add up to: how two sides have done, and how a party stands."""

from collections import Counter

from core.chase.dungeon.state import EXHAUSTED_AFTER
from core.chase.movement import feet, read_speed
from core.wording.language import _
from saves.campaign.parties import Party
from tui.lines import Line, Span, clip, pack, paragraph, spread


def draw_record(sides: tuple[str, str], record: Counter[str], width: int) -> list[Line]:
    quarry, hunter = (clip(side, width // 3) for side in sides)
    pair: list[Span] = [(quarry, "quarry"), (_("against"), "dim"), (f"{hunter}:", "hunter")]
    counts = [f"{outcome} {count}" for outcome, count in record.most_common()]
    said: list[Span] = [(f"{count},", "") for count in counts[:-1]]
    return pack([*pair, *said, (f"{counts[-1]}.", "")], width, " ") if counts else []


def draw_party(party: Party, width: int) -> list[Line]:
    run = _(
        "rounds run: {rounds} (exhausted at {limit})",
        rounds=party.rounds_run,
        limit=EXHAUSTED_AFTER,
    )
    members: list[Span] = [(f"{each.label} {feet(each.feet())}", "") for each in party.members]
    members += [(f"{name} {_('(out)')}", "dim") for name in party.out]
    return [
        spread(
            (f"{party.name} ×{party.size}", "quarry"), (run if party.rounds_run else "", ""), width
        ),
        *pack(members or [(f"{_('Speed')} {_speed(party.speed)}", "")], width, " · "),
        *paragraph(_("As it was after: {game}.", game=party.left_in.title), width, "dim", most=1),
    ]


def _speed(printed: str) -> str:
    return feet(read_speed(printed, on_water=False)) if printed else ""
