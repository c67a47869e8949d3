"""The picture of any game, by the `draw` of the module that the game has registered."""

from pkgutil import resolve_name

from tui.games import KITS
from tui.lines import Line
from tui.pictures.drawing.view import View, arrange

# A window on its way to a usable size shows the left of a picture this wide.
_NARROWEST = 30


def draw_status(view: View, width: int, height: int) -> list[Line]:
    """The panel's title gives any outcome, so the picture is only of how things stand."""
    draw = resolve_name(KITS[view.history.game.setup.game].picture)
    return arrange(draw(view, max(width, _NARROWEST), height), height)
