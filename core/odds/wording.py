"""Odds in words. A chance that is not certain never reads 0% or 100%."""

from itertools import islice
from typing import NamedTuple

from core.engine.game import State
from core.odds.chain import ENDLESS
from core.odds.solver import Odds, Solver
from core.reading.text import shorten
from core.wording.language import _, decimal
from core.wording.narrator import AnyNarrator

# How far ahead the likely day of escape is looked for, before the mean is given instead.
_HORIZON = 500
_LONGEST_NAME = 24


class Advice(NamedTuple):
    """For one aim: the best choice, and what each choice is worth."""

    best: str | None
    worths: dict[str, str]


def percent(chance: float, *, certain: bool = False, places: int = 1) -> str:
    """A chance to so many decimal places. Only a `certain` one may be all or nothing."""
    least = 10**-places
    if certain:
        return f"{round(100 * chance)}%"
    if 100 * chance < least:
        return f"<{decimal(least)}%"
    if 100 * chance > 100 - least:
        return f">{decimal(100 - least)}%"
    return f"{decimal(100 * chance, places)}%"


def chances(narrator: AnyNarrator, odds: Odds) -> list[tuple[str, str]]:
    """Each outcome's name, and its chance."""
    certain = len(odds.outcomes) == 1
    return [
        (
            _("never ends") if name == ENDLESS else narrator.outcome(name),
            percent(p, certain=certain),
        )
        for name, p in odds.outcomes.items()
    ]


def short_forecast(narrator: AnyNarrator, solver: Solver, state: State) -> str:
    """The one thing that says most about the odds. It is empty if no die can change anything."""
    aim = narrator.game.standing_order(state)
    if state.outcome or _is_decided(narrator, solver, state, aim):
        return ""
    odds, name = solver.odds(state, aim), shorten(narrator.sides[0], _LONGEST_NAME)
    if not odds.must_get_away:
        chance = percent(odds.of_getting_away, certain=not odds.can_get_away, places=0)
        text = _("Chance of {name} getting away in the end: {chance}", name=name, chance=chance)
    elif not aim and (evens := _time_by(0.5, solver, state)) == state.time:
        text = _(
            "Nothing can stop {name} from trying again, so escape is certain in the end", name=name
        )
    elif not aim and evens is not None:
        text = _("{name} will probably get away by {time}", name=name, time=narrator.moment(evens))
    else:
        time = narrator.moment(odds.expected_end or 0)
        text = _("{name} will get away, on {time} on average", name=name, time=time)
    proviso = _("with the app playing the pred") if aim else narrator.proviso(state)
    return f"{text}, {proviso}." if proviso else f"{text}."


def forecast(narrator: AnyNarrator, solver: Solver, state: State, aim: str | None = None) -> str:
    """The odds in full, with what they take for granted. Empty if no die can change anything."""
    if state.outcome:
        return _sentence(narrator.standing(state))
    aim = aim or narrator.game.standing_order(state)
    if _is_decided(narrator, solver, state, aim):
        return ""
    odds = solver.odds(state, aim)
    text, length = _outcomes(narrator, odds), _average(narrator, odds)
    if odds.must_get_away:
        text = _("{name} will get away in the end", name=narrator.sides[0])
        if not aim and (nearly_sure := _time_by(0.9, solver, state)) is not None:
            length = _(
                "probably by {evens}, and 9 times in 10 by {later}",
                evens=narrator.moment(_time_by(0.5, solver, state) or 0),
                later=narrator.moment(nearly_sure),
            )
    proviso = narrator.best_play(aim) if aim else narrator.proviso(state)
    text = f"{text}, {proviso}." if proviso else f"{text}."
    return f"{text} {_sentence(length)}" if length else text


def _is_decided(narrator: AnyNarrator, solver: Solver, state: State, aim: str | None) -> bool:
    return narrator.game.is_foregone(state) or (not aim and solver.is_settled(state))


def _time_by(chance: float, solver: Solver, state: State) -> int | None:
    """The first day or round by which the game is over with so high a chance, if it is near."""
    over_by = islice(solver.over_by(state), _HORIZON)
    return next((time for time, so_far in over_by if so_far >= chance), None)


def _outcomes(narrator: AnyNarrator, odds: Odds) -> str:
    listed = ", ".join(f"{name} {chance}" for name, chance in chances(narrator, odds))
    return _("Chance of each ending: {chances}", chances=listed)


def _average(narrator: AnyNarrator, odds: Odds) -> str:
    if odds.expected_end is None:
        return ""
    return _("on average the game ends on {time}", time=narrator.moment(odds.expected_end))


def aims_that_matter(narrator: AnyNarrator, solver: Solver, state: State) -> tuple[str, ...]:
    """The aims for which playing best would change the odds."""
    if not narrator.has_best_play(state):
        return ()
    return ("keep",) if solver.odds(state).must_get_away else ("finish", "keep")


def prospect(narrator: AnyNarrator, solver: Solver, state: State, option: str) -> str:
    """The odds after an option, in a few words. The forecast says what they take for granted."""
    if narrator.game.is_foregone(state):
        return ""
    after, odds = solver.after(state, option)
    if after.outcome:
        return narrator.outcome(after.outcome)
    if not narrator.game.standing_order(after) and solver.is_settled(after):
        return ""
    if odds.must_get_away:
        return _average(narrator, odds)
    chance = percent(odds.of_getting_away, certain=not odds.can_get_away)
    return _("{chance} to get away in the end", chance=chance)


def advice(narrator: AnyNarrator, solver: Solver, state: State, aim: str) -> Advice:
    """Choices may differ by less than a day, so here a mean day keeps its tenth."""

    def worth(odds: Odds) -> str:
        if by_chance:
            return _("lost: {chance}", chance=_chance_lost(odds))
        return _("ends on day {n}", n=decimal(odds.expected_end or 0))

    worths = solver.worths(state, aim)
    by_chance = aim == "finish" and not all(odds.must_get_away for odds in worths.values())
    return Advice(solver.best(state, aim), {choice: worth(odds) for choice, odds in worths.items()})


def _chance_lost(odds: Odds) -> str:
    certain = odds.must_get_away or not odds.can_get_away
    return percent(1 - odds.of_getting_away, certain=certain)


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."
