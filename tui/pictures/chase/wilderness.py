"""The wilderness: the chance to evade, and the GM's map."""

from core.chase.wilderness.state import WildernessState
from core.chase.wilderness.wording import WildernessNarrator
from tui.lines import paragraph
from tui.pictures.chase.map import LEAST_HEIGHT, draw_map
from tui.pictures.chase.members import draw_sides
from tui.pictures.drawing.view import Block, View, rows_taken


def draw(view: View, width: int, height: int) -> list[Block]:
    state: WildernessState = view.state
    narrator = WildernessNarrator(view.history.game)
    whereabouts = narrator.journey(state, view.events())
    chance = [] if state.outcome else narrator.status(state)[:1]
    news = [Block(0, paragraph(text, width, "accent"), apart=True) for text in chance]
    news += [Block(2, paragraph(text, width)) for text in narrator.ground(state)]
    news += [Block(1, paragraph(text, width, "strong")) for text in whereabouts]
    spare = height - rows_taken(news)
    sides = draw_sides(state, narrator, width, max(spare // 3, min(spare, 3)))
    blocks, spare = [Block(0, sides), *news], spare - len(sides) - 2
    if whereabouts and spare >= LEAST_HEIGHT:
        places = narrator.setup.trail(view.events())
        blocks.append(Block(3, draw_map(places, narrator.setup.hex_map, width, spare), apart=True))
    return blocks
