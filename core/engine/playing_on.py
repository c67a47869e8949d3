"""Playing on with the app's dice and each choice's default. Each returns why it stopped early."""

from collections.abc import Callable
from datetime import date

from core import limits
from core.engine.answering import add_with_orders, default_answer, step_for
from core.engine.history import History
from core.errors import Refused
from core.wording.language import _


def play_out(history: History) -> str | None:
    """Play to the end of the game."""
    return _play_on(history, lambda: False, while_repeating=False)


def day(history: History, *, or_decision: bool = False) -> str | None:
    if history.game.unit != "day":
        raise Refused(_("This game goes by rounds, not days: try run=5."))
    return _play_until(history, history.state.time + 1, or_decision=or_decision)


def today(history: History) -> str | None:
    """Like `day`, but stopping at any decision on the way."""
    return day(history, or_decision=True)


def run(history: History, rounds: int) -> str | None:
    _needs_rounds(history)
    return _play_until(history, max(history.state.time, 1) + rounds)


def onward(history: History) -> str | None:
    """Play rounds until something changes, or until the next would end the game."""
    _needs_rounds(history)
    _needs_no_outcome(history)

    def changed() -> bool:
        state, (latest, *more) = history.state, history.steps[history.head].events
        if more or state.outcome or history.game.only_repeats(state):
            return True
        coming = step_for(history, default_answer(history))
        differs = len(coming.events) == 1 and not latest.is_repeated_by(coming.events[0])
        return differs or bool(coming.state.outcome)

    return _play_on(history, changed)


def to_decision(history: History) -> str | None:
    history.game.waiting(history.state)
    return _play_on(history, lambda: _at_decision(history))


def pass_days_until(history: History, today: date) -> None:
    """Pass each day in which nobody rolls, as far as the calendar has come."""
    while choice := history.game.calendar_choice(history.state, today):
        add_with_orders(history, step_for(history, choice))


def _needs_rounds(history: History) -> None:
    if history.game.unit != "round":
        raise Refused(_("This game goes by days, not rounds: try day."))


def _needs_no_outcome(history: History) -> None:
    prompt = history.game.waiting(history.state)
    if history.state.outcome:
        raise Refused(prompt.expectation())


def _play_until(history: History, time: int, *, or_decision: bool = False) -> str | None:
    _needs_no_outcome(history)

    def arrived() -> bool:
        over = history.state.time >= time or bool(history.state.outcome)
        return over or (or_decision and _at_decision(history))

    return _play_on(history, arrived)


def _at_decision(history: History) -> bool:
    return history.prompt is not None and history.prompt.is_decision


def _play_on(
    history: History, arrived: Callable[[], bool], *, while_repeating: bool = True
) -> str | None:
    at_once = limits.STEPS_AT_ONCE // history.game.step_size(history.state)
    room = min(at_once, max(limits.STEPS + 1 - len(history.steps), 1))
    for count in range(room):
        if history.prompt is None:
            return None
        if not while_repeating and history.game.only_repeats(history.state):
            return _("Stopped early, because every further round would be the same.")
        step = step_for(history, default_answer(history))
        add_with_orders(history, step._replace(joined=count > 0))
        if arrived() or history.prompt is None:
            return None
    return _("Stopped early, at the limit of {limit} steps.", limit=room)
