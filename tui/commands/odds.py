"""`getaway odds`."""

from pathlib import Path

from core.odds.solver import Solver
from core.odds.wording import forecast, prospect
from saves.game.file import GameFile
from tui.commands.output import complain, show, show_json


def odds(path: Path, as_json: bool, aim: str | None) -> None:
    file = GameFile.open(path)
    history, narrator, solver = file.history, file.narrator, Solver(file.history.game)
    complain(*file.warnings)
    if as_json:
        best = solver.best(history.state, aim)
        show_json(solver.odds(history.state, aim).for_json() | {"best": best})
        return
    show([forecast(narrator, solver, history.state)])
    if (prompt := history.prompt) and prompt.is_decision and not history.state.outcome:
        show(
            f"  {word}: {prospect(narrator, solver, history.state, word)}."
            for word in prompt.options
        )
