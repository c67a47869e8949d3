"""The dungeon chase in words."""

from collections.abc import Iterator

from core.chase.dungeon import events
from core.chase.dungeon.game import (
    EXHAUSTED_AFTER,
    EXHAUSTION_PENALTY,
    FEET_A_PIP,
    MINUTES_A_TURN,
    ROUND_OPTIONS,
    TAKES_BAIT_ON,
    TURNS_OF_REST,
    DungeonSetup,
    DungeonState,
)
from core.chase.events import FigureSet
from core.chase.movement import feet
from core.chase.sides import SideName
from core.chase.wording import ChaseNarrator, contact_in, distance_question, speeds
from core.engine.events import Event
from core.engine.prompt import Prompt
from core.wording.language import N_, _, ngettext
from core.wording.narrator import Offer

_DROPS = {"treasure": N_("Treasure is dropped."), "food": N_("Food is dropped.")}
# How the players, who do not know what the pursuers want or need, see these options.
_UNTRIED = {
    "drop-treasure": N_("Drop treasure"),
    "drop-food": N_("Drop food"),
    "out-of-sight": N_("Get out of sight"),
}
_PROMPT_NAMES = {
    "distance-roll": N_("Distance roll"),
    "round": N_("Next move"),
    "bait-roll": N_("Bait roll"),
    "rest": N_("Rest"),
}


class DungeonNarrator(ChaseNarrator[DungeonSetup, DungeonState]):
    name = N_("Dungeon chase")
    terrain = N_("dungeon")
    blurb = N_("Round by round, with bait, obstacles and exhaustion")
    prompt_names = _PROMPT_NAMES
    numbers = {"exhausted": EXHAUSTED_AFTER}
    template = N_("""\
# A chase in a dungeon. Only `game` and each side's `speed` are needed.
game = "dungeon"
# title = "Under the old mill"
# distance = 60             # feet, or text such as "18 m"; rolled if absent
forced_to_stop = false      # true: the fleeing side loses the first round

[fleeing]
name = "The party"
size = 5
speed = "90' (30')"         # the slowest member's, as a number or as the book prints it
rounds_run = 0              # since their last rest; {exhausted} rounds exhaust a side
tires = true                # characters tire

[pursuing]
name = "Goblins"
size = 6
speed = 90
tires = false
wants_treasure = true       # they may stop for dropped treasure
wants_food = false          # hungry or dim: they may stop for dropped food
needs_sight = true          # they give up on losing sight
""")

    def status(self, state: DungeonState) -> list[str]:
        gap = [_("Gap {gap}", gap=feet(state.gap))] if state.gap is not None else []
        stamina = [f"{self.side(side)}: {self.stamina(state, side)}" for side in state.tiring]
        return [*gap, speeds(state), *self.outlook(state), *stamina]

    def brief(self, state: DungeonState) -> str:
        return feet(state.gap) if state.gap else ""

    def outlook(self, state: DungeonState) -> list[str]:
        """Who is losing rounds, or else what running on will bring."""
        if state.outcome:
            return []
        lines = []
        if state.halt:
            lines.append(
                ngettext(
                    "Fleeing side loses {n} round", "Fleeing side loses {n} rounds", state.halt
                )
            )
        if state.delay:
            lines.append(
                ngettext("Pursuers lose {n} round", "Pursuers lose {n} rounds", state.delay)
            )
        if lines or not state.gap:
            return lines
        if state.lead > 0:
            return [contact_in(state.gap, state.lead)]
        return [
            _("Faster: away after this round")
            if state.lead
            else _("Equal speeds: the gap never changes")
        ]

    def stamina(self, state: DungeonState, side: SideName) -> str:
        if side in state.exhausted:
            return _("exhausted")
        return _("run {rounds} of {limit}", rounds=state.rounds_run(side), limit=EXHAUSTED_AFTER)

    def numbered(self, prompt: Prompt) -> dict[int, str]:
        # Dropped bait leaves its number unused, or a habitual 4 would turn from hiding to standing.
        every = ROUND_OPTIONS if prompt.id == "round" else prompt.options
        return {n: option for n, option in enumerate(every, 1) if option in prompt.options}

    def proviso(self, state: DungeonState) -> str:
        return _("if they only run")

    def question(self, state: DungeonState, prompt: Prompt) -> str:
        match prompt.id:
            case "distance-roll":
                return distance_question(prompt.dice, FEET_A_PIP)
            case "bait-roll":
                return _(
                    "Do the pursuers stop for it? They do on 1-{most} of a d6.", most=TAKES_BAIT_ON
                )
            case "rest":
                return _(
                    "Exhausted. Turns of rest so far: {turns} of {needed}.",
                    turns=state.rested,
                    needed=TURNS_OF_REST,
                )
        return _("The gap is {gap}. What does the fleeing side do?", gap=feet(state.gap or 0))

    def option(self, state: DungeonState, option: str) -> str:
        if self.game.for_players and option in _UNTRIED:
            return _(_UNTRIED[option])
        pursuers = self.setup.pursuing
        match option:
            case "run" if state.next_gap == state.gap:
                return _("Run: the gap stays the same")
            case "run":
                return _(
                    "Run: the gap becomes {gap}",
                    gap=feet(state.next_gap),
                )
            case "drop-treasure":
                return (
                    _("Drop treasure: they may stop")
                    if pursuers.wants_treasure
                    else _("Drop treasure: they want none")
                )
            case "drop-food":
                return (
                    _("Drop food: they may stop")
                    if pursuers.wants_food
                    else _("Drop food: they want none")
                )
            case "out-of-sight":
                return (
                    _("Out of sight: they give up")
                    if pursuers.needs_sight
                    else _("Out of sight: they keep coming")
                )
            case "stand":
                return _("Stand: an encounter begins")
            case "rest":
                return _("Rest for a turn of {minutes} minutes", minutes=MINUTES_A_TURN)
            case "interrupt":
                return _("Interrupted: the count starts again")
        return _("Done: go on exhausted")

    def _offers(self, state: DungeonState) -> Iterator[Offer]:
        yield Offer("delay=", _("Oil, a door: how many rounds do the pursuers lose?"))
        yield Offer("halt=", _("An obstacle: how many rounds does the fleeing side lose?"))
        yield Offer("cut-off", _("An obstacle cuts the pursuers off for good"))
        yield from super()._offers(state)

    def _describe(self, event: Event) -> str:
        match event:
            case events.ForcedToStop():
                return _("The fleeing side is forced to stop, and loses the first round.")
            case events.Run():
                fleeing, pursuing = self.sides
                fled = _("halted") if event.halted else feet(event.fled)
                pursued = _("delayed") if event.delayed else feet(event.pursued)
                gap = _("The gap is {gap}.", gap=feet(event.gap))
                return f"{fleeing} {fled}, {pursuing} {pursued}. {gap}"
            case FigureSet(field="delay"):
                return ngettext(
                    "GM: the pursuers lose {n} round.",
                    "GM: the pursuers lose {n} rounds.",
                    event.value,
                )
            case FigureSet(field="halt"):
                return ngettext(
                    "GM: the fleeing side loses {n} round.",
                    "GM: the fleeing side loses {n} rounds.",
                    event.value,
                )
            case events.Drop(wanted=True):
                return _(_DROPS[event.bait])
            case events.Drop():
                return f"{_(_DROPS[event.bait])} {_('The pursuers want none, and keep coming.')}"
            case events.BaitRoll():
                return _(
                    "Bait works on 1-{most}; rolled {face}: {result}.",
                    most=TAKES_BAIT_ON,
                    face=event.dice[0],
                    result=_("it is taken") if event.taken else _("they keep coming"),
                )
            case events.Tracked():
                return _("Out of sight, but these pursuers need none: they keep coming.")
            case events.Exhausted():
                return ngettext(
                    "{name}: exhausted after {n} round. "
                    "Attacks, damage and armour class are {penalty} worse.",
                    "{name}: exhausted after {n} rounds. "
                    "Attacks, damage and armour class are {penalty} worse.",
                    event.rounds,
                    name=self.side(event.side),
                    penalty=EXHAUSTION_PENALTY,
                )
            case events.Rest(turns=turns, needed=needed) if turns == needed:
                return _(
                    "A turn of rest, {turns} of {needed}: the exhaustion is gone.",
                    turns=turns,
                    needed=needed,
                )
            case events.Rest(turns=turns, needed=needed):
                return _("A turn of rest, {turns} of {needed}.", turns=turns, needed=needed)
            case events.Interrupt():
                return _("The rest is interrupted: the count starts again.")
            case events.NoRest():
                return _("No more rest is taken: the exhaustion stays.")
        return super()._describe(event)


NARRATOR = DungeonNarrator
