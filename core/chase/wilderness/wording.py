"""The wilderness chase in words."""

from core import limits
from core.chase.movement import miles
from core.chase.wilderness.events import CatchRoll, DirectionRoll, Flee, Surprise
from core.chase.wilderness.game import (
    CAUGHT_ON,
    DENSE_WOODS_BONUS,
    SURPRISED_ON,
    WildernessSetup,
    WildernessState,
)
from core.chase.wording import ChaseNarrator, evasion_question, speeds
from core.engine.events import Event
from core.engine.prompt import Prompt
from core.wording.language import N_, _

HEADINGS = {
    "N": N_("north"),
    "NE": N_("north-east"),
    "E": N_("east"),
    "SE": N_("south-east"),
    "S": N_("south"),
    "SW": N_("south-west"),
    "W": N_("west"),
    "NW": N_("north-west"),
}
_SURPRISE = {
    "neither": N_("Neither side is surprised."),
    "both": N_("Both sides are surprised, which is the same as neither."),
    "fleeing": N_("The fleeing side is surprised."),
    "pursuing": N_("The pursuers are surprised."),
}
_PROMPT_NAMES = {
    "surprise-roll": N_("Surprise roll"),
    "evasion-roll": N_("Evasion roll"),
    "direction-roll": N_("Direction roll"),
    "catch-roll": N_("Catch roll"),
    "flee-choice": N_("Flee or stand"),
}


class WildernessNarrator(ChaseNarrator[WildernessSetup, WildernessState]):
    name = N_("Wilderness chase")
    terrain = N_("wilderness")
    blurb = N_("Day by day, by the sizes of the two groups")
    prompt_names = _PROMPT_NAMES
    numbers = {"modifier": limits.MODIFIER, "woods": DENSE_WOODS_BONUS}
    template = N_("""\
# A chase in the wilderness. `game` and each side's `size` and `speed` are needed.
game = "wilderness"
# title = "Through the pines"
surprised = "neither"       # neither, fleeing, pursuing, both or roll
surprised_chance = 0        # above 0, a surprised fleeing side still has this chance
modifier = 0                # added to the chance, up to ±{modifier}; dense woods are {woods}
directions = 8              # or 6, for a hex map

[fleeing]
name = "The party"
size = 5
speed = "90' (30')"         # the slowest member's, as a number or as the book prints it

[pursuing]
name = "Wolves"
size = 3
speed = 180
""")

    def status(self, state: WildernessState) -> list[str]:
        chance = [] if state.outcome else [_("Chance to evade: {chance}%", chance=state.chance)]
        sizes = _(
            "{fleeing} fleeing, {pursuing} pursuing",
            fleeing=state.fleeing_size,
            pursuing=state.pursuing_size,
        )
        return [*chance, sizes, speeds(state)]

    def brief(self, state: WildernessState) -> str:
        return f"{state.chance}%"

    def question(self, state: WildernessState, prompt: Prompt) -> str:
        match prompt.id:
            case "surprise-roll":
                fleeing, pursuing = self.sides
                return _(
                    "Surprise, on 1-{most}. A d6 each: {fleeing}, then {pursuing}.",
                    most=SURPRISED_ON,
                    fleeing=fleeing,
                    pursuing=pursuing,
                )
            case "evasion-roll":
                return evasion_question(state.reasons)
            case "direction-roll":
                return _(
                    "Which way do they flee? A d{sides}, clockwise from north.",
                    sides=prompt.dice[0],
                )
            case "catch-roll":
                return _(
                    "The pursuers are faster, and catch up on {chance} or under on a d100.",
                    chance=CAUGHT_ON,
                )
        return _("The pursuers are still on the trail. Flee on, or stand?")

    def option(self, state: WildernessState, option: str) -> str:
        if option == "flee":
            return _("Flee: evade on {chance} or under", chance=state.chance)
        return _("Stand: an encounter begins")

    def _describe(self, event: Event) -> str:
        match event:
            case Surprise() if event.dice:
                rolls = zip(self.sides, event.dice, strict=True)
                return _(
                    "Surprise, on 1-{most}: {rolls}. {result}",
                    most=SURPRISED_ON,
                    rolls=", ".join(f"{name} {face}" for name, face in rolls),
                    result=_(_SURPRISE[event.surprised]),
                )
            case Surprise():
                return _(_SURPRISE[event.surprised])
            case DirectionRoll(heading=str(heading)):
                return _(
                    "Rolled {face}: they flee {heading}, {miles}.",
                    face=event.dice[0],
                    heading=_(HEADINGS[heading]),
                    miles=miles(event.miles),
                )
            case DirectionRoll():
                return _("They flee, with no time to map: {miles}.", miles=miles(event.miles))
            case CatchRoll():
                return _(
                    "Faster pursuers need {chance} or under; rolled {face}: {result}.",
                    chance=event.chance,
                    face=event.dice[0],
                    result=_("they catch up") if event.caught else _("they fall short"),
                )
            case Flee():
                return _("They flee on.")
        return super()._describe(event)


NARRATOR = WildernessNarrator
