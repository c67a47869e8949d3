"""The stay: the days that pass before the prey may roll."""

from core.contest.events import Stay, StayDay, StayLength, StayReason, StayRoll, StaySkipped
from core.contest.score import end_day
from core.contest.state import SIDES, ContestMove, ContestState, SideName, prey_wins

STAY_DIE = 6


def stay_roll(move: ContestMove, pred: int, prey: int) -> None:
    won = prey_wins(pred, prey)
    move.log(StayRoll(pred=pred, prey=prey, won=won))
    move.set(phase="stay-length", stay_winner="prey" if won else "pred")


def stay_length(move: ContestMove, pred: int, prey: int) -> None:
    move.log(StayLength(pred=pred, prey=prey))
    if pred == prey:
        begin(move, pred, "equal")
    else:
        move.set(phase="stay-choice", stay_dice=(pred, prey))


def lengths(state: ContestState) -> dict[SideName, int]:
    """The stay that each side's d6 would give, the winner's likely pick first."""
    assert state.stay_dice
    dice = zip(SIDES, state.stay_dice, strict=True)
    return dict(sorted(dice, key=lambda die: die[1], reverse=state.stay_winner == "pred"))


def stay_choice(move: ContestMove, whose: SideName) -> None:
    begin(move, lengths(move.state)[whose], whose)


def begin(move: ContestMove, days: int, how: StayReason) -> None:
    move.log(Stay(days=days, how=how))
    move.set(stay=days, day=1, phase="stay-day" if days else "escape-roll")
    move.set(stay_winner=None, stay_dice=None)


def pass_day(move: ContestMove) -> None:
    move.log(StayDay(left=move.state.stay - move.state.day))
    end_day(move)


def skip(move: ContestMove) -> None:
    move.log(StaySkipped(days=move.state.stay - move.state.day + 1))
    move.set(day=move.state.stay + 1, phase="escape-roll")
