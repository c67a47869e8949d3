"""Going on to another game: the campaign's next, a rematch, or whatever follows this one."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from core.engine.game import Pick, Sequel
from core.wording.language import _, ngettext
from saves.campaign.calendar import still_to_play
from saves.campaign.records import has_contest
from saves.campaign.summaries import Summary, summaries
from saves.game.file import GameFile
from tui.screens.common.dialogs import Menu
from tui.screens.play.live_game import LiveGame
from tui.screens.play.part import Actions, Part
from tui.widgets.rows import Row
from tui.workers import READING, call_on_screen


class Onward(Part):
    def __init__(self, game: LiveGame, has_unsaved_work: Callable[[], bool]) -> None:
        super().__init__(game)
        self._has_unsaved_work = has_unsaved_work

    def actions(self) -> Actions:
        return {
            "next_game": self.next_game,
            "contest": self.contest,
            "sequel": self.sequel,
            "again": self.again,
        }

    def allows(self, action: str) -> bool:
        state = self.history.state
        has_sequel = bool(self.history.game.sequels(state))
        if action == "contest":
            return any(map(_is_contest, self.history.game.sequels(state)))
        return {"sequel": has_sequel, "again": bool(state.outcome) and not has_sequel}.get(
            action, True
        )

    def next_game(self) -> None:
        def find() -> None:
            games = still_to_play(summaries(self.screen.campaign, ""), self.game.file.path)
            call_on_screen(self._go_on_to, games)

        self.in_thread(find, READING)

    def _go_on_to(self, games: list[Summary]) -> None:
        screen = self.screen

        def leave() -> None:
            with screen.refusals():
                screen.host.play(GameFile.open(games[0].path), instead=True)
                screen.host.page.say(_left_today(len(games) - 1))

        if not games:
            screen.say(_("No other game is left to play today."))
        elif screen.is_active and screen.may_leave(leave):
            leave()

    def contest(self) -> None:
        self._go_on(next(filter(_is_contest, self.history.game.sequels(self.history.state))))

    def _go_on(self, sequel: Sequel | str | None) -> None:
        if sequel == "again":
            self.again()
        elif isinstance(sequel, Sequel):
            with self.screen.refusals():
                if sequel.closing:
                    self.game.submit(*sequel.closing)
                self._pick(dict(sequel.setup), sequel.picks)

    def sequel(self) -> None:
        offers_contest = has_contest(self.screen.campaign)
        sequels = self.history.game.sequels(self.history.state, self.history.events())
        rows = [
            Row(each, (each.label,)) for each in sequels if offers_contest or not _is_contest(each)
        ]
        if self.history.state.outcome:
            rows.append(Row("again", (_("Play again with the same setup"),)))
        self.screen.app.push_screen(Menu(_("What next"), rows), self._go_on)

    def _pick(self, written: dict[str, Any], picks: Sequence[Pick]) -> None:
        """Ask each of the picks in turn, and then open the form."""
        if not picks:
            self._set_up(written, after=self.game.file.path)
            return
        pick, *later = picks

        def picked(value: str | None) -> None:
            if value is not None:
                self._pick(written | {pick.key: value}, later)

        rows = [Row(value, (label,)) for value, label in pick.candidates.items()]
        self.screen.app.push_screen(Menu(pick.question, rows), picked)

    def again(self) -> None:
        self._set_up(self.history.game.setup.for_rematch())

    def _set_up(self, written: dict[str, Any], after: Path | None = None) -> None:
        instead = not self._has_unsaved_work()
        self.screen.host.set_up(self.screen.campaign, written, instead=instead, after=after)


def _is_contest(sequel: Sequel) -> bool:
    return bool(sequel.setup["game"] == "contest")


def _left_today(count: int) -> str:
    if not count:
        return _("This is the last game that is due today.")
    return ngettext(
        "After this one, {n} game is left to play today.",
        "After this one, {n} games are left to play today.",
        count,
    )
