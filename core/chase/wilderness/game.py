"""The wilderness chase: surprise, a chance to evade, and a day of flight after each failure."""

from bisect import bisect_right
from typing import Annotated, Any, Literal, NamedTuple, get_args

from core.chase import events as chase_events
from core.chase.events import EvasionRoll, Reasons
from core.chase.game import PERCENTILE, SIDE_ACTIONS, Chase, ChaseState, chance_from, evades
from core.chase.sides import DUNGEON_KEYS, ChaseSetup, Modifier, Side, Size
from core.chase.wilderness import events
from core.chase.wilderness.events import CatchRoll, DirectionRoll, Flee, Surprise, SurprisedSide
from core.engine.dice import Faces
from core.engine.events import declared_in
from core.engine.game import Move, setter
from core.engine.prompt import Prompt
from core.errors import Refused
from core.reading.models import between, one_of, read_by
from core.reading.text import quote
from core.reading.values import read_whole
from core.wording.language import _

Surprised = Literal[SurprisedSide, "roll"]
Phase = Literal["surprise-roll", "evasion-roll", "direction-roll", "catch-roll", "flee-choice"]
SURPRISED_ON = 2
CAUGHT_ON = 50
SPEED_BONUS = 25
DENSE_WOODS_BONUS = 25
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
    directions: Annotated[int, read_by(_read_directions)] = 8
    modifier: Modifier = 0
    fleeing: Band
    pursuing: Band


class WildernessState(ChaseState):
    phase: Phase = "evasion-roll"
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
    def reasons(self) -> Reasons:
        if self.granted:
            return {"granted": self.granted}
        row, column = self.cell
        fleeing, pursuing = self.fleeing_speed, self.pursuing_speed
        # At speeds of 0 both are "twice as fast", and the two cancel.
        speed = SPEED_BONUS * ((fleeing >= 2 * pursuing) - (pursuing >= 2 * fleeing))
        return {"size": SIZE_TABLE[row].chances[column], "speed": speed, "modifier": self.modifier}

    @property
    def chance(self) -> int:
        return chance_from(self.reasons)


class WildernessMove(Move[WildernessSetup, WildernessState]):
    set = setter(WildernessState)


class Wilderness(Chase[WildernessSetup, WildernessState, WildernessMove]):
    unit = "day"
    events = declared_in(chase_events, events)
    move_type = WildernessMove
    setup_type = WildernessSetup
    state_type = WildernessState

    def start(self) -> WildernessMove:
        surprised = self.setup.surprised
        move = self._opening(WildernessState(modifier=self.setup.modifier))
        if surprised == "roll":
            move.set(phase="surprise-roll")
        elif surprised != "neither":
            _surprise(move, surprised)
        return move

    def prompt(self, state: WildernessState) -> Prompt | None:
        if state.outcome:
            return None
        actions = ("modifier", *SIDE_ACTIONS, "end")
        if state.phase == "flee-choice":
            return Prompt(state.phase, options=("flee", "stand"), actions=actions)
        dice = {"surprise-roll": (6, 6), "direction-roll": (self.setup.directions,)}
        return Prompt(state.phase, dice.get(state.phase, (PERCENTILE,)), actions=actions)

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
            move.log(Flee())
            move.set(phase="evasion-roll")

    def without_clock(self, state: WildernessState) -> WildernessState:
        return state.but(day=0)


def _surprise_roll(move: WildernessMove, fleeing: int, pursuing: int) -> None:
    if fleeing <= SURPRISED_ON:
        _surprise(move, "both" if pursuing <= SURPRISED_ON else "fleeing")
    else:
        _surprise(move, "pursuing" if pursuing <= SURPRISED_ON else "neither")


def _surprise(move: WildernessMove, surprised: SurprisedSide) -> None:
    move.log(Surprise(surprised=surprised))
    move.set(phase="evasion-roll")
    if surprised == "pursuing":
        move.finish("escaped", "unnoticed")
    elif surprised == "fleeing" and move.setup.surprised_chance:
        move.set(granted=move.setup.surprised_chance)
    elif surprised == "fleeing":
        move.finish("caught", "surprised")


def _evasion_roll(move: WildernessMove, face: int) -> None:
    if evades(move, face, move.state.reasons, EvasionRoll):
        move.finish("escaped", "evaded")
    else:
        move.set(phase="direction-roll", day=move.state.day + 1, granted=None)


def _direction_roll(move: WildernessMove, face: int) -> None:
    heading = COMPASS[move.setup.directions][face - 1]
    move.log(DirectionRoll(heading=heading, miles=move.state.fleeing_speed / FEET_A_MILE))
    move.set(phase="catch-roll" if move.state.lead > 0 else "flee-choice")


def _catch_roll(move: WildernessMove, face: int) -> None:
    caught = face <= CAUGHT_ON
    move.log(CatchRoll(caught=caught, chance=CAUGHT_ON))
    if caught:
        move.finish("caught", "overtaken")
    else:
        move.set(phase="flee-choice")


GAME = Wilderness
