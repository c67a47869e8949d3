"""The odds from any position, if dice are fair and every choice takes its default."""

from collections.abc import Iterator
from functools import lru_cache
from threading import Lock
from typing import NamedTuple

from core.engine.game import AnyGame, Setup, State
from core.engine.prompt import Roll, Word
from core.odds import chain
from core.odds.chain import ENDLESS, Edge, Node, Solution


class Odds(NamedTuple):
    """An outcome is listed only if it can happen, however unlikely it is."""

    outcomes: dict[str, float]
    # The mean final day or round. None if the game may never end.
    expected_end: float | None
    # The game's outcomes that count as getting away.
    getaways: frozenset[str]

    @property
    def of_getting_away(self) -> float:
        return sum(chance for name, chance in self.outcomes.items() if name in self.getaways)

    @property
    def can_get_away(self) -> bool:
        return not self.getaways.isdisjoint(self.outcomes)

    @property
    def must_get_away(self) -> bool:
        return self.getaways.issuperset(self.outcomes)

    def for_json(self) -> dict[str, object]:
        return {"outcomes": self.outcomes, "expected_end": self.expected_end}


class Solver:
    """Walks a game's own `step`, and keeps what it has solved. Threads may share one."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._getaways = frozenset(name for name, end in game.outcomes.items() if end.got_away)
        self._numbering = chain.Numbering[State](game.without_clock)
        self._edges: dict[int, list[Edge]] = {}
        self._solved: dict[Node, Solution] = {}
        self._lock = Lock()

    def odds(self, state: State, aim: str | None = None, *, by_default: bool = False) -> Odds:
        """With an aim, or a standing order, a side that has a strategy plays best for it."""
        if state.outcome:
            return Odds({state.outcome: 1.0}, state.time, self._getaways)
        if not by_default and (aim := aim or self._game.standing_order(state)):
            return self._from(state, self._game.strategy().solution(state, aim))
        return self._from(state, self._solved[self._solve(state)])

    def after(self, state: State, option: str, aim: str | None = None) -> tuple[State, Odds]:
        """Where an option leads, and the odds from there."""
        state = self._game.step(state, Word(option)).state
        return state, self.odds(state, aim)

    def is_settled(self, state: State) -> bool:
        """Whether the defaults lead to their end, or go on for ever, with no die rolled."""
        if state.outcome:
            return True
        ahead = chain.reachable(self._solve(state), lambda n: [e.to for e in self._edges[n]])
        return all(len(self._edges[node]) == 1 for node in ahead)

    def worths(self, state: State, aim: str) -> dict[str, Odds]:
        """The odds after each choice that the pred has here, if it plays best from then on."""
        strategy = self._game.strategy()
        return {
            c: self._from(state, strategy.after(state, c, aim)) for c in strategy.choices(state)
        }

    def best(self, state: State, aim: str | None = None) -> str | None:
        aim = aim or self._game.standing_order(state)
        return self._game.strategy().best(state, aim) if aim else None

    def _from(self, state: State, solution: Solution) -> Odds:
        likeliest_first = dict(sorted(solution.outcomes.items(), key=lambda item: -item[1]))
        end = None if ENDLESS in solution.outcomes else state.time + solution.duration
        return Odds(likeliest_first, end, self._getaways)

    def over_by(self, state: State) -> Iterator[tuple[int, float]]:
        """Days or rounds, each with the chance of an outcome by its end. It may never stop.

        Every choice takes its default, whatever order stands.
        """
        if state.outcome:
            yield state.time, 1.0
            return
        for duration, chance in chain.endings(self._edges, self._solve(state)):
            yield state.time + duration, chance

    def _solve(self, state: State) -> int:
        with self._lock:
            start = self._numbering.number(state)
            if start not in self._solved:
                order = chain.reachable(start, self._explore, done=self._solved)
                chain.solve(self._edges, order, self._solved)
            return start

    def _explore(self, node: int) -> list[Node]:
        game, state = self._game, self._numbering.states[node]
        prompt = game.waiting(state)
        if prompt.dice:
            rolls = game.roll_classes(state, prompt.dice)
            results = [(chance, game.step(state, Roll(faces)).state) for faces, chance in rolls]
        else:
            results = [
                (1.0, game.skip_repeats(state, game.step(state, Word(prompt.options[0])).state))
            ]
        self._edges[node] = [
            Edge(chance, after.time - state.time, after.outcome or self._numbering.number(after))
            for chance, after in results
        ]
        return [edge.to for edge in self._edges[node]]


def solver_for(game: AnyGame) -> Solver:
    """The solver that games with this setup share, whatever their names."""
    return _shared(type(game), game.setup.anonymous())


@lru_cache(maxsize=32)
def _shared(rules: type[AnyGame], setup: Setup) -> Solver:
    return Solver(rules(setup))
