"""How a wilderness chase is set up, where it stands, and its chance to evade."""

from bisect import bisect_right
from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple, Self, get_args

from core.chase.events import Reasons
from core.chase.game import chance_from
from core.chase.sides import DUNGEON_KEYS, ChaseSetup, Modifier, Side, Size, SurprisedSide
from core.chase.state import ChaseState
from core.chase.wilderness.compass import EIGHT_POINTS, FLAT_HEX_SIDES, POINTY_HEX_SIDES, Compass
from core.chase.wilderness.ground import DENSE_WOODS_BONUS, Pace, Terrain, terrain_that_counts
from core.chase.wilderness.hexes import HexMap, read_hex, read_hex_miles
from core.chase.wilderness.trail import Place, trail
from core.engine.events import Event
from core.engine.game import Move, setter
from core.errors import Invalid, Problem, Refused
from core.reading.models import between, one_of, read_by
from core.reading.text import quote
from core.reading.values import read_whole
from core.wording.language import _

Surprised = Literal[SurprisedSide, "roll"]
Phase = Literal["surprise-roll", "evasion-roll", "direction-roll", "catch-roll", "flee-choice"]
SPEED_BONUS = 25


class SizeRow(NamedTuple):
    """One row of the evasion table: the least size of each side, and the chances that they give."""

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
    if (sides := read_whole(value, 6, 8)) not in (6, 8):
        raise Refused(_("Give one of {words}, not {value}.", words="6, 8", value=quote(value)))
    return sides


class Band(Side):
    size: Size | None = None


class WildernessSetup(ChaseSetup):
    SPARE_KEYS = DUNGEON_KEYS | {("distance",)}

    surprised: Annotated[Surprised, one_of(*get_args(Surprised))] = "neither"
    surprised_chance: Annotated[int, between(0, 100)] = 0
    directions: Annotated[int, read_by(_read_directions)] = 8
    modifier: Modifier = 0
    terrain: Annotated[Terrain, one_of(*get_args(Terrain))] = "clear"
    pace: Annotated[Pace, one_of(*get_args(Pace))] | None = None
    start_hex: Annotated[str, read_by(read_hex)] | None = None
    hex_miles: Annotated[float, read_by(read_hex_miles)] = 6.0
    low_columns: Annotated[str, one_of("even", "odd")] = "even"
    # In place of `low_columns`, for pointy-topped hexes.
    shifted_rows: Annotated[str, one_of("even", "odd")] | None = None
    fleeing: Band
    pursuing: Band

    @property
    def first_pace(self) -> Pace:
        return self.pace or ("flying" if self.fleeing.flies else "walking")

    def as_played(self, file_format: int) -> Self:
        pace = (self.pace or "walking") if file_format < 3 else self.first_pace
        return super().as_played(file_format).but(pace=pace)

    @property
    def hex_map(self) -> HexMap | None:
        if self.start_hex is None:
            return None
        shifted = self.shifted_rows or self.low_columns
        return HexMap(self.start_hex, self.hex_miles, shifted == "even", bool(self.shifted_rows))

    @property
    def compass(self) -> Compass:
        if self.directions == len(EIGHT_POINTS.points):
            return EIGHT_POINTS
        return POINTY_HEX_SIDES if self.shifted_rows else FLAT_HEX_SIDES

    def trail(self, events: Iterable[Event]) -> list[Place]:
        return trail(events, self.compass, self.hex_map)

    def check(self) -> None:
        if self.shifted_rows and "low_columns" in self.model_fields_set:
            cure = _("Give only one of {options}.", options="low_columns, shifted_rows")
            raise Invalid(Problem(("shifted_rows",), cure))
        super().check()


class WildernessState(ChaseState):
    phase: Phase = "evasion-roll"
    day: int = 0
    modifier: int = 0
    # What the GM allows a surprised side: the whole chance, of the first roll only.
    granted: int | None = None
    terrain: Terrain = "clear"
    pace: Pace = "walking"
    # No pace has been given, so the side flies whenever all of it is in a flying mode.
    pace_follows_mode: bool = False
    # Ruling: after a forced march, a full day's rest is owed once the chase is over.
    owes_rest: bool = False

    @property
    def time(self) -> int:
        return self.day

    @property
    def cell(self) -> tuple[int, int]:
        """The row and column of the evasion table that apply to the two sides' sizes."""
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
        size = SIZE_TABLE[row].chances[column]
        reasons: Reasons = {"size": size, "speed": speed, "modifier": self.modifier}
        return reasons | {"woods": self.cover} if self.cover else reasons

    @property
    def cover(self) -> int:
        """What the terrain adds to the chance."""
        hidden = terrain_that_counts(self.terrain, self.pace) == "dense-woods"
        return DENSE_WOODS_BONUS if hidden else 0

    @property
    def chance(self) -> int:
        return chance_from(self.reasons)


class WildernessMove(Move[WildernessSetup, WildernessState]):
    set = setter(WildernessState)
