"""A screen that fills the terminal, with a title bar and a menu."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.containers import Vertical

from core.wording.language import _
from saves.errors import NotSaved
from tui.keys import MENU, SETTINGS
from tui.screens.common.base import BaseScreen
from tui.screens.common.dialogs import Menu
from tui.screens.common.settings import SettingsDialog
from tui.widgets.bars import TitleBar
from tui.widgets.rows import Row

if TYPE_CHECKING:
    from core.library import Library
    from saves.campaign.folder import Campaign


class Page(BaseScreen[None]):
    """A full screen. `draw` puts all its words in place, so it follows a change of language."""

    # The actions that the menu opens on, where they work. With none, it opens on everything.
    FIRST_IN_MENU: ClassVar[Sequence[str]] = ()

    def __init__(self) -> None:
        super().__init__()
        self.title_bar = TitleBar()

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield from self.body()
        with Vertical(id="foot"):
            yield from self.foot()
            yield self.notice
            yield self.key_bar

    def body(self) -> ComposeResult:
        yield from ()

    def foot(self) -> ComposeResult:
        """What stays in view when a small terminal has to scroll the body."""
        yield from ()

    def draw(self) -> None:
        """Show things as they now are."""

    def games_changed(self) -> None:
        """Called when a sync has played or posted in the background."""

    def on_screen_resume(self) -> None:
        self.title_bar.status = self.host.sync_status
        self.draw()
        self.key_bar.redraw()

    def menu_rows(self) -> list[Row]:
        """The menu, with an action for each row's value."""
        return [
            Row(key.action, (key.label, key.shown), keywords=" ".join(map(_, key.keywords)))
            for key in self.live_keys()
            if key != MENU
        ]

    def action_menu(self) -> None:
        rows = self.menu_rows()
        by_action = {row.value: row for row in rows}
        first = [by_action[a] for a in self.FIRST_IN_MENU if a in by_action and self.shows(a)]
        menu = Menu(_("Menu"), rows, columns=(0, 5), search=True, first=first)
        self.app.push_screen(menu, self._run_chosen)

    async def _run_chosen(self, action: str | None) -> None:
        if action == SETTINGS.action:
            self.app.push_screen(SettingsDialog())  # All of them, whatever this campaign uses.
        elif action:
            await self.action_perform(action)

    def action_back(self) -> None:
        if self.may_leave(self.host.go_back):
            self.host.go_back()


class UndoablePage(Page):
    """A page whose changes to the campaign Ctrl+Z takes back, the latest first."""

    def __init__(self) -> None:
        super().__init__()
        self.undos: list[Callable[[], object]] = []

    def change_library(
        self, campaign: "Campaign", edit: "Callable[[Library], Library]"
    ) -> "Library":
        """Save an edit to a campaign's library, which Ctrl+Z will take back."""
        before = []

        def noting_before(library: "Library") -> "Library":
            before.append(library)
            return edit(library)

        after = campaign.change(noting_before)
        self.undos.append(lambda: campaign.change(lambda now: now.reverting(before[0], after)))
        return after

    def action_take_back(self) -> None:
        self.say(_("Undone.") if self.undos else _("There is nothing to undo."))
        with self.refusals():
            if self.undos:
                undo = self.undos.pop()
                try:
                    undo()
                except NotSaved:
                    self.undos.append(undo)
                    raise
        self.draw()
