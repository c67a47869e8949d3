"""How two sides have done against each other, over a campaign's games."""

from collections import Counter

from core.wording.language import _
from tui.lines import Line, Span, clip, pack


def draw_record(sides: tuple[str, str], record: Counter[str], width: int) -> list[Line]:
    quarry, hunter = (clip(side, width // 3) for side in sides)
    pair: list[Span] = [(quarry, "quarry"), (_("against"), "dim"), (f"{hunter}:", "hunter")]
    counts = [f"{outcome} {count}" for outcome, count in record.most_common()]
    said: list[Span] = [(f"{count},", "") for count in counts[:-1]]
    return pack([*pair, *said, (f"{counts[-1]}.", "")], width, " ") if counts else []
