"""What can happen in a contest."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from core.contest.fates import Effect, Severity
from core.contest.setup import Aim, Switch
from core.contest.state import Sentience, SideName
from core.engine.events import Event, Role, SideRole, event

StayReason = Literal["agreed", "equal"] | SideName
FailReason = Literal["won", "lost", "spared", "loss"]
GoneReason = Literal["destroyed", "succumbed"]


@event("swallowed")
class Swallowed(Event):
    target: int


# A die each


@event("seen")
class Seen(Event):
    """Both dice, while the pred may still spend."""

    pred: int
    prey: int

    def merged_with(self, following: Event) -> Event | None:
        if isinstance(following, _Opposed) and following.passed:
            return replace(following, passed=False, dice=self.dice)
        return None


@event("stay-length")
class StayLength(Event):
    pred: int
    prey: int


@dataclass(kw_only=True, slots=True, repr=False, eq=False)
class _Opposed(Event):
    pred: int
    prey: int
    won: bool
    # The dice were `Seen` before, and the pred spent nothing.
    passed: bool = False

    @property
    def favours(self) -> SideRole:
        return "quarry" if self.won else "hunter"


@event("stay-roll")
class StayRoll(_Opposed):
    pass


@event("escape-roll")
class EscapeRoll(_Opposed):
    points: int
    target: int


@event("check-roll", Role.CHECK)
class CheckRoll(_Opposed):
    wins: int
    losses: int
    needed: int


@event("re-imbibe-roll", Role.TURNING_POINT)
class ReImbibeRoll(_Opposed):
    pass


OpposedRoll = StayRoll | EscapeRoll | CheckRoll | ReImbibeRoll
DieEach = Seen | StayLength | OpposedRoll


# The stay


@event("stay")
class Stay(Event):
    days: int
    how: StayReason


@event("stay-day")
class StayDay(Event):
    left: int


@event("stay-skipped", Role.MOVE)
class StaySkipped(Event):
    days: int


# Fails and fates


@event("fail", Role.CHECK)
class Fail(Event):
    severity: Severity
    why: FailReason


@event("fate-roll", Role.FATE)
class FateRoll(Event):
    severity: Severity
    section: int
    entries: int


@event("fate", Role.FATE | Role.MOMENTOUS)
class FateMet(Event):
    """A fate has been rolled. If the table had no entry there, `text` and `shipped` are empty."""

    severity: Severity
    section: int
    effect: Effect
    entry: int | None = None
    text: str | None = None
    shipped: str | None = None
    is_reworded: bool = False

    def reworded(self, text: str) -> Self:
        return replace(self, text=text, shipped=None, is_reworded=True)

    @property
    def own_words(self) -> str:
        return (self.text or "") if self.is_reworded else ""

    @property
    def is_turning_point(self) -> bool:
        return self.severity != "normal" or self.effect != "none"


@event("tables", Role.SECRET)
class TablesUpdated(Event):
    """The game has taken a new copy of the campaign's tables for these severities."""

    sets = ("tables",)

    severities: tuple[Severity, ...]


@event("fate-points", Role.FATE)
class FatePoints(Event):
    change: int
    points: int
    target: int


@event("senseless", Role.FATE)
class Senseless(Event):
    pass


# The optional rules


@event("sentience")
class SentienceChanged(Event):
    level: Sentience


@event("spend")
class Spend(Event):
    how: Literal["add", "subtract"]
    cost: int
    pool: int

    @property
    def favours(self) -> SideRole:
        return "hunter"


@event("gone", Role.TURNING_POINT | Role.MOMENTOUS)
class Gone(Event):
    why: GoneReason
    deadline: int
    reforms_at: int
    target: int


@event("reformed", Role.TURNING_POINT | Role.MOMENTOUS)
class Reformed(Event):
    target: int


@event("new-week", Role.TURNING_POINT)
class NewWeek(Event):
    deadline: int


@event("re-imbibe", Role.MOVE)
class ReImbibe(Event):
    pass


@event("target-raised")
class TargetRaised(Event):
    target: int


# The GM's actions


@event("forfeit", Role.MOVE)
class Forfeited(Event):
    pass


@event("target")
class TargetChanged(Event):
    target: int


@event("gm-points")
class PointsSet(Event):
    points: int
    target: int


@event("gm-pool")
class PoolSet(Event):
    pool: int


@event("gm-pred-plays", Role.SECRET)
class OrderGiven(Event):
    """The GM gave the pred a standing order or, if there is no aim, took it away."""

    aim: Aim | None = None


@event("gm-senseless")
class MadeSenseless(Event):
    pass


@event("gm-restore")
class Restored(Event):
    pass


@event("gm-destroy")
class Destroyed(Event):
    pass


@event("gm-switch")
class RuleSwitched(Event):
    rule: Switch
    on: bool
