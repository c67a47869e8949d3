"""The odds at full size: each outcome, and when the game will end."""

from bisect import bisect_right
from itertools import islice

from textual import work
from textual.app import ComposeResult

from core.engine import progress
from core.engine.game import State
from core.odds.chain import ENDLESS
from core.odds.solver import Odds, Solver, solver_for
from core.odds.wording import at_best_play, chances, forecast
from core.wording.language import _
from saves.game.file import GameFile
from tui.keys import BACK, HELP, MENU, QUIT
from tui.lines import Line, fit, paragraph
from tui.pictures.charts import Series, draw_chart
from tui.pictures.view import gauge
from tui.screens.page import Page
from tui.widgets.drawing import Drawing
from tui.workers import call_on_screen, progress_to, stop_if_cancelled, working

_COLUMNS = 120
_NEARLY_ALL = 0.99
_HORIZON = 10_000


class OddsScreen(Page):
    KEYS = (HELP, MENU, BACK._replace(keys="escape,f4"), QUIT)

    def __init__(self, file: GameFile) -> None:
        super().__init__()
        self._state, self._narrator = file.history.state, file.narrator
        self._odds: Odds | None = None
        self._forecast, self._best_play = _("Working it out…"), ""
        self.outcomes = Drawing(self._paint_outcomes, classes="panel fitted")
        self.ending = Drawing(classes="panel chart")
        self.ending.display = False

    def body(self) -> ComposeResult:
        yield from (self.outcomes, self.ending)

    def on_mount(self) -> None:
        self.title_bar.show(self._narrator.title, _("Odds"))
        self.outcomes.border_title = self._narrator.standing(self._state)
        by_day = self._narrator.game.unit == "day"
        self.ending.border_title = (
            _("Chance that it is over, by day") if by_day else _("Chance that it is over, by round")
        )
        self._work_out()

    def help_topic(self) -> str:
        return "odds"

    @work(thread=True)
    def _work_out(self) -> None:
        narrator, state, solver = self._narrator, self._state, solver_for(self._narrator.game)
        with progress.watched_by(progress_to(self._show_progress)):
            words = forecast(narrator, solver, state)
            call_on_screen(self._show, solver.odds(state), words or narrator.summary(state))
            # The chart is of default choices, and needs more than one time at which it can end.
            is_open = words and not (state.outcome or narrator.game.standing_order(state))
            if is_open and len(set((series := _ending(solver, state)).heights)) > 1:
                call_on_screen(self._show_chart, series)
            call_on_screen(self._show_best_play, at_best_play(narrator, solver, state))

    def _show_progress(self, done: int, total: int) -> None:
        self._show_best_play(working(done, total))

    def _show(self, odds: Odds, words: str) -> None:
        self._odds, self._forecast = odds, words
        self.outcomes.redraw()

    def _show_best_play(self, words: str) -> None:
        self._best_play = words
        self.outcomes.redraw()

    def _show_chart(self, series: Series) -> None:
        self.ending.display = True
        self.ending.redraw(lambda width, height: draw_chart(series, width, height))

    def _paint_outcomes(self, width: int, _height: int) -> list[Line]:
        odds, lines = self._odds, paragraph(self._forecast, width, "strong")
        if odds and len(odds.outcomes) > 1:
            rows = zip(chances(self._narrator, odds), odds.outcomes.values(), strict=True)
            for (name, percent), chance in rows:
                bar = gauge(min(max(round(1000 * chance), 1), 999), 1000, max(width - 22, 2))
                lines.append([(fit(name, 14) + percent.rjust(6) + "  ", ""), (bar, "accent")])
        return lines + paragraph(self._best_play, width, "odds")


def _ending(solver: Solver, state: State) -> Series:
    enough = _NEARLY_ALL * (1 - solver.odds(state).outcomes.get(ENDLESS, 0))
    over: dict[int, float] = {}
    for time, chance in islice(solver.over_by(state), _HORIZON):
        stop_if_cancelled()
        over[time] = chance
        if chance >= enough:
            break
    known, span = list(over), max(over) - state.time
    times = (
        range(state.time, state.time + span + 1)
        if span < _COLUMNS
        else [state.time + n * span // _COLUMNS for n in range(_COLUMNS + 1)]
    )
    return Series(
        [over[known[bisect_right(known, time) - 1]] for time in times],
        [str(time) for time in times],
    )
