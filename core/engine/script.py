"""The answers that stand in a game, as a script that a correction can play again."""

from collections.abc import Hashable
from dataclasses import replace
from typing import NamedTuple

from core.engine import asides
from core.engine.answering import step_of_die, step_of_roll, step_of_word
from core.engine.events import DieHeld, Event, FreeRoll
from core.engine.history import History, Step, StepKind
from core.engine.prompt import Word


class OldAnswer(NamedTuple):
    """One answer to be replayed. A roll and its rerolls count as one, with the final faces."""

    # The numbers of the steps that it is made of, and the last of those steps.
    numbers: tuple[int, ...]
    step: Step
    # The prompt that it answered, as `Game.occasion` describes it. None for a note or the like.
    occasion: Hashable = None
    follows_up: bool = False
    after_outcome: bool = False
    # It moved the game on from its prompt, as every roll and choice does, and some actions.
    is_answer: bool = False
    # The day or round that it was given in.
    time: int = 0

    @property
    def is_aside(self) -> bool:
        return self.step.is_aside


def script_of(history: History) -> list[OldAnswer]:
    game, script = history.game, list[OldAnswer]()
    for number in history.standing[1:]:
        step, before = history.steps[number], history.steps[history.links[number].parent].state
        if step.replaces_roll:
            place = next(n for n in reversed(range(len(script))) if not script[n].is_aside)
            script[place] = script[place]._replace(
                numbers=(*script[place].numbers, number), step=step
            )
        elif step.is_aside:
            script.append(OldAnswer((number,), step))
        else:
            occasion, follows_up = game.occasion(before), game.waiting(before).follows_up
            moved_on = not step.state.outcome and game.occasion(step.state) != occasion
            is_answer = not step.is_action or (follows_up and moved_on)
            old = OldAnswer((number,), step, occasion, follows_up, bool(before.outcome), is_answer)
            script.append(old._replace(time=before.time))
    return script


def again(history: History, old: OldAnswer, renumbered: dict[int, int]) -> Step:
    """An old answer given where play now stands, with the faces it had. Raises `Refused`."""
    step, first = old.step, old.step.events[0] if old.step.events else None
    if step.is_amendment:
        target = renumbered.get(step.target or 0, step.target or 0)
        time = history.steps[target].events[0].time
        events = tuple(replace(event, time=time) for event in step.events)
        new = Step("amend", step.answer, history.state, events, target)
    elif old.is_aside:
        time = asides.time_of(history, step.answer)
        events = tuple(replace(event, time=time) for event in step.events)
        kind: StepKind = "setting" if step.is_setting else "note"
        new = Step(kind, step.answer, step.settings_in(history.state), events)
    elif isinstance(first, DieHeld):
        new = step_of_die(history, first.side, first.dice[0], step.answer)
    elif first and step.answer == "reroll":
        # A reroll replaces both dice of a pair, the one that came first too.
        new = step_of_roll(history, first.dice, step.answer)
    elif first and step.is_roll:
        held = history.game.waiting(history.state).held or (None,) * len(first.dice)
        faces = tuple(face or other for face, other in zip(held, first.dice, strict=False))
        new = step_of_roll(history, faces, step.answer)
    else:
        new = step_of_word(history, Word.read(step.answer))
        if isinstance(first, FreeRoll):
            new = new._replace(events=(replace(first, time=history.state.time), *new.events))
    events = tuple(_in_own_words(event, step.events) for event in new.events)
    origin = step.origin or old.numbers[-1]
    return new._replace(events=events, origin=origin, players_dice=step.players_dice)


def _in_own_words(event: Event, old_events: tuple[Event, ...]) -> Event:
    """An event as the GM reworded it before, if it is otherwise just as it was then."""
    for old in old_events:
        reworded = event.reworded(old.own_words) if old.own_words else None
        if reworded and reworded == replace(old, time=event.time):
            return reworded
    return event
