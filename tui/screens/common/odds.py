"""The odds at full size: each outcome, and when the game will end."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import islice

from textual import work
from textual.app import ComposeResult

from core.engine import progress
from core.engine.game import State
from core.engine.history import History
from core.games import narrator_for
from core.odds.chain import ENDLESS
from core.odds.solver import Odds, Solver, solver_for
from core.odds.wording import aims_that_matter, forecast, prospect
from core.wording.language import _
from tui.keys import BACK, HELP, MENU, QUIT
from tui.lines import Line, paragraph
from tui.pictures.drawing.charts import Series, draw_chart
from tui.pictures.outcomes import draw_outcomes
from tui.screens.common.page import Page
from tui.sizes import TALL
from tui.widgets.drawing import Drawing
from tui.workers import call_on_screen, progress_to, stop_if_cancelled, working

_COLUMNS = 120
_NEARLY_ALL = 0.99
_HORIZON = 10_000


class OddsScreen(Page):
    KEYS = (HELP, MENU, BACK._replace(keys="escape,f4"), QUIT)

    def __init__(self, history: History) -> None:
        super().__init__()
        self._state, self._narrator = history.state, narrator_for(history.game)
        # What each option of the waiting choice would lead to, in words.
        self._prospects: list[str] = []
        # The odds by default, and then at best play for each aim, each with its words.
        self._forecasts: list[tuple[str, Odds]] = []
        self._working = _("Working it out…")
        self.outcomes = Drawing(self._paint_outcomes, classes="panel fitted")
        self.ending = Drawing(classes="panel chart")
        self.ending.display = False

    def body(self) -> ComposeResult:
        yield from (self.outcomes, self.ending)

    def on_mount(self) -> None:
        self.title_bar.show(self._narrator.title, _("Odds"))
        self.outcomes.border_title = self._narrator.standing(self._state)
        by_day = self._narrator.game.unit == "day"
        if self._narrator.has_best_play(self._state):
            self.ending.border_subtitle = _("for the first case above")
        self.ending.border_title = (
            _("Chance that the game has ended by each day")
            if by_day
            else _("Chance that the game has ended by each round")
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
            call_on_screen(self._show_prospects, list(self._each_option(solver)))
            # The chart is of default choices, and needs more than one time at which it can end.
            is_open = words and not (state.outcome or narrator.game.standing_order(state))
            if is_open and len(set((series := _ending(solver, state)).heights)) > 1:
                call_on_screen(self._show_chart, series)
            for aim in aims_that_matter(narrator, solver, state):
                words = forecast(narrator, solver, state, aim)
                call_on_screen(self._show, solver.odds(state, aim), words)

    def _show_progress(self, done: int, total: int) -> None:
        self._working = working(done, total)
        self.outcomes.redraw()

    def _each_option(self, solver: Solver) -> Iterator[str]:
        narrator, state = self._narrator, self._state
        prompt = narrator.game.prompt(state)
        for option in prompt.options if prompt and prompt.is_decision and not state.outcome else ():
            if words := prospect(narrator, solver, state, option):
                yield f"{narrator.option(state, option)} → {words}"

    def _show_prospects(self, prospects: list[str]) -> None:
        self._prospects = prospects
        self.outcomes.redraw()

    def _show(self, odds: Odds, words: str) -> None:
        self._forecasts.append((words, odds))
        self._working = ""
        self.outcomes.redraw()

    def _show_chart(self, series: Series) -> None:
        self.ending.display = True
        self.ending.redraw(lambda width, height: draw_chart(series, width, height))

    def _paint_outcomes(self, width: int, _height: int) -> list[Line]:
        lines: list[Line] = []
        is_tall = self.app.size.height >= TALL
        for words, odds in self._forecasts:
            if lines and is_tall:
                lines.append([])
            lines += paragraph(words, width, "strong")
            lines += draw_outcomes(self._narrator, odds, width, 3 if is_tall else 1)
        if self._prospects:
            lines.append([(_("What each move leads to"), "heading")])
            lines += (line for words in self._prospects for line in paragraph(words, width))
        return lines + paragraph(self._working, width, "odds")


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
