"""The directions of flight, in the order of their die's faces."""

COMPASS = {
    8: ("N", "NE", "E", "SE", "S", "SW", "W", "NW"),
    6: ("N", "NE", "SE", "S", "SW", "NW"),
}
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
FACES_BY_NAME = {
    directions: {
        name: face
        for face, point in enumerate(points, 1)
        for name in (point.lower(), *_OTHER_NAMES[point].split())
    }
    for directions, points in COMPASS.items()
}
