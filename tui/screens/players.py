"""The players' view, for a second terminal. It follows the game, and never writes."""

from core.engine.history import History
from core.engine.players import players_copy
from core.wording.language import N_, _
from saves.errors import BadFile
from saves.game.file import GameFile
from tui.keys import HELP, MENU, QUIT, Key
from tui.lines import Span
from tui.screens.game import GameScreen
from tui.widgets.prompt_panel import WaitingPanel


class PlayersScreen(GameScreen):
    KEYS = (
        HELP,
        MENU,
        Key("f4", "toggle_odds", N_("Show or hide the odds"), N_("Odds")),
        QUIT._replace(keys=f"{QUIT.keys},escape", word=N_("Quit")),
    )

    def __init__(self, file: GameFile) -> None:
        super().__init__(file, WaitingPanel(players_copy(file.history)))
        self._odds_asked_for = False

    def copy_to_show(self) -> History:
        return players_copy(self.file.history)

    @property
    def odds_shown(self) -> bool:
        return self._odds_asked_for

    def action_toggle_odds(self) -> None:
        self._odds_asked_for = not self._odds_asked_for
        self.show_game()

    def badge(self) -> Span:
        return _("players' view"), "good"

    def unreadable(self, error: BadFile) -> None:
        self.say(_("The game's file cannot be read just now. This is how it last stood."))
