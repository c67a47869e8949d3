"""What can happen in a wilderness chase."""

from typing import Self

from core.chase.sides import SurprisedSide
from core.chase.wilderness.ground import Pace, Terrain
from core.engine.events import Event, Role, event


@event("surprise", Role.TURNING_POINT)
class Surprise(Event):
    surprised: SurprisedSide


@event("direction-roll")
class DirectionRoll(Event):
    heading: str | None = None
    miles: float | None = None
    terrain: Terrain = "clear"
    pace: Pace = "walking"

    def for_players(self) -> Self:
        # A fleeing party cannot map, and its miles would tell it the terrain.
        return type(self)(time=self.time)


@event("way-so-far", Role.SECRET)
class WaySoFar(Event):
    """Opens a split's new game: the direction, miles and terrain of each day before the split."""

    legs: tuple[tuple[int, str, float, Terrain], ...]
    # The column and row that this had led to. Format 3 lacks it.
    hex: tuple[int, int] | None = None


@event("hex", Role.SECRET)
class HexSet(Event):
    column: int
    row: int


@event("terrain", Role.SECRET)
class TerrainSet(Event):
    terrain: Terrain


@event("pace", Role.SECRET)
class PaceSet(Event):
    pace: Pace


@event("catch-roll")
class CatchRoll(Event):
    caught: bool
    chance: int


@event("flee")
class Flee(Event):
    pass
