"""Re-Imbibed and Added Difficulty: the pred lets the prey out, and tries to take it again."""

from core.contest.events import ReImbibe, ReImbibeRoll, TargetRaised
from core.contest.score import end_day, settle
from core.contest.state import ContestMove, prey_wins


def attempt(move: ContestMove) -> None:
    move.log(ReImbibe())
    move.set(phase="re-imbibe-roll", re_imbibe_used=True)


def release(move: ContestMove) -> None:
    move.finish("escaped", "release")


def re_imbibe_roll(move: ContestMove, pred: int, prey: int) -> None:
    state = move.state
    won = prey_wins(pred, prey)
    move.log(ReImbibeRoll(pred=pred, prey=prey, won=won))
    if won:
        move.finish("escaped" if state.points >= state.target else "released", "re-imbibe")
        return
    move.set(points=0, target_raised="added_difficulty" in state.rules)
    if move.state.target != state.target:
        move.log(TargetRaised(target=move.state.target))
    settle(move)
    end_day(move)
