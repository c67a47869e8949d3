"""The dungeon chase: rounds of running, with bait, sight, obstacles, exhaustion and rest."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from core.chase import events as chase_events
from core.chase.dungeon import events, running
from core.chase.dungeon.distances import distances
from core.chase.dungeon.events import (
    Bait,
    BaitRoll,
    Drop,
    Exhausted,
    ForcedToStop,
    Interrupt,
    NoRest,
    Rest,
    RunSoFar,
    Tracked,
)
from core.chase.dungeon.secrets import SecretCosts
from core.chase.dungeon.state import DungeonMove, DungeonSetup, DungeonState, Pursuers
from core.chase.game import Chase, open_gap, side_actions, split_action
from core.chase.sides import LURES, SIDES, SideName
from core.chase.state import MemberFate
from core.engine.dice import Faces
from core.engine.events import Event, declared_in
from core.engine.game import Moment
from core.engine.prompt import Answer, Prompt, Word
from core.errors import Refused
from core.reading.values import read_word
from core.wording.language import _

TURNS_OF_REST = 3
MINUTES_A_TURN = 10
DISTANCE_DICE = (6, 6)
FEET_A_PIP = 10
TAKES_BAIT_ON = 3
_MOST_STEPS_AHEAD = 60
_RUNNERS_TO_A_STEP = 5
ROUND_OPTIONS = ("run", "drop-treasure", "drop-food", "out-of-sight", "stand")


class Dungeon(Chase[DungeonSetup, DungeonState, DungeonMove]):
    unit = "round"
    events = declared_in(chase_events, events)
    dice_actions = ("obstacle",)
    leads_outdoors = True
    move_type = DungeonMove
    setup_type = DungeonSetup
    state_type = DungeonState

    def start(self) -> DungeonMove:
        setup = self.setup
        state = DungeonState(
            tiring=tuple(side for side in SIDES if getattr(setup, side).tires),
            scattered=tuple(side for side in SIDES if getattr(setup, side).scatter),
            fleeing_run=setup.fleeing.rounds_run,
            pursuing_run=setup.pursuing.rounds_run,
        )
        move = self._opening(state)
        for side in state.scattered:
            move.log(events.Scattered(side=side))
        for side in state.exhausted:
            move.log(Exhausted(side=side, rounds=state.rounds_run(side)))
        if setup.forced_to_stop:
            move.set(halt=1)
            move.log(ForcedToStop())
        if move.state.pursuers_lead < 0 and not setup.forced_to_stop:
            move.finish("escaped", "faster")
            _stop_running(move)
        elif setup.distance:
            open_gap(move, setup.distance)
        return move

    def prompt(self, state: DungeonState) -> Prompt | None:
        actions = (*side_actions(state), "end")
        match state.phase:
            case "distance-roll":
                return Prompt(state.phase, DISTANCE_DICE, actions=actions, takes_total=True)
            case "round":
                used = [f"drop-{bait}" for bait in state.dropped]
                options = tuple(option for option in ROUND_OPTIONS if option not in used)
                can_scatter = any(state.has_members(s) and s not in state.scattered for s in SIDES)
                moves = ("corner", "scatter") if can_scatter else ("corner",)
                actions = (
                    "delay",
                    "halt",
                    "cut-off",
                    "gap",
                    "obstacle",
                    *moves,
                    "on",
                    "off",
                    *actions,
                )
                return Prompt(
                    state.phase, (), options, actions, ("fleeing",), unlisted=split_action(state)
                )
            case "bait-roll":
                return Prompt(state.phase, (6,), actions=actions, follows_up=True)
            case "reached":
                options = ("stop", "follow")
                return Prompt(state.phase, (), options, actions, ("pursuing",), follows_up=True)
            case "rest":
                options = ("rest", "interrupt", "done")
                return Prompt(state.phase, options=options, actions=("end",), follows_up=True)
            case "over":
                return None

    def report(self, state: DungeonState, events: Iterable[Event] = ()) -> dict[str, Any]:
        return {
            "round": state.round,
            "gap": state.gap,
            "exhausted": state.exhausted,
            **super().report(state),
            "delay": state.known_delay,
            "obstacles": [{"ahead": o.ahead, "rounds": o.known_rounds} for o in state.obstacles],
            "runners": [
                {"name": state.name_of(place, self.setup), "gap": member.gap, "fate": member.fate}
                for place, member in enumerate(state.members)
                if "fleeing" in state.scattered and member.side == "fleeing" and not member.away
            ],
        }

    def check(self, state: DungeonState, answer: Answer, typed: str = "") -> Prompt:
        if answer in [Word(f"drop-{bait}") for bait in state.dropped] and state.phase == "round":
            raise Refused(
                _("That was already dropped this round. It can be done again next round.")
            )
        return super().check(state, answer, typed)

    def step(self, state: DungeonState, answer: Answer) -> DungeonMove:
        move = super().step(state, answer)
        if move.state.outcome and not state.outcome:
            _stop_running(move)
        return move

    def _roll(self, move: DungeonMove, prompt: str, faces: Faces) -> None:
        if prompt == "distance-roll":
            open_gap(move, sum(faces) * FEET_A_PIP)
        else:
            _bait_roll(move, *faces)

    def _choose(self, move: DungeonMove, prompt: str, option: str) -> None:
        match option:
            case "run":
                running.run(move)
                if move.before.corner is not None and move.state.outcome != "escaped":
                    running.note_failed_corner(move)
            case "drop-treasure":
                _drop(move, "treasure", wanted=bool(move.state.lure("wants_treasure", self.setup)))
            case "drop-food":
                _drop(move, "food", wanted=bool(move.state.lure("wants_food", self.setup)))
            case "stop":
                move.finish("escaped", "stopped")
            case "follow":
                move.log(events.Followed(size=move.state.pursuing_size))
                running.next_round(move)
            case "out-of-sight" if move.state.lure("needs_sight", self.setup):
                move.finish("escaped", "out-of-sight")
            case "out-of-sight":
                move.log(Tracked())
            case "stand":
                move.finish("caught", "stand")
            case "rest":
                _rest(move)
            case "interrupt":
                move.set(rested=0)
                move.log(Interrupt())
            case "done":
                move.set(phase="over")
                move.log(NoRest())

    def _act(self, move: DungeonMove, action: Word) -> None:
        match action.name:
            case "cut-off":
                action.stands_alone()
                move.finish("escaped", "cut-off")
            case "obstacle":
                running.leave_obstacle(move, action.value or "")
            case "corner":
                action.stands_alone()
                running.turn_corner(move)
            case "scatter":
                running.scatter(move, read_word(action.value or "", SIDES))
            case "on" | "off":
                lure, on = read_word(action.value or "", LURES), action.name == "on"
                move.set(lures=tuple((dict(move.state.lures) | {lure: on}).items()))
                move.log(events.LureSwitched(lure=lure, on=on))
            case "gap":
                super()._act(move, action)
                running.draw_obstacles_in(move)
            case _:
                super()._act(move, action)

    def _way_so_far(self, moments: Sequence[Moment]) -> list[Event]:
        *_earlier, (public, _events) = self.public_moments(moments)
        known = (place for place, obstacle in enumerate(public.obstacles) if not obstacle.is_hidden)
        run = distances(self.setup, (event for moment in moments for event in moment.events))
        return [
            RunSoFar(
                feet=run.fleeing,
                pursued=run.pursuing,
                speeds=tuple(member.speed for member in public.members),
                known_obstacles=tuple(known),
                known_delay=not public.delay_is_hidden,
            )
        ]

    def _traits(self, state: DungeonState, side: SideName) -> dict[str, Any]:
        lures = {lure: state.lure(lure, self.setup) for lure in LURES if side == "pursuing"}
        rounds_run = state.rounds_run(side) if side in state.tiring else 0
        return {"tires": side in state.tiring, "rounds_run": rounds_run} | lures

    def prospects(self, state: DungeonState) -> dict[int, tuple[MemberFate, int]]:
        """What will become of scattered runners if all keep running, and in how many rounds."""
        fates: dict[int, tuple[MemberFate, int]] = {}
        if state.delay_is_hidden or any(obstacle.is_hidden for obstacle in state.obstacles):
            return fates
        first = state.round + (state.phase == "reached")
        # Whether a corner works is the GM's secret.
        state = state.but(corner=None) if self.for_players else state
        state = state.but(phase="round") if state.phase == "bait-roll" else state
        for _step in range(_MOST_STEPS_AHEAD):
            if state.outcome or not state.gaps or self.only_repeats(state):
                break
            after = self.step(state, Word("follow" if state.phase == "reached" else "run")).state
            for place in state.gaps:
                if fate := after.members[place].fate:
                    fates[place] = fate, state.round - first + 1
            state = self.skip_repeats(state, after)
        return fates

    def is_finished(self, state: DungeonState) -> bool:
        # Those who are caught face the encounter first, and rest only after it.
        return state.outcome == "caught" or super().is_finished(state)

    def step_size(self, state: DungeonState) -> int:
        # Each round of a scattered side stores every runner.
        return max(len(state.gaps) // _RUNNERS_TO_A_STEP, 1)

    def _end(self, move: DungeonMove, outcome: str | None) -> None:
        resting = move.state.phase == "rest"
        if outcome or not resting:
            super()._end(move, outcome)
        if resting:
            self._choose(move, "rest", "done")

    def public_setup(self) -> DungeonSetup:
        # Players learn what the pursuers want or need only by trying it.
        unknown = {lure: Pursuers.model_fields[lure].default for lure in LURES}
        return self.setup.but(pursuing=self.setup.pursuing.but(**unknown))

    def public_state(self, state: DungeonState) -> DungeonState:
        return state.but(lures=()) if state.lures else state

    def public_moments(self, moments: Iterable[Moment]) -> Iterator[Moment]:
        return super().public_moments(map(SecretCosts().hide, moments))

    def only_repeats(self, state: DungeonState) -> bool:
        steady = state.phase == "round" and not (state.pursuers_lead or state.halt or state.delay)
        speeds = (
            {member.speed for member in state.present("fleeing").values()} if state.gaps else ()
        )
        steady = steady and len(speeds) < 2 and state.corner is None
        in_reach = state.obstacles and (state.pursuing_speed or state.stopping_at)
        return (
            steady
            and bool(state.gap)
            and not in_reach
            and len(state.exhausted) == len(state.tiring)
        )

    def without_clock(self, state: DungeonState) -> DungeonState:
        return state.but(round=min(state.round, 1), fleeing_run=0, pursuing_run=0)

    def skip_repeats(self, before: DungeonState, after: DungeonState) -> DungeonState:
        return running.skip_like_rounds(before, after)


def _drop(move: DungeonMove, bait: Bait, *, wanted: bool) -> None:
    move.log(Drop(bait=bait, wanted=wanted))
    move.set(dropped=(*move.state.dropped, bait), phase="bait-roll" if wanted else "round")


def _bait_roll(move: DungeonMove, face: int) -> None:
    taken = face <= TAKES_BAIT_ON
    move.log(BaitRoll(bait=move.state.dropped[-1], taken=taken))
    move.set(phase="round")
    if taken:
        move.finish("escaped", "bait")


def _stop_running(move: DungeonMove) -> None:
    move.set(phase="rest" if move.state.exhausted else "over")


def _rest(move: DungeonMove) -> None:
    move.set(rested=move.state.rested + 1)
    move.log(Rest(turns=move.state.rested, needed=TURNS_OF_REST))
    if move.state.rested == TURNS_OF_REST:
        move.set(phase="over", fleeing_run=0, pursuing_run=0)


GAME = Dungeon
