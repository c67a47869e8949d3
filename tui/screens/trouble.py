"""The GM's choices when a file is damaged, or a step cannot be saved."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from core.reading.text import clean
from core.wording.language import _, ngettext
from saves.campaign.backups import fallback_path
from saves.errors import Damaged, NotSaved
from saves.files import disk
from saves.files.names import free_path
from saves.game.file import GameFile
from saves.game.recovery import plan_recovery
from tui.screens.base import BaseScreen
from tui.screens.dialogs import Ask, Menu
from tui.screens.files import typed_path
from tui.widgets.rows import Row

if TYPE_CHECKING:
    from tui.app import GetawayApp


def offer_recovery(app: "GetawayApp", path: Path, damage: Damaged) -> None:
    found = plan_recovery(path)
    recover = ngettext("Recover {n} whole step", "Recover {n} whole steps", found.steps)
    # Leaving it comes first, so that a stray Enter changes nothing.
    rows = [Row(False, (_("Leave it as it is"),)), Row(True, (recover,))]
    text = f"{damage.reason} {_('Recovery keeps the original file beside the game.')}"

    def chosen(wanted: bool | None) -> None:
        if wanted:
            with app.page.refusals():
                report = found.keep()
                app.play(GameFile.open(path))
                app.page.say(report)

    app.push_screen(Menu(_("This game is damaged"), rows, text=text), chosen)


def offer_saving(
    screen: BaseScreen[None],
    file: GameFile,
    failure: str,
    saved: Callable[[], None],
    abandon: Callable[[], None] | None = None,
) -> None:
    """Offer to try again or to save elsewhere, and to a GM who is leaving, to give the steps up."""
    rows = [Row("retry", (_("Try again"),)), Row("elsewhere", (_("Save elsewhere…"),))]
    rows.append(
        Row("abandon", (_("Leave, and lose the unsaved steps"),))
        if abandon
        else Row("", (_("Play on, unsaved for now"),))
    )

    def save_at(text: str) -> bool:
        path = typed_path(text)
        if disk.is_folder(path):
            path = free_path(path, file.path.stem, ".toml")
        disk.make_folder(path.parent)
        file.save_as(path if path.suffix == ".toml" else path.with_name(f"{path.name}.toml"))
        return True

    def chosen(choice: str | None) -> None:
        if choice == "retry":
            try:
                file.save()
            except NotSaved as error:
                offer_saving(screen, file, str(error), saved, abandon)
            else:
                saved()
        elif choice == "elsewhere":
            ask = Ask(
                _("Save the whole game in"),
                save_at,
                value=clean(str(fallback_path(file))),
                text=_("A folder, or a new file."),
            )
            screen.app.push_screen(ask, lambda done: saved() if done else None)
        elif choice == "abandon" and abandon:
            abandon()

    text = f"{failure} {_('The game is still whole on the screen.')}"
    screen.app.push_screen(Menu(_("Not saved"), rows, text=text), chosen)
