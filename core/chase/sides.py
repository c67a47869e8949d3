"""The two sides of a chase, as a setup gives them."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal, Self, get_args

from core import limits
from core.chase.movement import Mode, mode_in_use, read_distance, read_modes, read_printed_speed
from core.engine.game import Setup
from core.errors import Invalid, Location, Problem, Refused
from core.reading.models import GivenName, Name, Written, at_most, between, one_of, read_by
from core.reading.values import name_key
from core.wording.language import _

SideName = Literal["fleeing", "pursuing"]
SIDES: tuple[SideName, ...] = get_args(SideName)

Size = Annotated[int, between(1, limits.SIZE)]
# Kept as printed, since land and water read different figures and modes of it.
Speed = Annotated[int | str, read_by(read_printed_speed)]
Distance = Annotated[int, read_by(read_distance)]
Modifier = Annotated[int, between(-limits.MODIFIER, limits.MODIFIER)]

SurprisedSide = Literal["neither", "fleeing", "pursuing", "both"]
Lure = Literal["wants_treasure", "wants_food", "needs_sight"]
LURES: tuple[Lure, ...] = get_args(Lure)
DUNGEON_KEYS = frozenset(
    {
        ("forced_to_stop",),
        *((side, key) for side in SIDES for key in ("rounds_run", "tires", "scatter", *LURES)),
    }
)
WILDERNESS_KEYS = frozenset(
    (key,)
    for key in (
        *("surprised_chance", "directions"),
        *("terrain", "pace", "start_hex", "hex_miles", "low_columns", "shifted_rows"),
    )
)


class Mover(Written):
    """A side or a member: whatever has a speed, and may say which of its modes it uses."""

    name: Name = ""
    speed: Speed | None = None
    mode: Name = ""

    def moving(self, *, on_water: bool = False) -> Mode:
        return mode_in_use(self.speed or 0, self.mode, on_water=on_water)

    def feet(self, *, on_water: bool = False) -> int:
        return self.moving(on_water=on_water).speed(on_water=on_water)

    def check(self) -> None:
        try:
            self.moving()
        except Refused as error:
            raise Invalid(Problem(("mode",), str(error))) from None


class Member(Mover):
    """One of a side, or several alike, such as two retainers."""

    name: GivenName
    speed: Speed
    count: Size = 1

    @property
    def label(self) -> str:
        return self.name if self.count == 1 else f"{self.name} ×{self.count}"


Members = Annotated[tuple[Member, ...], at_most(limits.MEMBERS)]


def headcount(members: Iterable[Member]) -> int:
    return sum(member.count for member in members)


def slowest(members: Iterable[Member], *, on_water: bool = False) -> Member:
    return min(members, key=lambda member: member.feet(on_water=on_water))


def check_size(size: int) -> None:
    if size > limits.SIZE:
        raise Refused(_("A side may number {limit} at most.", limit=limits.SIZE))


def check_members(members: tuple[Member, ...], own_figures: Iterable[str] = ()) -> None:
    """Raise `Invalid` unless a list can stand for a side. `own_figures` are keys given with it."""
    cure = _("This side lists its members, which give its number and speed. Delete this key.")
    if members and (wrong := [Problem((key,), cure) for key in own_figures]):
        raise Invalid(*wrong)
    _check_names(((("members", n, "name"), member.name) for n, member in enumerate(members)))
    try:
        check_size(headcount(members))
    except Refused as error:
        raise Invalid(Problem(("members",), str(error))) from None


def _check_names(names: Iterable[tuple[Location, str]]) -> None:
    seen = set()
    for at, name in names:
        if name_key(name) in seen:
            raise Invalid(Problem(at, _("The name {name} is taken.", name=name)))
        seen.add(name_key(name))


class Side(Mover):
    """It has `members`, or else a `size` and a `speed`."""

    size: Size | None = 1
    members: Members = ()

    @property
    def flies(self) -> bool:
        return all(each.moving().kind == "flying" for each in self.members or (self,))

    def check(self) -> None:
        given = [key for key in ("size", "speed", "mode") if key in self.model_fields_set]
        check_members(self.members, given)
        missing = [key for key in ("size", "speed") if getattr(self, key) is None]
        if missing and not self.members:
            raise Invalid(*(Problem((key,), _("This key is missing. Add it.")) for key in missing))
        super().check()


class ChaseSetup(Setup):
    NAMES = (("title",), ("fleeing", "name"), ("pursuing", "name"))
    ON_WATER: ClassVar[bool] = False

    # Which side the players are. It changes only the wording.
    characters: Annotated[SideName, one_of(*SIDES)] = "fleeing"
    fleeing: Side
    pursuing: Side

    def side(self, side: SideName) -> Side:
        return self.fleeing if side == "fleeing" else self.pursuing

    @property
    def members(self) -> tuple[Member, ...]:
        """The members of both sides, the fleeing first. States and events refer to their index."""
        return self.fleeing.members + self.pursuing.members

    def names(self) -> tuple[Location, ...]:
        places = ((side, n) for side in SIDES for n in range(len(self.side(side).members)))
        return (*self.NAMES, *((side, "members", n, "name") for side, n in places))

    def check(self) -> None:
        _check_names((at, self.name_at(at)) for at in self.names()[len(self.NAMES) :])

    def as_played(self, file_format: int) -> Self:
        def in_feet(mover: Mover) -> Mover:
            if mover.speed is None:
                return mover
            # Before format 3, a game took the first mode of a speed, on water too.
            first = read_modes(str(mover.speed))[0]
            mode = first if file_format < 3 else mover.moving(on_water=self.ON_WATER)
            return mover.but(speed=mode.speed(on_water=self.ON_WATER), mode="")

        sides = {name: self.side(name) for name in SIDES}
        return self.but(
            **{
                name: in_feet(side).but(members=tuple(map(in_feet, side.members)))
                for name, side in sides.items()
            }
        )
