"""What is best for the pred at a choice, for either aim. Only the GM can ask."""

from textual import work
from textual.app import ComposeResult

from core.engine import progress
from core.engine.history import History
from core.games import narrator_for
from core.odds.solver import solver_for
from core.odds.wording import Advice, advice
from core.wording.language import N_, _
from tui.keys import BACK, HELP, Key
from tui.screens.common.base import Dialog
from tui.screens.common.dialogs import explanation
from tui.widgets.rows import Row, Rows
from tui.workers import call_on_screen, progress_to, working

_BEST = "★"
_AIMS = {"finish": N_("To finish the prey"), "keep": N_("To keep it longest")}


class AdviceDialog(Dialog[str]):
    """Gives back the choice that the GM takes, if any."""

    KEYS = (Key("enter", "choose", N_("Take this choice"), N_("Take it")), HELP, BACK)

    def __init__(self, history: History) -> None:
        super().__init__(_("Best play for the pred"))
        self._narrator, self._state = narrator_for(history.game), history.state
        self._choices = history.game.strategy().choices(history.state)
        self.rows = Rows(0, 19, 18)

    def body(self) -> ComposeResult:
        yield explanation(
            _(
                "For each choice: the chance that the prey is lost, or the day on which the game "
                "ends on average, if the pred plays its best afterwards. {mark} marks the best.",
                mark=_BEST,
            )
        )
        yield self.rows

    def on_mount(self) -> None:
        self._show([])
        self._work_out()

    def help_topic(self) -> str:
        return "best-play"

    @work(thread=True)
    def _work_out(self) -> None:
        solver, advised = solver_for(self._narrator.game), []
        with progress.watched_by(progress_to(lambda *so_far: self.say(working(*so_far)))):
            for aim in _AIMS:
                advised.append(advice(self._narrator, solver, self._state, aim))
                call_on_screen(self._show, advised)

    def _show(self, advised: list[Advice]) -> None:
        rows = [Row(None, ("", *map(_, _AIMS.values())), "heading")]
        for choice in self._choices:
            worths = (f"{_BEST if a.best == choice else ' '} {a.worths[choice]}" for a in advised)
            cells = self._narrator.option(self._state, choice), *worths, "", ""
            rows.append(Row(choice, cells[: 1 + len(_AIMS)]))
        self.rows.show(rows, keep=self.rows.value)
        self.say()

    def action_choose(self) -> None:
        self.close(self.rows.value)

    def on_rows_chosen(self) -> None:
        self.action_choose()
