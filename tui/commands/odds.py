"""`getaway odds`."""

from collections.abc import Iterator
from pathlib import Path

from core.engine.history import History
from core.games import narrator_for
from core.odds.solver import Solver
from core.odds.wording import advice, forecast, prospect
from core.wording.language import _
from saves.session import Session
from tui.commands.output import complain, show, show_json


def odds(path: Path, as_json: bool, aim: str | None) -> None:
    session = Session.open(path)
    history = session.up_to_date()
    state, solver = history.state, Solver(history.game)
    best = solver.best(state, aim)
    if as_json:
        show_json(solver.odds(state, aim).for_json() | {"best": best})
    else:
        show(list(_lines(history, solver, aim or history.game.standing_order(state))))
    complain(*session.file.warnings, *session.remarks)


def _lines(history: History, solver: Solver, aim: str | None) -> Iterator[str]:
    narrator, state, prompt = narrator_for(history.game), history.state, history.prompt
    yield forecast(narrator, solver, state, aim) or narrator.summary(state)
    if aim and len((advised := advice(narrator, solver, state, aim)).worths) > 1:
        for word, worth in advised.worths.items():
            yield f"  {word}: {worth}." + (f" {_('This is best.')}" if word == advised.best else "")
    elif prompt and prompt.is_decision and not state.outcome and not aim:
        prospects = {word: prospect(narrator, solver, state, word) for word in prompt.options}
        yield from (f"  {word}: {words}." for word, words in prospects.items() if words)
