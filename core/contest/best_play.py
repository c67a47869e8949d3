"""The pred's best play from any state, for either aim."""

from threading import Lock

from core.contest.pools import BETTER, Pools, worth
from core.contest.positions import Positions
from core.contest.setup import AIMS, Aim, check_pool_is_solved
from core.contest.state import ContestState
from core.engine import progress
from core.engine.game import AnyGame
from core.engine.prompt import ROLL, Roll, Word
from core.odds import chain
from core.odds.chain import Solution
from core.reading.values import read_word


class BestPlay:
    """Solves on demand and caches. It is thread-safe, and a cached answer takes no lock."""

    def __init__(self, game: AnyGame) -> None:
        self._game, self._positions, self._lock = game, Positions(game), Lock()
        self._pools = {aim: Pools(self._positions.known, [*game.outcomes], aim) for aim in AIMS}

    def choices(self, state: ContestState) -> tuple[str, ...]:
        """The pred's choices here, if it has any. In a tie it takes the first."""
        prompt = self._game.prompt(state)
        if prompt is None:
            return ()
        if prompt.id == "escape-roll" and not state.held:
            return (ROLL, "re-imbibe") if "re-imbibe" in prompt.actions else (ROLL,)
        return prompt.options if prompt.id in ("spend", "re-imbibe-choice") else ()

    def best(self, state: ContestState, aim: str) -> str | None:
        if len(choices := self.choices(state)) < 2:
            return next(iter(choices), None)
        prospects = [self.after(state, choice, aim) for choice in choices]
        can_lose = any("lost" in each.outcomes for each in prospects)
        worths = [worth(each, read_word(aim, AIMS) if can_lose else "keep") for each in prospects]
        return next(c for c, w in zip(choices, worths, strict=True) if w * BETTER >= max(worths))

    def after(self, state: ContestState, choice: str, aim: str) -> Solution:
        """What one choice leads to, if the pred plays best from then on."""
        check_pool_is_solved(state.pool)
        if choice == ROLL:
            pools, number = self._solved(state, read_word(aim, AIMS))
            return pools.by_default(number, state.pool)
        after = self._game.step(state, Word(choice)).state
        return chain.mean([(1.0, after.day - state.day, self.solution(after, aim))])

    def solution(self, state: ContestState, aim: str) -> Solution:
        """The outcomes, and the days to come."""
        if state.outcome:
            return chain.ended(state.outcome)
        check_pool_is_solved(state.pool)
        if state.seen:
            return self.after(state, self.best(state, aim) or "pass", aim)
        if state.held:
            rolls = self._game.roll_classes(state, self._game.waiting(state).dice)
            afters = (
                (chance, self._game.step(state, Roll(faces)).state) for faces, chance in rolls
            )
            return chain.mean((p, a.day - state.day, self.solution(a, aim)) for p, a in afters)
        pools, number = self._solved(state, read_word(aim, AIMS))
        return pools.solved[state.pool][number]

    def _solved(self, state: ContestState, aim: Aim) -> tuple[Pools, int]:
        """The solved chain, and this state's index in it. A prey that can't be lost is kept."""
        if aim == "finish":
            number = self._solve(state.but(pool=0), self._pools[aim])
            if "lost" not in self._pools[aim].solved[0][number].outcomes:
                aim = "keep"
        return self._pools[aim], self._solve(state, self._pools[aim])

    def _solve(self, state: ContestState, pools: Pools) -> int:
        number = self._positions.numbering.find(state)
        if number is not None and number in pools.solved[state.pool]:
            return number
        progress.report(0, state.pool + 1)
        with self._lock:
            number = self._positions.numbering.number(state)
            order = chain.reachable(number, self._positions.leads_to)
            for pool in range(state.pool + 1):
                progress.report(pool, state.pool + 1)
                if number not in pools.solved[pool]:
                    pools.solve(order, pool)
        return number
