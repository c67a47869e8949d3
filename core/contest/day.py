"""A rolling day: the escape roll, the check after a 1, and the fate after a fail."""

from dataclasses import replace

from core.contest.events import (
    CheckRoll,
    EscapeRoll,
    Fail,
    FailReason,
    FateMet,
    FatePoints,
    FateRoll,
    Forfeited,
    Senseless,
)
from core.contest.fates import Fate, Severity, effect_of
from core.contest.score import destroy, end_day, settle
from core.contest.state import ContestMove, prey_wins
from core.contest.table_dice import section_rolled

# The prey's face that calls for a check.
CHECK_ON = 1
# Under fatal rolls a check is the best of this many.
BEST_OF = 3
_ONE_STEP_WORSE: dict[Severity, Severity] = {"normal": "critical", "critical": "fatal"}


def escape_roll(move: ContestMove, pred: int, prey: int) -> None:
    state = move.state
    won = prey_wins(pred, prey)
    points = state.points + won
    move.log(EscapeRoll(pred=pred, prey=prey, won=won, points=points, target=state.target))
    if prey == CHECK_ON:
        move.set(phase="check-roll")
        return
    move.set(points=points, spent=False)
    if won:
        settle(move)
    elif "any_loss_is_a_fail" in state.rulings:
        _fail(move, "normal", "loss")
    else:
        end_day(move)


def forfeit(move: ContestMove) -> None:
    """Ruling: for a player who is away, the day ends with no roll and no fail."""
    move.log(Forfeited())
    end_day(move)


def check_roll(move: ContestMove, pred: int, prey: int) -> None:
    needed = BEST_OF // 2 + 1 if "fatal_rolls" in move.state.rules else 1
    won = prey_wins(pred, prey)
    wins, losses = move.state.check_wins + won, move.state.check_losses + (not won)
    move.log(CheckRoll(pred=pred, prey=prey, won=won, wins=wins, losses=losses, needed=needed))
    if needed in (wins, losses):
        _fail(move, "normal" if wins == needed else "critical", "won" if wins == needed else "lost")
    else:
        move.set(check_wins=wins, check_losses=losses)


def _fail(move: ContestMove, severity: Severity, why: FailReason) -> None:
    state = move.state
    if "fatal_rolls" in state.rules:
        severity = _ONE_STEP_WORSE[severity]
    if severity == "fatal" and state.spent and "points_cannot_kill" in state.rulings:
        severity, why = "critical", "spared"
    move.log(Fail(severity=severity, why=why))
    move.set(check_wins=0, check_losses=0, spent=False)
    # Ruling: a normal fail rolls only if the game has a normal table.
    if severity == "normal" and not state.table(move.setup, "normal").entries:
        end_day(move)
    else:
        move.set(phase="fate-roll", severity=severity)


def fate_roll(move: ContestMove, *faces: int) -> None:
    assert move.state.severity
    table = move.state.table(move.setup)
    section = section_rolled(table.die, faces)
    entries = table.sections[section]
    if len(entries) > 1:
        move.log(FateRoll(severity=move.state.severity, section=section, entries=len(entries)))
        picks = entries if move.setup.follows_campaign else ()
        move.set(phase="fate-pick", section=section, picks=picks)
    else:
        _befall(move, section, entries[0] if entries else None)


def fate_pick(move: ContestMove, number: int) -> None:
    state = move.state
    assert state.section
    _befall(move, state.section, state.entries_to_pick(move.setup)[number - 1], entry=number)


def _befall(move: ContestMove, section: int, fate: Fate | None, entry: int | None = None) -> None:
    severity = move.state.severity
    assert severity
    effect = effect_of(fate, severity)
    met = FateMet(severity=severity, section=section, effect=effect, entry=entry)
    if fate:
        met = replace(met, text=fate.text) if fate.text else replace(met, shipped=fate.shipped)
    move.log(met)
    move.set(severity=None, section=None, picks=())
    if effect == "destroyed":
        destroy(move)
        return
    if effect == "senseless":
        move.set(senseless=True)
        move.log(Senseless())
    if fate and fate.points:
        points = min(max(move.state.points + fate.points, 0), move.state.target)
        move.set(points=points)
        move.log(FatePoints(change=fate.points, points=points, target=move.state.target))
        settle(move)
    if move.state.points < move.state.target:
        end_day(move)
