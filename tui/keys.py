"""One description of each key, behind its binding, the key bar, the menu and the help."""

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
}


def _shown(key: str) -> str:
    return "^" + key[-1].upper() if key.startswith("ctrl+") else _NAMES.get(key, key.title())


class Key(NamedTuple):
    # As Textual names them, the one to show first. With none, the action is only in the menu.
    keys: str
    action: str
    # Catalogue messages: what it does, and a word for the key bar if it belongs there.
    does: str
    word: str = ""

    @property
    def shown(self) -> str:
        return _shown(self.keys.partition(",")[0])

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
# VS Code keeps Ctrl+P and most function keys for itself, but lets F2 and Ctrl+L through.
MENU = Key(
    "f2,ctrl+l,ctrl+p", "menu", N_("Open the menu of everything that can be done here"), N_("Menu")
)
SETTINGS = Key("f9", "app.settings", N_("Settings: language, theme, odds and units"))
BACK = Key("escape", "back", N_("Go back"), N_("Back"))
QUIT = Key("ctrl+q,f10", "app.quit", N_("Quit"))
NEW_GAME = Key("f3", "new_game", N_("New game"), N_("New game"))
POST = Key("f7", "post", N_("Copy everything not yet sent, as a post for the players"), N_("Post"))
UNDO = Key("ctrl+z,f11", "answer('undo')", N_("Undo"), N_("Undo"))
REDO = Key("ctrl+y,f12", "answer('redo')", N_("Redo"), N_("Redo"))
TAKE_BACK = Key("ctrl+z,f11", "take_back", N_("Undo the last change here"))
