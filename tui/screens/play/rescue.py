"""What the GM is offered when a game cannot be saved."""

from collections.abc import Callable

from core.reading.text import clean
from core.wording.language import _
from saves.campaign.backups import fallback_path
from saves.campaign.folder import Campaign
from saves.errors import NotSaved
from saves.exporting.output import check_not_shared
from saves.files import disk
from saves.files.names import free_path
from saves.session import Session
from tui.screens.common.base import BaseScreen
from tui.screens.common.dialogs import Ask, Menu
from tui.screens.common.files import typed_path
from tui.widgets.rows import Row


def offer_saving(
    screen: BaseScreen[None],
    session: Session,
    failure: str,
    saved: Callable[[], None],
    abandon: Callable[[], None] | None = None,
) -> None:
    """Offer to try again or to save elsewhere, and to a GM who is leaving, to give the steps up."""
    file = session.file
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
        check_not_shared(path, Campaign.of(file.path))
        disk.make_folder(path.parent)
        session.save(path if path.suffix == ".toml" else path.with_name(f"{path.name}.toml"))
        return True

    def chosen(choice: str | None) -> None:
        if choice == "retry":
            try:
                session.save()
            except NotSaved as error:
                offer_saving(screen, session, str(error), saved, abandon)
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

    text = f"{failure} {_('Nothing is lost while the game stays open.')}"
    screen.app.push_screen(Menu(_("Not saved"), rows, text=text), chosen)
