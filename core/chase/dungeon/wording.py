"""A dungeon chase's status, questions and moves in words."""

from collections.abc import Iterable, Iterator

from core.chase.dungeon import events
from core.chase.dungeon.distances import distances
from core.chase.dungeon.game import (
    FEET_A_PIP,
    MINUTES_A_TURN,
    ROUND_OPTIONS,
    TAKES_BAIT_ON,
    TURNS_OF_REST,
)
from core.chase.dungeon.log_wording import LURE_WORDS, describe, describe_running
from core.chase.dungeon.state import (
    EXHAUSTED_AFTER,
    DungeonSetup,
    DungeonState,
    Obstacle,
)
from core.chase.member_wording import called, member_name
from core.chase.movement import feet, for_typing
from core.chase.sides import LURES, SIDES, Lure, SideName
from core.chase.wording import ChaseNarrator, contact_in, distance_question, speeds, time_taken
from core.engine.events import Event
from core.engine.prompt import Prompt
from core.wording.language import N_, _, ngettext
from core.wording.narrator import GapChange, Offer, Pursuit, Runner

# Each of these moves as the fleeing characters make it, and as pursuing characters see it made.
_TRICKS = {
    "drop-treasure": (N_("Drop treasure"), N_("They drop treasure")),
    "drop-food": (N_("Drop food"), N_("They drop food")),
    "out-of-sight": (N_("Get out of sight"), N_("They get out of sight")),
}
# What the GM knows will come of each, if it can work and if it cannot.
_PROSPECTS = {
    "drop-treasure": (
        N_("{move}: the pursuers may stop for it"),
        N_("{move}: no use, the pursuers don't want it"),
    ),
    "drop-food": (
        N_("{move}: the pursuers may stop for it"),
        N_("{move}: no use, the pursuers don't want it"),
    ),
    "out-of-sight": (
        N_("{move} now: the pursuers give up"),
        N_("{move}: no use, the pursuers don't need to see them"),
    ),
}
LURE_OF: dict[str, Lure] = {
    "drop-treasure": "wants_treasure",
    "drop-food": "wants_food",
    "out-of-sight": "needs_sight",
}
# What is so of the pursuers, with each switch off and on.
_PROMPT_NAMES = {
    "distance-roll": N_("Distance roll"),
    "round": N_("Next move"),
    "bait-roll": N_("Bait roll"),
    "reached": N_("Stop or run on"),
    "rest": N_("Rest"),
}


class DungeonNarrator(ChaseNarrator[DungeonSetup, DungeonState]):
    name = N_("Dungeon chase")
    terrain = N_("dungeon")
    blurb = N_("Flee from monsters underground, round by round")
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
# In place of size and speed, a side may list its members:
#   members = [{{ name = "Aldric", speed = 60 }}, {{ name = "Porters", speed = 90, count = 2 }}]
# A speed may be a load, such as "750 cn". With members, scatter = true gives each its own gap.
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
        if runners := self._scattered_runners(state):
            pursuers = _("Speed of the pursuers: {speed}", speed=feet(state.pursuing_speed))
            race = [*(each.words for each in runners), pursuers]
            race += self.roll_of_members(state, ["pursuing"])
        else:
            race = [*gap, speeds(state), *self.roll_of_members(state)]
        return [*race, *self.outlook(state), *stamina]

    def _scattered_runners(self, state: DungeonState) -> tuple[Runner, ...]:
        runners = []
        for place, member in enumerate(state.members):
            name, gap = member_name(self.setup, place, member), state.gaps.get(place)
            if member.fate == "caught":
                runners.append(Runner(0, _("{name}: caught", name=name)))
            elif member.fate == "escaped":
                runners.append(Runner(None, _("{name}: got away", name=name)))
            elif gap is not None:
                figures = {"name": name, "gap": feet(gap), "speed": feet(member.speed)}
                runners.append(Runner(gap, _("{name}: gap {gap}, speed {speed}", **figures)))
        return tuple(runners)

    def journey(self, state: DungeonState, happened: Iterable[Event]) -> list[str]:
        happened = list(happened)
        run = distances(self.setup, happened)
        lengths = [(called(self.setup, who), length) for who, length in run.runners.items()]
        lengths = lengths or [(self.side("fleeing"), run.fleeing)]
        lengths += [] if run.pursuing is None else [(self.side("pursuing"), run.pursuing)]
        if not any(length for _name, length in lengths):
            return []
        each = ", ".join(f"{name} {feet(length)}" for name, length in lengths)
        if not state.outcome:
            return [_("Run so far: {each}", each=each)]
        ran_last = any(isinstance(e, events.Run) and e.time == state.round for e in happened)
        return [
            _(
                "Distance run: {each}, in {time}",
                each=each,
                time=time_taken(state.round - (not ran_last)),
            )
        ]

    def gap_change(self, event: Event) -> GapChange | None:
        if not isinstance(event, events.Run):
            return None
        before = event.gap + event.pursued - event.fled
        rest = describe_running(self, event) if event.gaps or event.halted or event.delayed else ""
        return GapChange(before, event.gap, feet(before), feet(event.gap), rest)

    def brief(self, state: DungeonState) -> str:
        return _("Gap {gap}", gap=feet(state.gap)) if state.gap else ""

    def outlook(self, state: DungeonState) -> list[str]:
        """Who is losing rounds, or else what running on will bring."""
        if state.outcome:
            return []
        lines = []
        if state.halt:
            lines.append(
                ngettext(
                    "The fleeing side can't move for {n} round",
                    "The fleeing side can't move for {n} rounds",
                    state.halt,
                )
            )
        if state.delay_is_hidden:
            lines.append(_("The pursuers are held up"))
        elif state.delay:
            lines.append(
                ngettext(
                    "The pursuers are held up for {n} round",
                    "The pursuers are held up for {n} rounds",
                    state.delay,
                )
            )
        lines += map(_lying_ahead, state.obstacles)
        if state.corner is not None:
            lines.append(_("A corner is {ahead} ahead of the pursuers", ahead=feet(state.corner)))
        if lines or not state.gap or state.gaps:
            return lines
        if state.pursuers_lead > 0:
            return [contact_in(state.gap, state.pursuers_lead)]
        return [
            _("They get away after this round")
            if state.pursuers_lead
            else _("Equal speeds: the gap never changes")
        ]

    def stamina(self, state: DungeonState, side: SideName) -> str:
        if side in state.exhausted:
            return _("exhausted")
        return _(
            "{rounds} of {limit} rounds run before exhaustion",
            rounds=state.rounds_run(side),
            limit=EXHAUSTED_AFTER,
        )

    def moves(self, state: DungeonState, prompt: Prompt) -> dict[int, Offer]:
        if prompt.id != "round":
            return super().moves(state, prompt)
        moves = [
            Offer(word, self.option(state, word), idle=self._is_idle(state, word))
            for word in ROUND_OPTIONS
        ]
        if self.characters_pursue:
            moves.append(Offer("end=escaped", _("Give up: they get away")))
        moves += [
            Offer("obstacle=", _("Leave an obstacle behind, such as burning oil…")),
            self._corner(state),
            *self._scatterings(state),
        ]
        return dict(enumerate(moves, 1))

    def _is_idle(self, state: DungeonState, option: str) -> bool:
        """Whether the GM knows that an option can do nothing."""
        is_known = option in LURE_OF and not self.game.for_players
        is_no_use = is_known and state.lure(LURE_OF[option], self.setup) is False
        return is_no_use or option.removeprefix("drop-") in state.dropped

    def _corner(self, state: DungeonState) -> Offer:
        if self.game.for_players:
            return Offer("corner", _("Turn a corner"))
        if state.corner is not None:
            return Offer("corner", _("Turn a corner: done, now choose Run"), idle=True)
        if not state.lure("needs_sight", self.setup):
            return Offer(
                "corner", _("Turn a corner: no use, the pursuers don't need to see them"), idle=True
            )
        if state.falls_short_of_corner(state.gap or 0):
            return Offer("corner", _("Turn a corner, then run: that will lose the pursuers"))
        if state.halt or not state.fleeing_speed:
            return Offer("corner", _("Turn a corner: no use, they cannot move"), idle=True)
        return Offer("corner", _("Turn a corner: no use, the pursuers are too close"), idle=True)

    def _scatterings(self, state: DungeonState) -> Iterator[Offer]:
        for side in SIDES:
            if len(state.present(side)) > 1 and side not in state.scattered:
                label = (
                    _("Scatter: everyone runs at their own speed")
                    if side == "fleeing"
                    else _("The fastest pursuer runs ahead")
                )
                yield Offer(f"scatter={side}", label)

    def gauge(self, state: DungeonState) -> Pursuit:
        runners = self._scattered_runners(state) or super().gauge(state).runners
        if state.outcome:
            return Pursuit(runners)
        return Pursuit(runners, tuple(each.ahead for each in state.obstacles), state.corner)

    def proviso(self, state: DungeonState) -> str:
        return _("if they try nothing more than running")

    def question(self, state: DungeonState, prompt: Prompt) -> str:
        match prompt.id:
            case "distance-roll":
                return distance_question(prompt.dice, FEET_A_PIP)
            case "bait-roll":
                return _(
                    "Do the pursuers stop for it? Roll a d6: they stop on 1 to {most}.",
                    most=TAKES_BAIT_ON,
                )
            case "reached":
                return _("Someone is caught. Do the pursuers stop, or run on after the rest?")
            case "rest" if state.outcome == "caught":
                return _(
                    "They must face the encounter exhausted. After it they can rest: "
                    "{turns} of {needed} turns done.",
                    turns=state.rested,
                    needed=TURNS_OF_REST,
                )
            case "rest":
                return _(
                    "They are exhausted, and have rested for {turns} of the {needed} "
                    "turns they need.",
                    turns=state.rested,
                    needed=TURNS_OF_REST,
                )
        return self.move_question()

    def option(self, state: DungeonState, option: str) -> str:
        if option in _TRICKS:
            move = _(_TRICKS[option][self.characters_pursue])
            # It keeps its row and number, or a habitual 4 would turn from hiding to standing.
            if option.removeprefix("drop-") in state.dropped:
                return _("{move}: already done this round", move=move)
            # Players learn what the pursuers want or need only by trying it.
            is_said = state.lure(LURE_OF[option], self.setup) is not None
            if self.game.for_players or self.characters_pursue or not is_said:
                return move
            return _(_PROSPECTS[option][self._is_idle(state, option)], move=move)
        match option:
            case "run":
                return self.run(state.gap or 0, state.next_gap)
            case "stop":
                return _("The pursuers stop, and the others get away")
            case "follow":
                return _("The pursuers run on after the others")
            case "stand":
                return self.stand()
            case "rest":
                return _("Rest for a turn of {minutes} minutes", minutes=MINUTES_A_TURN)
            case "interrupt":
                return _("The rest is interrupted, and must start again")
        return _("Stop resting, and go on exhausted")

    def _offers(self, state: DungeonState) -> Iterator[Offer]:
        yield Offer("obstacle=", _("Leave an obstacle behind, or hold the pursuers up"))
        yield Offer("delay=", _("Delay the pursuers for some rounds"), str(state.delay))
        yield Offer("halt=", _("Halt the fleeing side for some rounds"), str(state.halt))
        yield Offer("gap=", _("Change the gap between the two sides"), for_typing(state.gap or 0))
        yield Offer("cut-off", _("An obstacle cuts the pursuers off for good"))
        yield from (self._corner(state), *self._scatterings(state))
        for lure in LURES:
            for on in (True, False):
                if state.lure(lure, self.setup) != on:
                    yield Offer(f"{'on' if on else 'off'}={lure}", _(LURE_WORDS[lure][on]))
        yield from super()._offers(state)

    def _describe(self, event: Event) -> str:
        return describe(self, event) or super()._describe(event)


def _lying_ahead(obstacle: Obstacle) -> str:
    name, ahead = obstacle.text or _("Obstacle"), feet(obstacle.ahead)
    if obstacle.is_hidden:
        return _("{name} is {ahead} ahead of the pursuers", name=name, ahead=ahead)
    return ngettext(
        "{name} is {ahead} ahead of the pursuers, and will cost them {n} round",
        "{name} is {ahead} ahead of the pursuers, and will cost them {n} rounds",
        obstacle.rounds,
        name=name,
        ahead=ahead,
    )


NARRATOR = DungeonNarrator
