"""The contest's events as log lines."""

from core.contest import events
from core.contest.day import CHECK_ON
from core.contest.fates import SHIPPED_TEXTS, with_names
from core.contest.terms import AIM_NAMES, SENTIENCE_TERMS, SEVERITY_NAMES, rule_name
from core.engine.events import Event, Outcome
from core.wording.language import N_, _, ngettext

_OUTCOMES = {
    ("escaped", "target"): N_("{prey} has enough points, and escapes!"),
    ("escaped", "release"): N_("{pred} doesn't try to swallow {prey} again. {prey} escapes!"),
    ("escaped", "re-imbibe"): N_("{prey} avoids being swallowed again, and escapes!"),
    ("released", "re-imbibe"): N_("{prey} avoids being swallowed again, and is free early."),
    ("lost", "destroyed"): N_("{prey} is lost for good."),
}
_STAYS = {
    "agreed": N_("The prey stays inside for {days} before rolling, as agreed."),
    "equal": N_("Both dice are the same: the prey stays inside for {days} before rolling."),
    "pred": N_("The pred's die is chosen: the prey stays inside for {days} before rolling."),
    "prey": N_("The prey's die is chosen: the prey stays inside for {days} before rolling."),
}
_FAILS = {
    "normal": N_("a normal fail"),
    "critical": N_("a critical fail"),
    "fatal": N_("a fatal fail"),
}
_FAIL_REASONS = {
    "won": N_("The prey wins the crit check, so it gets the milder result: {fail}."),
    "lost": N_("The prey loses the crit check, so it is {fail}."),
    "spared": N_("The prey loses the crit check. Pred Points cannot kill, so it is only {fail}."),
    "loss": N_("In this game every lost roll is a fail, so this is {fail}."),
}
_SPENDS = {
    "add": N_("{pred} raises its own die by {cost}. Pred Points left: {pool}."),
    "subtract": N_("{pred} lowers the prey's die by {cost}. Pred Points left: {pool}."),
}
_GONE = {
    "destroyed": N_("{prey} is destroyed, but can still come back."),
    "succumbed": N_("{prey} falls below {reforms_at} points, and is destroyed again."),
}


def days(n: int) -> str:
    return ngettext("{n} day", "{n} days", n)


def describe(event: Event, pred: str, prey: str) -> str:
    match event:
        case events.Seen():
            meaning = _("the pred may spend Pred Points on this roll.")
            return f"{pred} {event.pred}, {prey} {event.prey}: {meaning}"
        case events.StayLength():
            meaning = _("one of these dice will be the number of days in the stay.")
            return f"{pred} {event.pred}, {prey} {event.prey}: {meaning}"
        case events.StayRoll() | events.EscapeRoll() | events.CheckRoll() | events.ReImbibeRoll():
            # The line before has shown passed dice, and again they would read as a second roll.
            dice = (
                _("No Pred Points are spent")
                if event.passed
                else f"{pred} {event.pred}, {prey} {event.prey}"
            )
            line = f"{dice}: {_result(event)}"
            is_check = isinstance(event, events.CheckRoll) and event.dice
            return f"{_('Crit check')}. {line}" if is_check else line
        case events.Swallowed():
            return ngettext(
                "{pred} swallowed {prey}. It takes {n} point to get out.",
                "{pred} swallowed {prey}. It takes {n} points to get out.",
                event.target,
                pred=pred,
                prey=prey,
            )
        case Outcome():
            return _(_OUTCOMES[event.outcome, event.why], pred=pred, prey=prey)
        case events.Fail():
            return _(_FAIL_REASONS[event.why], fail=_(_FAILS[event.severity]))
        case events.FateRoll() | events.FateMet():
            return _fate(event, pred, prey)
        case events.TablesUpdated():
            names = ", ".join(_(SEVERITY_NAMES[severity]) for severity in event.severities)
            return _(
                "These fate tables were edited in the campaign, and the game now uses the "
                "new versions: {names}.",
                names=names,
            )
        case events.FatePoints():
            return _(
                "This fate changes the prey's points by {change:+}, to {points} of {target}.",
                change=event.change,
                points=event.points,
                target=event.target,
            )
        case events.Senseless():
            return _("{prey} is senseless.", prey=prey)
    return _stay(event) or _optional_rule(event, pred, prey) or _gm_action(event, prey)


def _result(roll: events.OpposedRoll) -> str:
    winner = _("a tie, so the pred wins") if roll.pred == roll.prey else _("the pred wins")
    if roll.won:
        winner = _("the prey wins")
    match roll:
        case events.StayRoll():
            return _("{winner}, and will choose how long the stay is.", winner=winner)
        case events.EscapeRoll(won=True):
            return _(
                "the prey wins a point, and has {points} of {target}.",
                points=roll.points,
                target=roll.target,
            )
        case events.EscapeRoll() if roll.prey == CHECK_ON:
            return _(
                "the prey rolled a {face}, so a crit check decides how bad the fail is.",
                face=CHECK_ON,
            )
        case events.CheckRoll() if roll.needed > 1:
            return _(
                "{winner}. Rolls won so far in this crit check: pred {losses}, prey {wins}.",
                winner=winner,
                wins=roll.wins,
                losses=roll.losses,
            )
        case events.ReImbibeRoll(won=False):
            return _(
                "{winner}. The prey is swallowed again, and goes back to 0 points.", winner=winner
            )
    return f"{winner}."


def outcome_of_dice(roll: events.DieEach, pred: str, prey: str) -> str:
    """What a die from each side came to, for a reader who sees the dice beside it."""
    match roll:
        case events.Seen():
            return _("{pred} may spend Pred Points.", pred=pred)
        case events.StayLength():
            return _("One of these d6s will be the days of the stay.")
        case events.StayRoll():
            return _(
                "{winner} will choose how long the stay is.", winner=prey if roll.won else pred
            )
        case events.CheckRoll():
            so_far = _("pred {losses}, prey {wins} so far", wins=roll.wins, losses=roll.losses)
            tally = f" ({so_far})" if roll.needed > 1 else ""
            return _(
                "{winner} wins this crit check roll{tally}.",
                winner=prey if roll.won else pred,
                tally=tally,
            )
        case events.ReImbibeRoll(won=True):
            return _("{prey} avoids being swallowed again.", prey=prey)
        case events.ReImbibeRoll():
            return _("Swallowed again, and back to 0 points.")
        case events.EscapeRoll(won=True):
            return _("{prey} wins a point.", prey=prey)
    if roll.prey == CHECK_ON:
        return _("The prey rolled a {face}, so a crit check follows.", face=CHECK_ON)
    if roll.pred == roll.prey:
        return _("A tie: {pred} holds on.", pred=pred)
    return _("{pred} holds on.", pred=pred)


def _fate(fate: events.FateRoll | events.FateMet, pred: str, prey: str) -> str:
    table = _(SEVERITY_NAMES[fate.severity])
    place = _("{table} fate (rolled {section})", table=table, section=fate.section)
    if isinstance(fate, events.FateRoll):
        return ngettext(
            "{place}: the table has {n} entry for that roll.",
            "{place}: the table has {n} entries for that roll, so another roll picks one.",
            fate.entries,
            place=place,
        )
    if fate.entry:
        place = _("{place}, entry {entry}", place=place, entry=fate.entry)
    if fate.shipped:
        return f"{place}: {_(SHIPPED_TEXTS[fate.shipped])}"
    text = with_names(fate.text or "", pred, prey)
    return (
        f"{place}: {text or _('the table has nothing for that roll, so the GM says what happens.')}"
    )


def _stay(event: Event) -> str | None:
    match event:
        case events.Stay(days=0):
            return _("There is no stay, so the prey may roll from day 1.")
        case events.Stay():
            return _(_STAYS[event.how], days=days(event.days))
        case events.StayDay(left=0):
            return _("The last day of the stay passes.")
        case events.StayDay():
            return ngettext(
                "The day passes. {n} day of the stay is left.",
                "The day passes. {n} days of the stay are left.",
                event.left,
            )
        case events.StaySkipped():
            return _("GM: the rest of the stay is skipped ({days}).", days=days(event.days))
    return None


def _optional_rule(event: Event, pred: str, prey: str) -> str | None:
    match event:
        case events.SentienceChanged():
            name, gist = SENTIENCE_TERMS[event.level]
            return _("The prey is now {level}: it {gist}.", level=_(name), gist=_(gist))
        case events.Spend():
            return _(_SPENDS[event.how], pred=pred, cost=event.cost, pool=event.pool)
        case events.Gone():
            week = _(
                "The prey goes back to 0 points. It needs {reforms_at} by day {deadline} "
                "to reform, and {target} to escape.",
                reforms_at=event.reforms_at,
                deadline=event.deadline,
                target=event.target,
            )
            return f"{_(_GONE[event.why], prey=prey, reforms_at=event.reforms_at)} {week}"
        case events.Reformed():
            return _(
                "{prey} has reformed! There is no deadline now, and it takes {target} "
                "points to escape.",
                prey=prey,
                target=event.target,
            )
        case events.NewWeek():
            return _(
                "The week is over before the prey could reform. It goes back to 0 points, "
                "and has until day {deadline} to try again.",
                deadline=event.deadline,
            )
        case events.ReImbibe():
            return _(
                "{pred} lets {prey} out, and tries to swallow the prey again.", pred=pred, prey=prey
            )
        case events.TargetRaised():
            return _(
                "Added Difficulty: the prey now needs {target} points to escape.",
                target=event.target,
            )
    return None


def _gm_action(event: Event, prey: str) -> str:
    match event:
        case events.Forfeited():
            return _("GM: {prey} misses this day, with no roll and no fail.", prey=prey)
        case events.TargetChanged():
            return _("The prey now needs {target} points to escape.", target=event.target)
        case events.PointsSet():
            return _(
                "GM: the prey now has {points} of {target} points.",
                points=event.points,
                target=event.target,
            )
        case events.PoolSet():
            return _("GM: the pred now has {pool} Pred Points.", pool=event.pool)
        case events.OrderGiven(aim=str(aim)):
            return _("GM: the app now makes the pred's choices, {aim}.", aim=_(AIM_NAMES[aim]))
        case events.OrderGiven():
            return _("GM: the pred makes its own choices again.")
        case events.MadeSenseless():
            return _("GM: {prey} is senseless.", prey=prey)
        case events.Restored():
            return _("GM: {prey} is no longer senseless.", prey=prey)
        case events.Destroyed():
            return _("GM: {prey} is destroyed.", prey=prey)
        case events.RuleSwitched(on=True):
            return _("GM: the rule {rule} is switched on.", rule=rule_name(event.rule))
        case events.RuleSwitched():
            return _("GM: the rule {rule} is switched off.", rule=rule_name(event.rule))
    raise NotImplementedError(event.kind)
