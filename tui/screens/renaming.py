"""Giving a game another title, in play or from its campaign."""

from core.wording.language import _
from saves.game.file import GameFile
from tui.screens.dialogs import Ask


def ask_title(file: GameFile) -> Ask:
    def rename(title: str) -> bool:
        file.retitle(title)
        return True

    return Ask(_("Rename the game"), rename, value=file.narrator.title)
