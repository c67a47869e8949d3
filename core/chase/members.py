"""What the GM does to one member of a side: a new speed or count, leaving, joining, arriving."""

import re
from collections.abc import Sequence

from core import limits
from core.chase.events import Arrived, CountSet, Joined, Left, MemberChanged, SpeedSet
from core.chase.movement import Mode, mode_in_use
from core.chase.sides import SIDES, ChaseSetup, SideName, check_size
from core.chase.state import ChaseMove, ChaseState, MemberState
from core.engine.prompt import Word
from core.errors import Refused
from core.reading.text import nearest, quote
from core.reading.values import read_name, read_text, read_whole, same_name
from core.wording.language import _

MEMBER_ACTIONS = ("speed", "count", "leave", "join")
NEWCOMER_ACTIONS: dict[str, SideName] = {f"{side}-member": side for side in SIDES}


def reference(place: int) -> str:
    """How a stored answer names a member, so that the member's own name can be respelt."""
    return f"#{place + 1}"


def names_in(setup: ChaseSetup, state: ChaseState) -> list[str]:
    return [state.name_of(place, setup) for place in range(len(state.members))]


def place_of(setup: ChaseSetup, state: ChaseState, name: str) -> int:
    names = names_in(setup, state)
    by_name = [place for place, each in enumerate(names) if same_name(each, name)]
    by_reference = [place for place in range(len(names)) if reference(place) == name.strip()]
    if found := by_name + by_reference:
        return found[0]
    close = nearest(name, names, 0.6)
    cure = _("Did you mean {word}?", word=close) if close else ""
    raise Refused(f"{_('No member is called {name}.', name=quote(name))} {cure}".strip())


def new_speed(typed: str, modes: Sequence[Mode], *, on_water: bool) -> Mode:
    """A speed set in play: a speed as printed, a load, or the name of a mode that it has."""
    named = (mode for mode in modes if typed.strip() and mode.is_called(typed))
    return next(named, None) or mode_in_use(typed, on_water=on_water)


def act(move: ChaseMove, action: Word) -> None:
    state: ChaseState = move.state
    setup: ChaseSetup = move.setup
    name, value = _name_and_value(action)
    place = place_of(setup, state, name)
    member, name = state.members[place], state.name_of(place, setup)
    if member.fate or member.away != (action.name == "join"):
        raise Refused(
            _("{name} is in the chase already.", name=name)
            if member.is_running
            else _("{name} is out of the chase.", name=name)
        )
    happened: type[MemberChanged]
    match action.name:
        case "speed":
            mode = new_speed(value, state.modes_of(place, setup), on_water=setup.ON_WATER)
            happened, member = SpeedSet, member.moving(mode, on_water=setup.ON_WATER)
        case "count":
            happened, member = CountSet, member.but(count=read_whole(value, 1, limits.SIZE))
        case "leave" if len(state.present(member.side)) == 1:
            raise Refused(_("The last member of a side cannot leave. End the chase instead."))
        case "leave":
            happened, member = Left, member.but(away=True)
        case _:
            happened, member = Joined, member.but(away=False)
    move.stored_as = Word(action.name, ":".join(filter(None, (reference(place), value))))
    _put(move, place, member, happened)


def add_newcomer(move: ChaseMove, action: Word) -> None:
    state: ChaseState = move.state
    side, on_water = NEWCOMER_ACTIONS[action.name], move.setup.ON_WATER
    name, speed = _name_and_value(action)
    name, printed = read_name(name), read_text(speed, limits.MOVEMENT_LINE)
    if any(same_name(each, name) for each in names_in(move.setup, state)):
        raise Refused(_("The name {name} is taken.", name=name))
    if sum(member.side == side for member in state.members) >= limits.MEMBERS:
        raise Refused(_("Too many entries: the limit is {limit}.", limit=limits.MEMBERS))
    member = MemberState(side=side, speed=0, name=name, printed=printed)
    member = member.moving(mode_in_use(printed, on_water=on_water), on_water=on_water)
    _put(move, len(state.members), member, Arrived)


def _put(move: ChaseMove, place: int, member: MemberState, happened: type[MemberChanged]) -> None:
    before: ChaseState = move.state
    move.state = after = before.with_member(place, member)
    side = member.side
    check_size(after.size(side))
    move.log(
        happened(
            member=place,
            speed=member.speed,
            count=member.count,
            load=member.load,
            name=member.name,
            side=side if member.name else None,
            side_speed=after.speed(side) if after.speed(side) != before.speed(side) else None,
            side_size=after.size(side) if after.size(side) != before.size(side) else None,
            lead=after.pursuers_lead,
        )
    )


def _name_and_value(action: Word) -> tuple[str, str]:
    if action.name in ("leave", "join"):
        return action.value or "", ""
    # A name may hold colons, and a number does not.
    if not (parts := re.fullmatch(r"(.+):(.*)", action.value or "")):
        raise Refused(_("Give a name and a number, as in {word}=Aldric:2.", word=action.name))
    return parts[1], parts[2].strip()
