"""Where a party has got to in the wilderness, from the days of its flight."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import atan2, cos, degrees, floor, hypot, radians, sin
from typing import NamedTuple

from core.chase.wilderness.compass import EIGHT_POINTS, Compass
from core.chase.wilderness.events import DirectionRoll, WaySoFar
from core.chase.wilderness.ground import Terrain
from core.engine.events import Event

# A day's miles are stored as a float, but are a fraction with no larger a denominator than this.
_FINEST_PART = 60


class Leg(NamedTuple):
    """One day of flight."""

    day: int
    heading: str
    miles: float
    terrain: Terrain


class Place(NamedTuple):
    """Miles east and north of the start at the end of a day, and the ground crossed that day."""

    day: int = 0
    east: Fraction = Fraction()
    north: Fraction = Fraction()
    terrain: Terrain = "clear"

    @property
    def miles(self) -> float:
        return hypot(self.east, self.north)

    @property
    def bearing(self) -> int:
        """Degrees clockwise from north."""
        return round(degrees(atan2(self.east, self.north))) % 360

    @property
    def heading(self) -> str:
        return EIGHT_POINTS.points[round(self.bearing / 45) % 8]


def legs(events: Iterable[Event]) -> Iterator[Leg]:
    for event in events:
        if isinstance(event, WaySoFar):
            yield from map(Leg._make, event.legs)
        elif isinstance(event, DirectionRoll) and event.heading and event.miles is not None:
            yield Leg(event.time, event.heading, event.miles, event.terrain)


def trail(events: Iterable[Event], compass: Compass) -> list[Place]:
    """The start, and each day's end."""
    places = [Place()]
    for leg in legs(events):
        angle = radians(compass.bearing(leg.heading))
        # Rounded so, a half is a half, and a day out and a day back cancel exactly.
        east, north = (Fraction(f"{part:.12f}") for part in (sin(angle), cos(angle)))
        last, miles = places[-1], Fraction(leg.miles).limit_denominator(_FINEST_PART)
        places.append(
            Place(leg.day, last.east + miles * east, last.north + miles * north, leg.terrain)
        )
    return places


def to_a_tenth(miles: Fraction) -> float:
    """Halves go away from zero."""
    tenths = floor(abs(miles) * 10 + Fraction(1, 2))
    return (tenths if miles > 0 else -tenths) / 10
