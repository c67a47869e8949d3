"""The ground of a wilderness chase in words: directions, terrain, pace and place."""

from fractions import Fraction

from core.chase.movement import miles
from core.chase.wilderness.ground import (
    PACE_FACTORS,
    TERRAIN_FACTORS,
    Pace,
    Terrain,
    factor,
    terrain_that_counts,
)
from core.chase.wilderness.hexes import HexMap
from core.chase.wilderness.trail import Place
from core.wording.language import N_, _

HEADINGS = {
    "N": N_("north"),
    "NE": N_("north-east"),
    "E": N_("east"),
    "SE": N_("south-east"),
    "S": N_("south"),
    "SW": N_("south-west"),
    "W": N_("west"),
    "NW": N_("north-west"),
}
TERRAIN_NAMES: dict[Terrain, str] = {
    "clear": N_("clear ground"),
    "road": N_("road"),
    "forest": N_("forest"),
    "dense-woods": N_("dense woods"),
    "hills": N_("hills"),
    "desert": N_("desert"),
    "broken": N_("broken land"),
    "jungle": N_("jungle"),
    "mountains": N_("mountains"),
    "swamp": N_("swamp"),
}
PACE_NAMES: dict[Pace, str] = {
    "walking": N_("walking"),
    "forced": N_("forced march"),
    "flying": N_("flying"),
}
# Nearer than this, in miles, a place rounds to the start.
_NO_WAY = 0.05


def terrain_labels() -> dict[str, str]:
    """Each terrain's name, with what it does to the miles."""
    return {key: _with_factor(name, TERRAIN_FACTORS[key]) for key, name in TERRAIN_NAMES.items()}


def pace_labels() -> dict[str, str]:
    return {key: _with_factor(name, PACE_FACTORS[key]) for key, name in PACE_NAMES.items()}


def _with_factor(name: str, by: Fraction) -> str:
    return _(name) if by == 1 else _("{name} (miles × {factor})", name=_(name), factor=by)


def going(terrain: Terrain, pace: Pace) -> str:
    """The terrain, and the pace if it is not the usual one."""
    names = (
        [TERRAIN_NAMES[terrain]]
        if pace == "walking"
        else [TERRAIN_NAMES[terrain], PACE_NAMES[pace]]
    )
    return ", ".join(map(_, names))


def reckoning(gone: float, terrain: Terrain, pace: Pace) -> str:
    """A day's miles with their reasons: `12 miles × 2/3 for forest = 8 miles`."""
    counted = terrain_that_counts(terrain, pace)
    reasons = (
        (TERRAIN_FACTORS[counted], TERRAIN_NAMES[counted]),
        (PACE_FACTORS[pace], PACE_NAMES[pace]),
    )
    parts = [
        _("× {factor} for {reason}", factor=by, reason=_(why)) for by, why in reasons if by != 1
    ]
    if not parts:
        return miles(gone)
    return f"{miles(gone / factor(terrain, pace))} {' '.join(parts)} = {miles(gone)}"


def whereabouts(place: Place, hexes: HexMap | None) -> str:
    """Where a place is from the start, and its hex if the map has them."""
    way = _("At the start")
    if place.miles >= _NO_WAY:
        way = _(
            "{miles} {heading} of the start (bearing {bearing}°)",
            miles=miles(place.miles),
            heading=_(HEADINGS[place.heading]),
            bearing=place.bearing,
        )
    if hexes is None:
        return way
    return _("Hex {hex}. {way}", hex=hex_name(place, hexes), way=way)


def hex_name(place: Place, hexes: HexMap) -> str:
    return hexes.name(hexes.hex_at(float(place.east), float(place.north)))
