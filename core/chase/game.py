"""What the three chases share: two sides that the GM can change, and a gap between them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, ClassVar, TypeVar, get_args

from core import limits
from core.chase import members
from core.chase.events import EvasionRoll, Figure, FigureSet, Flight, GapOpened, Reasons, SplitFrom
from core.chase.movement import feet, read_distance, read_modes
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
    outcomes = {
        "escaped": ESCAPED,
        "caught": Ending(N_("caught"), N_("End it now: the pursuers caught {name}")),
        "ended": ENDED,
    }
    # Whether those who flee can go on from it into the wilderness.
    leads_outdoors: ClassVar[bool] = False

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
                "members": [state.name_of(place, self.setup) for place in state.present(side)],
            }
            for side in SIDES
        }
        return {"sides": sides}

    def check(self, state: ChaseStateT, answer: Answer, typed: str = "") -> Prompt:
        name = answer.name if isinstance(answer, Word) and not state.outcome else ""
        if name in _SIDE_ACTIONS and state.has_members(_SIDE_ACTIONS[name]):
            raise Refused(_("That side has members. Use speed=NAME:N, count=NAME:N or leave=NAME."))
        if name == SPLIT and state.scattered:
            raise Refused(_("A chase in which a side has scattered cannot split."))
        if name == SPLIT and (typed or SPLIT not in self.waiting(state).unlisted):
            raise Refused(
                _(
                    "The party can't split just now. It can when it has members and is "
                    "running: at a dungeon round, or in the wilderness before a roll to "
                    "evade, a roll for direction or the choice to flee. Use the menu, or "
                    "getaway split."
                )
            )
        return super().check(state, answer, typed)

    def sequels(self, state: ChaseStateT, events: Iterable[Event] = ()) -> list[Sequel]:
        sides = {side: state.side_as_it_stands(side, self.setup) for side in SIDES}
        if not state.outcome:
            is_running = self.leads_outdoors and self.waiting(state).id == "round"
            return [self._outdoors(sides)._replace(closing=("end",))] if is_running else []
        has_captives = state.outcome == "caught" or state.with_fate("caught")
        sequels = [self._contest(state)] if has_captives else []
        if sides["fleeing"].get("members") == []:
            return sequels
        if not state.pursuing_size:
            sides["pursuing"] = self.setup.pursuing.written()
        again = self.setup.written() | {"title": "", "characters": self.setup.characters}
        for key in ("seed", "distance", "forced_to_stop", "surprised", "start_hex", "pace"):
            again.pop(key, None)
        again |= self._ground_now(state, events)
        lures = {side: self._traits(state, side) | sides[side] for side in SIDES}
        sequels.append(Sequel(_("Flee again: a new chase with the same two sides"), again | lures))
        return [*sequels, self._outdoors(sides)] if self.leads_outdoors else sequels

    def _outdoors(self, sides: dict[SideName, dict[str, Any]]) -> Sequel:
        setup = {"game": "wilderness", "characters": self.setup.characters}
        setup_with_sides = setup | {str(name): side for name, side in sides.items()}
        return Sequel(_("Go on into the wilderness"), setup_with_sides)

    def is_foregone(self, state: ChaseStateT) -> bool:
        return bool(state.with_fate("caught"))

    def _traits(self, state: ChaseStateT, side: SideName) -> dict[str, Any]:
        """The setup keys that only this kind of chase has, with their values now, for one side."""
        return {}

    def _ground_now(self, state: ChaseStateT, events: Iterable[Event]) -> dict[str, Any]:
        """The keys of a next chase's setup that say where this one has ended."""
        return {}

    def _contest(self, state: ChaseStateT) -> Sequel:
        prey, preds = self._candidates(state, "fleeing"), self._candidates(state, "pursuing")
        picks = (
            Pick("prey", _("Who is the prey?"), prey),
            Pick("pred", _("Who is the pred?"), preds),
        )
        return Sequel(
            _("Start a contest with the pursuer as pred"),
            {"game": "contest", "pred": next(iter(preds)), "prey": next(iter(prey))},
            tuple(pick for pick in picks if len(pick.candidates) > 1),
        )

    def _candidates(self, state: ChaseStateT, side: SideName) -> dict[str, str]:
        """Who could be a contest's prey: the members caught, or else all, the slowest first."""
        caught = state.with_fate("caught") if side == "fleeing" else {}
        speeds = {
            state.name_of(n, self.setup): m.speed
            for n, m in (caught or state.present(side)).items()
        }
        names = sorted(speeds, key=speeds.__getitem__)
        candidates = {name: f"{name}, {feet(speeds[name])}" for name in names}
        if not caught:
            candidates.setdefault(self.setup.side(side).name, _("The whole side"))
        return candidates

    def start_of_split(self, moments: Sequence[Moment], split: Split) -> MoveT:
        """The first move of the game of those who go, from this one's play before the split."""
        state = moments[-1].state
        move = self.move_type(self.setup, split.half(state, going=True))
        move.log(split.event(SplitFrom, state, move.state.pursuing_size))
        move.log(flight(move.state))
        move.events += (replace(event, time=state.time) for event in self._way_so_far(moments))
        return move

    def _way_so_far(self, moments: Sequence[Moment]) -> list[Event]:
        """The events that tell a split's new game how far the party has already come."""
        return []

    def _act(self, move: MoveT, action: Word) -> None:
        if action.name in members.MEMBER_ACTIONS:
            members.act(move, action)
        elif action.name in members.NEWCOMER_ACTIONS:
            members.add_newcomer(move, action)
        elif action.name == SPLIT:
            split_off(move, Split.read(action))
        else:
            self._set_figure(move, read_word(action.name, get_args(Figure)), action.value or "")

    def _set_figure(self, move: MoveT, field: Figure, text: str) -> None:
        match field:
            case "fleeing_speed" | "pursuing_speed":
                side = self.setup.side(read_word(field.removesuffix("_speed"), SIDES))
                on_water = self.setup.ON_WATER
                mode = members.new_speed(text, read_modes(str(side.speed)), on_water=on_water)
                value = mode.speed(on_water=on_water)
                if field == "fleeing_speed" and (mode.label or mode.is_called(text)):
                    move.set(fleeing_flies=mode.kind == "flying")
            case "fleeing_size" | "pursuing_size":
                value = read_whole(text, 1, limits.SIZE)
            case "modifier":
                value = read_whole(text, -limits.MODIFIER, limits.MODIFIER)
            case "gap":
                value = read_distance(text)
                move.state = move.state.with_gap(value)
            case "delay" | "halt":
                value = read_whole(text, 0, limits.LOST_ROUNDS)
        move.set(**{field: value})
        move.log(FigureSet(field=field, value=value))


def side_actions(state: ChaseState) -> tuple[str, ...]:
    """The GM's actions on the sides. A side that has members is changed through its members."""
    whole = tuple(name for name, side in _SIDE_ACTIONS.items() if not state.has_members(side))
    arrivals = (name for name, side in members.NEWCOMER_ACTIONS.items() if state.has_members(side))
    return (*whole, *members.MEMBER_ACTIONS, *arrivals) if state.members else whole


def split_action(state: ChaseState) -> tuple[str, ...]:
    return (SPLIT,) if len(state.present("fleeing")) > 1 and not state.scattered else ()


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
    move.state = move.state.with_gap(gap).but(phase="round", round=1)


def close_in(before: GapStateT, after: GapStateT) -> GapStateT:
    """For the odds: skip the rounds that only narrow the gap, up to the one that would close it."""
    if before.gap and after.gap and after.gap < before.gap and not after.outcome:
        closing = before.gap - after.gap
        rounds = (after.gap - 1) // closing
        return after.but(round=after.round + rounds, gap=after.gap - rounds * closing)
    return after
