"""Absorbing Markov chains: the chance of each final state, and the mean time to reach one.

Nothing here knows of games.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from functools import cache
from heapq import heappop, heappush
from typing import Generic, NamedTuple, TypeVar

ENDLESS = "endless"
T = TypeVar("T")

# A transient state is a number, and an absorbing one is the name of an outcome.
Node = int | str


class Edge(NamedTuple):
    """A transition: its probability, the days or rounds that it takes, and where it leads."""

    chance: float
    duration: float
    to: Node


class Solution(NamedTuple):
    """Each outcome that can happen, with its chance, and the mean time until one does."""

    outcomes: dict[str, float]
    duration: float


@cache
def ended(outcome: str) -> Solution:
    return Solution({outcome: 1.0}, 0.0)


class Numbering(Generic[T]):
    """Numbers states from 0, giving one number to all that `simplify` makes the same."""

    def __init__(self, simplify: Callable[[T], T]) -> None:
        self._simplify = simplify
        self._numbers: dict[T, int] = {}
        # The simplified state that each number stands for.
        self.states: list[T] = []

    def find(self, state: T) -> int | None:
        return self._numbers.get(self._simplify(state))

    def number(self, state: T) -> int:
        state = self._simplify(state)
        number = self._numbers.setdefault(state, len(self.states))
        if number == len(self.states):
            self.states.append(state)
        return number


def mean(parts: Iterable[tuple[float, float, Solution]]) -> Solution:
    """The weighted mean of some solutions, given each one's chance and the time to reach it."""
    outcomes, total = defaultdict[str, float](float), 0.0
    for chance, duration, solution in parts:
        total += chance * (duration + solution.duration)
        for outcome, share in solution.outcomes.items():
            outcomes[outcome] += chance * share
    return Solution(dict(outcomes), total)


def reachable(
    start: int, leads_to: Callable[[int], Iterable[Node]], done: Container[Node] = ()
) -> list[int]:
    """The transient states reachable from `start` and not in `done`, in depth-first post-order."""
    order, seen, path = [], {start}, [(start, iter(leads_to(start)))]
    while path:
        node, transitions = path[-1]
        for to in transitions:
            if isinstance(to, int) and to not in seen and to not in done:
                seen.add(to)
                path.append((to, iter(leads_to(to))))
                break
        else:
            order.append(node)
            path.pop()
    return order


def solve(
    edges: Mapping[int, Sequence[Edge]], order: Sequence[int], solved: dict[Node, Solution]
) -> None:
    """Solve the states in `order` into `solved`, which must hold all others that they lead to.

    This is state elimination: each state in turn is removed, and the transitions into it are
    joined to those out of it. Probabilities are only added and multiplied, never subtracted,
    so a chain that lasts thousands of days loses no digits. Post-order is the quickest.
    """
    rows: dict[int, defaultdict[Node, float]] = {node: defaultdict(float) for node in order}
    duration = dict.fromkeys(order, 0.0)
    predecessors: defaultdict[Node, set[int]] = defaultdict(set)
    for node in order:
        for edge in edges[node]:
            rows[node][edge.to] += edge.chance
            duration[node] += edge.chance * edge.duration
            predecessors[edge.to].add(node)

    for node in order:
        row = rows[node]
        row.pop(node, None)
        if not row:
            row[ENDLESS] = 1.0
        leaves = sum(row.values())
        duration[node] /= leaves
        for to in row:
            row[to] /= leaves
            predecessors[to].discard(node)
        for predecessor in predecessors.pop(node, set()) - {node}:
            share = rows[predecessor].pop(node)
            duration[predecessor] += share * duration[node]
            for to, chance in row.items():
                rows[predecessor][to] += share * chance
                predecessors[to].add(predecessor)

    for node in reversed(order):
        outcomes: defaultdict[str, float] = defaultdict(float)
        for to, chance in rows[node].items():
            onward = ended(to) if isinstance(to, str) else solved[to]
            duration[node] += chance * onward.duration
            for outcome, share in onward.outcomes.items():
                outcomes[outcome] += chance * share
        total = sum(outcomes.values())
        shares = {name: share / total for name, share in outcomes.items()}
        # Tens of thousands of solutions have one certain outcome, and can share its table.
        shares = ended(*shares).outcomes if len(shares) == 1 else shares
        solved[node] = Solution(shares, duration[node])


def endings(edges: Mapping[int, Sequence[Edge]], start: int) -> Iterator[tuple[int, float]]:
    """The distribution of the time to absorption, as pairs of a time and a cumulative chance.

    Transitions of no duration must form no cycle. Any other cycle makes the sequence infinite.
    """
    onward: dict[int, dict[tuple[int, Node], float]] = {}

    def to_next_time(node: int) -> dict[tuple[int, Node], float]:
        if node not in onward:
            onward[node] = found = defaultdict[tuple[int, Node], float](float)
            for edge in edges[node]:
                if edge.duration or isinstance(edge.to, str):
                    found[int(edge.duration), edge.to] += edge.chance
                else:
                    for arrival, chance in to_next_time(edge.to).items():
                        found[arrival] += edge.chance * chance
        return onward[node]

    times, over = [0], 0.0
    waiting: dict[int, defaultdict[Node, float]] = {0: defaultdict(float, {start: 1.0})}
    while times:
        time = heappop(times)
        for node, mass in waiting.pop(time).items():
            if isinstance(node, str):
                over += mass
                continue
            for (duration, to), chance in to_next_time(node).items():
                if not duration:
                    over += mass * chance
                    continue
                if time + duration not in waiting:
                    waiting[time + duration] = defaultdict(float)
                    heappush(times, time + duration)
                waiting[time + duration][to] += mass * chance
        yield time, over
