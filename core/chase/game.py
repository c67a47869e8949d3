"""What the three chases share: two sides that the GM can change, and a gap between them."""

from typing import Any, ClassVar, TypeVar, get_args

from core import limits
from core.chase.events import EvasionRoll, Figure, FigureSet, Flight, GapOpened, Reasons
from core.chase.movement import read_distance, read_speed
from core.chase.sides import ChaseSetup
from core.engine.game import ENDED, ESCAPED, Ending, Game, Move, MoveT, State
from core.engine.prompt import Word
from core.reading.values import read_whole, read_word
from core.wording.language import N_

SIDE_ACTIONS = ("fleeing-speed", "pursuing-speed", "fleeing-size", "pursuing-size")
LEAST_CHANCE, MOST_CHANCE = 5, 100
PERCENTILE = 100


class ChaseState(State):
    fleeing_speed: int = 0
    pursuing_speed: int = 0
    fleeing_size: int = 1
    pursuing_size: int = 1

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


class Chase(Game[ChaseSetupT, ChaseStateT, MoveT]):
    outcomes = {"escaped": ESCAPED, "caught": Ending(N_("caught")), "ended": ENDED}
    on_water: ClassVar[bool] = False

    def _opening(self, state: ChaseStateT) -> MoveT:
        """The first move, from a state that is yet to be given its sides."""
        fleeing, pursuing = self.setup.fleeing, self.setup.pursuing
        state = state.but(
            fleeing_speed=fleeing.speed,
            pursuing_speed=pursuing.speed,
            fleeing_size=fleeing.size,
            pursuing_size=pursuing.size,
        )
        move = self.move_type(self.setup, state)
        move.log(flight(state))
        return move

    def sequel(self, state: ChaseStateT) -> dict[str, Any] | None:
        if state.outcome != "caught":
            return None
        return {
            "game": "contest",
            "pred": self.setup.pursuing.name,
            "prey": self.setup.fleeing.name,
        }

    def _act(self, move: MoveT, action: Word) -> None:
        field, text = read_word(action.name, get_args(Figure)), action.value or ""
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
        move.log(FigureSet(field=field, value=value))


def flight(state: ChaseState) -> Flight:
    return Flight(
        fleeing_speed=state.fleeing_speed,
        pursuing_speed=state.pursuing_speed,
        fleeing_size=state.fleeing_size,
        pursuing_size=state.pursuing_size,
    )


def chance_from(reasons: Reasons) -> int:
    """A chance to evade is the sum of its reasons, kept within its bounds."""
    return min(max(sum(reasons.values()), LEAST_CHANCE), MOST_CHANCE)


def evades(move: Move[Any, Any], face: int, reasons: Reasons, roll: type[EvasionRoll]) -> bool:
    """The evasion roll: at or under the chance succeeds."""
    chance = chance_from(reasons)
    facts: dict[str, Any] = dict(reasons.items())
    move.log(roll(evaded=face <= chance, chance=chance, **facts))
    return face <= chance


def open_gap(move: Move[Any, GapStateT], gap: int) -> None:
    move.log(GapOpened(gap=gap))
    move.set(phase="round", round=1, gap=gap)


def close_in(before: GapStateT, after: GapStateT) -> GapStateT:
    """Repeat a round that did nothing but narrow the gap, until the next would close it."""
    if before.gap and after.gap and after.gap < before.gap and not after.outcome:
        closing = before.gap - after.gap
        rounds = (after.gap - 1) // closing
        return after.but(round=after.round + rounds, gap=after.gap - rounds * closing)
    return after
