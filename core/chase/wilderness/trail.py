"""Where a party has got to in the wilderness, from the days of its flight."""

from collections.abc import Iterable
from math import atan2, cos, degrees, hypot, radians, sin
from typing import NamedTuple

from core.chase.wilderness.events import DirectionRoll
from core.chase.wilderness.game import COMPASS
from core.engine.events import Event


class Place(NamedTuple):
    """Miles east and north of the start, at the end of a day."""

    day: int = 0
    east: float = 0
    north: float = 0

    @property
    def miles(self) -> float:
        return hypot(self.east, self.north)

    @property
    def bearing(self) -> int:
        """Degrees clockwise from north."""
        return round(degrees(atan2(self.east, self.north))) % 360

    @property
    def heading(self) -> str:
        return COMPASS[8][round(self.bearing / 45) % 8]


def trail(events: Iterable[Event], directions: int) -> list[Place]:
    """The start, and each day's end. Six directions are those of a hex map, 60° apart."""
    places = [Place()]
    for event in events:
        if isinstance(event, DirectionRoll) and event.heading:
            angle = radians(360 / directions * COMPASS[directions].index(event.heading))
            last, miles = places[-1], event.miles
            places.append(
                Place(event.time, last.east + miles * sin(angle), last.north + miles * cos(angle))
            )
    return places
