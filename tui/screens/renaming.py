"""Giving a game another title, or one of its sides another name."""

from core.errors import Location
from core.wording.language import _
from saves.exporting.players_page import refresh_page
from saves.game.file import GameFile
from tui.screens.dialogs import Ask


def ask_title(file: GameFile) -> Ask:
    return _ask_name(file, ("title",), _("Rename the game"), file.narrator.title)


def side_names(file: GameFile) -> dict[Location, str]:
    """Where each side's name is in the setup, and what the side is now called."""
    places = (at for at in file.history.game.setup.NAMES if at != ("title",))
    return {at: file.narrator.side(str(at[0])) for at in places}


def ask_side_name(file: GameFile, at: Location) -> Ask:
    return _ask_name(file, at, _("Rename a side"), side_names(file)[at])


def _ask_name(file: GameFile, at: Location, title: str, name: str) -> Ask:
    def rename(typed: str) -> bool:
        if typed.strip() == name:
            return True  # Saving it would stop a title made from the names following them.
        file.save_name(at, typed)
        if file.saved_steps:
            refresh_page(file)
        return True

    return Ask(title, rename, value=name)
