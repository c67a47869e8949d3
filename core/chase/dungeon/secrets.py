"""Keeping from the players the rounds that the GM's secret dice gave to an obstacle."""

from dataclasses import replace

from core.chase.dungeon.events import ObstacleLeft, RunSoFar, Stopped
from core.chase.dungeon.state import DungeonState
from core.chase.events import FigureSet
from core.engine.events import Event, FreeRoll
from core.engine.game import Moment


class SecretCosts:
    """Follows a chase from its start, noting which obstacles' costs were rolled."""

    def __init__(self) -> None:
        # For each obstacle that lies in the way, the nearest first.
        self.obstacles: list[bool] = []
        self.delay = False

    def hide(self, moment: Moment) -> Moment:
        """Give the next moment as the players see it, with rolled obstacle costs hidden."""
        state: DungeonState = moment.state
        events = tuple(self._hide_in(event, moment) for event in moment.events)
        self.delay = self.delay and state.delay > 0
        if self.delay:
            state = state.but(delay=1, delay_is_hidden=True)
        if any(self.obstacles):
            pairs = zip(state.obstacles, self.obstacles, strict=True)
            obstacles = (o.but(rounds=1, is_hidden=True) if rolled else o for o, rolled in pairs)
            state = state.but(obstacles=tuple(obstacles))
        return Moment(state, events)

    def _hide_in(self, event: Event, moment: Moment) -> Event:
        match event:
            case RunSoFar():
                places = range(len(moment.state.obstacles))
                self.obstacles = [place not in event.known_obstacles for place in places]
                self.delay = not event.known_delay
            case ObstacleLeft():
                self.obstacles.append(isinstance(moment.events[0], FreeRoll))
                return replace(event, rounds=None) if self.obstacles[-1] else event
            case Stopped():
                rolled = self.obstacles.pop(0)
                self.delay |= rolled
                return replace(event, rounds=None) if rolled else event
            case FigureSet(field="delay"):
                self.delay = False
        return event
