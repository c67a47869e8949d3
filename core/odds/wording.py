"""Odds in words. A chance that is not certain never reads 0% or 100%."""

from collections.abc import Iterable
from itertools import islice

from core.engine.game import State
from core.odds.chain import ENDLESS
from core.odds.solver import Odds, Solver
from core.wording.language import _, decimal
from core.wording.narrator import AnyNarrator

# How far ahead the likely day of escape is looked for, before the mean is given instead.
_HORIZON = 500
_LEAST_SHOWN = 0.001


def percent(chance: float, *, certain: bool = False) -> str:
    """A chance to a tenth of a percent. Only a `certain` one may be all or nothing."""
    if certain:
        return f"{round(100 * chance)}%"
    if chance < _LEAST_SHOWN:
        return f"<{decimal(100 * _LEAST_SHOWN)}%"
    if chance > 1 - _LEAST_SHOWN:
        return f">{decimal(100 - 100 * _LEAST_SHOWN)}%"
    return f"{decimal(100 * chance)}%"


def chances(narrator: AnyNarrator, odds: Odds) -> list[tuple[str, str]]:
    """Each outcome's name, and its chance."""
    certain = len(odds.outcomes) == 1
    return [
        (
            _("endless") if name == ENDLESS else narrator.outcome(name),
            percent(chance, certain=certain),
        )
        for name, chance in odds.outcomes.items()
    ]


def forecast(narrator: AnyNarrator, solver: Solver, state: State) -> str:
    """The odds in a sentence or two. Where escape is certain, it leads with when."""
    odds = solver.odds(state)
    if state.outcome:
        return _sentence(narrator.standing(state))
    parts = [_sentence(", ".join(f"{name} {chance}" for name, chance in chances(narrator, odds)))]
    if odds.must_get_away:
        parts = _when(narrator, islice(solver.over_by(state), _HORIZON)) or [
            _("Escape is certain in the end.")
        ]
    if odds.expected_end is not None:
        parts.append(_("Average end: {time}.", time=narrator.moment(odds.expected_end)))
    text, proviso = " ".join(parts), narrator.proviso(state)
    return _sentence(f"{proviso}: {text[:1].lower()}{text[1:-1]}") if proviso else text


def prospect(narrator: AnyNarrator, solver: Solver, state: State, option: str) -> str:
    """The odds after an option, in a few words."""
    state, odds = solver.after(state, option)
    if state.outcome:
        return narrator.outcome(state.outcome)
    if odds.must_get_away and odds.expected_end is not None:
        text = _("out about {time}", time=narrator.moment(odds.expected_end))
    elif odds.can_get_away:
        text = _("gets away {chance}", chance=percent(odds.of_getting_away))
    elif list(odds.outcomes) == [ENDLESS]:
        text = _("never ends")
    else:
        text = ", ".join(f"{name} {chance}" for name, chance in chances(narrator, odds))
    proviso = narrator.proviso(state)
    return f"{text} {proviso}" if proviso else text


def _when(narrator: AnyNarrator, over_by: Iterable[tuple[int, float]]) -> list[str]:
    evens = None
    for time, chance in over_by:
        if evens is None and chance >= 0.5:
            evens = time
        if evens is not None and chance >= 0.9:
            if evens == time:
                return [_("Likely out by {time}.", time=narrator.moment(time))]
            return [
                _(
                    "Likely out by {time}; 9 times in 10, by {later}.",
                    time=narrator.moment(evens),
                    later=narrator.moment(time),
                )
            ]
    return [] if evens is None else [_("Likely out by {time}.", time=narrator.moment(evens))]


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."
