"""The two sides of a chase, as a setup gives them."""

from functools import partial
from typing import Annotated, Literal, get_args

from core import limits
from core.chase.movement import read_distance, read_speed
from core.engine.game import Setup
from core.errors import Invalid, Location, Problem
from core.reading.models import GivenName, Name, Written, at_most, between, one_of, read_by
from core.reading.values import name_key
from core.wording.language import _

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
WILDERNESS_KEYS = frozenset(
    (key,)
    for key in (
        *("surprised", "surprised_chance", "directions"),
        *("terrain", "pace", "start_hex", "hex_miles", "low_columns"),
    )
)


class Member(Written):
    """One of a side, or several alike, such as two retainers."""

    name: GivenName
    speed: LandSpeed
    count: Size = 1


class Side(Written):
    """It has `members`, or else a `size` and a `speed`."""

    name: Name = ""
    size: Size | None = 1
    speed: LandSpeed | None = None
    members: Annotated[tuple[Member, ...], at_most(limits.MEMBERS)] = ()

    def check(self) -> None:
        figures = ("size", "speed")
        if self.members:
            cure = _("A side with members has their number and speed. Delete this key.")
            wrong = [key for key in figures if key in self.model_fields_set]
        else:
            cure = _("This is needed. Add it.")
            wrong = [key for key in figures if getattr(self, key) is None]
        if wrong:
            raise Invalid(*(Problem((key,), cure) for key in wrong))


class ChaseSetup(Setup):
    NAMES = (("title",), ("fleeing", "name"), ("pursuing", "name"))

    # Which side the players are. It changes only the wording.
    characters: Annotated[SideName, one_of(*SIDES)] = "fleeing"
    fleeing: Side
    pursuing: Side

    def side(self, side: SideName) -> Side:
        return self.fleeing if side == "fleeing" else self.pursuing

    @property
    def members(self) -> tuple[Member, ...]:
        """Those of both sides, the fleeing first. States and events know them by place here."""
        return self.fleeing.members + self.pursuing.members

    def names(self) -> tuple[Location, ...]:
        places = ((side, n) for side in SIDES for n in range(len(self.side(side).members)))
        return (*self.NAMES, *((side, "members", n, "name") for side, n in places))

    def check(self) -> None:
        seen = set()
        for at in self.names()[len(self.NAMES) :]:
            if (key := name_key(self.name_at(at))) in seen:
                raise Invalid(Problem(at, _("The name {name} is taken.", name=self.name_at(at))))
            seen.add(key)
