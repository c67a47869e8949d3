"""How a dungeon chase is set up, where it stands, and what follows from that."""

from typing import Annotated, Literal

from pydantic import AfterValidator

from core import limits
from core.chase.dungeon.events import Bait
from core.chase.sides import WILDERNESS_KEYS, ChaseSetup, Distance, Side, SideName
from core.chase.state import GapState
from core.engine.game import Move, setter
from core.reading.models import Flag, Frozen, between
from core.reading.text import clean

EXHAUSTED_AFTER = 30
EXHAUSTION_PENALTY = 2


class Runners(Side):
    rounds_run: Annotated[int, between(0, limits.ROUNDS_RUN)] = 0
    tires: Flag = True


class Pursuers(Runners):
    # Ruling: characters tire, and monsters are not said to.
    tires: Flag = False
    wants_treasure: Flag = False
    wants_food: Flag = False
    needs_sight: Flag = True


class DungeonSetup(ChaseSetup):
    SPARE_KEYS = WILDERNESS_KEYS | {("modifier",), ("surprised",)}

    distance: Distance | None = None
    forced_to_stop: Flag = False
    fleeing: Runners
    pursuing: Pursuers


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
    phase: Literal["distance-roll", "round", "bait-roll", "rest", "over"] = "distance-roll"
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
        return max((self.gap or 0) + fled - pursued, 0)


class DungeonMove(Move[DungeonSetup, DungeonState]):
    set = setter(DungeonState)
