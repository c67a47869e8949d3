"""The chase on water: both sides on a lane of waves."""

from core.chase.water.wording import WaterNarrator
from tui.pictures.lane import chase_blocks
from tui.pictures.view import Block, View


def draw(view: View, width: int, _height: int) -> list[Block]:
    narrator = WaterNarrator(view.history.game)
    return chase_blocks(view, narrator.sides, narrator.outlook(view.state), width, surface="~")
