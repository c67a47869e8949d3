"""The contest's events as log lines."""

from core.contest import events
from core.contest.day import CHECK_ON
from core.contest.fates import SHIPPED_TEXTS, with_names
from core.contest.terms import AIM_NAMES, SENTIENCE_TERMS, SEVERITY_NAMES, rule_name
from core.engine.events import Event, Outcome
from core.wording.language import N_, _, ngettext

_OUTCOMES = {
    ("escaped", "target"): N_("{prey} reaches the target and escapes!"),
    ("escaped", "release"): N_("{pred} does not re-imbibe. {prey} escapes!"),
    ("escaped", "re-imbibe"): N_("{prey} dodges the re-imbibe and escapes!"),
    ("released", "re-imbibe"): N_("{prey} dodges the re-imbibe, and is released early."),
    ("lost", "destroyed"): N_("{prey} is lost."),
}
_STAYS = {
    "agreed": N_("The stay is agreed: {days}."),
    "equal": N_("The dice agree. The stay: {days}."),
    "pred": N_("The pred's die is chosen. The stay: {days}."),
    "prey": N_("The prey's die is chosen. The stay: {days}."),
}
_FAILS = {
    "normal": N_("a normal fail"),
    "critical": N_("a critical fail"),
    "fatal": N_("a fatal fail"),
}
_FAIL_REASONS = {
    "won": N_("The prey wins the crit check, so it is only {fail}."),
    "lost": N_("The prey loses the crit check: {fail}."),
    "spared": N_("The prey loses the crit check, but points cannot kill: {fail}."),
    "loss": N_("Any loss is a fail: {fail}."),
}
_SPENDS = {
    "add": N_("{pred} spends {cost} to raise its own die; {pool} left."),
    "subtract": N_("{pred} spends {cost} to lower the prey's die; {pool} left."),
}
_GONE = {
    "destroyed": N_("{prey} is gone, but not lost."),
    "succumbed": N_("Below {reforms_at} points, {prey} succumbs and is gone again."),
}


def days(n: int) -> str:
    return ngettext("{n} day", "{n} days", n)


def describe(event: Event, pred: str, prey: str) -> str:
    match event:
        case events.Seen():
            return f"{pred} {event.pred}, {prey} {event.prey}: {_('the pred may spend.')}"
        case events.StayLength():
            meaning = _("each side's d6 for the days of the stay.")
            return f"{pred} {event.pred}, {prey} {event.prey}: {meaning}"
        case events.StayRoll() | events.EscapeRoll() | events.CheckRoll() | events.ReImbibeRoll():
            # The line before has shown passed dice, and again they would read as a second roll.
            dice = _("No spend") if event.passed else f"{pred} {event.pred}, {prey} {event.prey}"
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
                "From the next fate, these tables are as the campaign now has them: {names}.",
                names=names,
            )
        case events.FatePoints():
            return _(
                "The fate changes the score by {change:+}: {points} of {target}.",
                change=event.change,
                points=event.points,
                target=event.target,
            )
        case events.Senseless():
            return _("{prey} is senseless.", prey=prey)
    return _stay(event) or _optional_rule(event, pred, prey) or _gm_action(event, prey)


def _result(roll: events.OpposedRoll) -> str:
    winner = _("tie goes to the pred") if roll.pred == roll.prey else _("the pred wins")
    if roll.won:
        winner = _("the prey wins")
    match roll:
        case events.StayRoll():
            return _("{winner}; the winner picks the stay.", winner=winner)
        case events.EscapeRoll(won=True):
            return _(
                "the prey wins a point, {points} of {target}.",
                points=roll.points,
                target=roll.target,
            )
        case events.EscapeRoll() if roll.prey == CHECK_ON:
            return _("the prey's {face} calls for a crit check.", face=CHECK_ON)
        case events.CheckRoll() if roll.needed > 1:
            return _(
                "{winner}; the crit check stands at prey {wins}, pred {losses}.",
                winner=winner,
                wins=roll.wins,
                losses=roll.losses,
            )
        case events.ReImbibeRoll(won=False):
            return _("{winner}. Swallowed again: points go to 0.", winner=winner)
    return f"{winner}."


def outcome_of_dice(roll: events.DieEach, pred: str, prey: str) -> str:
    """What a die from each side came to, for a reader who sees the dice beside it."""
    match roll:
        case events.Seen():
            return _("{pred} may spend.", pred=pred)
        case events.StayLength():
            return _("A d6 each, for the days of the stay.")
        case events.StayRoll():
            return _("{winner} picks the stay.", winner=prey if roll.won else pred)
        case events.CheckRoll():
            tally = f" ({roll.losses}–{roll.wins})" if roll.needed > 1 else ""
            return _(
                "Crit check: {winner} wins{tally}.", winner=prey if roll.won else pred, tally=tally
            )
        case events.ReImbibeRoll(won=True):
            return _("{prey} dodges.", prey=prey)
        case events.ReImbibeRoll():
            return _("Swallowed again: points go to 0.")
        case events.EscapeRoll(won=True):
            return _("{prey} wins a point.", prey=prey)
    if roll.prey == CHECK_ON:
        return _("A {face} calls for a crit check.", face=CHECK_ON)
    if roll.pred == roll.prey:
        return _("A tie: {pred} holds on.", pred=pred)
    return _("{pred} holds on.", pred=pred)


def _fate(fate: events.FateRoll | events.FateMet, pred: str, prey: str) -> str:
    table = _(SEVERITY_NAMES[fate.severity])
    place = _("{table} fate {section}", table=table, section=fate.section)
    if isinstance(fate, events.FateRoll):
        return ngettext(
            "{place}: {n} entry to pick from.",
            "{place}: {n} entries to pick from.",
            fate.entries,
            place=place,
        )
    if fate.entry:
        place = _("{place}, entry {entry}", place=place, entry=fate.entry)
    if fate.shipped:
        return f"{place}: {_(SHIPPED_TEXTS[fate.shipped])}"
    text = with_names(fate.text or "", pred, prey)
    return f"{place}: {text or _('an empty section, for the GM to describe.')}"


def _stay(event: Event) -> str | None:
    match event:
        case events.Stay(days=0):
            return _("There is no stay: rolling starts at once.")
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
            return _("GM: the rest of the stay passes, {days}.", days=days(event.days))
    return None


def _optional_rule(event: Event, pred: str, prey: str) -> str | None:
    match event:
        case events.SentienceChanged():
            name, gist = SENTIENCE_TERMS[event.level]
            return _("Sentience: {level}. The prey {gist}.", level=_(name), gist=_(gist))
        case events.Spend():
            return _(_SPENDS[event.how], pred=pred, cost=event.cost, pool=event.pool)
        case events.Gone():
            week = _(
                "Points go to 0: {reforms_at} by day {deadline} to reform, {target} to escape.",
                reforms_at=event.reforms_at,
                deadline=event.deadline,
                target=event.target,
            )
            return f"{_(_GONE[event.why], prey=prey, reforms_at=event.reforms_at)} {week}"
        case events.Reformed():
            return _(
                "{prey} is reformed! The week stops, and play goes on toward {target}.",
                prey=prey,
                target=event.target,
            )
        case events.NewWeek():
            return _(
                "The week runs out. Points go to 0, and a new week runs to day {deadline}.",
                deadline=event.deadline,
            )
        case events.ReImbibe():
            return _(
                "{pred} lets {prey} out, and tries to take the prey again.", pred=pred, prey=prey
            )
        case events.TargetRaised():
            return _("Added Difficulty: the target is now {target}.", target=event.target)
    return None


def _gm_action(event: Event, prey: str) -> str:
    match event:
        case events.Forfeited():
            return _("GM: {prey} forfeits the day, with no roll and no fail.", prey=prey)
        case events.TargetChanged():
            return _("The target is now {target}.", target=event.target)
        case events.PointsSet():
            return _(
                "GM: points set to {points} of {target}.", points=event.points, target=event.target
            )
        case events.PoolSet():
            return _("GM: Pred Points set to {pool}.", pool=event.pool)
        case events.OrderGiven(aim=str(aim)):
            return _("GM: the app plays the pred, {aim}.", aim=_(AIM_NAMES[aim]))
        case events.OrderGiven():
            return _("GM: the pred makes its own choices again.")
        case events.MadeSenseless():
            return _("GM: {prey} is senseless.", prey=prey)
        case events.Restored():
            return _("GM: {prey} is no longer senseless.", prey=prey)
        case events.Destroyed():
            return _("GM: {prey} is destroyed.", prey=prey)
        case events.RuleSwitched(on=True):
            return _("GM: rule switched on, {rule}.", rule=rule_name(event.rule))
        case events.RuleSwitched():
            return _("GM: rule switched off, {rule}.", rule=rule_name(event.rule))
    raise NotImplementedError(event.kind)
