"""What is agreed before a contest: who, how long, and by which rules."""

from datetime import date
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field

from core import limits
from core.contest.fates import (
    SEVERITIES,
    Dice,
    Fates,
    RollTable,
    Severity,
    TableNames,
    shipped_fates,
)
from core.engine.game import Setup
from core.errors import Invalid, Problem, Refused
from core.reading.models import Flag, Name, Written, between, one_of, read_by
from core.reading.values import read_date
from core.wording.language import _

Switch = Literal["fatal_rolls", "sentience", "re_imbibed", "added_difficulty", "gone_and_back"]
Ruling = Literal[
    "re_imbibe_at_escape",
    "added_difficulty_doubles",
    "sentience_last_three",
    "any_loss_is_a_fail",
    "points_cannot_kill",
]
# What the pred may play for: the most chance that the prey is lost, or the most days.
Aim = Literal["finish", "keep"]
AIMS: tuple[Aim, ...] = get_args(Aim)
SWITCHES: tuple[Switch, ...] = get_args(Switch)
RULINGS: tuple[Ruling, ...] = get_args(Ruling)


class Rules(Written):
    fatal_rolls: Flag = False
    sentience: Flag = False
    re_imbibed: Flag = False
    added_difficulty: Flag = False
    gone_and_back: Flag = False
    pred_points: Annotated[int, between(0, limits.POOL)] = 0

    def check(self) -> None:
        if self.added_difficulty and not self.re_imbibed:
            cure = _("Added Difficulty needs Re-Imbibed: turn re_imbibed on too.")
            raise Invalid(Problem(("added_difficulty",), cure))


class Rulings(Written):
    re_imbibe_at_escape: Flag = True
    added_difficulty_doubles: Flag = True
    sentience_last_three: Flag = False
    any_loss_is_a_fail: Flag = False
    points_cannot_kill: Flag = False


class ContestSetup(Setup):
    NAMES = (("title",), ("pred",), ("prey",))

    pred: Name = ""
    prey: Name = ""
    stay: Annotated[int, between(0, limits.STAY)] | None = None
    # The date of day 1, which gives the game a calendar.
    first_day: Annotated[date, read_by(read_date)] | None = None
    # The campaign's preset that the rules, rulings and fates were taken from at the start.
    preset: Name = ""
    rules: Rules = Field(default_factory=Rules)
    rulings: Rulings = Field(default_factory=Rulings)
    fates: Fates = Field(default_factory=shipped_fates)
    dice: Dice = Field(default_factory=Dice)
    # The campaign's tables that the fates are copies of. The game follows any edit to those.
    tables: TableNames = Field(default_factory=TableNames)
    # A standing order, by which the referee makes the pred's choices.
    pred_plays: Annotated[Aim, one_of(*AIMS)] | None = None

    @property
    def follows_campaign(self) -> bool:
        return any(name for _severity, name in self.tables)

    def for_rematch(self) -> dict[str, Any]:
        return {"rules": {}} | self.but(first_day=None).written()

    def anonymous(self) -> Self:
        return super().anonymous().but(first_day=None)

    def table(self, severity: Severity) -> RollTable:
        entries, die = self.fates.table(severity), getattr(self.dice, severity)
        return RollTable.model_construct(entries=entries, die=die)

    def check(self) -> None:
        if self.dice != Dice() and "fates" not in self.model_fields_set:
            cure = _("The built-in tables are rolled on a d6. Give fates of your own too.")
            raise Invalid(Problem(("dice",), cure))
        misfits = [
            Problem(("fates", severity, *problem.location), problem.message)
            for severity in SEVERITIES
            for problem in self.table(severity).problems()
        ]
        if misfits:
            raise Invalid(*misfits)
        try:
            check_pool_is_solved(self.rules.pred_points if self.pred_plays else 0)
        except Refused as error:
            raise Invalid(Problem(("pred_plays",), str(error))) from None


def check_pool_is_solved(pool: int) -> None:
    if pool > limits.SOLVED_POOL:
        raise Refused(
            _(
                "The app can work out best play for up to {most} Pred Points, but this "
                "game has {pool}.",
                most=limits.SOLVED_POOL,
                pool=pool,
            )
        )
