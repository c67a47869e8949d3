"""The chases that have a gap: both sides on a lane."""

from rich.cells import cell_len

from core.chase.dungeon.game import EXHAUSTED_AFTER, DungeonState
from core.chase.dungeon.wording import DungeonNarrator
from core.chase.game import ChaseState, GapState
from core.chase.movement import feet
from core.chase.water.wording import WaterNarrator
from core.wording.language import _
from tui.lines import Line, paragraph, spread
from tui.pictures.view import Block, View, gauge
from tui.themes import Tone

FLEEING, PURSUING = "●", "►"
# The lane is never drawn to a smaller scale, so a short gap looks short.
_SHORTEST_LANE = 120


def draw_dungeon(view: View, width: int, _height: int) -> list[Block]:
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
        *_chase(view, narrator.sides, narrator.outlook(state), width),
        Block(3, stamina, apart=True),
    ]


def draw_water(view: View, width: int, _height: int) -> list[Block]:
    narrator = WaterNarrator(view.history.game)
    return _chase(view, narrator.sides, narrator.outlook(view.state), width, surface="~")


def both_sides(state: ChaseState, names: tuple[str, str], width: int) -> list[Line]:
    sides = (
        (FLEEING, names[0], state.fleeing_size, state.fleeing_speed),
        (PURSUING, names[1], state.pursuing_size, state.pursuing_speed),
    )
    return [
        spread((f"{mark} {name}", "strong"), (f"×{size} · {feet(speed)}", ""), width)
        for mark, name, size, speed in sides
    ]


def _chase(
    view: View, names: tuple[str, str], outlook: list[str], width: int, surface: str = "·"
) -> list[Block]:
    state: GapState = view.state
    first_gap = next((event.facts["gap"] for event in view.events() if "gap" in event.facts), 0)
    return [
        Block(0, both_sides(state, names, width)),
        Block(
            0, [] if state.gap is None else _lane(state.gap, first_gap, width, surface), apart=True
        ),
        Block(1, [line for text in outlook for line in paragraph(text, width)]),
    ]


def _lane(gap: int, first_gap: int, width: int, surface: str) -> list[Line]:
    room = max(width - 4, 1)
    between = -(-gap * room // max(gap, first_gap, _SHORTEST_LANE))
    behind = room - between
    label = _("Gap {gap}", gap=feet(gap))
    indent = min(max(behind + 1 + (between - cell_len(label)) // 2, 0), width - cell_len(label))
    return [
        [
            (surface * behind, "dim"),
            (PURSUING, "bad"),
            ("━" * between, "accent"),
            (FLEEING, "good"),
            (surface * 2, "dim"),
        ],
        [(" " * indent + label, "accent")],
    ]
