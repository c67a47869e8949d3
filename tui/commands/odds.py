"""`getaway odds`."""

from pathlib import Path

from core.odds.solver import Solver
from core.odds.wording import forecast, prospect
from saves.game.file import GameFile
from tui.commands.output import complain, show, show_json


def odds(path: Path, as_json: bool) -> None:
    file = GameFile.open(path)
    history, narrator, solver = file.history, file.narrator, Solver(file.history.game)
    complain(*file.warnings)
    if as_json:
        show_json(solver.odds(history.state).for_json())
        return
    show([forecast(narrator, solver, history.state)])
    if (prompt := history.prompt) and prompt.is_decision and not history.state.outcome:
        show(
            f"  {word}: {prospect(narrator, solver, history.state, word)}."
            for word in prompt.options
        )
