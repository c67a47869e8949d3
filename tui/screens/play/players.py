"""The players' view, for a second terminal. It follows the game, and never writes."""

from pathlib import Path

from textual import work
from textual.app import ComposeResult

from core.engine.history import History
from core.engine.players import players_copy
from core.wording.language import N_, _
from saves.campaign.folder import Campaign
from saves.campaign.records import last_shown
from saves.errors import BadFile
from saves.game.file import GameFile
from tui.keys import HELP, MENU, QUIT, Key
from tui.lines import Span
from tui.screens.common.dialogs import explanation
from tui.screens.common.page import Page
from tui.screens.play.game import GameScreen
from tui.widgets.prompt_panel import WaitingPanel
from tui.workers import call_on_screen

_LOOK_SECONDS = 0.5
_QUIT = QUIT._replace(keys=f"{QUIT.keys},escape", word=N_("Quit"))


class PlayersScreen(GameScreen):
    KEYS = (
        HELP,
        MENU,
        Key("f4", "toggle_odds", N_("Show or hide the odds"), N_("Odds")),
        _QUIT,
    )

    def __init__(self, file: GameFile) -> None:
        super().__init__(file, WaitingPanel(players_copy(file.history)))
        self.odds_asked_for = False

    def copy_to_show(self) -> History:
        return players_copy(self.file.history)

    @property
    def odds_shown(self) -> bool:
        return self.odds_asked_for

    def action_toggle_odds(self) -> None:
        self.odds_asked_for = not self.odds_asked_for
        self.show_game()

    def badge(self) -> Span:
        return _("players' view"), "good"

    def unreadable(self, error: BadFile) -> None:
        self.say(_("The game's file cannot be read just now, so this may be out of date."))


class FollowingScreen(Page):
    """Puts the players' view of a campaign's latest public game over itself."""

    KEYS = (HELP, MENU, _QUIT)

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign = campaign
        self._followed: PlayersScreen | None = None

    def body(self) -> ComposeResult:
        yield explanation(" " + _("No game has begun yet."))

    def on_mount(self) -> None:
        self.title_bar.show(self._campaign.name, badge=(_("players' view"), "good"))
        self._look()

    @work(thread=True)
    def _look(self) -> None:
        call_on_screen(self._follow, last_shown(self._campaign))

    def _follow(self, path: Path | None) -> None:
        self.set_timer(_LOOK_SECONDS, self._look)
        followed = self._followed
        if path == (followed and followed.file.path) or self.app.screen not in (self, followed):
            return
        try:
            self._followed = PlayersScreen(GameFile.open(path)) if path else None
        except BadFile:
            return
        if followed:
            self.app.pop_screen()
        if self._followed:
            self._followed.odds_asked_for = bool(followed and followed.odds_asked_for)
            self.app.push_screen(self._followed)
