"""The wilderness: the chance to evade, and the GM's map or else the days gone by."""

from rich.cells import cell_len

from core.chase.events import EvasionRoll
from core.chase.game import PERCENTILE
from core.chase.wilderness.state import WildernessState
from core.chase.wilderness.trail import trail
from core.chase.wilderness.wording import WildernessNarrator
from tui.lines import Line, fit, paragraph
from tui.pictures.chase.map import LEAST_HEIGHT, draw_map
from tui.pictures.chase.members import draw_sides
from tui.pictures.chase.size_table import draw_size_table
from tui.pictures.drawing.view import Block, View, gauge, rows_taken

# From this height there are blank lines between the parts, and from this the chance has a bar.
_AIRY, _TALL = 16, 22
# The size table has a share of the room only if it leaves the map so many rows.
_AMPLE_MAP = 16
_ROOM_FOR_DAYS = 4


def draw(view: View, width: int, height: int) -> list[Block]:
    state: WildernessState = view.state
    narrator = WildernessNarrator(view.history.game)
    whereabouts = narrator.journey(state, view.events())
    chance = [] if state.outcome else narrator.status(state)[:1]
    ground = narrator.ground(state)
    airy = height >= _AIRY
    news = [Block(0, paragraph(text, width, "accent"), apart=True) for text in chance]
    if chance and height >= _TALL and not whereabouts:
        news.append(Block(2, [[(gauge(state.chance, PERCENTILE, width), "quarry")]]))
    news += [Block(2, paragraph(text, width)) for text in ground]
    place = [Block(1, paragraph(text, width, "strong")) for text in whereabouts]
    spare = height - rows_taken([*news, *place], spaced=airy)
    sides = draw_sides(state, narrator, width, max(spare // 3, min(spare, 3)))
    spare -= len(sides) + airy

    if whereabouts and spare >= LEAST_HEIGHT:
        table = _table(state, width, min(spare - _AMPLE_MAP, 2))
        places = trail(view.events(), narrator.setup.compass)
        rows = spare - rows_taken([table], spaced=airy)
        rest = [table, Block(3, draw_map(places, narrator.setup.hex_map, width, rows), apart=True)]
    else:
        table = _table(state, width, max(spare - _ROOM_FOR_DAYS, min(spare, 2)))
        days = _days(view, narrator, width, spare - rows_taken([table], spaced=True))
        rest = [table, Block(5, days, apart=True)]
    return [Block(0, sides), *news, *rest, *place]


def _table(state: WildernessState, width: int, height: int) -> Block:
    return Block(4, [] if state.outcome else draw_size_table(state, width, height), apart=True)


def _days(view: View, narrator: WildernessNarrator, width: int, rows: int) -> list[Line]:
    """The latest rolls to evade: each day's chance as a bar, and the roll against it."""
    rolls = [event for event in view.events() if isinstance(event, EvasionRoll)]
    rolls = rolls[-rows:] if rows > 0 else []
    days = [narrator.heading(roll.time) for roll in rolls]
    column = max(map(cell_len, days), default=0) + 1
    lines: list[Line] = []
    for day, roll in zip(days, rolls, strict=True):
        chance, result = f" {roll.chance:3}%", f" {'✓' if roll.evaded else '✗'} {roll.dice[0]:3}"
        bar = gauge(roll.chance, PERCENTILE, width - column - len(chance + result))
        lines.append(
            [
                (fit(day, column), "dim"),
                (bar + chance, "quarry"),
                (result, "quarry" if roll.evaded else "hunter"),
            ]
        )
    return lines
