"""Where a contest stands, and what follows from that."""

from typing import Literal

from core.contest.fates import Severity
from core.contest.setup import ContestSetup, Ruling, Switch
from core.engine.game import Move, State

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


class ContestState(State):
    phase: Phase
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

    # The rest matters only until the stay, the roll or the fail in hand is settled.
    stay_winner: Literal["pred", "prey"] | None = None
    stay_dice: tuple[int, int] | None = None
    # An opposed roll that waits for the pred to spend or pass.
    seen: tuple[int, int] | None = None
    spent: bool = False
    check_wins: int = 0
    check_losses: int = 0
    severity: Severity | None = None
    section: int | None = None

    @property
    def time(self) -> int:
        return self.day

    @property
    def target(self) -> int:
        fatal = "fatal_rolls" in self.rules
        if self.form != "whole":
            return 12
        if self.target_raised:
            return 12 if fatal and "added_difficulty_doubles" in self.rulings else 6
        return 6 if fatal else 3

    @property
    def sentience_steps(self) -> tuple[int, int]:
        """The points from which a senseless prey is `semi`, and `full`."""
        by_fatal_rolls_alone = self.target == 6 and "fatal_rolls" in self.rules
        if by_fatal_rolls_alone and "sentience_last_three" not in self.rulings:
            return 2, 4
        return self.target - 2, self.target - 1

    @property
    def sentience(self) -> Sentience | None:
        if "sentience" not in self.rules or not self.senseless:
            return None
        semi, full = self.sentience_steps
        return "full" if self.points >= full else "semi" if self.points >= semi else "none"

    @property
    def may_re_imbibe(self) -> bool:
        return "re_imbibed" in self.rules and not self.re_imbibe_used and self.form != "gone"


ContestMove = Move[ContestSetup, ContestState]


def prey_wins(pred: int, prey: int) -> bool:
    """An opposed roll. Ties go to the pred."""
    return prey > pred
