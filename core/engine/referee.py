"""Turns what the GM types into steps: answers, notes, second thoughts, and playing on."""

from collections.abc import Callable
from dataclasses import replace

from core import limits
from core.engine.dice import UNTYPED, Faces, app_die, is_faces, read_faces
from core.engine.events import Note, Secret
from core.engine.history import History, Step, StepKind
from core.engine.prompt import Roll, Word
from core.errors import Refused
from core.reading.values import read_text, read_whole
from core.wording.language import _

ROLL = "roll"
NOTES = {"note": Note, "secret": Secret}


def answer(history: History, text: str) -> str | None:
    """Add the steps for one typed answer, or raise `Refused` and add none.

    If the answer plays on and has to stop early, the reason is returned.
    """
    word = Word.read(text)
    if word.name in NOTES:
        _note(history, word)
    elif word.name == "run" and word.value is not None:
        return _run(history, read_whole(word.value, 1, limits.STEPS_AT_ONCE))
    elif word.name in _COMMANDS:
        word.stands_alone()
        return _COMMANDS[word.name](history)
    else:
        history.add(_play(history, text))
    return None


def default_answer(history: History) -> str:
    prompt = history.game.waiting(history.state)
    return ROLL if prompt.dice else prompt.options[0]


def _play(history: History, text: str) -> Step:
    prompt = history.game.waiting(history.state)
    word = Word.read(text)
    if word == Word(ROLL) or is_faces(text):
        if not prompt.dice:
            raise Refused(_("There is nothing to roll now.") + " " + prompt.expectation())
        typed = [None] * len(prompt.dice) if word.name == ROLL else read_faces(text, prompt.dice)
        rolled = _app_dice(history, prompt.dice, history.rolls)
        faces = tuple(face or own for face, own in zip(typed, rolled, strict=True))
        move = history.game.step(history.state, Roll(faces))
        said = ",".join(str(face or UNTYPED) for face in typed) if any(typed) else ROLL
        return Step("roll", said, move.state, tuple(move.events))
    prompt.check(word, typed=text.strip())
    move = history.game.step(history.state, word)
    kind: StepKind = "choice" if word.name in prompt.options else "action"
    return Step(kind, read_text(str(word), limits.TEXT), move.state, tuple(move.events))


def _app_dice(history: History, dice: Faces, roll: int, rerolls: int = 0) -> Faces:
    return tuple(
        app_die(sides, history.seed, roll, place, rerolls) for place, sides in enumerate(dice)
    )


# Notes


def _note(history: History, word: Word) -> None:
    text = read_text(word.value or "", limits.TEXT)
    if not text:
        raise Refused(_("Write the note after the sign: {word}=Some words", word=word.name))
    event = NOTES[word.name](text=text, time=history.state.time)
    history.add(Step("note", word.name, history.state, (event,)))


def amend(history: History, number: int, text: str) -> None:
    """Correct an old note, or strike it by giving no text. Later play stands."""
    if not history.stands(number) or history.steps[number].kind != "note":
        raise Refused(_("Only a note can be corrected or struck."))
    (note,) = history.steps[number].events
    assert isinstance(note, Note)
    text = read_text(text, limits.TEXT)
    events = (replace(note, text=text),) if text else ()
    history.add(Step("amend", "amend", history.state, events, target=number))


# Second thoughts


def _undo(history: History) -> None:
    _undo_to(history, history.links[history.head].undo_to)


def go_back(history: History, number: int) -> None:
    """Undo everything after a step, as one undo."""
    if not history.stands(number):
        raise Refused(_("That step has been undone, so play cannot go back to it."))
    _undo_to(history, number)


def _undo_to(history: History, number: int) -> None:
    if number == history.head:
        raise Refused(_("There is nothing to undo."))
    history.add(Step("undo", "undo", history.steps[number].state, target=number))


def _redo(history: History) -> None:
    if not history.redoable:
        raise Refused(_("There is nothing to redo."))
    history.add(Step("redo", "redo", history.steps[history.redoable[-1]].state))


def last_roll(history: History) -> int | None:
    """The step that a reroll would replace: the last answer, notes aside, if it was a roll."""
    number = history.last_played()
    return number if number and history.steps[number].kind in ("roll", "reroll") else None


def _reroll(history: History) -> None:
    if (last := last_roll(history)) is None:
        raise Refused(_("There is nothing to reroll: the last answer was not a roll."))
    link = history.links[last]
    before = history.steps[history.links[link.last_roll].parent].state
    faces = _app_dice(history, history.game.waiting(before).dice, link.rolls - 1, link.rerolls + 1)
    move = history.game.step(before, Roll(faces))
    history.add(Step("reroll", "reroll", move.state, tuple(move.events), target=last))


# Playing on, with the app's dice and each choice's default


def play_out(history: History) -> str | None:
    """Play to the end of the game. Returns the reason if it has to stop early."""
    return _play_on(history, lambda: False, while_repeating=False)


def _day(history: History, *, or_decision: bool = False) -> str | None:
    if history.game.unit != "day":
        raise Refused(_("This game goes by rounds, not days: try run=5."))
    return _play_until(history, history.state.time + 1, or_decision=or_decision)


def _today(history: History) -> str | None:
    """Like `day`, but stopping at any decision on the way."""
    return _day(history, or_decision=True)


def _run(history: History, rounds: int) -> str | None:
    if history.game.unit != "round":
        raise Refused(_("This game goes by days, not rounds: try day."))
    return _play_until(history, max(history.state.time, 1) + rounds)


def _play_until(history: History, time: int, *, or_decision: bool = False) -> str | None:
    prompt = history.game.waiting(history.state)
    if history.state.outcome:
        raise Refused(prompt.expectation())

    def arrived() -> bool:
        over = history.state.time >= time or bool(history.state.outcome)
        return over or (or_decision and _at_decision(history))

    return _play_on(history, arrived)


def _to_decision(history: History) -> str | None:
    history.game.waiting(history.state)
    return _play_on(history, lambda: _at_decision(history))


def _at_decision(history: History) -> bool:
    return history.prompt is not None and history.prompt.is_decision


def _play_on(
    history: History, arrived: Callable[[], bool], *, while_repeating: bool = True
) -> str | None:
    room = min(limits.STEPS_AT_ONCE, max(limits.STEPS + 1 - len(history.steps), 1))
    for count in range(room):
        if history.prompt is None:
            return None
        if not while_repeating and history.game.only_repeats(history.state):
            return _("Stopped early: from here the game could only repeat.")
        history.add(_play(history, default_answer(history))._replace(joined=count > 0))
        if arrived() or history.prompt is None:
            return None
    return _("Stopped early, at the limit of {limit} steps.", limit=room)


_COMMANDS: dict[str, Callable[[History], str | None]] = {
    "undo": _undo,
    "redo": _redo,
    "reroll": _reroll,
    "day": _day,
    "today": _today,
    "decision": _to_decision,
}
