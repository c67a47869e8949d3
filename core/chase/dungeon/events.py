"""What can happen in a dungeon chase."""

from typing import Literal

from core.chase.sides import SideName
from core.engine.events import Event, Role, event

Bait = Literal["treasure", "food"]


@event("forced-to-stop")
class ForcedToStop(Event):
    pass


@event("run")
class Run(Event):
    fled: int
    pursued: int
    halted: bool
    delayed: bool
    gap: int


@event("drop")
class Drop(Event):
    bait: Bait
    wanted: bool


@event("bait-roll", Role.TURNING_POINT)
class BaitRoll(Event):
    bait: Bait
    taken: bool


@event("tracked")
class Tracked(Event):
    """Out of the sight of pursuers that need none."""


@event("exhausted", Role.TURNING_POINT | Role.MOMENTOUS)
class Exhausted(Event):
    side: SideName
    rounds: int


@event("rest")
class Rest(Event):
    turns: int
    needed: int


@event("interrupt")
class Interrupt(Event):
    pass


@event("no-rest")
class NoRest(Event):
    pass
