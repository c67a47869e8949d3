"""What can happen in any chase."""

from typing import Literal, get_args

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
Reason = Literal["granted", "size", "base", "speed", "modifier"]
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
    """The facts after `chance` are its `Reasons`."""

    evaded: bool
    chance: int
    granted: int | None = None
    size: int | None = None
    base: int | None = None
    speed: int | None = None
    modifier: int | None = None

    @property
    def reasons(self) -> Reasons:
        return {reason: getattr(self, reason) or 0 for reason in get_args(Reason)}


@event("gm-set")
class FigureSet(Event):
    field: Figure
    value: int
