"""The dungeon chase: both sides on a lane, and how near each is to exhaustion."""

from core.chase.dungeon.state import EXHAUSTED_AFTER, DungeonState
from core.chase.dungeon.wording import DungeonNarrator
from tui.lines import Line, spread
from tui.pictures.lane import chase_blocks
from tui.pictures.view import Block, View, gauge
from tui.themes import Tone


def draw(view: View, width: int, _height: int) -> list[Block]:
    state: DungeonState = view.state
    narrator = DungeonNarrator(view.history.game)
    stamina: list[Line] = []
    for side in state.tiring:
        tired = side in state.exhausted
        name, run = narrator.side(side), narrator.stamina(state, side)
        tone: Tone = "bad" if tired else ""
        stamina.append(spread((name, tone), (run, tone), width))
        stamina.append(
            [(gauge(state.rounds_run(side), EXHAUSTED_AFTER, width), "bad" if tired else "accent")]
        )
    return [
        *chase_blocks(view, narrator.sides, narrator.outlook(state), width),
        Block(3, stamina, apart=True),
    ]
