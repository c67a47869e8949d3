"""The wilderness chase: surprise, a chance to evade, and a day of flight after each failure."""

from bisect import bisect_right
from typing import Annotated, Any, Literal, NamedTuple, get_args

from pydantic import BeforeValidator

from core.chase.game import SIDE_ACTIONS, Chase, ChaseState, bounded, evades
from core.chase.sides import DUNGEON_KEYS, ChaseSetup, Modifier, Side, Size
from core.engine.dice import Faces
from core.engine.game import Event, Move
from core.engine.prompt import Prompt
from core.errors import Refused
from core.reading.models import between, one_of
from core.reading.text import quote
from core.reading.values import read_whole
from core.wording.language import _

Surprised = Literal["neither", "fleeing", "pursuing", "both", "roll"]
SURPRISED_ON = 2
CAUGHT_ON = 50
SPEED_BONUS = 25
FEET_A_MILE = 5  # Of speed, for each mile of a day's flight.
COMPASS = {
    8: ("N", "NE", "E", "SE", "S", "SW", "W", "NW"),
    6: ("N", "NE", "SE", "S", "SW", "NW"),
}


class SizeRow(NamedTuple):
    """From this many fleeing: the least pursuers for each column, and its chance."""

    fleeing: int
    pursuers: tuple[int, int, int]
    chances: tuple[int, int, int]


SIZE_TABLE = (
    SizeRow(1, (1, 2, 4), (50, 70, 90)),
    SizeRow(5, (1, 4, 9), (35, 50, 70)),
    SizeRow(13, (1, 7, 17), (25, 35, 50)),
    SizeRow(25, (1, 11, 31), (10, 25, 35)),
)


def _read_directions(value: object) -> int:
    if (sides := read_whole(value, min(COMPASS), max(COMPASS))) not in COMPASS:
        raise Refused(_("Give one of {words}, not {value}.", words="6, 8", value=quote(value)))
    return sides


class Band(Side):
    size: Size


class WildernessSetup(ChaseSetup):
    SPARE_KEYS = DUNGEON_KEYS | {("distance",)}

    surprised: Annotated[Surprised, one_of(*get_args(Surprised))] = "neither"
    surprised_chance: Annotated[int, between(0, 100)] = 0
    directions: Annotated[int, BeforeValidator(_read_directions)] = 8
    modifier: Modifier = 0
    fleeing: Band
    pursuing: Band


class WildernessState(ChaseState):
    phase: Literal["surprise-roll", "evasion-roll", "direction-roll", "catch-roll", "flee-choice"]
    day: int = 0
    modifier: int = 0
    # What the GM allows a surprised side: the whole chance, of the first roll only.
    granted: int | None = None

    @property
    def time(self) -> int:
        return self.day

    @property
    def cell(self) -> tuple[int, int]:
        """The row and column of the size table that are in force."""
        row = bisect_right([row.fleeing for row in SIZE_TABLE], self.fleeing_size) - 1
        return row, bisect_right(SIZE_TABLE[row].pursuers, self.pursuing_size) - 1

    @property
    def reasons(self) -> dict[str, int]:
        """The parts that the chance to evade is the sum of."""
        if self.granted:
            return {"granted": self.granted}
        row, column = self.cell
        fleeing, pursuing = self.fleeing_speed, self.pursuing_speed
        # At speeds of 0 both are "twice as fast", and the two cancel.
        speed = SPEED_BONUS * ((fleeing >= 2 * pursuing) - (pursuing >= 2 * fleeing))
        return {"size": SIZE_TABLE[row].chances[column], "speed": speed, "modifier": self.modifier}

    @property
    def chance(self) -> int:
        return bounded(sum(self.reasons.values()))


WildernessMove = Move[WildernessSetup, WildernessState]


class Wilderness(Chase[WildernessSetup, WildernessState]):
    unit = "day"
    turning_points = frozenset({"surprise"})
    setup_type = WildernessSetup
    state_type = WildernessState

    def start(self) -> WildernessMove:
        surprised = self.setup.surprised
        phase = "surprise-roll" if surprised == "roll" else "evasion-roll"
        move = self._opening(phase=phase, modifier=self.setup.modifier)
        if surprised not in ("roll", "neither"):
            _surprise(move, surprised)
        return move

    def prompt(self, state: WildernessState) -> Prompt | None:
        if state.outcome:
            return None
        actions = ("modifier", *SIDE_ACTIONS, "end")
        if state.phase == "flee-choice":
            return Prompt(state.phase, options=("flee", "stand"), actions=actions)
        dice = {"surprise-roll": (6, 6), "direction-roll": (self.setup.directions,)}
        return Prompt(state.phase, dice.get(state.phase, (100,)), actions=actions)

    def report(self, state: WildernessState) -> dict[str, Any]:
        rolling = state.phase == "evasion-roll" and not state.outcome
        return {"day": state.day, "chance": state.chance if rolling else None}

    def _roll(self, move: WildernessMove, prompt: str, faces: Faces) -> None:
        match prompt:
            case "surprise-roll":
                _surprise_roll(move, *faces)
            case "evasion-roll":
                _evasion_roll(move, *faces)
            case "direction-roll":
                _direction_roll(move, *faces)
            case _:
                _catch_roll(move, *faces)

    def _choose(self, move: WildernessMove, prompt: str, option: str) -> None:
        if option == "stand":
            move.finish("caught", "stand")
        else:
            move.log("flee")
            move.set(phase="evasion-roll")

    def for_players(self, event: Event) -> Event:
        # A fleeing party cannot map: it knows how far it went, but not which way.
        if event.kind == "direction-roll":
            return Event(event.kind, event.time, facts={"miles": event.facts["miles"]})
        return event

    def without_clock(self, state: WildernessState) -> WildernessState:
        return state.but(day=0)


def _surprise_roll(move: WildernessMove, fleeing: int, pursuing: int) -> None:
    if fleeing <= SURPRISED_ON:
        _surprise(move, "both" if pursuing <= SURPRISED_ON else "fleeing")
    else:
        _surprise(move, "pursuing" if pursuing <= SURPRISED_ON else "neither")


def _surprise(move: WildernessMove, surprised: str) -> None:
    move.log("surprise", surprised=surprised)
    move.set(phase="evasion-roll")
    if surprised == "pursuing":
        move.finish("escaped", "unnoticed")
    elif surprised == "fleeing" and move.setup.surprised_chance:
        move.set(granted=move.setup.surprised_chance)
    elif surprised == "fleeing":
        move.finish("caught", "surprised")


def _evasion_roll(move: WildernessMove, face: int) -> None:
    if evades(move, face):
        move.finish("escaped", "evaded")
    else:
        move.set(phase="direction-roll", day=move.state.day + 1, granted=None)


def _direction_roll(move: WildernessMove, face: int) -> None:
    heading = COMPASS[move.setup.directions][face - 1]
    move.log("direction-roll", heading=heading, miles=move.state.fleeing_speed / FEET_A_MILE)
    move.set(phase="catch-roll" if move.state.lead > 0 else "flee-choice")


def _catch_roll(move: WildernessMove, face: int) -> None:
    caught = face <= CAUGHT_ON
    move.log("catch-roll", caught=caught, chance=CAUGHT_ON)
    if caught:
        move.finish("caught", "overtaken")
    else:
        move.set(phase="flee-choice")
