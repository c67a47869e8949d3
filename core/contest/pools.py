"""Best play for one aim, solved pool by pool.

The pool never grows, so a spend always leads into a smaller pool, which is solved first. Within
one pool, the choices are made by the worths found so far and the game is solved for those
choices, turn about, until they stay the same.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from core.contest.positions import AMPLE, Position, Result, Spend, Way
from core.contest.setup import Aim
from core.odds import chain
from core.odds.chain import Edge, Node, Solution

# To be taken, a later choice must beat an earlier one by this factor: one part in 10⁹.
BETTER = 1 + 1e-9


class Purchase(NamedTuple):
    """A spend that is the best on some rolls: its worth, their chance, and what follows it."""

    worth: float
    chance: float
    takes: int
    then: Solution


class Choices(NamedTuple):
    """What the pred does at one position."""

    goes_instead: bool
    # For each result, how many of its purchases it makes, the worthiest first.
    bought: tuple[int, ...]


Purchases = list[list[Purchase]]


def worth(solution: Solution, aim: Aim) -> float:
    return solution.outcomes.get("lost", 0.0) if aim == "finish" else solution.takes


class Pools:
    def __init__(self, positions: Mapping[int, Position], aim: Aim) -> None:
        self._positions, self._aim = positions, aim
        # For each pool from 0 up, each position's solution.
        self.solved: defaultdict[int, dict[Node, Solution]] = defaultdict(dict)

    def solve(self, order: Sequence[int], pool: int) -> None:
        """Solve some positions, and all that they lead to, once the smaller pools have them."""
        known = self.solved[pool]
        order = [number for number in order if number not in known]
        purchases = {number: self._purchases(self._positions[number], pool) for number in order}
        # The pool below is the first guess. With none, every choice takes its default.
        guess = self.solved[pool - 1] if pool else defaultdict(lambda: Solution({}, 0.0))
        tried: list[dict[int, Choices]] = []
        # Choices that are equal to within rounding could take turns for ever.
        while (choices := {n: self._choose(n, purchases[n], guess) for n in order}) not in tried:
            tried.append(choices)
            edges = {n: self._edges(n, purchases[n], choices[n]) for n in order}
            guess = dict(known)
            chain.solve(edges, order, guess)
        self.solved[pool] = guess

    def by_default(self, number: int, pool: int) -> Solution:
        """What comes of the default answer at a solved position, whether or not it is the best."""
        solved, purchases = self.solved[pool], self._purchases(self._positions[number], pool)
        choices = self._choose(number, purchases, solved)._replace(goes_instead=False)
        edges = self._edges(number, purchases, choices)
        return chain.mean((e.chance, e.takes, _solution(e.to, solved)) for e in edges)

    def _purchases(self, position: Position, pool: int) -> Purchases:
        return [self._best_spends(result, pool) for result in position.results]

    def _best_spends(self, result: Result, pool: int) -> list[Purchase]:
        worths = {
            (option, cost): self._worth(way, self.solved[pool - cost])
            for option, way in result.spent.items()
            for cost in range(1, min(pool + 1, AMPLE))
        }
        chances: defaultdict[Spend, float] = defaultdict(float)
        for chance, spends in result.offers:
            best = None
            for spend in spends:
                if spend in worths and (best is None or worths[spend] > worths[best] * BETTER):
                    best = spend
            if best:
                chances[best] += chance
        purchases = []
        for (option, cost), chance in chances.items():
            takes, to = result.spent[option]
            then = _solution(to, self.solved[pool - cost])
            purchases.append(Purchase(worths[option, cost], chance, takes, then))
        return sorted(purchases, key=lambda purchase: -purchase.worth)

    def _choose(
        self, number: int, purchases: Purchases, solved: Mapping[Node, Solution]
    ) -> Choices:
        position, counts, total = self._positions[number], [], 0.0
        for result, offered in zip(position.results, purchases, strict=True):
            passed = self._worth(result.passed, solved)
            bought = [each for each in offered if each.worth > passed * BETTER]
            counts.append(len(bought))
            total += result.chance * passed + sum(e.chance * (e.worth - passed) for e in bought)
        other = self._worth(position.instead, solved) if position.instead else 0.0
        return Choices(other > total * BETTER, tuple(counts))

    def _edges(self, number: int, purchases: Purchases, choices: Choices) -> list[Edge]:
        """A spend leaves this pool, so to this pool's chain it leads straight to its outcomes."""
        position, edges = self._positions[number], []
        if position.instead and choices.goes_instead:
            return [Edge(1.0, *position.instead)]
        for result, offered, count in zip(position.results, purchases, choices.bought, strict=True):
            bought = offered[:count]
            paid_for = sum(each.chance for each in bought)
            if result.chance > paid_for * BETTER:
                edges.append(Edge(result.chance - paid_for, *result.passed))
            if bought:
                then = chain.mean((e.chance / paid_for, e.takes, e.then) for e in bought)
                edges += (Edge(paid_for * p, then.takes, end) for end, p in then.outcomes.items())
        return edges

    def _worth(self, way: Way, solved: Mapping[Node, Solution]) -> float:
        days = way.takes if self._aim == "keep" else 0
        return days + worth(_solution(way.to, solved), self._aim)


def _solution(node: Node, solved: Mapping[Node, Solution]) -> Solution:
    return Solution({node: 1.0}, 0.0) if isinstance(node, str) else solved[node]
