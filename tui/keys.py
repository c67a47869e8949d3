"""One description of each key, behind its binding, the key bar, the menu and the help."""

import os
from typing import NamedTuple

from core.wording.language import N_, _

_NAMES = {
    "escape": "Esc",
    "pageup": "PgUp",
    "pagedown": "PgDn",
    "up": "↑",
    "down": "↓",
    "minus": "-",
    "plus": "+",
    "right": "←→",
}
_KEPT_BY_VS_CODE = ("f1", "f3", "f5", "f6", "ctrl+p", "ctrl+g", "ctrl+q")


def _shown(key: str) -> str:
    return "^" + key[-1].upper() if key.startswith("ctrl+") else _NAMES.get(key, key.title())


class Key(NamedTuple):
    # As Textual names them, the one to show first. With none, the action is only in the menu.
    keys: str
    action: str
    # Catalogue messages: what it does, and a word for the key bar if it belongs there.
    does: str
    word: str = ""
    # Catalogue messages for other words that find it in the menu.
    keywords: tuple[str, ...] = ()

    @property
    def shown(self) -> str:
        """The first of its keys that this terminal lets through."""
        keys = self.keys.split(",")
        kept = _KEPT_BY_VS_CODE if os.environ.get("TERM_PROGRAM") == "vscode" else ()
        return _shown(next((key for key in keys if key not in kept), keys[0]))

    @property
    def name(self) -> str:
        """As a sentence spells it: `Ctrl+Z`."""
        return self.shown.replace("^", "Ctrl+")

    @property
    def all_shown(self) -> str:
        return " ".join(map(_shown, self.keys.split(",")))

    @property
    def label(self) -> str:
        return _(self.does)


HELP = Key("f1", "help", N_("Explain this, and list the keys"), N_("Help"))
# A dialog has no menu, so the menu's keys are free there.
DIALOG_HELP = HELP._replace(keys="f1,f2,ctrl+l")
MENU = Key(
    "f2,ctrl+l,ctrl+p", "menu", N_("Open the menu of everything that can be done here"), N_("Menu")
)
SETTINGS = Key("f9", "app.settings", N_("Settings: language, theme, odds and units"))
# A screen `shows` the setting of units by this name, and these actions once there is a chat.
UNITS, FOR_CHAT = "units", ("post", "scores", "inbox", "next_game")
BACK = Key("escape", "back", N_("Go back"), N_("Back"))
QUIT = Key("ctrl+q,f10", "app.quit", N_("Quit"))
MEMBERS = Key("ctrl+g,ctrl+b", "members", N_("See and change the members"), N_("Members"))
NEW_GAME = Key("f3", "new_game", N_("New game"), N_("New game"))
POST = Key("f7", "post", N_("Post everything that the players have not been sent"), N_("Post"))
INBOX = Key("f5", "inbox", N_("Open the inbox, for rolls pasted from a chat"), N_("Inbox"))
WHO_PLAYS = Key("", "who_plays", N_("Players: say who plays whom"))
TABLES = Key("ctrl+f", "tables", N_("Make or edit the campaign's fate tables"), N_("Fate tables"))
DELETE = Key("ctrl+d", "delete", N_("Delete it"), N_("Delete"))
UNDO = Key("ctrl+z,f11", "undo", N_("Undo"), N_("Undo"))
REDO = Key("ctrl+y,f12", "redo", N_("Redo"), N_("Redo"))
TAKE_BACK = Key("ctrl+z,f11", "take_back", N_("Undo the last change here"))
