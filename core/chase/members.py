"""What the GM does to one member of a side: a new speed or count, leaving, and coming back."""

import re

from core import limits
from core.chase.events import CountSet, Joined, Left, MemberChanged, SpeedSet
from core.chase.movement import read_speed
from core.chase.sides import ChaseSetup, check_size
from core.chase.state import ChaseMove, ChaseState
from core.engine.prompt import Word
from core.errors import Refused
from core.reading.text import nearest, quote
from core.reading.values import read_whole, same_name
from core.wording.language import _

MEMBER_ACTIONS = ("speed", "count", "leave", "join")


def reference(place: int) -> str:
    """How a stored answer names a member, so that the member's own name can be respelt."""
    return f"#{place + 1}"


def place_of(setup: ChaseSetup, name: str) -> int:
    names = [member.name for member in setup.members]
    by_name = [place for place, each in enumerate(names) if same_name(each, name)]
    by_reference = [place for place in range(len(names)) if reference(place) == name.strip()]
    if found := by_name + by_reference:
        return found[0]
    close = nearest(name, names, 0.6)
    cure = _("Did you mean {word}?", word=close) if close else ""
    raise Refused(f"{_('No member is called {name}.', name=quote(name))} {cure}".strip())


def act(move: ChaseMove, action: Word) -> None:
    state: ChaseState = move.state
    on_water = move.setup.ON_WATER
    name, value = _name_and_value(action)
    place = place_of(move.setup, name)
    member, name = state.members[place], move.setup.members[place].name
    if member.away != (action.name == "join"):
        raise Refused(
            _("{name} is out of the chase.", name=name)
            if member.away
            else _("{name} is in the chase already.", name=name)
        )
    happened: type[MemberChanged]
    match action.name:
        case "speed":
            happened, member = SpeedSet, member.but(speed=read_speed(value, on_water=on_water))
        case "count":
            happened, member = CountSet, member.but(count=read_whole(value, 1, limits.SIZE))
        case "leave" if len(state.present(member.side)) == 1:
            raise Refused(_("The last member of a side cannot leave. End the chase instead."))
        case "leave":
            happened, member = Left, member.but(away=True)
        case _:
            happened, member = Joined, member.but(away=False)
    move.state = after = state.with_members(
        (*state.members[:place], member, *state.members[place + 1 :])
    )
    move.stored_as = Word(action.name, ":".join(filter(None, (reference(place), value))))
    side = member.side
    check_size(after.size(side))
    move.log(
        happened(
            member=place,
            speed=member.speed,
            count=member.count,
            side_speed=after.speed(side) if after.speed(side) != state.speed(side) else None,
            side_size=after.size(side) if after.size(side) != state.size(side) else None,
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
