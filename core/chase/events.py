"""What can happen in any chase."""

from dataclasses import dataclass, replace
from typing import Literal, Self, get_args

from core.chase.sides import SideName
from core.engine.events import Event, Role, event

Figure = Literal[
    "fleeing_speed",
    "pursuing_speed",
    "fleeing_size",
    "pursuing_size",
    "modifier",
    "gap",
    "delay",
    "halt",
]


# The parts that a chance to evade is the sum of.
Reason = Literal["granted", "size", "base", "speed", "modifier", "woods"]
Reasons = dict[Reason, int]


@event("appearing", Role.SECRET)
class NumberAppearing(Event):
    """The dice behind a side's number, such as `2d4` and `1 + 3 = 4`. The number is public."""

    side: SideName
    figure: str
    working: str


@event("flight")
class Flight(Event):
    fleeing_speed: int
    pursuing_speed: int
    fleeing_size: int
    pursuing_size: int


@event("distance")
class GapOpened(Event):
    gap: int


@event("evasion-roll")
class EvasionRoll(Event):
    """A roll to get away. The fields after `chance` are the parts that add up to that chance."""

    evaded: bool
    chance: int
    granted: int | None = None
    size: int | None = None
    base: int | None = None
    speed: int | None = None
    modifier: int | None = None
    woods: int | None = None

    def for_players(self) -> Self:
        # The terrain is the GM's secret, so what it adds passes for part of the modifier.
        if not self.woods:
            return self
        return replace(self, modifier=(self.modifier or 0) + self.woods, woods=None)

    @property
    def reasons(self) -> Reasons:
        return {reason: getattr(self, reason) or 0 for reason in get_args(Reason)}


@event("gm-set")
class FigureSet(Event):
    field: Figure
    value: int


# Members, by their places in the setup

# A member's place in the setup, or the name of a newcomer, who has none.
Who = int | str


@dataclass(kw_only=True, slots=True, repr=False, eq=False)
class MemberChanged(Event):
    """A member has changed. This also records its side's new speed and size, if those changed."""

    member: int
    speed: int
    count: int
    side_speed: int | None = None
    side_size: int | None = None
    lead: int
    load: int | None = None
    # Only for a newcomer.
    name: str = ""
    side: SideName | None = None


@event("member-speed")
class SpeedSet(MemberChanged):
    pass


@event("member-count")
class CountSet(MemberChanged):
    pass


@event("leave", Role.TURNING_POINT)
class Left(MemberChanged):
    pass


@event("join", Role.TURNING_POINT)
class Joined(MemberChanged):
    pass


@event("newcomer", Role.TURNING_POINT)
class Arrived(MemberChanged):
    pass


@event("split", Role.SPLIT | Role.TURNING_POINT | Role.MOMENTOUS)
class SplitOff(Event):
    """In the game that stays: who went, and how many pursuers followed them."""

    members: tuple[int, ...]
    followed_by: int
    id: str
    # The name and the side of each who went and is not in the setup.
    newcomers: tuple[tuple[str, SideName], ...] = ()

    @property
    def split_id(self) -> str:
        return self.id


@event("split-from", Role.SPLIT | Role.TURNING_POINT | Role.MOMENTOUS)
class SplitFrom(SplitOff):
    """Opens the new game of a split, and records who went and how many pursuers followed."""
