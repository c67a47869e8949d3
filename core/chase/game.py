"""What the three chases share: two sides that the GM can change, and a gap between them."""

from typing import Any, ClassVar, TypeVar

from core import limits
from core.chase.movement import read_distance, read_speed
from core.chase.sides import ChaseSetup
from core.engine.game import Game, Move, State
from core.engine.prompt import Word
from core.reading.values import read_whole

SIDE_ACTIONS = ("fleeing-speed", "pursuing-speed", "fleeing-size", "pursuing-size")


class ChaseState(State):
    fleeing_speed: int
    pursuing_speed: int
    fleeing_size: int
    pursuing_size: int

    @property
    def lead(self) -> int:
        """How much faster the pursuers are: below 0 if the fleeing side is the faster."""
        return self.pursuing_speed - self.fleeing_speed


class GapState(ChaseState):
    """A chase that is counted in rounds and feet. Until there is a gap, the round is 0."""

    round: int = 0
    gap: int | None = None

    @property
    def time(self) -> int:
        return self.round


ChaseSetupT = TypeVar("ChaseSetupT", bound=ChaseSetup)
ChaseStateT = TypeVar("ChaseStateT", bound=ChaseState)
GapStateT = TypeVar("GapStateT", bound=GapState)


class Chase(Game[ChaseSetupT, ChaseStateT]):
    outcomes = ("escaped", "caught", "ended")
    on_water: ClassVar[bool] = False

    def _opening(self, **fields: object) -> Move[ChaseSetupT, ChaseStateT]:
        fleeing, pursuing = self.setup.fleeing, self.setup.pursuing
        sides = {
            "fleeing_speed": fleeing.speed,
            "pursuing_speed": pursuing.speed,
            "fleeing_size": fleeing.size,
            "pursuing_size": pursuing.size,
        }
        move = Move(self.setup, self.state_type.model_validate(sides | fields))
        move.log("flight", **sides)
        return move

    def sequel(self, state: ChaseStateT) -> dict[str, Any] | None:
        if state.outcome != "caught":
            return None
        return {
            "game": "contest",
            "pred": self.setup.pursuing.name,
            "prey": self.setup.fleeing.name,
        }

    def _act(self, move: Move[ChaseSetupT, ChaseStateT], action: Word) -> None:
        field, text = action.name.replace("-", "_"), action.value or ""
        match field:
            case "fleeing_speed" | "pursuing_speed":
                value = read_speed(text, on_water=self.on_water)
            case "fleeing_size" | "pursuing_size":
                value = read_whole(text, 1, limits.SIZE)
            case "modifier":
                value = read_whole(text, -limits.MODIFIER, limits.MODIFIER)
            case "gap":
                value = read_distance(text)
            case _:
                value = read_whole(text, 0, limits.LOST_ROUNDS)
        move.set(**{field: value})
        move.log("gm-set", field=field, value=value)


def bounded(chance: int) -> int:
    """A chance to evade is never under 5 or over 100."""
    return min(max(chance, 5), 100)


def evades(move: Move[Any, Any], face: int) -> bool:
    """The evasion roll, of a state that has a `chance` and its `reasons`: at or under succeeds."""
    evaded = bool(face <= move.state.chance)
    move.log("evasion-roll", evaded=evaded, chance=move.state.chance, **move.state.reasons)
    return evaded


def open_gap(move: Move[Any, GapStateT], gap: int) -> None:
    move.log("distance", gap=gap)
    move.set(phase="round", round=1, gap=gap)


def close_in(before: GapStateT, after: GapStateT) -> GapStateT:
    """Repeat a round that did nothing but narrow the gap, until the next would close it."""
    if before.gap and after.gap and after.gap < before.gap and not after.outcome:
        closing = before.gap - after.gap
        rounds = (after.gap - 1) // closing
        return after.but(round=after.round + rounds, gap=after.gap - rounds * closing)
    return after
