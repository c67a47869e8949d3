"""The two sides of a chase, as a setup gives them."""

from functools import partial
from typing import Annotated, Literal, get_args

from core import limits
from core.chase.movement import read_distance, read_speed
from core.engine.game import Setup
from core.reading.models import Name, Written, between, read_by

SideName = Literal["fleeing", "pursuing"]
SIDES: tuple[SideName, ...] = get_args(SideName)

Size = Annotated[int, between(1, limits.SIZE)]
LandSpeed = Annotated[int, read_by(read_speed)]
WaterSpeed = Annotated[int, read_by(partial(read_speed, on_water=True))]
Distance = Annotated[int, read_by(read_distance)]
Modifier = Annotated[int, between(-limits.MODIFIER, limits.MODIFIER)]

LURES = ("wants_treasure", "wants_food", "needs_sight")
DUNGEON_KEYS = frozenset(
    {
        ("forced_to_stop",),
        *((side, key) for side in SIDES for key in ("rounds_run", "tires", *LURES)),
    }
)
WILDERNESS_KEYS = frozenset({("surprised",), ("surprised_chance",), ("directions",)})


class Side(Written):
    name: Name = ""
    size: Size = 1
    speed: LandSpeed


class ChaseSetup(Setup):
    NAMES = (("title",), ("fleeing", "name"), ("pursuing", "name"))

    fleeing: Side
    pursuing: Side
