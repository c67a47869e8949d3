"""The parts of a setup that the dice can never bring into play, for the GM to be told of."""

from collections.abc import Iterator

from core.contest.fates import Effect, Severity, effect_of, mild_table, shipped_fates
from core.contest.setup import ContestSetup, Ruling
from core.wording.language import _

# The rules that must all be on for a ruling to make a difference.
RULING_NEEDS: dict[Ruling, tuple[str, ...]] = {
    "re_imbibe_at_escape": ("re_imbibed",),
    "added_difficulty_doubles": ("added_difficulty", "fatal_rolls"),
    "sentience_last_three": ("sentience", "fatal_rolls"),
    "points_cannot_kill": ("pred_points", "fatal_rolls"),
}


def severities_in_reach(setup: ContestSetup) -> tuple[Severity, ...]:
    return ("critical", "fatal") if setup.rules.fatal_rolls else ("normal", "critical")


def idle_rules(setup: ContestSetup) -> Iterator[str]:
    """A warning for each rule or ruling that was switched on but can have no effect."""
    rules, fates, effects = setup.rules, setup.fates, _effects_in_reach(setup)
    # A prey that is gone is senseless too.
    goes = rules.gone_and_back and "destroyed" in effects
    if rules.gone_and_back and not goes:
        yield _("Gone and Back will never matter: no fate that can be rolled destroys the prey.")
    if rules.sentience and not goes and "senseless" not in effects:
        yield _("Sentience will never matter: no fate that can be rolled makes the prey senseless.")
    if not rules.fatal_rolls and fates.fatal not in ((), shipped_fates().fatal):
        yield _("The fatal table is never rolled without Fatal rolls.")
    if rules.fatal_rolls and fates.normal not in ((), mild_table()):
        yield _("The normal table is never rolled under Fatal rolls.")


def _effects_in_reach(setup: ContestSetup) -> set[Effect]:
    effects = set()
    for severity in severities_in_reach(setup):
        for fates in setup.table(severity).sections.values():
            effects |= {effect_of(fate, severity) for fate in fates} or {effect_of(None, severity)}
    return effects
