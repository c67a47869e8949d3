"""The dungeon chase: rounds of running, with bait, sight, obstacles, exhaustion and rest."""

from typing import Annotated, Any, Literal

from core import limits
from core.chase import events as chase_events
from core.chase.dungeon import events
from core.chase.dungeon.events import (
    Bait,
    BaitRoll,
    Drop,
    Exhausted,
    ForcedToStop,
    Interrupt,
    NoRest,
    Rest,
    Run,
    Tracked,
)
from core.chase.game import SIDE_ACTIONS, Chase, GapState, close_in, open_gap
from core.chase.sides import (
    LURES,
    SIDES,
    WILDERNESS_KEYS,
    ChaseSetup,
    Distance,
    Side,
    SideName,
)
from core.engine.dice import Faces
from core.engine.events import declared_in
from core.engine.game import Move, setter
from core.engine.prompt import Answer, Prompt, Word
from core.reading.models import Flag, between

EXHAUSTED_AFTER = 30
EXHAUSTION_PENALTY = 2
TURNS_OF_REST = 3
MINUTES_A_TURN = 10
DISTANCE_DICE = (6, 6)
TAKES_BAIT_ON = 3
FEET_A_PIP = 10
ROUND_OPTIONS = ("run", "drop-treasure", "drop-food", "out-of-sight", "stand")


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
    SPARE_KEYS = WILDERNESS_KEYS | {("modifier",)}

    distance: Distance | None = None
    forced_to_stop: Flag = False
    fleeing: Runners
    pursuing: Pursuers


class DungeonState(GapState):
    phase: Literal["distance-roll", "round", "bait-roll", "rest", "over"] = "distance-roll"
    # Rounds that the pursuers, and the fleeing side, have yet to lose.
    delay: int = 0
    halt: int = 0
    # The bait dropped this round, the latest last.
    dropped: tuple[Bait, ...] = ()
    tiring: tuple[SideName, ...] = ()
    fleeing_run: int = 0
    pursuing_run: int = 0
    rested: int = 0

    def rounds_run(self, side: SideName) -> int:
        return self.fleeing_run if side == "fleeing" else self.pursuing_run

    @property
    def exhausted(self) -> list[SideName]:
        return [side for side in self.tiring if self.rounds_run(side) >= EXHAUSTED_AFTER]

    @property
    def paces(self) -> tuple[int, int]:
        """How far the fleeing side, and the pursuers, will move this round."""
        return 0 if self.halt else self.fleeing_speed, 0 if self.delay else self.pursuing_speed

    @property
    def next_gap(self) -> int:
        fled, pursued = self.paces
        return max((self.gap or 0) + fled - pursued, 0)


class DungeonMove(Move[DungeonSetup, DungeonState]):
    set = setter(DungeonState)


class Dungeon(Chase[DungeonSetup, DungeonState, DungeonMove]):
    unit = "round"
    events = declared_in(chase_events, events)
    move_type = DungeonMove
    setup_type = DungeonSetup
    state_type = DungeonState

    def start(self) -> DungeonMove:
        setup = self.setup
        state = DungeonState(
            tiring=tuple(side for side in SIDES if getattr(setup, side).tires),
            fleeing_run=setup.fleeing.rounds_run,
            pursuing_run=setup.pursuing.rounds_run,
        )
        move = self._opening(state)
        for side in state.exhausted:
            move.log(Exhausted(side=side, rounds=state.rounds_run(side)))
        if setup.forced_to_stop:
            move.set(halt=1)
            move.log(ForcedToStop())
        if move.state.lead < 0 and not setup.forced_to_stop:
            move.finish("escaped", "faster")
            _stop_running(move)
        elif setup.distance:
            open_gap(move, setup.distance)
        return move

    def prompt(self, state: DungeonState) -> Prompt | None:
        actions = (*SIDE_ACTIONS, "end")
        match state.phase:
            case "distance-roll":
                return Prompt(state.phase, DISTANCE_DICE, actions=actions)
            case "round":
                used = [f"drop-{bait}" for bait in state.dropped]
                options = tuple(option for option in ROUND_OPTIONS if option not in used)
                return Prompt(
                    state.phase, (), options, ("delay", "halt", "cut-off", "gap", *actions)
                )
            case "bait-roll":
                return Prompt(state.phase, (6,), actions=actions)
            case "rest":
                return Prompt(state.phase, options=("rest", "interrupt", "done"), actions=("end",))
            case "over":
                return None

    def report(self, state: DungeonState) -> dict[str, Any]:
        return {"round": state.round, "gap": state.gap, "exhausted": state.exhausted}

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
                _run(move)
            case "drop-treasure":
                _drop(move, "treasure", wanted=self.setup.pursuing.wants_treasure)
            case "drop-food":
                _drop(move, "food", wanted=self.setup.pursuing.wants_food)
            case "out-of-sight" if self.setup.pursuing.needs_sight:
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
        if action.name == "cut-off":
            action.stands_alone()
            move.finish("escaped", "cut-off")
        else:
            super()._act(move, action)

    def _end(self, move: DungeonMove, outcome: str | None) -> None:
        resting = move.state.phase == "rest"
        if outcome or not resting:
            super()._end(move, outcome)
        if resting:
            self._choose(move, "rest", "done")

    def rounds_carried(self, state: DungeonState) -> list[tuple[str, int]]:
        return [(getattr(self.setup, side).name, state.rounds_run(side)) for side in state.tiring]

    def public_setup(self) -> DungeonSetup:
        # Players learn what the pursuers want or need only by trying it.
        unknown = {lure: Pursuers.model_fields[lure].default for lure in LURES}
        return self.setup.but(pursuing=self.setup.pursuing.but(**unknown))

    def only_repeats(self, state: DungeonState) -> bool:
        steady = state.phase == "round" and not (state.lead or state.halt or state.delay)
        return steady and len(state.exhausted) == len(state.tiring)

    def without_clock(self, state: DungeonState) -> DungeonState:
        return state.but(round=min(state.round, 1), fleeing_run=0, pursuing_run=0)

    def skip_repeats(self, before: DungeonState, after: DungeonState) -> DungeonState:
        return after if before.halt or before.delay else close_in(before, after)


def _run(move: DungeonMove) -> None:
    state = move.state
    (fled, pursued), gap = state.paces, state.next_gap
    move.log(
        Run(fled=fled, pursued=pursued, halted=state.halt > 0, delayed=state.delay > 0, gap=gap)
    )
    move.set(
        gap=gap,
        fleeing_run=state.fleeing_run + (not state.halt),
        pursuing_run=state.pursuing_run + (not state.delay),
        halt=max(state.halt - 1, 0),
        delay=max(state.delay - 1, 0),
    )
    for side in move.state.exhausted:
        if side not in state.exhausted:
            move.log(Exhausted(side=side, rounds=EXHAUSTED_AFTER))
    if gap == 0:
        move.finish("caught", "gap")
    elif state.lead < 0 and not move.state.halt:
        move.finish("escaped", "faster")
    else:
        move.set(round=state.round + 1, dropped=())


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
