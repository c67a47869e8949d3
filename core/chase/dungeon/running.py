"""A round of running, and the obstacles that the fleeing side leaves in the way."""

from core import limits
from core.chase.dungeon.events import Exhausted, ObstacleLeft, Run, Stopped
from core.chase.dungeon.state import EXHAUSTED_AFTER, DungeonMove, DungeonState, Obstacle
from core.chase.game import close_in
from core.errors import Refused
from core.reading.values import read_text, read_whole
from core.wording.language import _


def run(move: DungeonMove) -> None:
    state = move.state
    (fled, pursued), gap, reached = state.paces, state.next_gap, state.stopping_at
    move.log(
        Run(fled=fled, pursued=pursued, halted=state.halt > 0, delayed=state.delay > 0, gap=gap)
    )
    move.set(
        gap=gap,
        fleeing_run=state.fleeing_run + (not state.halt),
        pursuing_run=state.pursuing_run + (not state.delay),
        halt=max(state.halt - 1, 0),
        delay=max(state.delay - 1, 0) + sum(obstacle.rounds for obstacle in reached),
        obstacles=_nearer(state.obstacles[len(reached) :], pursued),
    )
    for obstacle in reached:
        move.log(Stopped(rounds=obstacle.rounds, text=obstacle.text))
    for side in move.state.exhausted:
        if side not in state.exhausted:
            move.log(Exhausted(side=side, rounds=EXHAUSTED_AFTER))
    # Ruling: pursuers catch nobody in a round that they lose, or in which they are stopped.
    if gap == 0 and not (state.delay or reached):
        move.finish("caught", "gap")
    elif state.pursuers_lead < 0 and not move.state.halt:
        move.finish("escaped", "faster")
    else:
        move.set(round=state.round + 1, dropped=())


def leave_obstacle(move: DungeonMove, value: str) -> None:
    """Ruling: it lies where the fleeing side now stands, the whole gap ahead of the pursuers."""
    state, (cost, _colon, label) = move.state, value.partition(":")
    if len(state.obstacles) >= limits.OBSTACLES:
        raise Refused(_("Too many entries: the limit is {limit}.", limit=limits.OBSTACLES))
    rounds, text = read_whole(cost.strip(), 1, limits.LOST_ROUNDS), read_text(label, limits.NAME)
    obstacle = Obstacle(ahead=state.gap or 0, rounds=rounds, text=text)
    move.set(obstacles=(*state.obstacles, obstacle))
    move.log(ObstacleLeft(ahead=obstacle.ahead, rounds=rounds, text=text))


def draw_obstacles_in(move: DungeonMove) -> None:
    """After the GM sets the gap, no obstacle lies beyond the fleeing side."""
    gap = move.state.gap or 0
    move.set(obstacles=tuple(o.but(ahead=min(o.ahead, gap)) for o in move.state.obstacles))


def skip_like_rounds(before: DungeonState, after: DungeonState) -> DungeonState:
    """Repeat a round that only moved both sides, until the next would reach something."""
    if before.halt or before.delay or after.delay or after.outcome or not after.pursuing_speed:
        return after
    if not after.obstacles:
        return close_in(before, after)
    rounds = (after.obstacles[0].ahead - 1) // after.pursuing_speed
    return after.but(
        round=after.round + rounds,
        gap=(after.gap or 0) - rounds * after.pursuers_lead,
        obstacles=_nearer(after.obstacles, rounds * after.pursuing_speed),
    )


def _nearer(obstacles: tuple[Obstacle, ...], feet: int) -> tuple[Obstacle, ...]:
    return tuple(obstacle.but(ahead=obstacle.ahead - feet) for obstacle in obstacles)
