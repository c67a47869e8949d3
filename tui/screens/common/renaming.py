"""Giving a game another title, or one of its sides another name."""

from core.errors import Location
from core.wording.language import _
from saves.game.file import GameFile
from saves.session import Session
from tui.screens.common.dialogs import Ask


def ask_title(session: Session) -> Ask:
    return _ask_name(session, ("title",), _("Rename the game"), session.file.narrator.title)


def side_names(file: GameFile) -> dict[Location, str]:
    """Where each side's name is in the setup, and what the side is now called."""
    places = (at for at in file.history.game.setup.NAMES if at != ("title",))
    return {at: file.narrator.side(str(at[0])) for at in places}


def ask_side_name(session: Session, at: Location) -> Ask:
    return _ask_name(session, at, _("Rename a side"), side_names(session.file)[at])


def _ask_name(session: Session, at: Location, title: str, name: str) -> Ask:
    def rename(typed: str) -> bool:
        # Saving it unchanged would stop a title made from the names following them.
        if typed.strip() != name:
            session.rename(at, typed)
        return True

    return Ask(title, rename, value=name)
