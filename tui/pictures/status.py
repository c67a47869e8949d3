"""The picture for each game. A new game's is added here."""

from collections.abc import Sequence

from tui.lines import Line
from tui.pictures.contest import draw_contest
from tui.pictures.lane import draw_dungeon, draw_water
from tui.pictures.view import View, arrange
from tui.pictures.wilderness import draw_wilderness

_LEAST_PICTURE = 2
_PICTURES = {
    "contest": draw_contest,
    "dungeon": draw_dungeon,
    "wilderness": draw_wilderness,
    "water": draw_water,
}


def draw_status(view: View, width: int, height: int, odds: Sequence[Line] = ()) -> list[Line]:
    """The game's picture, with any odds at its foot unless they would crowd it out."""
    odds = odds if len(odds) <= height - _LEAST_PICTURE else ()
    room = height - len(odds)
    picture = arrange(_PICTURES[view.history.game.setup.game](view, width, room), room)
    return [*picture, *[[]] * (room - len(picture)), *odds]
