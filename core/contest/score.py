"""What follows a change of points: Gone and Back, reaching the target, and the day's end."""

from core.contest.events import Gone, GoneReason, NewWeek, Reformed
from core.contest.state import ContestMove

WEEK = 7
REFORMS_AT = 6


def settle(move: ContestMove) -> None:
    """After the points or target change, see if the prey is destroyed, reforms or escapes."""
    if move.state.form == "reformed" and move.state.points < REFORMS_AT:
        _be_gone(move, "succumbed")
    if move.state.form == "gone" and move.state.points >= REFORMS_AT:
        move.set(form="reformed", deadline=None)
        move.log(Reformed(target=move.state.target))
    if move.state.points >= move.state.target:
        _reach_target(move)


def destroy(move: ContestMove) -> None:
    if "gone_and_back" in move.state.rules:
        _be_gone(move, "destroyed")
    else:
        move.finish("lost", "destroyed")


def end_day(move: ContestMove) -> None:
    state = move.state
    if state.day != move.before.day:
        return  # A day ends only once, however many rules end it.
    if state.form == "gone" and state.day == state.deadline:
        move.set(points=0, deadline=state.day + WEEK)
        move.log(NewWeek(deadline=state.day + WEEK))
    move.set(day=state.day + 1, phase="stay-day" if state.day < state.stay else "escape-roll")


def _be_gone(move: ContestMove, why: GoneReason) -> None:
    # Ruling: the week is the next seven rolling days, so it waits for the stay to pass.
    deadline = max(move.state.day, move.state.stay) + WEEK
    move.set(form="gone", points=0, senseless=True, deadline=deadline)
    move.log(Gone(why=why, deadline=deadline, reforms_at=REFORMS_AT, target=move.state.target))
    end_day(move)


def _reach_target(move: ContestMove) -> None:
    move.set(points=move.state.target)
    if move.state.may_re_imbibe and "re_imbibe_at_escape" in move.state.rulings:
        move.set(phase="re-imbibe-choice")
    else:
        move.finish("escaped", "target")
