"""The GM's choice when two files are one game, as after a sync client has made a copy."""

from collections.abc import Callable
from pathlib import Path

from core.wording.language import _
from saves.campaign.summaries import describe_copy
from saves.game.file import GameFile
from tui.screens.common.dialogs import Menu
from tui.screens.common.page import Page
from tui.widgets.rows import Row


def settle_copy(screen: Page, copy: Path, original: Path, delete: Callable[[], None]) -> None:
    def chosen(choice: str | None) -> None:
        with screen.refusals():
            if choice == "trash":
                delete()
            elif choice == "own":
                screen.host.session(GameFile.open(copy)).make_own_game()
                screen.draw()
            elif choice == "open":
                screen.host.open(copy)

    rows = [
        Row("open", (_("Open it as it is"),)),
        Row("trash", (_("Delete this game, to the trash"),)),
        Row("own", (_("Make it a game of its own"),)),
    ]
    text = describe_copy(Path(copy.name), Path(original.name))
    screen.app.push_screen(Menu(_("Two files, one game"), rows, text=text), chosen)
