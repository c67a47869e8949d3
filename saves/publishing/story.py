"""A log as the players read it: no labels, and a small mark for dice that were typed."""

from core.engine.dice import name_dice
from core.engine.history import History
from core.games import narrator_for
from core.group import Group, Player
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


def waited_on(history: History, group: Group) -> list[Player]:
    """The players who must answer next."""
    narrator, prompt = narrator_for(history.game), history.prompt
    return group.players_of(map(narrator.side, prompt.who)) if prompt else []


def how_to_reply(history: History, group: Group) -> list[str]:
    """What a player may say or roll in the chat, where the question does not make that plain."""
    narrator, prompt = narrator_for(history.game), history.prompt
    if prompt is None or not history.game.is_played_by_chat or not group.players_of(narrator.sides):
        return []
    if prompt.is_decision:
        return [_("Reply with one word: {words}.", words=", ".join(prompt.options))]
    if prompt.dice and not prompt.who:
        return [_("Either side may roll the {dice}.", dice=name_dice(prompt.dice))]
    return [_("Roll a {dice}.", dice=name_dice(prompt.dice[:1]))] if prompt.dice else []
