"""How far everyone has run, each from where they started, to be counted off on the GM's map."""

from collections.abc import Iterable
from typing import NamedTuple

from core.chase.dungeon.events import Run, RunSoFar
from core.chase.events import MemberChanged, Who
from core.chase.sides import ChaseSetup
from core.engine.events import Event


class Distances(NamedTuple):
    fleeing: int
    # None in a chase that split off under format 3, which did not keep it.
    pursuing: int | None
    # Each runner's own, once the fleeing side has scattered.
    runners: dict[Who, int]


def distances(setup: ChaseSetup, events: Iterable[Event]) -> Distances:
    speeds: dict[Who, int] = {place: member.feet() for place, member in enumerate(setup.members)}
    fled, runners = 0, dict[Who, int]()
    pursued: int | None = 0
    for event in events:
        match event:
            case RunSoFar():
                fled, pursued = event.feet, event.pursued
                speeds |= enumerate(event.speeds)
            case MemberChanged():
                speeds[event.name or event.member] = event.speed
            case Run():
                for who, _gap in event.gaps:
                    speed = 0 if event.halted else speeds.get(who, event.fled)
                    runners[who] = runners.get(who, fled) + speed
                fled += event.fled
                pursued = None if pursued is None else pursued + event.pursued
    return Distances(fled, pursued, runners)
