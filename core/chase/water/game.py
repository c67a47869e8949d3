"""The chase on water: one chance to slip away, and then the gap only closes."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self, get_args

from core.chase import events as chase_events
from core.chase.events import Reasons
from core.chase.game import (
    PERCENTILE,
    Chase,
    chance_from,
    close_in,
    evades,
    open_gap,
    side_actions,
)
from core.chase.sides import (
    DUNGEON_KEYS,
    WILDERNESS_KEYS,
    ChaseSetup,
    Distance,
    Modifier,
    SurprisedSide,
)
from core.chase.state import GapState
from core.chase.water import events
from core.chase.water.events import OnlyEvasionRoll, Run
from core.engine.dice import Faces
from core.engine.events import Event, declared_in
from core.engine.game import Move, setter
from core.engine.prompt import Prompt
from core.reading.models import one_of

DISTANCE_DICE = (6, 6, 6, 6)
DISTANCE_DICE_IF_SURPRISED = (4,)
FEET_A_PIP = 30
LEAST_CLOSING = 30
# From each lead of the pursuers' in speed, the chance to evade.
_CHANCE_FROM_LEAD = {121: 10, 91: 25, 61: 35, 31: 40, 0: 50}
_CHANCE_IF_FASTER = 80


class WaterSetup(ChaseSetup):
    SPARE_KEYS = DUNGEON_KEYS | WILDERNESS_KEYS
    ON_WATER = True

    distance: Distance | None = None
    modifier: Modifier = 0
    surprised: Annotated[SurprisedSide, one_of(*get_args(SurprisedSide))] = "neither"

    def as_played(self, file_format: int) -> Self:
        played = super().as_played(file_format)
        return played.but(surprised="neither") if file_format < 3 else played


class WaterState(GapState):
    phase: Literal["evasion-roll", "distance-roll", "round"] = "evasion-roll"
    modifier: int = 0

    @property
    def reasons(self) -> Reasons:
        by_speed = (
            chance for lead, chance in _CHANCE_FROM_LEAD.items() if self.pursuers_lead >= lead
        )
        return {"base": next(by_speed, _CHANCE_IF_FASTER), "modifier": self.modifier}

    @property
    def chance(self) -> int:
        return chance_from(self.reasons)

    @property
    def closing(self) -> int:
        # Ruling: even a faster ship, once it has failed to evade, loses the least.
        return max(self.pursuers_lead, LEAST_CLOSING)

    @property
    def next_gap(self) -> int:
        return max((self.gap or 0) - self.closing, 0)


class WaterMove(Move[WaterSetup, WaterState]):
    set = setter(WaterState)


class Water(Chase[WaterSetup, WaterState, WaterMove]):
    unit = "round"
    events = declared_in(chase_events, events)
    move_type = WaterMove
    setup_type = WaterSetup
    state_type = WaterState

    def start(self) -> WaterMove:
        return self._opening(WaterState(modifier=self.setup.modifier))

    def prompt(self, state: WaterState) -> Prompt | None:
        if state.outcome:
            return None
        actions = ("modifier", *side_actions(state), "end")
        if state.phase == "round":
            return Prompt(state.phase, (), ("run", "stand"), ("gap", *actions), who=("fleeing",))
        if state.phase == "distance-roll":
            is_surprise = self.setup.surprised != "neither"
            dice = DISTANCE_DICE_IF_SURPRISED if is_surprise else DISTANCE_DICE
            return Prompt(state.phase, dice, actions=actions, takes_total=True)
        return Prompt(state.phase, (PERCENTILE,), actions=actions, who=("fleeing",))

    def report(self, state: WaterState, events: Iterable[Event] = ()) -> dict[str, Any]:
        chance = state.chance if state.phase == "evasion-roll" and not state.outcome else None
        return {"round": state.round, "gap": state.gap, "chance": chance, **super().report(state)}

    def _roll(self, move: WaterMove, prompt: str, faces: Faces) -> None:
        if prompt == "evasion-roll":
            _evasion_roll(move, *faces)
        else:
            open_gap(move, sum(faces) * FEET_A_PIP)

    def _choose(self, move: WaterMove, prompt: str, option: str) -> None:
        if option == "stand":
            move.finish("caught", "stand")
        else:
            _run(move)

    def without_clock(self, state: WaterState) -> WaterState:
        return state.but(round=min(state.round, 1))

    def skip_repeats(self, before: WaterState, after: WaterState) -> WaterState:
        return close_in(before, after)


def _evasion_roll(move: WaterMove, face: int) -> None:
    if evades(move, face, move.state.reasons, OnlyEvasionRoll):
        move.finish("escaped", "sailed-away")
    elif move.setup.distance:
        open_gap(move, move.setup.distance)
    else:
        move.set(phase="distance-roll")


def _run(move: WaterMove) -> None:
    state = move.state
    gap = state.next_gap
    move.log(Run(closing=state.closing, lead=state.pursuers_lead, gap=gap))
    move.set(gap=gap)
    if gap == 0:
        move.finish("caught", "gap")
    else:
        move.set(round=state.round + 1)


GAME = Water
