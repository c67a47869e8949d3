"""What the three chases share: two sides that the GM can change, and a gap between them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, TypeVar, get_args

from core import limits
from core.chase import members
from core.chase.events import EvasionRoll, Figure, FigureSet, Flight, GapOpened, Reasons, SplitFrom
from core.chase.movement import feet, read_distance, read_speed
from core.chase.sides import SIDES, ChaseSetup, SideName
from core.chase.split import SPLIT, Split, split_off
from core.chase.state import ChaseMove, ChaseState, GapState
from core.engine.events import Event
from core.engine.game import ENDED, ESCAPED, Ending, Game, Moment, MoveT, Pick, Sequel
from core.engine.prompt import Answer, Prompt, Word
from core.errors import Refused
from core.reading.values import read_whole, read_word
from core.wording.language import N_, _

LEAST_CHANCE, MOST_CHANCE = 5, 100
PERCENTILE = 100
SECONDS_A_ROUND = 10
_SIDE_ACTIONS = {f"{side}-{figure}": side for figure in ("speed", "size") for side in SIDES}

ChaseSetupT = TypeVar("ChaseSetupT", bound=ChaseSetup)
ChaseStateT = TypeVar("ChaseStateT", bound=ChaseState)
GapStateT = TypeVar("GapStateT", bound=GapState)


class Chase(Game[ChaseSetupT, ChaseStateT, MoveT]):
    outcomes = {"escaped": ESCAPED, "caught": Ending(N_("caught")), "ended": ENDED}

    def _opening(self, state: ChaseStateT) -> MoveT:
        """The first move, from a state that is yet to be given its sides."""
        move = self.move_type(self.setup, state.with_sides(self.setup))
        move.log(flight(move.state))
        return move

    def report(self, state: ChaseStateT, events: Iterable[Event] = ()) -> dict[str, Any]:
        sides = {
            side: {
                "size": state.size(side),
                "speed": state.speed(side),
                "members": [self.setup.members[place].name for place in state.present(side)],
            }
            for side in SIDES
        }
        return {"sides": sides}

    def check(self, state: ChaseStateT, answer: Answer, typed: str = "") -> Prompt:
        name = answer.name if isinstance(answer, Word) and not state.outcome else ""
        if name in _SIDE_ACTIONS and state.has_members(_SIDE_ACTIONS[name]):
            raise Refused(_("That side has members. Use speed=NAME:N, count=NAME:N or leave=NAME."))
        if name == SPLIT and (typed or SPLIT not in self.waiting(state).unlisted):
            raise Refused(
                _(
                    "A party with members can split, by the menu or getaway split, at a dungeon "
                    "round, or in the wilderness at a roll to evade or for direction, or at the "
                    "choice to flee."
                )
            )
        return super().check(state, answer, typed)

    def sequel(self, state: ChaseStateT) -> Sequel | None:
        if state.outcome != "caught":
            return None
        picks = (
            Pick("prey", _("Who is the prey?"), self._candidates(state, "fleeing")),
            Pick("pred", _("Who is the pred?"), self._candidates(state, "pursuing")),
        )
        return Sequel(
            N_("Start a contest with the pursuer as pred"),
            N_("Contest"),
            {"game": "contest", "pred": self.setup.pursuing.name, "prey": self.setup.fleeing.name},
            tuple(pick for pick in picks if len(pick.candidates) > 1),
        )

    def _candidates(self, state: ChaseStateT, side: SideName) -> dict[str, str]:
        """A side's members by name, the slowest first, and then the side itself."""
        speeds = {self.setup.members[n].name: m.speed for n, m in state.present(side).items()}
        names = sorted(speeds, key=speeds.__getitem__)
        candidates = {name: f"{name}, {feet(speeds[name])}" for name in names}
        candidates.setdefault(self.setup.side(side).name, _("The whole side"))
        return candidates

    def start_of_split(self, moments: Sequence[Moment], split: Split) -> MoveT:
        """The first move of the game of those who go, from this one's play before the split."""
        state = moments[-1].state
        move = self.move_type(self.setup, split.half(state, going=True))
        move.log(
            SplitFrom(members=split.members, followed_by=move.state.pursuing_size, id=split.id)
        )
        move.log(flight(move.state))
        move.events += (replace(event, time=state.time) for event in self._way_so_far(moments))
        return move

    def _way_so_far(self, moments: Sequence[Moment]) -> list[Event]:
        """What a game that splits off needs of this one's events."""
        return []

    def _act(self, move: MoveT, action: Word) -> None:
        if action.name in members.MEMBER_ACTIONS:
            members.act(move, action)
        elif action.name == SPLIT:
            split_off(move, Split.read(action))
        else:
            self._set_figure(move, read_word(action.name, get_args(Figure)), action.value or "")

    def _set_figure(self, move: MoveT, field: Figure, text: str) -> None:
        match field:
            case "fleeing_speed" | "pursuing_speed":
                value = read_speed(text, on_water=self.setup.ON_WATER)
            case "fleeing_size" | "pursuing_size":
                value = read_whole(text, 1, limits.SIZE)
            case "modifier":
                value = read_whole(text, -limits.MODIFIER, limits.MODIFIER)
            case "gap":
                value = read_distance(text)
            case "delay" | "halt":
                value = read_whole(text, 0, limits.LOST_ROUNDS)
        move.set(**{field: value})
        move.log(FigureSet(field=field, value=value))


def side_actions(state: ChaseState) -> tuple[str, ...]:
    """What the GM may do to the sides: to a whole one, or if it has members, to those."""
    whole = tuple(name for name, side in _SIDE_ACTIONS.items() if not state.has_members(side))
    return whole + members.MEMBER_ACTIONS if state.members else whole


def split_action(state: ChaseState) -> tuple[str, ...]:
    return (SPLIT,) if len(state.present("fleeing")) > 1 else ()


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


def evades(move: ChaseMove, face: int, reasons: Reasons, roll: type[EvasionRoll]) -> bool:
    """The evasion roll: at or under the chance succeeds."""
    chance = chance_from(reasons)
    facts: dict[str, Any] = dict(reasons.items())
    move.log(roll(evaded=face <= chance, chance=chance, **facts))
    return face <= chance


def open_gap(move: ChaseMove, gap: int) -> None:
    move.log(GapOpened(gap=gap))
    move.set(phase="round", round=1, gap=gap)


def close_in(before: GapStateT, after: GapStateT) -> GapStateT:
    """Repeat a round that did nothing but narrow the gap, until the next would close it."""
    if before.gap and after.gap and after.gap < before.gap and not after.outcome:
        closing = before.gap - after.gap
        rounds = (after.gap - 1) // closing
        return after.but(round=after.round + rounds, gap=after.gap - rounds * closing)
    return after
