"""What can happen in a wilderness chase."""

from dataclasses import replace
from typing import Literal, Self

from core.engine.events import Event, Role, event

SurprisedSide = Literal["neither", "fleeing", "pursuing", "both"]


@event("surprise", Role.TURNING_POINT)
class Surprise(Event):
    surprised: SurprisedSide


@event("direction-roll")
class DirectionRoll(Event):
    heading: str | None = None
    miles: float

    def for_players(self) -> Self:
        # A fleeing party cannot map: it knows how far it went, but not which way.
        return replace(self, heading=None, dice=())


@event("catch-roll")
class CatchRoll(Event):
    caught: bool
    chance: int


@event("flee")
class Flee(Event):
    pass
