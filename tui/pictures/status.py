"""The picture of any game, by the `draw` of the module that the game has registered."""

from collections.abc import Sequence
from importlib import import_module

from core.games import KINDS
from tui.lines import Line
from tui.pictures.view import View, arrange

_LEAST_PICTURE = 2
# A window on its way to a usable size shows the left of a picture this wide.
_NARROWEST = 30


def draw_status(view: View, width: int, height: int, odds: Sequence[Line] = ()) -> list[Line]:
    """The game's picture, with any odds at its foot unless they would crowd it out."""
    odds = odds if len(odds) <= height - _LEAST_PICTURE else ()
    room = height - len(odds)
    module = import_module(f"tui.pictures.{KINDS[view.history.game.setup.game].picture}")
    picture = arrange(module.draw(view, max(width, _NARROWEST), room), room)
    return [*picture, *[[]] * (room - len(picture)), *odds]
