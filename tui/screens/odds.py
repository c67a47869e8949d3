"""The odds at full size: each outcome, when the game will end, and how its fortunes have moved."""

from bisect import bisect_right
from itertools import islice
from math import ceil
from typing import NamedTuple

from textual import work
from textual.app import ComposeResult

from core.engine.game import State
from core.odds.chain import ENDLESS
from core.odds.solver import Odds, Solver, solver_for
from core.odds.wording import chances, forecast
from core.wording.language import _
from saves.game.file import GameFile
from tui.keys import BACK, HELP, MENU, QUIT
from tui.lines import Line, fit, paragraph
from tui.pictures.charts import Series, draw_chart
from tui.pictures.view import gauge
from tui.screens.page import Page
from tui.widgets.drawing import Drawing
from tui.workers import call_on_screen, stop_if_cancelled

_COLUMNS = 120
_NEARLY_ALL = 0.99
_HORIZON = 10_000


class _Figures(NamedTuple):
    odds: Odds
    forecast: str
    ending: Series
    so_far: Series
    so_far_title: str


class OddsScreen(Page):
    KEYS = (HELP, MENU, BACK._replace(keys="escape,f4"), QUIT)

    def __init__(self, file: GameFile) -> None:
        super().__init__()
        self._history, self._narrator = file.history, file.narrator
        self._course = _thinned(file.history.course())
        self._figures: _Figures | None = None
        self.outcomes = Drawing(self._paint_outcomes, classes="panel fitted")
        self.ending = Drawing(classes="panel chart")
        self.so_far = Drawing(classes="panel chart")

    def body(self) -> ComposeResult:
        yield from (self.outcomes, self.ending, self.so_far)

    def on_mount(self) -> None:
        self.title_bar.show(self._narrator.title, _("Odds"))
        self.outcomes.border_title = self._narrator.standing(self._history.state)
        by_day = self._history.game.unit == "day"
        self.ending.border_title = (
            _("Chance that it is over, by day") if by_day else _("Chance that it is over, by round")
        )
        if not self._history.state.outcome:
            self.ending.border_subtitle = self._narrator.proviso(self._history.state)
        self.so_far.border_subtitle = next(
            filter(None, map(self._narrator.proviso, self._course)), ""
        )
        self._work_out()

    def help_topic(self) -> str:
        return "odds"

    @work(thread=True)
    def _work_out(self) -> None:
        history, solver = self._history, solver_for(self._history.game)
        figures = _Figures(
            solver.odds(history.state),
            forecast(self._narrator, solver, history.state),
            _ending(solver, history.state),
            *_so_far(solver, self._course),
        )
        call_on_screen(self._show, figures)

    def _show(self, figures: _Figures) -> None:
        self._figures = figures
        self.so_far.border_title = figures.so_far_title
        self.outcomes.redraw()
        self.ending.redraw(lambda width, height: draw_chart(figures.ending, width, height))
        self.so_far.redraw(lambda width, height: draw_chart(figures.so_far, width, height))

    def _paint_outcomes(self, width: int, _height: int) -> list[Line]:
        if self._figures is None:
            return [[(_("Working it out…"), "dim")]]
        odds, lines = self._figures.odds, paragraph(self._figures.forecast, width, "strong")
        if len(odds.outcomes) > 1:
            for (name, percent), chance in zip(
                chances(self._narrator, odds), odds.outcomes.values(), strict=True
            ):
                bar = gauge(min(max(round(1000 * chance), 1), 999), 1000, max(width - 22, 2))
                lines.append([(fit(name, 14) + percent.rjust(6) + "  ", ""), (bar, "accent")])
        return lines


def _thinned(states: list[State]) -> list[State]:
    last = len(states) - 1
    return (
        states if last < _COLUMNS else [states[n * last // _COLUMNS] for n in range(_COLUMNS + 1)]
    )


def _ending(solver: Solver, state: State) -> Series:
    enough = _NEARLY_ALL * (1 - solver.odds(state).outcomes.get(ENDLESS, 0))
    over: dict[int, float] = {}
    for time, chance in islice(solver.over_by(state), _HORIZON):
        stop_if_cancelled()
        over[time] = chance
        if chance >= enough and time >= state.time + (0 if enough else 9):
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


def _so_far(solver: Solver, states: list[State]) -> tuple[Series, str]:
    odds, labels = [solver.odds(state) for state in states], [str(state.time) for state in states]
    if not all(each.must_get_away for each in odds):
        return Series([each.of_getting_away for each in odds], labels), _(
            "Chance of getting away, step by step so far"
        )
    # A chance that has been 100% all along shows nothing. What has moved is when.
    ends = [each.expected_end or 0 for each in odds]
    top = 2 * max(ceil(max(ends) / 2), 1)
    scale = "0", str(top // 2), str(top)
    return Series([end / top for end in ends], labels, scale), _(
        "Escape is certain: its expected time, step by step so far"
    )
