"""The GM's choice when a game's file is damaged."""

from pathlib import Path

from core.wording.language import _, ngettext
from saves.errors import Damaged
from saves.game.file import GameFile
from saves.game.recovery import plan_recovery
from tui.screens.common.base import Host
from tui.screens.common.dialogs import Menu
from tui.widgets.rows import Row


def offer_recovery(host: Host, path: Path, damage: Damaged) -> None:
    found = plan_recovery(path)
    recover = ngettext(
        "Recover the {n} step before the damage",
        "Recover the {n} steps before the damage",
        found.steps,
    )
    # Leaving it comes first, so that a stray Enter changes nothing.
    rows = [Row(False, (_("Leave it as it is"),)), Row(True, (recover,))]
    text = f"{damage.reason} {_('Recovery keeps the original file beside the game.')}"

    def chosen(wanted: bool | None) -> None:
        if wanted:
            with host.page.refusals():
                report = found.keep()
                host.play(GameFile.open(path))
                host.page.say(report)

    host.page.app.push_screen(Menu(_("This game is damaged"), rows, text=text), chosen)
