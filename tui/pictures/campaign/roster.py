"""One entry of the roster, or one preset, in full."""

from core.contest.setup import SWITCHES
from core.contest.terms import rule_gist, rule_name
from core.library import Preset, RosterEntry
from core.wording.language import _
from tui.lines import Line, paragraph, spread


def rules_of(preset: Preset) -> list[str]:
    return [rule for rule in (*SWITCHES, "pred_points") if getattr(preset.rules, rule)]


def draw_kept(kept: RosterEntry | Preset, width: int) -> list[Line]:
    lines = [*paragraph(kept.name, width, "accent", most=2), []]
    if isinstance(kept, Preset):
        for rule in rules_of(kept):
            lines += paragraph(rule_name(rule), width) + paragraph(rule_gist(rule), width, "dim")
        return lines
    for label, figure in zip((_("Speed"), _("How many")), kept.figures, strict=True):
        lines += paragraph(f"{label}: {figure}" if figure else "", width)
    if kept.rounds_run:
        lines += paragraph(f"{_('Rounds run')}: {kept.rounds_run}", width)
    lines += [
        spread((f"  {each.label}", "quarry"), (str(each.speed), ""), width) for each in kept.members
    ]
    if kept.kind == "monster":
        lures = {
            _("Want treasure"): kept.wants_treasure,
            _("Want food"): kept.wants_food,
            _("Hunt by sight"): kept.needs_sight,
        }
        lines += ([(f"{'[x]' if on else '[ ]'} {lure}", "")] for lure, on in lures.items())
    return [*lines, [], *paragraph(kept.note, width, "prose")]
