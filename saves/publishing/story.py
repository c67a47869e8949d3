"""A log as the players read it: no labels, and a small mark for dice that were typed."""

from core.engine.history import History
from core.games import narrator_for
from core.wording.language import _
from core.wording.log import TYPED_MARK, LogLine


def paragraphs(line: LogLine) -> list[str]:
    *most, last = line.paragraphs
    last += line.other_remarks
    return [*most, f"{last} {TYPED_MARK}" if line.is_typed else last]


def legend(lines: list[LogLine]) -> list[str]:
    """What the mark means, if any of the lines has it."""
    has_mark = any(line.is_typed for line in lines)
    return [_("{mark} dice typed in by the GM", mark=TYPED_MARK)] if has_mark else []


def waiting(history: History) -> list[str]:
    """Who must answer next, and to what, unless the game is over."""
    narrator, prompt = narrator_for(history.game), history.prompt
    if prompt is None or history.game.is_finished(history.state):
        return []
    return [f"{_(narrator.prompt_names[prompt.id])} · {narrator.awaited(history.state, prompt)}"]
