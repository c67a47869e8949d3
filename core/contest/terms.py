"""The contest's own terms in words: its rules, rulings, severities and levels."""

from typing import NamedTuple

from core import limits
from core.contest.day import BEST_OF
from core.contest.idle_rules import RULING_NEEDS
from core.contest.setup import RULINGS, Rulings
from core.contest.state import HARD_TARGET, HARDEST_TARGET, ContestState, late_sentience
from core.wording.language import N_, _


class Term(NamedTuple):
    name: str
    gist: str


# The numbers that a rule's gist, and the commented setup file, have fields for.
NUMBERS = {
    "hard": HARD_TARGET,
    "hardest": HARDEST_TARGET,
    "best_of": BEST_OF,
    "semi": late_sentience(HARD_TARGET)[0],
    "full": late_sentience(HARD_TARGET)[1],
    "stay": limits.STAY,
    "pool": limits.POOL,
    "points": limits.FATE_POINTS,
}
RULE_TERMS = {
    "fatal_rolls": Term(N_("Fatal rolls"), N_("{hard} points to escape, and a fail can kill.")),
    "sentience": Term(N_("Sentience"), N_("A senseless prey wakes as it gains points.")),
    "re_imbibed": Term(N_("Re-Imbibed"), N_("The pred may once try to swallow it again.")),
    "added_difficulty": Term(
        N_("Added Difficulty"), N_("A prey swallowed again needs more points.")
    ),
    "gone_and_back": Term(N_("Gone and Back"), N_("A destroyed prey has a week to reform.")),
    "pred_points": Term(N_("Pred Points"), N_("Points the pred can spend to change rolls.")),
    "re_imbibe_at_escape": Term(
        N_("Last chance"), N_("The pred may re-imbibe even as the prey escapes.")
    ),
    "added_difficulty_doubles": Term(
        N_("Difficulty doubles"), N_("With Fatal rolls too, it then needs {hardest} points.")
    ),
    "sentience_last_three": Term(
        N_("Late sentience"), N_("Of {hard} points: half awake at {semi}, fully at {full}.")
    ),
    "any_loss_is_a_fail": Term(
        N_("Any loss is a fail"), N_("Every lost roll is a fail, with no crit check.")
    ),
    "points_cannot_kill": Term(
        N_("Points cannot kill"), N_("A fail forced with Pred Points is never fatal.")
    ),
}
AIM_NAMES = {"finish": N_("to finish the prey"), "keep": N_("to keep the prey longest")}
SEVERITY_NAMES = {"normal": N_("Normal"), "critical": N_("Critical"), "fatal": N_("Fatal")}
EFFECT_NAMES = {"none": N_("no effect"), "senseless": N_("senseless"), "destroyed": N_("destroyed")}
SENTIENCE_TERMS = {
    "none": Term(
        N_("non-sentient"), N_("can speak only to the pred, mind to mind, and cannot act")
    ),
    "semi": Term(N_("semi-sentient"), N_("can stir a little against the pred, but cannot talk")),
    "full": Term(N_("fully sentient"), N_("can be heard by those near the pred")),
}


def rule_name(rule: str) -> str:
    return _(RULE_TERMS[rule].name)


def rule_gist(rule: str) -> str:
    return _(RULE_TERMS[rule].gist, **NUMBERS)


def rules_in_force(state: ContestState) -> list[str]:
    """The optional rules that are on, and any unusual ruling that matters under them."""
    rules = [rule_name(rule) for rule in state.rules]
    if state.pool:
        rules.append(f"{rule_name('pred_points')} {state.pool}")
    lines = [
        _("Optional rules: {rules}.", rules=", ".join(rules)) if rules else _("No optional rules.")
    ]
    in_play = {*state.rules, *(["pred_points"] if state.pool else [])}
    rulings = [
        rule_name(ruling) if ruling in state.rulings else _("{rule} off", rule=rule_name(ruling))
        for ruling in RULINGS
        if (ruling in state.rulings) != Rulings.model_fields[ruling].default
        if in_play.issuperset(RULING_NEEDS.get(ruling, ()))
    ]
    if rulings:
        lines.append(_("Rulings: {rulings}.", rulings=", ".join(rulings)))
    return lines


def consequences(state: ContestState) -> str:
    """What follows from a mix of rules, for a group that is about to agree to it."""
    facts = [_("The prey needs {target} points to escape.", target=state.target)]
    retaken = state.but(target_raised=True).target
    if "added_difficulty" in state.rules and retaken != state.target:
        facts.append(_("If it is swallowed again, it needs {target}.", target=retaken))
    if "gone_and_back" in state.rules:
        facts.append(
            _("After being destroyed it needs {target}.", target=state.but(form="gone").target)
        )
    if "sentience" in state.rules:
        semi, full = state.sentience_steps
        facts.append(
            _(
                "A senseless prey is semi-sentient once its score is {semi}, and fully at {full}.",
                semi=semi,
                full=full,
            )
        )
    return " ".join(facts)
