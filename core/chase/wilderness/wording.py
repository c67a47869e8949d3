"""The wilderness chase in words."""

from collections.abc import Callable, Iterable, Iterator

from core import limits
from core.chase.wilderness import events
from core.chase.wilderness.events import CatchRoll, DirectionRoll, Flee, Surprise
from core.chase.wilderness.game import CAUGHT_ON, SURPRISED_ON
from core.chase.wilderness.ground import DENSE_WOODS_BONUS
from core.chase.wilderness.ground_wording import (
    HEADINGS,
    PACE_NAMES,
    TERRAIN_NAMES,
    going,
    hexes_crossed,
    pace_labels,
    reckoning,
    terrain_labels,
    whereabouts,
)
from core.chase.wilderness.hexes import Hex
from core.chase.wilderness.state import WildernessSetup, WildernessState
from core.chase.wording import ChaseNarrator, evasion_question, speeds
from core.engine.events import Event
from core.engine.prompt import Prompt
from core.wording.language import N_, _
from core.wording.narrator import Offer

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
    blurb = N_("Flee across open country, day by day")
    prompt_names = _PROMPT_NAMES
    numbers = {"modifier": limits.MODIFIER, "woods": DENSE_WOODS_BONUS}
    template = N_("""\
# A chase in the wilderness. `game` and each side's `size` and `speed` are needed.
game = "wilderness"
# title = "Through the pines"
surprised = "neither"       # neither, fleeing, pursuing, both or roll
surprised_chance = 0        # above 0, a surprised fleeing side still has this chance
modifier = 0                # added to the chance, up to ±{modifier}
directions = 8              # or 6, for a hex map
# terrain = "forest"        # or road, hills, desert, broken, jungle, mountains, swamp;
                            # dense-woods also adds {woods} to the chance
# pace = "forced"           # or walking, flying
# start_hex = "0507"        # with hex_miles = 6 and low_columns = "even"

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
        chance = (
            []
            if state.outcome
            else [_("Chance to get away on the next roll: {chance}%", chance=state.chance)]
        )
        sizes = _(
            "{fleeing} fleeing, {pursuing} pursuing",
            fleeing=state.fleeing_size,
            pursuing=state.pursuing_size,
        )
        return [*chance, sizes, speeds(state), *self.roll_of_members(state), *self.ground(state)]

    def ground(self, state: WildernessState) -> list[str]:
        """The terrain and pace, if not the defaults; or after the end, any rest that is due."""
        if state.outcome:
            return (
                [_("After the forced march, they must rest for a full day")]
                if state.owes_rest
                else []
            )
        if (state.terrain, state.pace) == ("clear", "walking"):
            return []
        return [_("Travel: {going}", going=going(state.terrain, state.pace))]

    def journey(self, state: WildernessState, events: Iterable[Event]) -> list[str]:
        places, hexes = self.setup.trail(events), self.setup.hex_map
        return [whereabouts(places[-1], hexes)] if hexes or len(places) > 1 else []

    def afterword(self, event: Event, so_far: Callable[[], Iterable[Event]]) -> str:
        if not (isinstance(event, DirectionRoll) and (hexes := self.setup.hex_map)):
            return ""
        return " " + hexes_crossed(self.setup.trail(so_far())[-1], hexes)

    def brief(self, state: WildernessState) -> str:
        return _("{chance}% to get away", chance=state.chance)

    def question(self, state: WildernessState, prompt: Prompt) -> str:
        match prompt.id:
            case "surprise-roll":
                fleeing, pursuing = self.sides
                return _(
                    "Who is surprised (on 1 to {most})? A d6 each: {fleeing}, then {pursuing}.",
                    most=SURPRISED_ON,
                    fleeing=fleeing,
                    pursuing=pursuing,
                )
            case "evasion-roll":
                return evasion_question(state.reasons)
            case "direction-roll":
                return _(
                    "Which way do they flee? Roll a d{sides}, counted clockwise from north.",
                    sides=prompt.dice[0],
                )
            case "catch-roll":
                return _(
                    "Do the faster pursuers catch up? They do on a d100 roll of {chance} or less.",
                    chance=CAUGHT_ON,
                )
        if self.characters_pursue:
            return _("The trail is still warm. Keep after them?")
        return _("The pursuers are still on the trail. Flee on, or stand?")

    def option(self, state: WildernessState, option: str) -> str:
        if option == "flee" and self.characters_pursue:
            return _("Keep after them: {chance}% that they get away today", chance=state.chance)
        if option == "flee":
            return _("Flee: {chance}% to get away today", chance=state.chance)
        return self.stand()

    def _offers(self, state: WildernessState) -> Iterator[Offer]:
        label = _(
            "Change the terrain from here on (now {name})…", name=_(TERRAIN_NAMES[state.terrain])
        )
        yield Offer("terrain=", label, state.terrain, terrain_labels(), at_hand=True)
        label = _("Change the pace (now {name})…", name=_(PACE_NAMES[state.pace]))
        yield Offer("pace=", label, state.pace, pace_labels(), at_hand=True)
        yield Offer(
            "modifier=", _("Add a bonus or penalty to the chance to get away"), str(state.modifier)
        )
        if self.setup.hex_map:
            yield Offer("hex=", _("Put the party in another hex"))
        yield from super()._offers(state)

    def _describe(self, event: Event) -> str:
        match event:
            case Surprise() if event.dice:
                rolls = zip(self.sides, event.dice, strict=True)
                return _(
                    "A side is surprised on 1 to {most}. Rolled: {rolls}. {result}",
                    most=SURPRISED_ON,
                    rolls=", ".join(f"{name} {face}" for name, face in rolls),
                    result=_(_SURPRISE[event.surprised]),
                )
            case Surprise():
                return _(_SURPRISE[event.surprised])
            case DirectionRoll(heading=str(heading), miles=float(gone)):
                return _(
                    "Rolled {face} for direction: they flee {heading}, {miles}.",
                    face=event.dice[0],
                    heading=_(HEADINGS[heading]),
                    miles=reckoning(gone, event.terrain, event.pace),
                )
            case DirectionRoll():
                return _("They flee all day, with no time to map.")
            case events.TerrainSet():
                return _("GM: the terrain is now {name}.", name=_(TERRAIN_NAMES[event.terrain]))
            case events.HexSet() if hexes := self.setup.hex_map:
                name = hexes.name(Hex(event.column, event.row))
                return _("GM: the party is now in hex {hex}.", hex=name)
            case events.PaceSet():
                return _("GM: the pace is now {name}.", name=_(PACE_NAMES[event.pace]))
            case events.WaySoFar():
                end = self.setup.trail([event])[-1]
                return f"{whereabouts(end, self.setup.hex_map)}."
            case CatchRoll():
                return _(
                    "The pursuers are faster, and catch up on {chance} or less. Rolled "
                    "{face}: {result}.",
                    chance=event.chance,
                    face=event.dice[0],
                    result=_("they catch up") if event.caught else _("they don't catch up"),
                )
            case Flee():
                return _("They flee on.")
        return super()._describe(event)


NARRATOR = WildernessNarrator
