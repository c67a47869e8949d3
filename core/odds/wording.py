"""Odds in words. A chance that is not certain never reads 0% or 100%."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from core.engine.game import State
from core.odds.chain import ENDLESS
from core.odds.solver import Odds, Solver
from core.wording.language import _, decimal
from core.wording.narrator import AnyNarrator

# How far ahead the likely day of escape is looked for, before the mean is given instead.
_HORIZON = 500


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
        (_("endless") if name == ENDLESS else narrator.outcome(name), percent(p, certain=certain))
        for name, p in odds.outcomes.items()
    ]


def forecast(narrator: AnyNarrator, solver: Solver, state: State, aim: str | None = None) -> str:
    """The odds in a sentence or two, with what they take for granted. Where escape is certain,
    it leads with when. Where no die is left to roll there are no odds, and it is empty.
    """
    if state.outcome:
        return _sentence(narrator.standing(state))
    aim = aim or narrator.game.standing_order(state)
    if narrator.game.is_foregone(state) or (not aim and solver.is_settled(state)):
        return ""
    odds = solver.odds(state, aim)
    if odds.must_get_away:
        likely = None if aim else _likely(narrator, state, islice(solver.over_by(state), _HORIZON))
        text = likely or f"{_('escape is certain in the end')}; {_average(narrator, state, odds)}"
    elif list(odds.outcomes) == [ENDLESS]:
        text = _("it never ends")
    else:
        parts = [_outcomes(narrator, odds), _average(narrator, state, odds)]
        text = "; ".join(filter(None, parts))
    proviso = narrator.best_play(aim) if aim else narrator.proviso(state)
    return _sentence(f"{proviso}: {text}" if proviso else text)


def both_ends(narrator: AnyNarrator, solver: Solver, state: State) -> str:
    """The odds if nothing is spent, and at best play. Empty where best play changes nothing."""
    if not narrator.has_best_play(state):
        return ""
    idle = solver.odds(state, by_default=True)
    if idle.must_get_away:
        best = solver.odds(state, "keep")
        return _(
            "Escapes on {idle} on average if nothing is spent, {best} at best play.",
            idle=narrator.moment(idle.expected_end or 0),
            best=narrator.moment(best.expected_end or 0),
        )
    return _(
        "Lost {idle} if nothing is spent, {best} at best play.",
        idle=_chance_lost(idle, places=0),
        best=_chance_lost(solver.odds(state, "finish"), places=0),
    )


def aims_that_matter(narrator: AnyNarrator, solver: Solver, state: State) -> tuple[str, ...]:
    """Those for which best play has odds of its own."""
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
        return _average(narrator, state, odds)
    if odds.can_get_away:
        return _("gets away {chance}", chance=percent(odds.of_getting_away))
    return _outcomes(narrator, odds)


def advice(narrator: AnyNarrator, solver: Solver, state: State, aim: str) -> Advice:
    """Choices may differ by less than a day, so here a mean day keeps its tenth."""

    def worth(odds: Odds) -> str:
        if by_chance:
            return _("lost {chance}", chance=_chance_lost(odds))
        return _("ends on day {n}", n=decimal(odds.expected_end or 0))

    worths = solver.worths(state, aim)
    by_chance = aim == "finish" and not all(odds.must_get_away for odds in worths.values())
    return Advice(solver.best(state, aim), {choice: worth(odds) for choice, odds in worths.items()})


def _chance_lost(odds: Odds, *, places: int = 1) -> str:
    certain = odds.must_get_away or not odds.can_get_away
    return percent(1 - odds.of_getting_away, certain=certain, places=places)


def _outcomes(narrator: AnyNarrator, odds: Odds) -> str:
    return ", ".join(f"{name} {chance}" for name, chance in chances(narrator, odds))


def _average(narrator: AnyNarrator, state: State, odds: Odds) -> str:
    if odds.expected_end is None:
        return ""
    if round(odds.expected_end) <= max(state.time, 1):
        return _("soon over")
    return _("over by {time} on average", time=narrator.moment(odds.expected_end))


def _likely(narrator: AnyNarrator, state: State, over_by: Iterable[tuple[int, float]]) -> str:
    def when(time: int) -> str:
        return _("at once") if time == state.time else _("by {time}", time=narrator.moment(time))

    evens = None
    for time, chance in over_by:
        if evens is None and chance >= 0.5:
            evens = time
        if evens is not None and chance >= 0.9:
            if evens != time:
                return _(
                    "probably escapes {when}, and 9 times in 10 {later}",
                    when=when(evens),
                    later=when(time),
                )
            break
    return "" if evens is None else _("probably escapes {when}", when=when(evens))


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."
