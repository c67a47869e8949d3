"""Turns what the GM types into steps: answers, notes, second thoughts, and playing on."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from core import limits
from core.engine import asides, playing_on
from core.engine.answering import add_with_orders, app_dice, step_for
from core.engine.events import Event
from core.engine.history import History, Step
from core.engine.prompt import Roll, Word
from core.errors import Refused
from core.reading.values import read_text, read_whole
from core.wording.language import _

GM = "gm"


class Given(NamedTuple):
    """An answer, from the GM or from the player of one side."""

    text: str
    by: str = GM


def answer(history: History, text: str, by: str = GM) -> str | None:
    """Add the steps for one typed answer, or raise `Refused` and add none.

    Returns anything that the GM should be told, such as why playing on stopped early.
    """
    word = Word.read(text)
    if by != GM:
        if not history.game.may_answer(history.state, by, text):
            raise Refused(_("A player can give only their own side's dice and choices."))
        add_with_orders(history, step_for(history, text, by_player=True))
    elif word.name in asides.WORDS:
        history.add(asides.step_for(history, word))
    elif word.name == "reword":
        _reword(history, read_text(word.value or "", limits.TEXT))
    elif word.name == "run" and word.value is not None:
        return playing_on.run(history, read_whole(word.value, 1, limits.STEPS_AT_ONCE))
    elif word.name in _COMMANDS:
        word.stands_alone()
        return _COMMANDS[word.name](history)
    else:
        add_with_orders(history, step_for(history, text))
    return None


def _undo(history: History) -> str | None:
    # An amendment or a setting is undone only in its own turn, and not with the play before it.
    last = history.steps[history.head]
    is_meant = (last.is_amendment or last.is_setting) and not last.joined
    _undo_to(history, history.links[history.head].undo_to, keep_amendments=not is_meant)
    if is_meant and last.answer == "channel":
        return _("That undid the choice of channel, so posts now go where they went before.")
    return None


def go_back(history: History, number: int) -> None:
    """Undo all play after a step, as one undo. Amendments, the calendar and the channel stay."""
    if not history.stands(number):
        raise Refused(_("That step has been undone, so play cannot go back to it."))
    _undo_to(history, number, keep_amendments=True)


def _undo_to(history: History, number: int, *, keep_amendments: bool) -> None:
    if number == history.head:
        raise Refused(_("There is nothing to undo."))
    replacements = history.branch_to(history.head).replacements if keep_amendments else {}
    amendments = [n for n in replacements.values() if history.steps[n].is_amendment]
    settings = asides.settings_in_force(history).values() if keep_amendments else ()
    history.add(Step("undo", "undo", history.steps[number].state, target=number))
    _set_again(history, settings)
    for each in amendments:
        step, note = history.steps[each], history.steps[each].target or 0
        if history.stands(note) and history.note_at(note) != step.note:
            history.add(step._replace(state=history.state, joined=True, origin=step.origin or each))


def _set_again(history: History, settings: Iterable[int]) -> None:
    """Put back the settings, such as the calendar, that an undo would otherwise have removed."""
    standing = {history.steps[n].origin or n for n in asides.settings_in_force(history).values()}
    for number in settings:
        step, state = history.steps[number], history.state
        origin = step.origin or number
        if origin not in standing and not history.steps[origin].joined:
            events = tuple(replace(event, time=state.time) for event in step.events)
            step = step._replace(state=step.settings_in(state), events=events)
            history.add(step._replace(joined=True, origin=origin))


def _redo(history: History) -> None:
    if not history.redoable:
        raise Refused(_("There is nothing to redo."))
    history.add(Step("redo", "redo", history.steps[history.redoable[-1]].state))


def last_roll(history: History) -> int | None:
    """The step that a reroll would replace: the last answer, notes aside, if it was a roll."""
    number = history.last_played()
    return number if number and history.steps[number].is_roll else None


def _reroll(history: History) -> None:
    if (last := last_roll(history)) is None:
        raise Refused(_("There is nothing to reroll: the last answer was not a roll."))
    link = history.links[last]
    before = history.steps[history.links[link.last_roll].parent].state
    # Whatever has been set since that roll, such as the tables, stays set.
    settings = (name for event in history.game.events.values() for name in event.sets)
    before = before.but(**{n: getattr(history.state, n) for n in settings if hasattr(before, n)})
    faces = app_dice(history, history.game.waiting(before).dice, link.rolls - 1, link.rerolls + 1)
    move = history.game.step(before, Roll(faces))
    add_with_orders(history, Step("reroll", "reroll", move.state, tuple(move.events), target=last))


def rewordable(history: History) -> Event | None:
    """What the last roll brought that the GM may put in other words, such as a fate."""
    last = last_roll(history)
    events = history.steps[last].events if last else ()
    return next((event for event in events if event.reworded("")), None)


def _reword(history: History, text: str) -> None:
    if (last := last_roll(history)) is None or not rewordable(history):
        raise Refused(_("There is nothing to reword: the last answer brought no fate."))
    if not text:
        raise Refused(_("Write the note after the sign: {word}=Some words", word="reword"))
    roll = history.steps[last]
    events = tuple(event.reworded(text) or event for event in roll.events)
    history.add(Step("reword", roll.answer, history.state, events, target=last))


_COMMANDS: dict[str, Callable[[History], str | None]] = {
    "undo": _undo,
    "redo": _redo,
    "reroll": _reroll,
    "day": playing_on.day,
    "today": playing_on.today,
    "decision": playing_on.to_decision,
    "onward": playing_on.onward,
}
