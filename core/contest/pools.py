"""The pred's best play for one aim, by policy iteration, for each size of pool from 0 up.

The pool never grows, so a spend always leads into a smaller pool, which is already solved.
Within one pool, two things are done in turn until the choices stop changing: choose what is best
by the current values, and solve the Markov chain of those choices for new values.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from operator import itemgetter
from typing import NamedTuple

from core.contest.positions import AMPLE, Position, PricedOption, Result
from core.contest.setup import Aim
from core.odds import chain
from core.odds.chain import Edge, Node, Solution

# To be taken, a later choice must beat an earlier one by this factor: one part in 10⁹.
BETTER = 1 + 1e-9

# A spend that beats all other spends on some rolls: its worth, those rolls' chance, and itself.
BestSpend = tuple[float, float, PricedOption]
# For each result of a position, its best spends, in rising order of worth.
SpendsByResult = list[list[BestSpend]]
Worths = Mapping[Node, float]


class Choices(NamedTuple):
    """What the pred does at one position."""

    goes_instead: bool
    # For each result, how many of its best spends are worth less than passing. The rest are made.
    passes: tuple[int, ...]


def worth(solution: Solution, aim: Aim) -> float:
    return solution.outcomes.get("lost", 0.0) if aim == "finish" else solution.duration


class Pools:
    def __init__(
        self, positions: Mapping[int, Position], outcomes: Sequence[str], aim: Aim
    ) -> None:
        self._positions, self._aim = positions, aim
        self._worth_of_a_day = 1.0 if aim == "keep" else 0.0
        ends: dict[Node, Solution] = {name: chain.ended(name) for name in outcomes}
        # For each pool, each position's solution; and what that is worth to this aim.
        self.solved: defaultdict[int, dict[Node, Solution]] = defaultdict(ends.copy)
        self._worths: dict[int, Worths] = {}

    def solve(self, order: Sequence[int], pool: int) -> None:
        """Solve these positions for one size of pool. Every smaller pool must have them solved."""
        solved = known = self.solved[pool]
        order = [number for number in order if number not in known]
        spends = {number: self._spends_by_result(number, pool) for number in order}

        @cache
        def edges(number: int, choices: Choices) -> list[Edge]:
            return self._edges(number, pool, spends[number], choices)

        worths, tried = self._first_guess(pool), []
        # Choices that are equal to within rounding could take turns for ever.
        while (choices := {n: self._choose(n, spends[n], worths) for n in order}) not in tried:
            tried.append(choices)
            solved = dict(known)
            chain.solve({n: edges(n, choices[n]) for n in order}, order, solved)
            worths = {node: worth(solution, self._aim) for node, solution in solved.items()}
        self._worths[pool], self.solved[pool] = worths, solved

    def by_default(self, number: int, pool: int) -> Solution:
        """What comes of the default answer at a solved position, whether or not it is the best."""
        spends = self._spends_by_result(number, pool)
        choices = self._choose(number, spends, self._worths[pool])._replace(goes_instead=False)
        edges = self._edges(number, pool, spends, choices)
        return chain.mean(
            (edge.chance, edge.duration, self.solved[pool][edge.to]) for edge in edges
        )

    def _first_guess(self, pool: int) -> Worths:
        """Guess each position's value from the two smaller pools. A good guess only saves time."""
        if pool == 0:
            return defaultdict(float)
        last, before = self._worths[pool - 1], self._worths[max(pool - 2, 0)]
        return {node: 2 * each - before[node] for node, each in last.items()}

    def _spends_by_result(self, number: int, pool: int) -> SpendsByResult:
        return [self._best_spends(result, pool) for result in self._positions[number].results]

    def _best_spends(self, result: Result, pool: int) -> list[BestSpend]:
        if not (pool and result.offers):
            return []
        # For each option, what it is worth at each cost. One that cannot be paid for is worth 0.
        smaller = [self._worths[pool - cost] for cost in range(1, min(pool + 1, AMPLE))]
        worths = {
            option: [0.0, *(duration * self._worth_of_a_day + each[to] for each in smaller)]
            + [0.0] * AMPLE
            for option, (duration, to) in result.spent.items()
        }
        chances: defaultdict[PricedOption, float] = defaultdict(float)
        for chance, spends in result.offers:
            best, to_beat = None, 0.0
            for spend in spends:
                if (offered := worths[spend[0]][spend[1]]) > to_beat:
                    best, to_beat = spend, offered * BETTER
            if best:
                chances[best] += chance
        return sorted((worths[each[0]][each[1]], chance, each) for each, chance in chances.items())

    def _choose(self, number: int, spends: SpendsByResult, worths: Worths) -> Choices:
        results, instead = self._positions[number]
        passes, total = [], 0.0
        for result, offered in zip(results, spends, strict=True):
            passed = result.passed.duration * self._worth_of_a_day + worths[result.passed.to]
            passes.append(bisect_right(offered, passed * BETTER, key=itemgetter(0)))
            if instead:
                gains = (chance * (each - passed) for each, chance, _spend in offered[passes[-1] :])
                total += result.chance * passed + sum(gains)
        other = instead.duration * self._worth_of_a_day + worths[instead.to] if instead else 0.0
        return Choices(other > total * BETTER, tuple(passes))

    def _edges(
        self, number: int, pool: int, spends: SpendsByResult, choices: Choices
    ) -> list[Edge]:
        """A position's transitions under some choices.

        A spend leads to a smaller pool, whose solution is known, so it goes straight to outcomes.
        """
        results, instead = self._positions[number]
        if instead and choices.goes_instead:
            return [Edge(1.0, *instead)]
        edges, made = [], []
        for result, offered, passes in zip(results, spends, choices.passes, strict=True):
            left = result.chance
            for _worth, chance, (option, cost) in offered[passes:]:
                duration, to = result.spent[option]
                made.append((chance, duration, self.solved[pool - cost][to]))
                left -= chance
            if left > result.chance * (BETTER - 1):
                edges.append(Edge(left, *result.passed))
        outcomes, total_duration = chain.mean(made)
        spent = sum(outcomes.values())
        return edges + [
            Edge(chance, total_duration / spent, end) for end, chance in outcomes.items()
        ]
