"""Terrain and pace: what they do to a day's flight, and to the chance of evading."""

from fractions import Fraction
from typing import Literal

Terrain = Literal[
    "clear",
    "road",
    "forest",
    "dense-woods",
    "hills",
    "desert",
    "broken",
    "jungle",
    "mountains",
    "swamp",
]
Pace = Literal["walking", "forced", "flying"]

FEET_A_MILE = 5  # Of speed, for each mile of a day's flight.
DENSE_WOODS_BONUS = 25
TERRAIN_FACTORS: dict[Terrain, Fraction] = {
    "clear": Fraction(1),
    "road": Fraction(3, 2),
    "forest": Fraction(2, 3),
    "dense-woods": Fraction(2, 3),
    "hills": Fraction(2, 3),
    "desert": Fraction(2, 3),
    "broken": Fraction(2, 3),
    "jungle": Fraction(1, 2),
    "mountains": Fraction(1, 2),
    "swamp": Fraction(1, 2),
}
PACE_FACTORS: dict[Pace, Fraction] = {
    "walking": Fraction(1),
    "forced": Fraction(3, 2),
    "flying": Fraction(2),
}


def terrain_that_counts(terrain: Terrain, pace: Pace) -> Terrain:
    """Ruling: for those who fly, the terrain counts for nothing, in miles or chance."""
    return "clear" if pace == "flying" else terrain


def factor(terrain: Terrain, pace: Pace) -> Fraction:
    return TERRAIN_FACTORS[terrain_that_counts(terrain, pace)] * PACE_FACTORS[pace]


def miles_a_day(speed: int, terrain: Terrain, pace: Pace) -> Fraction:
    return Fraction(speed, FEET_A_MILE) * factor(terrain, pace)
