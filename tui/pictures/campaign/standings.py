"""How two sides have done against each other, over a campaign's games."""

from collections import Counter

from core.wording.language import _, ngettext
from tui.lines import Line, Span, clip, pack


def draw_record(sides: tuple[str, str], record: Counter[str], width: int) -> list[Line]:
    quarry, hunter = (clip(side, width // 3) for side in sides)
    pair: list[Span] = [(quarry, "quarry"), (_("against"), "dim"), (f"{hunter}:", "hunter")]
    counts = ", ".join(f"{count} {outcome}" for outcome, count in record.most_common())
    games = ngettext("{n} game ({counts})", "{n} games ({counts})", record.total(), counts=counts)
    return pack([*pair, (games, "")], width, " ") if record else []
