"""The app, which gives the screens what `screens.base.Host` promises."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding
from textual.screen import Screen

from core.wording.language import _, reader
from saves.errors import Damaged
from saves.resources.catalogues import use_language
from saves.settings import load_settings, remember_folder, save_settings
from tui.background import PublishingQueue, copy_to_system_clipboard
from tui.keyboard import Keyboard
from tui.keys import QUIT, UNITS, Key
from tui.lines import Span
from tui.screens.common.base import BaseScreen
from tui.screens.common.page import Page
from tui.screens.common.settings import SettingsDialog
from tui.screens.home.screen import HomeScreen
from tui.sizes import HEIGHTS, WIDTHS
from tui.themes import THEMES, Depth

if TYPE_CHECKING:
    from saves.campaign.folder import Campaign
    from saves.game.file import GameFile
    from saves.service import OpenCampaign
    from saves.session import Session
    from tui.syncing import Synced, Syncing


class GetawayApp(App[None]):
    TITLE = "Getaway"
    CSS_PATH = "styles.tcss"
    # The menu on F2 and Ctrl+P is the palette: it is searchable, and it is translated.
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar = [Binding(QUIT.keys, "quit", priority=True)]
    HORIZONTAL_BREAKPOINTS: ClassVar = WIDTHS  # type: ignore[misc]
    VERTICAL_BREAKPOINTS: ClassVar = HEIGHTS  # type: ignore[misc]

    def __init__(self, start: "Path | GameFile | None" = None, *, players: bool = False) -> None:
        """Open at the home screen, in a campaign folder, or in a game."""
        super().__init__()
        self._start, self._players = start, players
        self.keyboard = Keyboard(self, super().on_event)
        self.animation_level = "none"
        self.last_words: list[str] = []
        self.publishing = PublishingQueue(self, self._tell)
        # The session of each game that is on a screen.
        self.open_games: list[Session] = []
        self._syncing: Syncing | None = None
        self.sync_status: Span = ("", "")
        for theme in THEMES.values():
            self.register_theme(theme)
        self.settings, self._settings_problems = load_settings()
        self._follow_settings()

    def change_settings(self, **changes: Any) -> None:
        """Use new settings at once, even if they then cannot be saved."""
        self.settings = self.settings._replace(**changes)
        self._follow_settings()
        if "language" in changes:
            use_language(self.settings.language)
        save_settings(**changes)

    def publish(self, folder: Path) -> None:
        self.publishing.add(folder)

    def _tell(self, remarks: list[str]) -> None:
        self.page.say(" ".join(filter(None, (self.page.notice.text, *remarks))), "bad")

    def sync(self, folder: Path | None, *, afresh: bool = False) -> None:
        """Keep one campaign in step with Discord, if it is connected; or with None, no campaign."""
        if self._syncing and (afresh or self._syncing.folder != folder):
            self._syncing.stop()
            self._syncing = None
            self._show_sync_status(("", ""))
        if folder and not self._syncing:
            from saves.campaign.group import group_or_nobody
            from saves.discord.account import has_token

            if has_token() or group_or_nobody(folder).discord_channel:
                from tui.syncing import Syncing

                self._syncing = Syncing(self, folder)

    def send_post(self, game: Path) -> bool:
        """Have a game's post sent to its channel, if the sync can do that."""
        if self._syncing and self._syncing.can_send:
            self._syncing.send(game.absolute())
            return True
        return False

    def is_sending(self, game: Path) -> bool:
        return self._syncing is not None and game.absolute() in self._syncing.sending

    def on_synced(self, event: "Synced") -> None:
        if self._syncing and self._syncing is event.sender:
            self._show_sync_status(event.status)
            if event.news and isinstance(self.screen, Page):
                self.screen.say(event.news, "bad" if event.is_bad else "accent")
            if event.has_changed_games and isinstance(self.screen, Page):
                self.screen.games_changed()

    def _show_sync_status(self, status: Span) -> None:
        self.sync_status = status
        for page in self.screen_stack:
            if isinstance(page, Page) and page.title_bar.status != status:
                page.title_bar.status = status
                page.title_bar.redraw()

    def on_unmount(self) -> None:
        self.sync(None)
        self.last_words += self.publishing.finish()

    def _follow_settings(self) -> None:
        self.theme = THEMES[self.settings.theme, self._depth].name
        reader.metric = self.settings.units == "metres"

    @property
    def _depth(self) -> Depth:
        if self.no_color:
            return "none"
        return "sixteen" if self.console.color_system in ("standard", "windows") else "many"

    @property
    def page(self) -> BaseScreen[Any]:
        """The screen on top."""
        assert isinstance(self.screen, BaseScreen)
        return self.screen

    def on_mount(self) -> None:
        # Textual throws away a frame drawn while the app mounts, and then sends only parts of it.
        self.call_later(self._open_start)

    def _open_start(self) -> None:
        if self._start is None:
            self.push_screen(HomeScreen())
        elif not isinstance(self._start, Path):
            self.play(self._start)
        elif self._players:
            self._follow(self._start)
        else:
            self.push_screen(HomeScreen())
            with self.page.refusals():
                self.open(self._start)
        if self._settings_problems:
            self.page.say(" ".join(self._settings_problems), "bad")
        self.run_worker(self.keyboard.run(), group="keyboard")

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self.keyboard.waiting.put_nowait(event)
        else:
            await super().on_event(event)

    def go_back(self) -> None:
        self.pop_screen()
        if len(self.screen_stack) == 1:
            self.push_screen(HomeScreen())

    def copy_to_clipboard(self, text: str) -> None:
        self.copy(text, lambda: None)

    def copy(self, text: str, if_taken: Callable[[], object]) -> None:
        """Copy text. Only the system clipboard confirms it; the terminal never answers."""

        async def copy() -> None:
            if await copy_to_system_clipboard(text):
                if_taken()

        super().copy_to_clipboard(text)
        self.run_worker(copy(), group="clipboard", description="clipboard")

    async def action_help_quit(self) -> None:  # type: ignore[override]
        """Ctrl+C gets through every terminal. Since it also copies, it quits only if repeated."""
        advice = _("To quit, press Ctrl+C again, or {key}.", key=QUIT.name)
        if self.page.notice.text == advice:
            await self.action_quit()
        else:
            self.page.say(advice)

    def action_settings(self) -> None:
        self.push_screen(SettingsDialog(has_units=self.page.shows(UNITS)))

    async def action_quit(self) -> None:
        if all(
            screen.may_leave(self.exit)
            for screen in self.screen_stack
            if isinstance(screen, BaseScreen)
        ):
            self.exit()

    def _go(self, screen: Screen[None], instead: bool) -> None:
        if instead:
            self.switch_screen(screen)
        else:
            self.push_screen(screen)

    # The imports below wait until they are needed, because they are slow. The home screen draws
    # before pydantic loads, and a game before the setup forms, the importer and the help do.

    def session(self, file: "GameFile", *, keeps_unsaved: bool = False) -> "Session":
        from saves.session import Session

        return Session(file, self.publishing.add, keeps_unsaved=keeps_unsaved)

    def open_campaign(self, campaign: "Campaign") -> "OpenCampaign":
        from saves.service import OpenCampaign

        return OpenCampaign(campaign, self.publishing.add, self.open_games)

    def _follow(self, campaign: Path) -> None:
        from saves.campaign.folder import Campaign
        from tui.screens.play.players import FollowingScreen

        self.push_screen(FollowingScreen(Campaign.open(campaign) or Campaign(campaign)))

    def create_campaign(self, name: str) -> Path:
        from saves.campaign.folder import Campaign

        return Campaign.create(name).folder

    def open(self, path: Path) -> None:
        """Open a campaign or a game. Raises `BadFile`, unless recovery can be offered."""
        from saves.campaign.folder import Campaign
        from saves.session import Session
        from tui.screens.campaign.screen import CampaignScreen
        from tui.screens.home.recovery import offer_recovery

        if campaign := Campaign.open(path.absolute()):
            remember_folder(campaign.folder)
            self.push_screen(CampaignScreen(campaign))
            return
        try:
            self.play(Session.open(path).file)
        except Damaged as damage:
            offer_recovery(self, path, damage)

    def play(self, file: "GameFile", *, instead: bool = False) -> None:
        from tui.screens.play.players import PlayersScreen
        from tui.screens.play.screen import PlayScreen

        self._go(PlayersScreen(file) if self._players else PlayScreen(file), instead)

    def new_game(self, beside: Path | None) -> None:
        """Start a game in the campaign of another game, or else in the default campaign."""
        from saves.campaign.folder import Campaign
        from tui.screens.setup.screen import offer_new_game

        offer_new_game(self.page, Campaign.of(beside) if beside else Campaign.default())

    def set_up(
        self, campaign: "Campaign", written: dict[str, Any], *, instead: bool, after: Path | None
    ) -> None:
        """Open a setup form, filled in from part of a setup, perhaps to follow `after` a game."""
        from tui.screens.setup.screen import SetupScreen

        self._go(SetupScreen(campaign, written, after), instead)

    def change_setup(self, file: "GameFile") -> None:
        """Go from a game that has not been rolled in back to its setup form."""
        from tui.screens.setup.screen import ChangeSetupScreen

        self.switch_screen(ChangeSetupScreen(file))

    def import_into(self, campaign: "Campaign") -> None:
        from tui.screens.library.importing import ImportScreen

        self.push_screen(ImportScreen(campaign))

    def show_help(self, topic: str, keys: Sequence[Key]) -> None:
        from tui.screens.common.help import HelpDialog

        self.push_screen(HelpDialog(topic, keys))

    def action_rulebook(self) -> None:
        from tui.screens.common.help import RulebookScreen

        self.push_screen(RulebookScreen())
