"""What the app has for each of `core.games.KINDS`. It loads on first use, as the rules do."""

from typing import NamedTuple


class Kit(NamedTuple):
    """A game's form, picture and play-screen part, each as a name for `pkgutil.resolve_name`."""

    form: str
    picture: str
    # The part of the play screen that has this game's own keys.
    play: str


_CHASE_FORM, _PARTY = "tui.forms.chase:ChaseForm", "tui.screens.play.party:Party"
KITS = {
    "contest": Kit(
        "tui.forms.contest:ContestForm",
        "tui.pictures.contest.picture:draw",
        "tui.screens.play.contest:ContestMoves",
    ),
    "dungeon": Kit(_CHASE_FORM, "tui.pictures.chase.dungeon:draw", _PARTY),
    "wilderness": Kit(_CHASE_FORM, "tui.pictures.chase.wilderness:draw", _PARTY),
    "water": Kit(_CHASE_FORM, "tui.pictures.chase.water:draw", _PARTY),
}
