"""The lines of a dungeon chase's log."""

from core.chase.dungeon import events
from core.chase.dungeon.game import (
    TAKES_BAIT_ON,
)
from core.chase.dungeon.state import (
    EXHAUSTION_PENALTY,
    DungeonSetup,
    DungeonState,
)
from core.chase.events import FigureSet
from core.chase.member_wording import called, listed
from core.chase.movement import feet
from core.chase.sides import Lure
from core.chase.wording import ChaseNarrator
from core.engine.events import Event, Outcome
from core.wording.language import N_, _, ngettext

_Narrator = ChaseNarrator[DungeonSetup, DungeonState]

_DROPS = {"treasure": N_("Treasure is dropped."), "food": N_("Food is dropped.")}
LURE_WORDS: dict[Lure, tuple[str, str]] = {
    "wants_treasure": (N_("The pursuers don't want treasure"), N_("The pursuers want treasure")),
    "wants_food": (N_("The pursuers don't want food"), N_("The pursuers want food")),
    "needs_sight": (
        N_("The pursuers can follow without seeing them"),
        N_("The pursuers give up if they lose sight of them"),
    ),
}
# Why runners have escaped, where the line before does not say.
_ESCAPES = {
    "faster": N_("Too fast to catch: {names}."),
    "out-of-sight": N_("Got out of sight and escaped: {names}."),
    "corner": N_("Got round the corner and escaped: {names}."),
    "cut-off": N_("GM: the pursuers are cut off. Escaped: {names}."),
    "stopped": N_("The pursuers stop. Escaped: {names}."),
}


def describe(narrator: _Narrator, event: Event) -> str | None:
    """The log line for an event of the dungeon's own. None for one that all chases have."""
    match event:
        case events.ForcedToStop():
            return _("The fleeing side is forced to stop, and loses the first round.")
        case events.Scattered(side="fleeing"):
            return _("{side}: everyone runs at their own speed.", side=narrator.side(event.side))
        case events.Scattered():
            return _("{side}: the fastest runs ahead.", side=narrator.side(event.side))
        case events.Settled(fate="caught"):
            return f"{_('Caught: {names}', names=listed(narrator.setup, event.members))}."
        case events.Settled():
            names = listed(narrator.setup, event.members)
            if event.why in _ESCAPES:
                return _(_ESCAPES[event.why], names=names)
            return f"{_('Got away: {names}', names=names)}."
        case events.Followed():
            return ngettext(
                "{n} pursuer runs on after the others.",
                "{n} pursuers run on after the others.",
                event.size,
            )
        case events.CornerTurned():
            return _("They turn a corner, {ahead} ahead of the pursuers.", ahead=feet(event.ahead))
        case events.LureSwitched():
            return f"{_(LURE_WORDS[event.lure][event.on])}."
        case Outcome(why="scattered", outcome="caught"):
            return _("The chase is over. For the caught, an encounter begins.")
        case Outcome(why="scattered"):
            return _("The chase is over: everyone has got away!")
        case events.Run():
            gap = "" if event.gaps else _("The gap is {gap}.", gap=feet(event.gap))
            corner = _("The corner did not lose the pursuers.") if event.corner_failed else ""
            return " ".join(filter(None, (describe_running(narrator, event), gap, corner)))
        case events.RunSoFar():
            return _("They have run {feet} so far.", feet=feet(event.feet))
        case events.ObstacleLeft(rounds=None):
            name, ahead = event.text or _("Obstacle"), feet(event.ahead)
            return _("{name}: left {ahead} ahead of the pursuers.", name=name, ahead=ahead)
        case events.Stopped(rounds=None):
            return _("{name}: the pursuers are stopped.", name=event.text or _("Obstacle"))
        case events.ObstacleLeft(rounds=int(rounds)):
            return ngettext(
                "{name}: left {ahead} ahead of the pursuers. It will cost them {n} round.",
                "{name}: left {ahead} ahead of the pursuers. It will cost them {n} rounds.",
                rounds,
                name=event.text or _("Obstacle"),
                ahead=feet(event.ahead),
            )
        case events.Stopped(rounds=int(rounds)):
            return ngettext(
                "{name}: the pursuers are stopped, and lose {n} round.",
                "{name}: the pursuers are stopped, and lose {n} rounds.",
                rounds,
                name=event.text or _("Obstacle"),
            )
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
            ignored = _("The pursuers don't want it, and keep coming.")
            return f"{_(_DROPS[event.bait])} {ignored}"
        case events.BaitRoll():
            return _(
                "The pursuers stop for it on 1 to {most}. Rolled {face}: {result}.",
                most=TAKES_BAIT_ON,
                face=event.dice[0],
                result=_("they stop") if event.taken else _("they keep coming"),
            )
        case events.Tracked():
            return _(
                "They get out of sight, but these pursuers don't need to see them, and keep coming."
            )
        case events.Exhausted():
            return ngettext(
                "{name}: exhausted after {n} round. "
                "Attacks, damage and armour class are {penalty} worse.",
                "{name}: exhausted after {n} rounds. "
                "Attacks, damage and armour class are {penalty} worse.",
                event.rounds,
                name=narrator.side(event.side),
                penalty=EXHAUSTION_PENALTY,
            )
        case events.Rest(turns=turns, needed=needed) if turns == needed:
            return _(
                "They rest for a turn ({turns} of {needed}), and are no longer exhausted.",
                turns=turns,
                needed=needed,
            )
        case events.Rest(turns=turns, needed=needed):
            return _("They rest for a turn ({turns} of {needed}).", turns=turns, needed=needed)
        case events.Interrupt():
            return _("Their rest is interrupted, and must start again.")
        case events.NoRest():
            return _("They stop resting, and are still exhausted.")
    return None


def describe_running(narrator: _Narrator, run: events.Run) -> str:
    """Who ran how far in one round, and each runner's lead if they have scattered."""
    fleeing, pursuing = narrator.sides
    fled = _("{name} could not move", name=fleeing)
    pursued = _("{name} lost the round", name=pursuing)
    if not run.halted:
        fled = "" if run.gaps else _("{name} ran {length}", name=fleeing, length=feet(run.fled))
    if not run.delayed:
        pursued = _("{name} ran {length}", name=pursuing, length=feet(run.pursued))
    said = ", ".join(filter(None, (fled, pursued))) + "."
    leads = ", ".join(f"{called(narrator.setup, who)} {feet(gap)}" for who, gap in run.gaps)
    return f"{said} {_('Lead over the pursuers: {names}', names=leads)}." if leads else said
