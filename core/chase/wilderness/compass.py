"""The directions of flight, in the order of their die's faces."""

from typing import NamedTuple

# What may be typed for a point, besides its own letters, whatever the app's language.
_OTHER_NAMES = {
    "N": "north с север",
    "NE": "north-east northeast св северо-восток",
    "E": "east в восток",
    "SE": "south-east southeast юв юго-восток",
    "S": "south ю юг",
    "SW": "south-west southwest юз юго-запад",
    "W": "west з запад",
    "NW": "north-west northwest сз северо-запад",
}


class Compass(NamedTuple):
    """Points evenly spaced clockwise, the first at so many degrees from north."""

    points: tuple[str, ...]
    first_bearing: int = 0

    def bearing(self, point: str) -> float:
        return self.first_bearing + 360 / len(self.points) * self.points.index(point)

    @property
    def faces_by_name(self) -> dict[str, int]:
        return {
            name: face
            for face, point in enumerate(self.points, 1)
            for name in (point.lower(), *_OTHER_NAMES[point].split())
        }


EIGHT_POINTS = Compass(("N", "NE", "E", "SE", "S", "SW", "W", "NW"))
FLAT_HEX_SIDES = Compass(("N", "NE", "SE", "S", "SW", "NW"))
POINTY_HEX_SIDES = Compass(("NE", "E", "SE", "SW", "W", "NW"), 30)
