"""What can happen in a wilderness chase."""

from typing import Literal, Self

from core.chase.wilderness.ground import Pace, Terrain
from core.engine.events import Event, Part, Role, event

SurprisedSide = Literal["neither", "fleeing", "pursuing", "both"]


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
        # A fleeing party cannot map. Miles that a terrain or a pace has changed would betray it.
        miles = self.miles if (self.terrain, self.pace) == ("clear", "walking") else None
        return type(self)(time=self.time, miles=miles)


@event("way-so-far", Role.SECRET)
class WaySoFar(Event):
    """The day, heading, miles and terrain of each day's flight before the party split."""

    legs: tuple[tuple[int, str, float, Terrain], ...]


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

    @property
    def favours(self) -> Part:
        return "hunter" if self.caught else "quarry"


@event("flee")
class Flee(Event):
    pass
