"""Pred Points: having seen an opposed roll, the pred may spend once, a point a pip."""

from core.contest.day import CHECK_ON
from core.contest.events import Spend
from core.contest.state import ContestMove, ContestState
from core.engine.prompt import Word
from core.reading.values import read_whole


def costs(state: ContestState, pred: int, prey: int) -> dict[str, int]:
    """The spends that would change this roll's result and that the pool can pay for."""
    useful = {"block": prey - pred}
    if state.phase == "escape-roll":
        useful["force"] = prey - CHECK_ON
    return {option: cost for option, cost in useful.items() if 0 < cost <= state.pool}


def spend(move: ContestMove, word: Word) -> tuple[int, int]:
    """Pay for an option or a chosen amount, and return the dice as they then stand."""
    state = move.state
    assert state.seen
    pred, prey = state.seen
    move.set(seen=None)
    match word.name:
        case "pass":
            return pred, prey
        case "block" | "force":
            cost = costs(state, pred, prey)[word.name]
        case "add":
            cost = read_whole(word.value or "", 1, state.pool)
        case _:
            cost = read_whole(word.value or "", 1, min(state.pool, prey - 1))
    raises = word.name in ("block", "add")
    move.set(pool=state.pool - cost, spent=state.phase in ("escape-roll", "check-roll"))
    move.log(Spend(how="add" if raises else "subtract", cost=cost, pool=move.state.pool))
    return (pred + cost, prey) if raises else (pred, prey - cost)
