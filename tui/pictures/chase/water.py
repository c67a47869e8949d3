"""The chase on water: both ships, and the gap between them."""

from core.chase.water.wording import WaterNarrator
from tui.pictures.chase.pursuit import draw_pursuit
from tui.pictures.drawing.view import Block, View


def draw(view: View, width: int, height: int) -> list[Block]:
    narrator = WaterNarrator(view.history.game)
    return draw_pursuit(view, narrator, (width, height), narrator.outlook(view.state))
