"""The chase on water: both sides on a lane of waves."""

from core.chase.water.wording import WaterNarrator
from tui.pictures.chase.lane import Surface
from tui.pictures.chase.pursuit import draw_pursuit
from tui.pictures.drawing.view import Block, View

_SEA = Surface(ground="~     ", edge="─")


def draw(view: View, width: int, height: int) -> list[Block]:
    narrator = WaterNarrator(view.history.game)
    return draw_pursuit(view, narrator, (width, height), _SEA, narrator.outlook(view.state))
