"""The dungeon chase: a corridor with what was left in it, and how near each side is to tiring."""

from core.chase.dungeon.events import Bait, Drop, Run
from core.chase.dungeon.game import Dungeon
from core.chase.dungeon.state import EXHAUSTED_AFTER, DungeonState
from core.chase.dungeon.wording import DungeonNarrator
from core.wording.language import N_, _, ngettext
from tui.lines import Line
from tui.pictures.chase.lane import Surface, Thing
from tui.pictures.chase.members import SIDE_TONES, named, side_heading
from tui.pictures.chase.pursuit import draw_pursuit, gap_after, opening_gap
from tui.pictures.chase.runners import draw_legend, draw_runners
from tui.pictures.drawing.view import Block, View, gauge

_CORRIDOR = Surface(ground="·   ", edge="━")
_OBSTACLE, _CORNER = "▓", "┐"
_BAITS: dict[Bait, tuple[str, str]] = {"treasure": ("$", N_("treasure")), "food": ("%", N_("food"))}
# Below this height, stamina is told in words alone.
_ROOM_FOR_GAUGES = 12


def draw(view: View, width: int, height: int) -> list[Block]:
    state: DungeonState = view.state
    narrator = DungeonNarrator(view.history.game)
    corner = [] if state.corner is None else [Thing(state.corner, _CORNER, _("corner"))]
    things = [*_obstacles(state), *corner, *_baits(view)]
    stamina: list[Line] = []
    for side in state.exhausted if state.outcome else state.tiring:
        tired, run = side in state.exhausted, narrator.stamina(state, side)
        stamina.append(named(side, narrator.side(side), (run, "bad" if tired else ""), width))
        if height >= _ROOM_FOR_GAUGES:
            bar = gauge(state.rounds_run(side), EXHAUSTED_AFTER, width)
            stretched = "".join(cell.ljust(width // len(bar)) for cell in bar)
            stamina.append([(stretched, "bad" if tired else SIDE_TONES[side])])
    if state.gaps or any(member.fate for member in state.members):
        game = view.history.game
        assert isinstance(game, Dungeon)
        things = [] if state.outcome else things
        return [
            Block(0, [side_heading(state, narrator, "pursuing", width)]),
            Block(0, draw_runners(game, state, things, width, height - 1), apart=True),
            Block(1, draw_legend(things, width), apart=True),
            Block(2, stamina, apart=True),
            Block(3, [[(text, "")] for text in narrator.journey(state, view.events())], apart=True),
        ]
    outlook = narrator.outlook(state)
    return draw_pursuit(view, narrator, (width, height), _CORRIDOR, outlook, things, stamina)


def _obstacles(state: DungeonState) -> list[Thing]:
    return [
        Thing(
            obstacle.ahead,
            _OBSTACLE,
            obstacle.text or _("Obstacle"),
            "" if obstacle.is_hidden else ngettext("({n} round)", "({n} rounds)", obstacle.rounds),
            blocks=True,
        )
        for obstacle in state.obstacles
    ]


def _baits(view: View) -> list[Thing]:
    """What was dropped, and still lies between the two sides."""
    gap, pursued = opening_gap(view), 0
    fallen: list[tuple[int, Bait]] = []
    for event in view.events():
        if (after := gap_after(event)) is not None:
            gap = after
        if isinstance(event, Run):
            pursued += event.pursued
        elif isinstance(event, Drop):
            fallen.append((pursued + gap, event.bait))
    return [
        Thing(spot - pursued, _BAITS[bait][0], _(_BAITS[bait][1]))
        for spot, bait in fallen
        if 0 <= spot - pursued <= (view.state.gap or 0)
    ]
