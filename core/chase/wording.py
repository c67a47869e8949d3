"""The words that the three chases share."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from core.chase.events import (
    EvasionRoll,
    FigureSet,
    Flight,
    GapOpened,
    MemberChanged,
    NumberAppearing,
    Reason,
    Reasons,
    SplitOff,
)
from core.chase.game import SECONDS_A_ROUND, ChaseSetupT, ChaseStateT, chance_from, flight
from core.chase.member_wording import describe_change, describe_split, member_name, side_of
from core.chase.members import NEWCOMER_ACTIONS
from core.chase.movement import feet, for_typing, in_reader_units, read_modes
from core.chase.sides import SIDES, SideName
from core.chase.state import ChaseState, GapState
from core.engine.dice import Faces, name_dice
from core.engine.events import Event, Outcome
from core.engine.prompt import Prompt, Word
from core.reading.text import shorten
from core.wording.language import N_, _, ngettext
from core.wording.narrator import Narrator, Offer, Pursuit, Runner

_LENGTH_ACTIONS = ("gap", "speed", "fleeing-speed", "pursuing-speed", *NEWCOMER_ACTIONS)
_OUTCOMES = {
    "faster": N_("The fleeing side is faster, and gets away!"),
    "bait": N_("The pursuers stop, and the fleeing side gets away!"),
    "out-of-sight": N_("Out of sight: the pursuers give up, and the fleeing side gets away!"),
    "corner": N_("The pursuers lose sight of them at the corner: the fleeing side gets away!"),
    "cut-off": N_("GM: the pursuers are cut off, and the fleeing side gets away!"),
    "unnoticed": N_("The pursuers never notice: the fleeing side gets away!"),
    "evaded": N_("The fleeing side gets away!"),
    "sailed-away": N_(
        "The fleeing side gets away! They can't be found again today, and later only by a "
        "random encounter."
    ),
    "unfollowed": N_("All the pursuers followed the others, so this group gets away!"),
    "gap": N_("Caught! An encounter begins."),
    "overtaken": N_("Caught! An encounter begins."),
    "stand": N_("The fleeing side stops running and faces the pursuers. An encounter begins."),
    "surprised": N_("Caught before they can run! An encounter begins."),
}
_GM_SETS = {
    "fleeing_speed": N_("GM: the fleeing side's speed is now {length}."),
    "pursuing_speed": N_("GM: the pursuers' speed is now {length}."),
    "fleeing_size": N_("GM: the fleeing side now numbers {value}."),
    "pursuing_size": N_("GM: the pursuers now number {value}."),
    "modifier": N_("GM: the bonus or penalty to get away is now {value:+}%."),
    "gap": N_("GM: the gap is now {length}."),
}
_REASONS: dict[Reason, str] = {
    "granted": N_("{value}% allowed by the GM"),
    "size": N_("{value}% for the sizes of the two groups"),
    "base": N_("{value}% for the two ships' speeds"),
    "speed": N_("{value:+} for speed"),
    "modifier": N_("{value:+} from the GM"),
    "woods": N_("{value:+} for dense woods"),
}


class ChaseNarrator(Narrator[ChaseSetupT, ChaseStateT]):
    # A catalogue message. One party is often chased through several terrains in a row.
    terrain: ClassVar[str]
    hunter = "pursuing"

    @property
    def title(self) -> str:
        return self.setup.title or f"{super().title} ({_(self.terrain)})"

    @property
    def sides(self) -> tuple[str, str]:
        fleeing, pursuing = self.setup.fleeing.name, self.setup.pursuing.name
        if self.characters_pursue:
            return fleeing or _("Quarry"), pursuing or _("Party")
        return fleeing or _("Party"), pursuing or _("Pursuers")

    @property
    def characters_pursue(self) -> bool:
        return self.setup.characters == "pursuing"

    def introduction(self, state: ChaseStateT) -> list[str]:
        return [f"{_(self.name)}. {self._roll_call(flight(state))}"]

    def roll_of_members(self, state: ChaseStateT, sides: Iterable[SideName] = SIDES) -> list[str]:
        """A line for each side that has members, with those that are in the chase."""
        return [
            _(
                "Speeds in {side}: {each}",
                side=self.side(side),
                each=", ".join(
                    f"{member_name(self.setup, n, m)} {feet(m.speed)}" for n, m in present.items()
                ),
            )
            for side in sides
            if (present := state.present(side))
        ]

    def move_question(self) -> str:
        if self.characters_pursue:
            return _("Keep after them?")
        return _("What does the fleeing side do?")

    def run(self, gap: int, next_gap: int) -> str:
        if self.characters_pursue:
            return _("Keep after them: the gap becomes {gap}", gap=feet(next_gap))
        if not next_gap:
            return _("Run: the pursuers catch up")
        if next_gap == gap:
            return _("Run: the gap stays the same")
        return _("Run: the gap becomes {gap}", gap=feet(next_gap))

    def stand(self) -> str:
        if self.characters_pursue:
            return _("They stop and face the party: an encounter begins")
        return _("Stop and face the pursuers: an encounter begins")

    def moves(self, state: ChaseStateT, prompt: Prompt) -> dict[int, Offer]:
        moves = super().moves(state, prompt)
        if self.characters_pursue and prompt.options and not state.outcome:
            moves[len(moves) + 1] = Offer("end=escaped", _("Give up: they get away"))
        return moves

    def in_reader_units(self, answer: str) -> str:
        word = Word.read(answer)
        if word.value is None or word.name not in _LENGTH_ACTIONS:
            return answer
        member, colon, length = word.value.rpartition(":")
        return str(word._replace(value=member + colon + in_reader_units(length)))

    def describe(self, event: Event) -> str:
        match event:
            case Outcome(outcome="escaped", why="gm") if self.characters_pursue:
                return _("The pursuit is given up: the fleeing side gets away!")
        return super().describe(event)

    def other_modes(self, state: ChaseStateT) -> Iterator[Offer]:
        """Each other way of moving that a side with no members could change to."""
        for side in SIDES:
            printed = self.setup.side(side).speed
            modes = read_modes(str(printed)) if printed and not state.has_members(side) else []
            for mode in modes if modes[1:] else ():
                if mode.speed(on_water=self.setup.ON_WATER) != state.speed(side):
                    name = shorten(self.side(side), 20)
                    label = _("Switch {name} to {speed}", name=name, speed=mode.printed)
                    yield Offer(f"{side}-speed={mode.label or for_typing(mode.printed)}", label)

    def _roll_call(self, sides: Flight) -> str:
        with_number, without = (
            N_("{name} ({size} in all, speed {speed})"),
            N_("{name} (speed {speed})"),
        )
        form = without if self.setup.ON_WATER else with_number
        fleeing, pursuing = (
            _(form, name=self.side(side), size=size, speed=feet(speed))
            for side, size, speed in (
                ("fleeing", sides.fleeing_size, sides.fleeing_speed),
                ("pursuing", sides.pursuing_size, sides.pursuing_speed),
            )
        )
        return _("Fleeing: {fleeing}. Pursuing: {pursuing}.", fleeing=fleeing, pursuing=pursuing)

    def _offers(self, state: ChaseStateT) -> Iterator[Offer]:
        yield Offer("speed=", _("Change a member's speed, as after dropping a pack"))
        yield Offer("count=", _("Change how many are left of a group of members"))
        if any(len(state.present(side)) > 1 for side in SIDES):
            yield Offer("leave=", _("Leave a member out of the chase"))
        if any(member.away for member in state.members):
            yield Offer("join=", _("Bring a member back"))
        for action, side in NEWCOMER_ACTIONS.items():
            yield Offer(f"{action}=", _("{side}: add a newcomer", side=self.side(side)))
        yield from self.other_modes(state)
        yield Offer(
            "fleeing-speed=", _("Set the fleeing side's speed"), for_typing(state.fleeing_speed)
        )
        yield Offer(
            "pursuing-speed=", _("Set the pursuers' speed"), for_typing(state.pursuing_speed)
        )
        yield Offer("fleeing-size=", _("Set the number fleeing"), str(state.fleeing_size))
        yield Offer("pursuing-size=", _("Set the number pursuing"), str(state.pursuing_size))

    def _describe(self, event: Event) -> str:
        match event:
            case NumberAppearing():
                return _(
                    "{side}: rolled {dice} for how many there are: {working}.",
                    side=_("Fleeing") if event.side == "fleeing" else _("Pursuing"),
                    dice=event.figure,
                    working=event.working,
                )
            case Flight():
                return self._roll_call(event)
            case GapOpened() if event.dice:
                return _(
                    "Rolled {dice} for distance, times {each}: the gap is {gap}.",
                    dice=" + ".join(map(str, event.dice)),
                    each=feet(event.gap // sum(event.dice)),
                    gap=feet(event.gap),
                )
            case GapOpened():
                return _("The gap is {gap}.", gap=feet(event.gap))
            case EvasionRoll():
                return _(
                    "Chance to get away: {sum}. Rolled {face}: {result}.",
                    sum=_reckoning(event.reasons, event.chance),
                    face=event.dice[0],
                    result=_("success") if event.evaded else _("too high"),
                )
            case MemberChanged():
                side = self.side(event.side or side_of(self.setup, event.member))
                return describe_change(self.setup, side, event)
            case SplitOff():
                return describe_split(self.setup, event)
            case FigureSet():
                return _(_GM_SETS[event.field], value=event.value, length=feet(event.value))
            case Outcome():
                return _(_OUTCOMES[event.why])
        raise NotImplementedError(event.kind)

    def gauge(self, state: ChaseStateT) -> Pursuit:
        gap = state.gap if isinstance(state, GapState) else None
        by_outcome = {"caught": 0, "escaped": None}
        return Pursuit((Runner(by_outcome.get(state.outcome or "", gap)),))

    def who_is_left(self, state: ChaseStateT) -> str:
        return ", ".join(
            state.name_of(place, self.setup)
            for place, member in enumerate(state.members)
            if member.side == "fleeing" and not member.away
        )


def _reckoning(reasons: Reasons, chance: int) -> str:
    """A chance with its reasons: `70 by size, -25 speed, +25 modifier = 70`."""
    parts = [_(_REASONS[reason], value=value) for reason, value in reasons.items() if value]
    total = sum(reasons.values())
    text = f"{', '.join(parts)} = {total}%" if len(parts) > 1 else "".join(parts)
    return (
        text if chance == total else _("{sum}, which counts as {chance}%", sum=text, chance=chance)
    )


def evasion_question(reasons: Reasons) -> str:
    chance = chance_from(reasons)
    return _(
        "They get away on a d100 roll of {chance} or less ({sum}).",
        chance=chance,
        sum=_reckoning(reasons, chance),
    )


def distance_question(dice: Faces, feet_a_pip: int) -> str:
    return _(
        "How far apart do they start? Roll {dice} × {each}.",
        dice=name_dice(dice),
        each=feet(feet_a_pip),
    )


def speeds(state: ChaseState) -> str:
    return _(
        "Speed: fleeing {fleeing}, pursuers {pursuing}",
        fleeing=feet(state.fleeing_speed),
        pursuing=feet(state.pursuing_speed),
    )


def contact_in(gap: int, closing: int) -> str:
    return ngettext(
        "The pursuers catch up in {n} round",
        "The pursuers catch up in {n} rounds",
        -(-gap // closing),
    )


def time_taken(rounds: int) -> str:
    minutes, seconds = divmod(rounds * SECONDS_A_ROUND, 60)
    parts = (_("{n} min", n=minutes), minutes), (_("{n} s", n=seconds), seconds or not minutes)
    return " ".join(text for text, shown in parts if shown)
