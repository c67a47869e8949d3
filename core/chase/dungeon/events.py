"""What can happen in a dungeon chase."""

from dataclasses import replace
from typing import Literal

from core.chase.events import Who
from core.chase.sides import Lure, SideName
from core.chase.state import MemberFate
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
    # Of a side that has scattered, each runner and its own gap.
    gaps: tuple[tuple[Who, int], ...] = ()
    # A corner was turned before this round, and the pursuers are still after someone.
    corner_failed: bool = False

    def is_repeated_by(self, later: Event) -> bool:
        if not isinstance(later, Run) or dict(later.gaps).keys() != dict(self.gaps).keys():
            return False
        return replace(later, time=self.time, gap=self.gap, gaps=self.gaps) == self


@event("scatter", Role.TURNING_POINT)
class Scattered(Event):
    side: SideName


@event("runner", Role.TURNING_POINT | Role.MOMENTOUS)
class Settled(Event):
    """Some scattered runners are caught, or have escaped."""

    members: tuple[Who, ...]
    fate: MemberFate
    why: str


@event("follow")
class Followed(Event):
    """The pursuers run on past those whom they have caught."""

    size: int


@event("corner", Role.MOVE)
class CornerTurned(Event):
    ahead: int


@event("lure", Role.SECRET)
class LureSwitched(Event):
    lure: Lure
    on: bool


@event("run-so-far")
class RunSoFar(Event):
    """Opens a split's new game: the feet run before it, and which obstacles' costs were public."""

    feet: int
    known_obstacles: tuple[int, ...] = ()
    known_delay: bool = False
    # How far the pursuers had run, and each member's speed then. Format 3 has neither.
    pursued: int | None = None
    speeds: tuple[int, ...] = ()


@event("obstacle", Role.TURNING_POINT | Role.MOVE)
class ObstacleLeft(Event):
    ahead: int
    # None only in the players' copy, where secret dice gave them.
    rounds: int | None = None
    text: str = ""


@event("stopped", Role.MOMENTOUS)
class Stopped(Event):
    """The pursuers have reached an obstacle."""

    rounds: int | None = None
    text: str = ""


@event("drop", Role.TURNING_POINT)
class Drop(Event):
    bait: Bait
    wanted: bool


@event("bait-roll", Role.TURNING_POINT)
class BaitRoll(Event):
    bait: Bait
    taken: bool


@event("tracked")
class Tracked(Event):
    """The fleeing side got out of sight, but the pursuers don't need sight and keep coming."""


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
