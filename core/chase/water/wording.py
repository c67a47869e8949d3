"""The chase on water in words."""

from collections.abc import Iterator

from core import limits
from core.chase.movement import feet, for_typing
from core.chase.water.events import Run
from core.chase.water.game import FEET_A_PIP, WaterSetup, WaterState
from core.chase.wording import (
    ChaseNarrator,
    contact_in,
    distance_question,
    evasion_question,
    speeds,
)
from core.engine.events import Event
from core.engine.prompt import Prompt
from core.wording.language import N_, _, ngettext
from core.wording.narrator import GapChange, Offer

_PROMPT_NAMES = {
    "evasion-roll": N_("Evasion roll"),
    "distance-roll": N_("Distance roll"),
    "round": N_("Next move"),
}


class WaterNarrator(ChaseNarrator[WaterSetup, WaterState]):
    name = N_("Chase on water")
    terrain = N_("water")
    blurb = N_("One ship tries to slip away from another")
    prompt_names = _PROMPT_NAMES
    numbers = {"modifier": limits.MODIFIER}
    template = N_("""\
# A chase on water. Only `game` and each side's `speed` are needed.
game = "water"
# title = "Off the cape"
# distance = "140 yd"       # the gap if they fail to evade; rolled if absent
modifier = 0                # added to the chance, up to ±{modifier}

[fleeing]
name = "The Gull"
speed = "360' (120')"       # on water the bracketed figure counts: feet a round

[pursuing]
name = "Pirates"
speed = 150
""")

    def status(self, state: WaterState) -> list[str]:
        gap = [_("Gap {gap}", gap=feet(state.gap))] if state.gap is not None else []
        return [*gap, *self.outlook(state), speeds(state), *self.roll_of_members(state)]

    def brief(self, state: WaterState) -> str:
        return _("Gap {gap}", gap=feet(state.gap)) if state.gap else ""

    def outlook(self, state: WaterState) -> list[str]:
        if state.outcome or state.phase == "distance-roll":
            return []
        if state.gap:
            return [contact_in(state.gap, state.closing)]
        return [_("Chance to get away on the next roll: {chance}%", chance=state.chance)]

    def moves(self, state: WaterState, prompt: Prompt) -> dict[int, Offer]:
        """Nothing can change between here and contact, so one move plays all the way to it."""
        if not prompt.options:
            return {}
        rounds = -(-(state.gap or 0) // state.closing)
        label = ngettext(
            "Keep going until they catch up, in {n} round",
            "Keep going until they catch up, in {n} rounds",
            rounds,
        )
        one_round, *others = super().moves(state, prompt).values()
        to_contact = Offer(f"run={min(rounds, limits.STEPS_AT_ONCE)}", label)
        one_round = one_round._replace(label=_("One round only. {move}", move=one_round.label))
        return dict(enumerate([to_contact, *others, one_round, *self.other_modes(state)], 1))

    def gap_change(self, event: Event) -> GapChange | None:
        if not isinstance(event, Run):
            return None
        before = event.gap + event.closing
        return GapChange(before, event.gap, feet(before), feet(event.gap))

    def question(self, state: WaterState, prompt: Prompt) -> str:
        match prompt.id:
            case "evasion-roll":
                return evasion_question(state.reasons)
            case "distance-roll":
                return distance_question(prompt.dice, FEET_A_PIP)
        return self.move_question()

    def option(self, state: WaterState, option: str) -> str:
        return self.run(state.gap or 0, state.next_gap) if option == "run" else self.stand()

    def _offers(self, state: WaterState) -> Iterator[Offer]:
        yield Offer("gap=", _("Change the gap between the two sides"), for_typing(state.gap or 0))
        yield Offer(
            "modifier=", _("Add a bonus or penalty to the chance to get away"), str(state.modifier)
        )
        yield from (offer for offer in super()._offers(state) if "size" not in offer.answer)

    def _describe(self, event: Event) -> str:
        if not isinstance(event, Run):
            return super()._describe(event)
        lengths = {"closing": feet(event.closing), "gap": feet(event.gap)}
        if event.closing == event.lead:
            return _("The pursuers are faster, and gain {closing}. The gap is {gap}.", **lengths)
        return _(
            "On water, pursuers always gain at least {closing} a round. The gap is {gap}.",
            **lengths,
        )


NARRATOR = WaterNarrator
