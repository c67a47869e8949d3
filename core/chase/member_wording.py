"""What happens to a side's members, in words, with what follows from it."""

from collections.abc import Iterable

from core.chase import events
from core.chase.movement import coins, feet
from core.chase.sides import ChaseSetup, SideName
from core.chase.state import ChaseState, MemberState
from core.wording.language import _, ngettext


def member_name(setup: ChaseSetup, place: int, member: MemberState) -> str:
    """A member's name, with its count if there are several."""
    name = member.name or setup.members[place].name
    return name if member.count == 1 else f"{name} ×{member.count}"


def speed_and_load(speed: int, load: int | None) -> str:
    return feet(speed) if load is None else f"{feet(speed)} ({coins(load)})"


def called(setup: ChaseSetup, who: events.Who) -> str:
    return who if isinstance(who, str) else setup.members[who].name


def side_of(setup: ChaseSetup, place: int) -> SideName:
    return "fleeing" if place < len(setup.fleeing.members) else "pursuing"


def describe_change(setup: ChaseSetup, side: str, change: events.MemberChanged) -> str:
    name, speed = (
        called(setup, change.name or change.member),
        speed_and_load(change.speed, change.load),
    )
    match change:
        case events.SpeedSet():
            said = [_("{name} now has a speed of {speed}.", name=name, speed=speed)]
        case events.Arrived():
            said = [_("{name} joins the chase, with a speed of {speed}.", name=name, speed=speed)]
        case events.CountSet():
            said = [
                _("The group called {name} now numbers {count}.", name=name, count=change.count)
            ]
        case events.Left():
            said = [_("Out of the chase: {name}.", name=name)]
        case _:
            said = [_("Back in the chase: {name}.", name=name)]
    if change.side_size is not None:
        said.append(_("{side}: the side now numbers {size}.", side=side, size=change.side_size))
    if change.side_speed is not None:
        speed, race = feet(change.side_speed), who_is_faster(change.lead)
        said.append(_("{side}: speed now {speed}, so {race}.", side=side, speed=speed, race=race))
    return " ".join(said)


def describe_unchanged_speed(setup: ChaseSetup, state: ChaseState, side: SideName) -> str:
    speed = state.speed(side)
    slowest = (m.name or n for n, m in state.present(side).items() if m.speed == speed)
    return _(
        "The side still runs {speed}. Slowest: {names}.",
        speed=feet(speed),
        names=listed(setup, slowest),
    )


def who_is_faster(lead: int) -> str:
    if lead > 0:
        return _("the pursuers are faster by {lead}", lead=feet(lead))
    return (
        _("the fleeing side is faster by {lead}", lead=feet(-lead))
        if lead
        else _("both sides are equally fast")
    )


def describe_split(setup: ChaseSetup, split: events.SplitOff) -> str:
    def names(side: SideName) -> str:
        newcomers = (name for name, own_side in split.newcomers if own_side == side)
        return listed(setup, [*(n for n in split.members if side_of(setup, n) == side), *newcomers])

    going = (
        _("Split off from the others: {names}.", names=names("fleeing"))
        if isinstance(split, events.SplitFrom)
        else _("The party splits. Going their own way: {names}.", names=names("fleeing"))
    )
    if names("pursuing"):
        return f"{going} {_('Chasing them: {names}.', names=names('pursuing'))}"
    following = ngettext("{n} pursuer follows.", "{n} pursuers follow.", split.followed_by)
    return f"{going} {following}"


def listed(setup: ChaseSetup, members: Iterable[events.Who]) -> str:
    return ", ".join(called(setup, who) for who in members)
