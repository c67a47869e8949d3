"""Where a party has got to in the wilderness, from the days of its flight."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import atan2, cos, degrees, floor, hypot, radians, sin
from typing import NamedTuple

from core.chase.wilderness.compass import EIGHT_POINTS, Compass
from core.chase.wilderness.events import DirectionRoll, HexSet, WaySoFar
from core.chase.wilderness.ground import Terrain
from core.chase.wilderness.hexes import Hex, HexMap
from core.engine.events import Event

# A day's miles are stored as a float, but are a fraction with no larger a denominator than this.
_FINEST_PART = 60
# Of a longer day's hexes, only the last so many are kept.
_MOST_NAMED = 24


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
    # On a map of hexes: the one that the day ends in, and all that were entered that day.
    hex: Hex | None = None
    crossed: tuple[Hex, ...] = ()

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


def trail(events: Iterable[Event], compass: Compass, hexes: HexMap | None = None) -> list[Place]:
    """The start, and each day's end."""
    places, gone = [Place(hex=hexes and hexes.start)], Fraction()
    for event in events:
        for leg in legs([event]):
            miles = Fraction(leg.miles).limit_denominator(_FINEST_PART)
            places.append(_after(places[-1], leg, miles, compass))
            if hexes:
                steps = _hexes_in(gone + miles, hexes) - _hexes_in(gone, hexes)
                places[-1] = _stepped(places[-1], leg.heading, steps, hexes)
            gone += miles
        if isinstance(event, HexSet):
            places[-1] = places[-1]._replace(hex=Hex(event.column, event.row))
        elif isinstance(event, WaySoFar) and event.hex:
            places[-1] = places[-1]._replace(hex=Hex(*event.hex))
    return places


def _after(last: Place, leg: Leg, miles: Fraction, compass: Compass) -> Place:
    angle = radians(compass.bearing(leg.heading))
    # Rounded so, a half is a half, and a day out and a day back cancel exactly.
    east, north = (Fraction(f"{part:.12f}") for part in (sin(angle), cos(angle)))
    return Place(
        leg.day, last.east + miles * east, last.north + miles * north, leg.terrain, last.hex
    )


def _hexes_in(miles: Fraction, hexes: HexMap) -> int:
    """Ruling: the miles so far, rounded with halves up, are the hexes crossed in all."""
    return floor(miles / Fraction(str(hexes.miles)) + Fraction(1, 2))


def _stepped(place: Place, heading: str, steps: int, hexes: HexMap) -> Place:
    assert place.hex
    # Every two steps go the same way, so a long day need not be walked hex by hex.
    one = hexes.step(place.hex, heading)
    two = hexes.step(one, heading)

    def after(count: int) -> Hex:
        assert place.hex
        start = one if count % 2 else place.hex
        return Hex(
            *(at + (b - a) * (count // 2) for at, a, b in zip(start, place.hex, two, strict=True))
        )

    named = range(max(steps - _MOST_NAMED, 0) + 1, steps + 1)
    return place._replace(hex=after(steps), crossed=tuple(map(after, named)))


def to_a_tenth(miles: Fraction) -> float:
    """Round to one decimal place, with halves rounded away from zero."""
    tenths = floor(abs(miles) * 10 + Fraction(1, 2))
    return (tenths if miles > 0 else -tenths) / 10
