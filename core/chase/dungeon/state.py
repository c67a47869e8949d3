"""How a dungeon chase is set up, where it stands, and what follows from that."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self

from pydantic import AfterValidator

from core import limits
from core.chase.dungeon.events import Bait, Settled
from core.chase.sides import LURES, WILDERNESS_KEYS, ChaseSetup, Distance, Lure, Side, SideName
from core.chase.state import GapState, MemberFate
from core.engine.game import Move, setter
from core.errors import Invalid, Problem
from core.reading.models import Flag, Frozen, between
from core.reading.text import clean
from core.wording.language import _

EXHAUSTED_AFTER = 30
EXHAUSTION_PENALTY = 2


class Runners(Side):
    rounds_run: Annotated[int, between(0, limits.ROUNDS_RUN)] = 0
    tires: Flag = True
    scatter: Flag = False

    def check(self) -> None:
        if self.scatter and not self.members:
            raise Invalid(Problem(("scatter",), _("Only a side with members can scatter.")))
        super().check()


class Pursuers(Runners):
    # Ruling: characters tire, and monsters are not said to.
    tires: Flag = False
    # None where nobody has said. The app then asks; the rules take it for no.
    wants_treasure: Flag | None = None
    wants_food: Flag | None = None
    needs_sight: Flag = True


class DungeonSetup(ChaseSetup):
    SPARE_KEYS = WILDERNESS_KEYS | {("modifier",), ("surprised",)}

    distance: Distance | None = None
    forced_to_stop: Flag = False
    fleeing: Runners
    pursuing: Pursuers

    def as_played(self, file_format: int) -> Self:
        played = super().as_played(file_format)
        lures = {lure: bool(getattr(self.pursuing, lure)) for lure in LURES}
        return played.but(pursuing=played.pursuing.but(**lures))


class Obstacle(Frozen):
    # In feet from the pursuers.
    ahead: int
    rounds: int
    text: Annotated[str, AfterValidator(clean)] = ""
    # Only in the players' copy: secret dice gave the rounds, and `rounds` is a stand-in.
    is_hidden: bool = False

    @property
    def known_rounds(self) -> int | None:
        return None if self.is_hidden else self.rounds


class DungeonState(GapState):
    phase: Literal["distance-roll", "round", "bait-roll", "reached", "rest", "over"] = (
        "distance-roll"
    )
    # Rounds that the pursuers, and the fleeing side, have yet to lose.
    delay: int = 0
    halt: int = 0
    # Only in the players' copy: secret dice gave the delay, and `delay` is a stand-in.
    delay_is_hidden: bool = False
    # The bait dropped this round, the latest last.
    dropped: tuple[Bait, ...] = ()
    tiring: tuple[SideName, ...] = ()
    fleeing_run: int = 0
    pursuing_run: int = 0
    rested: int = 0
    # The oldest first, which is also the nearest first.
    obstacles: tuple[Obstacle, ...] = ()
    # How far ahead of the pursuers the fleeing side has turned a corner this round.
    corner: int | None = None
    # What the GM has ruled in play of the pursuers, in place of what the setup says.
    lures: tuple[tuple[Lure, bool], ...] = ()

    def lure(self, lure: Lure, setup: DungeonSetup) -> bool | None:
        """Whether the pursuers want or need something. None if nobody has said."""
        said: bool | None = dict(self.lures).get(lure, getattr(setup.pursuing, lure))
        return said

    def falls_short_of_corner(self, ahead: int) -> bool:
        """Whether running this round takes the fleeing side round a corner before the pursuers."""
        return self.fleeing_speed > 0 and not self.halt and self.paces[1] < ahead

    @property
    def known_delay(self) -> int | None:
        return None if self.delay_is_hidden else self.delay

    def rounds_run(self, side: SideName) -> int:
        return self.fleeing_run if side == "fleeing" else self.pursuing_run

    @property
    def exhausted(self) -> list[SideName]:
        return [side for side in self.tiring if self.rounds_run(side) >= EXHAUSTED_AFTER]

    @property
    def stopping_at(self) -> tuple[Obstacle, ...]:
        """What the pursuers will stop at this round: all at the nearest spot, if they reach it."""
        if self.delay or not self.obstacles or self.obstacles[0].ahead > self.pursuing_speed:
            return ()
        return tuple(each for each in self.obstacles if each.ahead == self.obstacles[0].ahead)

    @property
    def paces(self) -> tuple[int, int]:
        """How far the fleeing side, and the pursuers, will move this round."""
        pursued = self.stopping_at[0].ahead if self.stopping_at else self.pursuing_speed
        return 0 if self.halt else self.fleeing_speed, 0 if self.delay else pursued

    @property
    def next_gap(self) -> int:
        fled, pursued = self.paces
        return min(self.next_gaps.values(), default=max((self.gap or 0) + fled - pursued, 0))

    @property
    def next_gaps(self) -> dict[int, int]:
        """Each scattered runner's gap once this round has been run."""
        pursued = self.paces[1]
        fled = {place: 0 if self.halt else self.members[place].speed for place in self.gaps}
        return {place: max(gap + fled[place] - pursued, 0) for place, gap in self.gaps.items()}


class DungeonMove(Move[DungeonSetup, DungeonState]):
    set = setter(DungeonState)

    def settle(self, places: Iterable[int], fate: MemberFate, why: str) -> None:
        """Take some scattered runners out of the chase for good."""
        if chosen := {place: self.state.members[place] for place in places}:
            members = (
                m.but(fate=fate) if n in chosen else m for n, m in enumerate(self.state.members)
            )
            self.state = self.state.with_members(tuple(members))
            who = tuple(member.name or place for place, member in chosen.items())
            self.log(Settled(members=who, fate=fate, why=why))

    def finish(self, outcome: str, why: str) -> None:
        """With a scattered side, an outcome is that of all who are still running."""
        if "fleeing" in self.state.scattered and outcome != "ended":
            self.settle(
                self.state.present("fleeing"), "caught" if outcome == "caught" else "escaped", why
            )
            if self.state.with_fate("caught") and not self.state.outcome:
                outcome = "caught"
            if not self.state.outcome:
                why = "scattered"
        super().finish(outcome, why)
