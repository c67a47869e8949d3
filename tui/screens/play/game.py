"""A game on screen: its status beside its log, kept in step with its file."""

from asyncio import sleep

from textual import work
from textual.app import ComposeResult
from textual.containers import Container

from core.engine.game import State
from core.engine.history import History
from core.games import narrator_for
from core.wording.language import _
from core.wording.log import only_adds, read_log
from core.wording.narrator import AnyNarrator
from saves.campaign.folder import Campaign
from saves.errors import BadFile, Unreadable
from saves.files import disk
from saves.game.file import GameFile
from tui.lines import Line, Span, paragraph
from tui.pictures.drawing.view import View
from tui.pictures.log.entries import entries_of
from tui.pictures.log.folding import RoundFolder
from tui.pictures.log.rows import LogRows
from tui.pictures.status import draw_status
from tui.screens.common.page import Page
from tui.solving import tell_the_odds
from tui.widgets.drawing import Drawing, set_border_title
from tui.widgets.log_view import LogView
from tui.widgets.prompt_panel import QuestionPanel
from tui.workers import call_on_screen, stop_if_cancelled

_WATCH_SECONDS = 0.3
_LOOK_AGAIN_SECONDS = 1
_HEAD_START_SECONDS = 0.002


class GameScreen(Page):
    def __init__(self, file: GameFile, panel: QuestionPanel) -> None:
        super().__init__()
        self.file, self.panel = file, panel
        self.shown = self.copy_to_show()
        self.campaign = Campaign.of(file.path)
        self.status = Drawing(self._paint_status, id="status", classes="panel")
        self.log_view = LogView()
        self._logged = 0
        self._folder = RoundFolder()
        self._last_seen: object = ()
        self._read_failed = False
        self._campaign_name = ""
        self.forecast = Drawing(id="forecast")

    def copy_to_show(self) -> History:
        """All that the screen is drawn from."""
        return self.file.history

    def body(self) -> ComposeResult:
        with Container(id="table"):
            yield self.status
            yield self.log_view

    def foot(self) -> ComposeResult:
        yield from (self.forecast, self.panel)

    def on_mount(self) -> None:
        self.set_interval(_WATCH_SECONDS, self._watch_file)

    def draw(self) -> None:
        self._logged = 0
        self._campaign_name = self.campaign.name
        self.log_view.border_title = _("Log")
        self.show_game()

    def show_game(self) -> None:
        """Draw what has changed, at a cost that does not grow with the game."""
        history = self.shown = self.copy_to_show()
        narrator = narrator_for(history.game)
        since = self._logged if only_adds(history, self._logged) else 0
        if not since:
            self._folder = RoundFolder()
        stale, lines = self._folder.add(read_log(history, since=since))
        entries = entries_of(history, lines)
        if since:
            self.log_view.replace_last(stale, entries)
        else:
            self.log_view.show(LogRows(self.log_view.room, entries, self.log_view.shown.unsent))
        self._logged = len(history.steps)
        set_border_title(
            self.status, narrator.dated(narrator.standing(history.state), history.state)
        )
        self.title_bar.show(self._campaign_name, narrator.title, badge=self.badge())
        self.status.redraw()
        self.panel.show(history)
        self.key_bar.redraw()
        # The step is drawn first, and Textual's writing thread gets a moment to send it out.
        self.call_after_refresh(sleep, _HEAD_START_SECONDS)
        self.call_after_refresh(self._work_out_odds, narrator, history.state, self.odds_shown)

    @property
    def odds_shown(self) -> bool:
        return self.host.settings.odds

    @work(thread=True, exclusive=True, group="odds", description="odds")
    def _work_out_odds(self, narrator: AnyNarrator, state: State, is_wanted: bool) -> None:
        stop_if_cancelled()
        if is_wanted:
            tell_the_odds(narrator, state, self._show_forecast)
        else:
            call_on_screen(self._show_forecast, "")

    def _show_forecast(self, words: str) -> None:
        self.forecast.redraw(lambda width, _height: paragraph(words, width, "odds"))

    def badge(self) -> Span:
        return "", ""

    def _paint_status(self, width: int, height: int) -> list[Line]:
        return draw_status(View.now(self.shown), width, height)

    def action_move(self, by: int) -> None:
        self.log_view.scroll_by(by)

    def help_topic(self) -> str:
        prompt = self.shown.prompt
        return f"{self.shown.game.setup.game}.{prompt.id}" if prompt else "play"

    def _watch_file(self) -> None:
        if not self.is_active:
            return  # An answer from a dialog must meet the game that the dialog was opened on.
        seen, self._last_seen = self._last_seen, disk.fingerprint(self.file.path)
        if seen == self._last_seen or self.file.unsaved:
            return
        try:
            changed = self.file.changed_on_disk()
        except Unreadable as error:
            self._failed_to_read(error)
            return
        if self._read_failed:
            self._read_failed = False
            self.say()
        if changed:
            self.reload()

    def _failed_to_read(self, error: BadFile) -> None:
        self.unreadable(error)
        if isinstance(error, Unreadable):
            # Nothing about the file will change to tell us that it can be read again.
            self._read_failed = True
            self.set_timer(_LOOK_AGAIN_SECONDS, self._look_again)

    def _look_again(self) -> None:
        self._last_seen = ()

    def reload(self) -> bool:
        """Take up the file as it now is. If it cannot be read, the game on screen stays."""
        try:
            newer = GameFile.open(self.file.path)
        except BadFile as error:
            self._failed_to_read(error)
            return False
        self.file = newer
        self.reloaded()
        return True

    def unreadable(self, error: BadFile) -> None:
        self.say(f"✗ {error}", "bad")

    def reloaded(self) -> None:
        self.draw()
        self.say()
