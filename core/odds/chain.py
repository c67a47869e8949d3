"""Solving an absorbing Markov chain, which knows nothing of games."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

ENDLESS = "endless"

# A position that play goes on from is a number, and an outcome is its name.
Node = int | str


class Edge(NamedTuple):
    chance: float
    takes: float
    to: Node


class Solution(NamedTuple):
    """Each outcome that can happen, with its chance, and the mean time until one does."""

    outcomes: dict[str, float]
    takes: float


def mean(parts: Iterable[tuple[float, float, Solution]]) -> Solution:
    """Solutions weighed by their chances, each after the time that it takes to get to it."""
    outcomes, total = defaultdict[str, float](float), 0.0
    for chance, takes, solution in parts:
        total += chance * (takes + solution.takes)
        for outcome, share in solution.outcomes.items():
            outcomes[outcome] += chance * share
    return Solution(dict(outcomes), total)


def reachable(
    start: int, leads_to: Callable[[int], Iterable[Node]], done: Container[Node] = ()
) -> list[int]:
    """The nodes not `done` that can be reached, each after those it leads to, cycles aside."""
    order, seen, path = [], {start}, [(start, iter(leads_to(start)))]
    while path:
        node, ways = path[-1]
        for to in ways:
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
    """Add the nodes of `order` to `solved`, which has all the others that they lead to.

    Nodes are taken out one by one, each replaced by where it leads. Only sums and products
    of chances are formed, never differences, so a chain that takes thousands of days to
    leave loses no digits. It is quickest if a node comes after those that it leads to.
    """
    rows: dict[int, defaultdict[Node, float]] = {node: defaultdict(float) for node in order}
    takes = dict.fromkeys(order, 0.0)
    comers: defaultdict[Node, set[int]] = defaultdict(set)
    for node in order:
        for edge in edges[node]:
            rows[node][edge.to] += edge.chance
            takes[node] += edge.chance * edge.takes
            comers[edge.to].add(node)

    for node in order:
        row = rows[node]
        row.pop(node, None)
        if not row:
            row[ENDLESS] = 1.0
        leaves = sum(row.values())
        takes[node] /= leaves
        for to in row:
            row[to] /= leaves
            comers[to].discard(node)
        for comer in comers.pop(node, set()) - {node}:
            share = rows[comer].pop(node)
            takes[comer] += share * takes[node]
            for to, chance in row.items():
                rows[comer][to] += share * chance
                comers[to].add(comer)

    for node in reversed(order):
        outcomes: defaultdict[str, float] = defaultdict(float)
        for to, chance in rows[node].items():
            onward = Solution({to: 1.0}, 0.0) if isinstance(to, str) else solved[to]
            takes[node] += chance * onward.takes
            for outcome, share in onward.outcomes.items():
                outcomes[outcome] += chance * share
        total = sum(outcomes.values())
        solved[node] = Solution(
            {name: share / total for name, share in outcomes.items()}, takes[node]
        )


def endings(edges: Mapping[int, Sequence[Edge]], start: int) -> Iterator[tuple[int, float]]:
    """Each time from the start on that anything happens, and the chance of being over by then.

    Edges that take no time must form no cycle. If the chain has any other, this never stops.
    """
    onward: dict[int, dict[tuple[int, Node], float]] = {}

    def to_next_time(node: int) -> dict[tuple[int, Node], float]:
        if node not in onward:
            onward[node] = found = defaultdict[tuple[int, Node], float](float)
            for edge in edges[node]:
                if edge.takes or isinstance(edge.to, str):
                    found[int(edge.takes), edge.to] += edge.chance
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
            for (takes, to), chance in to_next_time(node).items():
                if not takes:
                    over += mass * chance
                    continue
                if time + takes not in waiting:
                    waiting[time + takes] = defaultdict(float)
                    heappush(times, time + takes)
                waiting[time + takes][to] += mass * chance
        yield time, over
