"""The contest's events as log lines."""

from collections.abc import Mapping
from typing import Any

from core.contest.fates import SHIPPED_TEXTS
from core.contest.terms import SENTIENCE_TERMS, SEVERITY_NAMES, rule_name
from core.engine.game import Event
from core.wording.language import N_, _, ngettext

Facts = Mapping[str, Any]

_PLAIN = {
    "senseless": N_("{prey} is senseless."),
    "fate-points": N_("The fate changes the score by {change:+}: {points} of {target}."),
    "reformed": N_("{prey} is reformed! The week stops, and play goes on toward {target}."),
    "new-week": N_("The week runs out. Points go to 0, and a new week runs to day {deadline}."),
    "re-imbibe": N_("{pred} lets {prey} out, and tries to take the prey again."),
    "target-raised": N_("Added Difficulty: the target is now {target}."),
    "target": N_("The target is now {target}."),
    "gm-points": N_("GM: points set to {points} of {target}."),
    "gm-pool": N_("GM: Pred Points set to {pool}."),
    "gm-senseless": N_("GM: {prey} is senseless."),
    "gm-restore": N_("GM: {prey} is no longer senseless."),
    "gm-destroy": N_("GM: {prey} is destroyed."),
}
_OUTCOMES = {
    ("escaped", "target"): N_("{prey} reaches the target and escapes!"),
    ("escaped", "release"): N_("{pred} makes no second try. {prey} escapes!"),
    ("escaped", "re-imbibe"): N_("{prey} dodges the second try and escapes!"),
    ("released", "re-imbibe"): N_("{prey} dodges the second try, and is released early."),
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
    "won": N_("The prey wins the check: {fail}."),
    "lost": N_("The prey loses the check: {fail}."),
    "spared": N_("The prey loses the check, but points cannot kill: {fail}."),
    "loss": N_("Any loss is a fail: {fail}."),
}
_GONE = {
    "destroyed": N_("{prey} is gone, but not lost."),
    "succumbed": N_("Below {reforms_at} points, {prey} succumbs and is gone again."),
}


def days(n: int) -> str:
    return ngettext("{n} day", "{n} days", n)


def describe(event: Event, pred: str, prey: str) -> str:
    facts = event.facts
    values = {**facts, "pred": pred, "prey": prey}
    if "prey" in facts:
        dice = f"{pred} {facts['pred']}, {prey} {facts['prey']}"
        # The line before has shown these dice, and again they would read as a second roll.
        line = f"{_('No spend') if 'passed' in facts else dice}: {_pair_of_dice(event.kind, facts)}"
        return f"{_('Check')}. {line}" if event.kind == "check-roll" and event.dice else line
    match event.kind:
        case "swallowed":
            return ngettext(
                "{pred} has swallowed {prey}. It takes {n} point to get out.",
                "{pred} has swallowed {prey}. It takes {n} points to get out.",
                facts["target"],
                pred=pred,
                prey=prey,
            )
        case "outcome":
            return _(_OUTCOMES[facts["outcome"], facts["why"]], **values)
        case "stay" if not facts["days"]:
            return _("There is no stay: rolling starts at once.")
        case "stay":
            return _(_STAYS[facts["how"]], days=days(facts["days"]))
        case "stay-day" if facts["left"]:
            return ngettext(
                "The day passes. {n} day of the stay is left.",
                "The day passes. {n} days of the stay are left.",
                facts["left"],
            )
        case "stay-day":
            return _("The last day of the stay passes.")
        case "stay-skipped":
            return _("GM: the rest of the stay passes, {days}.", days=days(facts["days"]))
        case "spend" if facts["how"] == "add":
            return _("{pred} spends {cost} to raise its own die; {pool} left.", **values)
        case "spend":
            return _("{pred} spends {cost} to lower the prey's die; {pool} left.", **values)
        case "fail":
            return _(_FAIL_REASONS[facts["why"]], fail=_(_FAILS[facts["severity"]]))
        case "fate-roll" | "fate":
            return _fate(event.kind, facts)
        case "sentience":
            return _("Sentience: the prey {level}.", level=_(SENTIENCE_TERMS[facts["level"]].gist))
        case "gone":
            week = _(
                "Points go to 0: {reforms_at} by day {deadline} to reform, {target} to escape.",
                **facts,
            )
            return f"{_(_GONE[facts['why']], **values)} {week}"
        case "gm-switch" if facts["on"]:
            return _("GM: rule switched on, {rule}.", rule=rule_name(facts["rule"]))
        case "gm-switch":
            return _("GM: rule switched off, {rule}.", rule=rule_name(facts["rule"]))
    return _(_PLAIN[event.kind], **values)


def _pair_of_dice(kind: str, facts: Facts) -> str:
    pred, prey = facts["pred"], facts["prey"]
    won = facts.get("won")
    winner = (
        _("the prey wins")
        if won
        else _("tie goes to the pred")
        if pred == prey
        else _("the pred wins")
    )
    match kind:
        case "seen":
            return _("the pred may spend.")
        case "stay-length":
            return _("each side's d6 for the days of the stay.")
        case "stay-roll":
            return _("{winner}; the winner picks the stay.", winner=winner)
        case "escape-roll" if won:
            return _("the prey wins a point, {points} of {target}.", **facts)
        case "escape-roll" if prey == 1:
            return _("the prey's 1 calls for a check.")
        case "check-roll" if facts["needed"] > 1:
            return _(
                "{winner}; the check stands at prey {wins}, pred {losses}.", winner=winner, **facts
            )
        case "re-imbibe-roll" if not won:
            return _("{winner}. Swallowed again: points go to 0.", winner=winner)
    return f"{winner}."


def _fate(kind: str, facts: Facts) -> str:
    place = _(
        "{table} fate {section}",
        table=_(SEVERITY_NAMES[facts["severity"]]),
        section=facts["section"],
    )
    if kind == "fate-roll":
        return ngettext(
            "{place}: {n} entry to pick from.",
            "{place}: {n} entries to pick from.",
            facts["entries"],
            place=place,
        )
    if "entry" in facts:
        place = _("{place}, entry {entry}", place=place, entry=facts["entry"])
    if "shipped" in facts:
        return f"{place}: {_(SHIPPED_TEXTS[facts['shipped']])}"
    return f"{place}: {facts.get('text') or _('an empty section, for the GM to describe.')}"
