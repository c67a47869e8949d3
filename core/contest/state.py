"""Where a contest stands, and what follows from that."""

from datetime import date
from typing import Literal, get_args

from core.contest.fates import SEVERITIES, Fate, RollTable, Severity
from core.contest.setup import Aim, ContestSetup, Ruling, Switch
from core.engine.game import Move, State, setter

Phase = Literal[
    "stay-roll",
    "stay-length",
    "stay-choice",
    "stay-day",
    "escape-roll",
    "check-roll",
    "fate-roll",
    "fate-pick",
    "re-imbibe-choice",
    "re-imbibe-roll",
]
Sentience = Literal["none", "semi", "full"]
SideName = Literal["pred", "prey"]
SIDES: tuple[SideName, ...] = get_args(SideName)

OPPOSED_DIE = 20
TARGET = 3
# Under fatal rolls, or once Added Difficulty has raised it.
HARD_TARGET = 6
# Under both of those, or once the prey has been gone.
HARDEST_TARGET = 12
# The points from which a senseless prey is `semi`, and `full`, under fatal rolls alone.
EARLY_SENTIENCE = (2, 4)


class ContestState(State):
    phase: Phase = "stay-roll"
    rules: tuple[Switch, ...] = ()
    rulings: tuple[Ruling, ...] = ()
    day: int = 0
    stay: int = 0
    points: int = 0
    pool: int = 0
    senseless: bool = False
    form: Literal["whole", "gone", "reformed"] = "whole"
    deadline: int | None = None
    re_imbibe_used: bool = False
    target_raised: bool = False
    pred_plays: Aim | None = None
    first_day: date | None = None
    # One for each severity, in place of the setup's, once the campaign has changed any of them.
    tables: tuple[RollTable, ...] = ()

    # The rest matters only until the stay, the roll or the fail in hand is settled.
    stay_winner: SideName | None = None
    stay_dice: tuple[int, int] | None = None
    # One side's die of a pair, which waits for the other's.
    held: tuple[SideName, int] | None = None
    # An opposed roll that waits for the pred to spend or pass.
    seen: tuple[int, int] | None = None
    spent: bool = False
    check_wins: int = 0
    check_losses: int = 0
    severity: Severity | None = None
    section: int | None = None
    # That section's entries, kept in a game whose tables could change before one is picked.
    picks: tuple[Fate, ...] = ()

    @property
    def time(self) -> int:
        return self.day

    @property
    def target(self) -> int:
        fatal = "fatal_rolls" in self.rules
        if self.form != "whole":
            return HARDEST_TARGET
        if self.target_raised:
            doubles = fatal and "added_difficulty_doubles" in self.rulings
            return HARDEST_TARGET if doubles else HARD_TARGET
        return HARD_TARGET if fatal else TARGET

    def table(self, setup: ContestSetup, severity: Severity | None = None) -> RollTable:
        """The table now in force for a severity: by default, that of the fail in hand."""
        severity = severity or self.severity
        assert severity
        return self.tables[SEVERITIES.index(severity)] if self.tables else setup.table(severity)

    def entries_to_pick(self, setup: ContestSetup) -> tuple[Fate, ...]:
        return self.picks or self.table(setup).sections[self.section or 0]

    @property
    def sentience_steps(self) -> tuple[int, int]:
        """The points from which a senseless prey is `semi`, and `full`."""
        by_fatal_rolls_alone = self.target == HARD_TARGET and "fatal_rolls" in self.rules
        if by_fatal_rolls_alone and "sentience_last_three" not in self.rulings:
            return EARLY_SENTIENCE
        return late_sentience(self.target)

    @property
    def sentience(self) -> Sentience | None:
        if "sentience" not in self.rules or not self.senseless:
            return None
        semi, full = self.sentience_steps
        return "full" if self.points >= full else "semi" if self.points >= semi else "none"

    @property
    def may_re_imbibe(self) -> bool:
        return "re_imbibed" in self.rules and not self.re_imbibe_used and self.form != "gone"


class ContestMove(Move[ContestSetup, ContestState]):
    set = setter(ContestState)


def late_sentience(target: int) -> tuple[int, int]:
    """The usual steps of sentience: the last two points short of the target."""
    return target - 2, target - 1


def prey_wins(pred: int, prey: int) -> bool:
    """An opposed roll. Ties go to the pred."""
    return prey > pred


def other_side(side: str) -> SideName:
    return "prey" if side == "pred" else "pred"
