"""A log as the players read it: no labels, and a small mark for dice that were typed."""

from core.engine.history import History
from core.games import narrator_for
from core.wording.language import _
from core.wording.log import REMARKS, LogLine

_TYPED = ("typed", "partly-typed")
_MARK = "†"


def paragraphs(line: LogLine) -> list[str]:
    *most, last = line.paragraphs
    if remarks := [_(REMARKS[each]) for each in line.remarks if each not in _TYPED]:
        last += f" ({', '.join(remarks)})"
    return [*most, f"{last} {_MARK}" if _is_typed(line) else last]


def legend(lines: list[LogLine]) -> list[str]:
    """What the mark means, if any of the lines has it."""
    return [_("{mark} dice typed in", mark=_MARK)] if any(map(_is_typed, lines)) else []


def waiting(history: History) -> list[str]:
    """Who must answer next, and to what, unless the game is over."""
    narrator, prompt = narrator_for(history.game), history.prompt
    if prompt is None or history.game.is_finished(history.state):
        return []
    who = _("Waiting on: {who}", who=narrator.waiting_on(prompt))
    return [f"{_(narrator.prompt_names[prompt.id])} · {who}"]


def _is_typed(line: LogLine) -> bool:
    return any(each in _TYPED for each in line.remarks)
