"""The dungeon chase: a corridor with what was left in it, and how near each side is to tiring."""

from core.chase.dungeon.events import Bait, Drop, Run
from core.chase.dungeon.game import Dungeon
from core.chase.dungeon.state import DungeonState
from core.chase.dungeon.wording import DungeonNarrator
from core.wording.language import N_, _, ngettext
from tui.lines import paragraph
from tui.pictures.chase.lane import Thing, draw_legend
from tui.pictures.chase.members import side_heading
from tui.pictures.chase.pursuit import draw_pursuit, gap_after, opening_gap
from tui.pictures.chase.runners import draw_runners
from tui.pictures.drawing.view import Block, View

_OBSTACLE, _CORNER = "#", "┐"
_BAITS: dict[Bait, tuple[str, str]] = {"treasure": ("$", N_("treasure")), "food": ("%", N_("food"))}


def draw(view: View, width: int, height: int) -> list[Block]:
    state: DungeonState = view.state
    narrator = DungeonNarrator(view.history.game)
    corner = [] if state.corner is None else [Thing(state.corner, _CORNER, _("corner"))]
    things = [*_obstacles(state), *corner, *_baits(view)]
    tiring = state.exhausted if state.outcome else state.tiring
    run, facts = (
        narrator.journey(state, view.events()),
        [f"{narrator.side(side)}: {narrator.stamina(state, side)}" for side in tiring],
    )
    if state.gaps or any(member.fate for member in state.members):
        game = view.history.game
        assert isinstance(game, Dungeon)
        things = [] if state.outcome else things
        where = [line for text in run for line in paragraph(text, width, most=max(height // 3, 1))]
        return [
            Block(0, [side_heading(state, narrator, "pursuing", width)]),
            Block(0, draw_runners(game, state, things, width, height - 1 - len(where)), apart=True),
            Block(0, where),
            Block(1, draw_legend(things, width), apart=True),
            *(Block(2 + n, paragraph(fact, width)) for n, fact in enumerate(facts)),
        ]
    return draw_pursuit(
        view, narrator, (width, height), [*run, *narrator.outlook(state), *facts], things
    )


def _obstacles(state: DungeonState) -> list[Thing]:
    return [
        Thing(
            obstacle.ahead,
            _OBSTACLE,
            obstacle.text or _("Obstacle"),
            ""
            if obstacle.is_hidden
            else ngettext("(costs {n} round)", "(costs {n} rounds)", obstacle.rounds),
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
