"""A round of running: together or scattered, past obstacles and round corners."""

from dataclasses import replace

from core import limits
from core.chase.dungeon.events import CornerTurned, Exhausted, ObstacleLeft, Run, Scattered, Stopped
from core.chase.dungeon.state import EXHAUSTED_AFTER, DungeonMove, DungeonState, Obstacle
from core.chase.sides import SideName
from core.errors import Refused
from core.reading.values import read_text, read_whole
from core.wording.language import _


def run(move: DungeonMove) -> None:
    state = move.state
    (fled, pursued), gap, reached = state.paces, state.next_gap, state.stopping_at
    gaps = tuple(
        (state.members[place].name or place, each) for place, each in state.next_gaps.items()
    )
    move.log(
        Run(
            fled=fled,
            pursued=pursued,
            halted=state.halt > 0,
            delayed=state.delay > 0,
            gap=gap,
            gaps=gaps,
        )
    )
    move.state = state.but(gap=gap).with_gaps(state.next_gaps)
    move.set(
        corner=None,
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
    can_catch = not (state.delay or reached)
    caught = [place for place, each in move.state.gaps.items() if can_catch and each == 0]
    if state.gaps:
        move.settle(caught, "caught", "gap")
        runners = {} if move.state.halt else move.state.present("fleeing")
        move.settle(
            (n for n, m in runners.items() if m.speed > state.pursuing_speed), "escaped", "faster"
        )
        if not move.state.gaps:
            move.finish("escaped", "faster")
    elif gap == 0 and can_catch:
        move.finish("caught", "gap")
    elif state.pursuers_lead < 0 and not move.state.halt:
        move.finish("escaped", "faster")
    if move.state.outcome:
        return
    is_short = state.corner is not None and state.falls_short_of_corner(state.corner)
    if is_short and state.lure("needs_sight", move.setup):
        move.finish("escaped", "corner")
    elif caught:
        move.set(phase="reached")
    else:
        next_round(move)


def note_failed_corner(move: DungeonMove) -> None:
    """Say in a round's own event that the corner before it saved nobody."""
    round_, *later = move.events
    if isinstance(round_, Run) and not any(getattr(each, "why", "") == "corner" for each in later):
        move.events[0] = replace(round_, corner_failed=True)


def next_round(move: DungeonMove) -> None:
    move.set(phase="round", round=move.state.round + 1, dropped=())


def scatter(move: DungeonMove, side: SideName) -> None:
    if not move.state.has_members(side):
        raise Refused(_("Only a side with members can scatter."))
    if side in move.state.scattered:
        raise Refused(_("That side has scattered already."))
    move.state = move.state.but(scattered=(*move.state.scattered, side)).with_gaps({})
    move.log(Scattered(side=side))


def turn_corner(move: DungeonMove) -> None:
    """Put a corner where the fleeing side now stands (our ruling)."""
    move.set(corner=move.state.gap or 0)
    move.log(CornerTurned(ahead=move.state.gap or 0))


def leave_obstacle(move: DungeonMove, value: str) -> None:
    """Leave an obstacle where the fleeing side now stands (our ruling)."""
    state, (cost, _colon, label) = move.state, value.partition(":")
    if len(state.obstacles) >= limits.OBSTACLES:
        raise Refused(_("Too many entries: the limit is {limit}.", limit=limits.OBSTACLES))
    rounds, text = read_whole(cost.strip(), 1, limits.LOST_ROUNDS), read_text(label, limits.NAME)
    obstacle = Obstacle(ahead=state.gap or 0, rounds=rounds, text=text)
    move.set(obstacles=(*state.obstacles, obstacle))
    move.log(ObstacleLeft(ahead=obstacle.ahead, rounds=rounds, text=text))


def draw_obstacles_in(move: DungeonMove) -> None:
    """After the GM shrinks the gap, move back any obstacle or corner that is now beyond it."""
    gap, corner = move.state.gap or 0, move.state.corner
    move.set(corner=corner and min(corner, gap))
    move.set(obstacles=tuple(o.but(ahead=min(o.ahead, gap)) for o in move.state.obstacles))


def skip_like_rounds(before: DungeonState, after: DungeonState) -> DungeonState:
    """Repeat a round that only moved both sides, until the next would reach something."""
    is_plain = (
        not (before.halt or before.delay or after.delay or after.outcome) and before.corner is None
    )
    if not (is_plain and before.phase == after.phase == "round" and after.pursuing_speed):
        return after
    closings = {place: after.pursuing_speed - after.members[place].speed for place in after.gaps}
    races = [(after.gaps[place], closings[place]) for place in closings] or [
        (after.gap or 0, after.pursuers_lead)
    ]
    races += [(obstacle.ahead, after.pursuing_speed) for obstacle in after.obstacles[:1]]
    rounds = max(
        min(((ahead - 1) // closing for ahead, closing in races if closing > 0), default=0), 0
    )
    return after.but(
        round=after.round + rounds,
        gap=(after.gap or 0) - rounds * after.pursuers_lead,
        obstacles=_nearer(after.obstacles, rounds * after.pursuing_speed),
    ).with_gaps({place: gap - rounds * closings[place] for place, gap in after.gaps.items()})


def _nearer(obstacles: tuple[Obstacle, ...], feet: int) -> tuple[Obstacle, ...]:
    return tuple(obstacle.but(ahead=obstacle.ahead - feet) for obstacle in obstacles)
