"""The chases that have a gap: both sides on a lane."""

from rich.cells import cell_len

from core.chase.events import GapOpened
from core.chase.movement import feet
from core.chase.state import ChaseState, GapState
from core.wording.language import _
from tui.lines import Line, paragraph, spread
from tui.pictures.view import Block, View

FLEEING, PURSUING = "●", "►"
# The lane is never drawn to a smaller scale, so a short gap looks short.
_SHORTEST_LANE = 120


def both_sides(state: ChaseState, names: tuple[str, str], width: int) -> list[Line]:
    sides = (
        (FLEEING, names[0], state.fleeing_size, state.fleeing_speed),
        (PURSUING, names[1], state.pursuing_size, state.pursuing_speed),
    )
    return [
        spread((f"{mark} {name}", "strong"), (f"×{size} · {feet(speed)}", ""), width)
        for mark, name, size, speed in sides
    ]


def chase_blocks(
    view: View, names: tuple[str, str], outlook: list[str], width: int, surface: str = "·"
) -> list[Block]:
    state: GapState = view.state
    first_gap = next((event.gap for event in view.events() if isinstance(event, GapOpened)), 0)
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
