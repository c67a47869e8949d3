"""The shape of a contest, found by walking its own `step`. It is the same for every pool."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from core.contest import pred_points
from core.contest.day import CHECK_ON
from core.contest.state import OPPOSED_DIE, ContestState, Phase, prey_wins
from core.engine.dice import Faces
from core.engine.game import AnyGame
from core.engine.prompt import Roll, Word
from core.odds.chain import Node, Numbering

# With this many points, every spend that could change a roll is offered.
AMPLE = OPPOSED_DIE
# An option of `spend`, and its cost.
PricedOption = tuple[str, int]
# The chance of each set of spends that the dice may offer, in the order they are listed.
Offers = tuple[tuple[float, tuple[PricedOption, ...]], ...]


class Transition(NamedTuple):
    """The position or outcome that an answer leads to, and the days that pass on the way."""

    duration: int
    to: Node


class Result(NamedTuple):
    """One kind of roll: where it leads if the pred spends nothing, and where each spend leads."""

    chance: float
    passed: Transition
    spent: dict[str, Transition] = {}
    offers: Offers = ()


class Position(NamedTuple):
    """Where the default answer can lead, and what the pred may choose `instead` of it."""

    results: tuple[Result, ...]
    instead: Transition | None = None

    def transitions(self) -> Iterator[Transition]:
        for result in self.results:
            yield from (result.passed, *result.spent.values())
        if self.instead:
            yield self.instead


class Positions:
    """Gives a number to each state, ignoring its day and its pool, and says where each leads."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self.numbering = Numbering[ContestState](game.without_clock)
        self.known: dict[int, Position] = {}

    def leads_to(self, number: int) -> list[Node]:
        if number not in self.known:
            self.known[number] = self._explore(self.numbering.states[number].but(pool=AMPLE))
        return [transition.to for transition in self.known[number].transitions()]

    def _explore(self, state: ContestState) -> Position:
        game, prompt = self._game, self._game.waiting(state)

        def transition(after: ContestState) -> Transition:
            return Transition(after.day - state.day, after.outcome or self.numbering.number(after))

        def chosen(at: ContestState, word: str) -> Transition:
            return transition(game.step(at, Word(word)).state)

        if prompt.options:
            other = chosen(state, prompt.options[1]) if prompt.id == "re-imbibe-choice" else None
            return Position((Result(1.0, chosen(state, prompt.options[0])),), other)
        if not prompt.owners or prompt.dice != (OPPOSED_DIE, OPPOSED_DIE):
            rolls = game.roll_classes(state, prompt.dice)
            return Position(
                tuple(Result(p, transition(game.step(state, Roll(f)).state)) for f, p in rolls)
            )
        results = []
        for faces, chance, offers in opposed_rolls(state.phase):
            after = game.step(state, Roll(faces)).state
            if after.seen:
                spent = {word: chosen(after, word) for word in game.waiting(after).options}
                results.append(Result(chance, spent.pop("pass"), spent, offers))
            else:
                results.append(Result(chance, transition(after)))
        attempt = chosen(state, "re-imbibe") if "re-imbibe" in prompt.actions else None
        return Position(tuple(results), attempt)


@cache
def opposed_rolls(phase: Phase) -> list[tuple[Faces, float, Offers]]:
    """One pair of dice for each way that a roll can go, its chance, and the spends it may offer."""
    state, pairs = ContestState(phase=phase, pool=AMPLE), OPPOSED_DIE**2
    classes = defaultdict(list)
    for pred, prey in product(range(1, OPPOSED_DIE + 1), repeat=2):
        calls_for_check = phase == "escape-roll" and prey == CHECK_ON
        classes[prey_wins(pred, prey), calls_for_check].append((pred, prey))
    found: list[tuple[Faces, float, Offers]] = []
    for rolls in classes.values():
        offers = Counter(tuple(pred_points.costs(state, *roll).items()) for roll in rolls)
        chances = tuple((count / pairs, spends) for spends, count in offers.items())
        found.append((rolls[0], len(rolls) / pairs, chances))
    return found
