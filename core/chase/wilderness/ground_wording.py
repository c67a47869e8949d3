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
    """A place's hex, or on a map that has none, where it is from the start."""
    if hexes and place.hex:
        return _("In hex {hex}", hex=hexes.name(place.hex))
    if place.miles < _NO_WAY:
        return _("At the start")
    return _(
        "{miles} {heading} of the start (bearing {bearing}°)",
        miles=miles(place.miles),
        heading=_(HEADINGS[place.heading]),
        bearing=place.bearing,
    )


def hexes_crossed(place: Place, hexes: HexMap) -> str:
    """The hexes entered on one day, as a sentence."""
    assert place.hex
    *passed, last = [hexes.name(each) for each in place.crossed or (place.hex,)]
    if not place.crossed:
        return _("They are still in hex {hex}.", hex=last)
    if passed:
        return _(
            "They pass through {passed}, and end the day in hex {hex}.",
            passed=" → ".join(passed),
            hex=last,
        )
    return _("They end the day in hex {hex}.", hex=last)
