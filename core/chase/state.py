"""Where any chase stands: each side's speed and number, and its members if it has any."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator

from core.chase.movement import Mode, coins, read_modes
from core.chase.sides import SIDES, ChaseSetup, Member, Side, SideName
from core.engine.game import Move, State
from core.reading.models import Frozen
from core.reading.text import clean

MemberFate = Literal["caught", "escaped"]
_Text = Annotated[str, AfterValidator(clean)]


class MemberState(Frozen):
    side: SideName
    speed: int
    count: int = 1
    # It has left the chase, or split off from it.
    away: bool = False
    # The coins that give it its speed, if that was given as a load.
    load: int | None = None
    flies: bool = False
    # A newcomer is not in the setup, so its name and its speed as printed are kept here.
    name: _Text = ""
    printed: _Text = ""
    # Once its side has scattered: its own gap while it runs, and then what became of it.
    gap: int | None = None
    fate: MemberFate | None = None

    @property
    def is_running(self) -> bool:
        return not self.away and self.fate is None

    def moving(self, mode: Mode, *, on_water: bool) -> Self:
        flies = mode.kind == "flying"
        return self.but(speed=mode.speed(on_water=on_water), load=mode.load, flies=flies)


class ChaseState(State):
    fleeing_speed: int = 0
    pursuing_speed: int = 0
    fleeing_size: int = 1
    pursuing_size: int = 1
    # In the order of `ChaseSetup.members`, and then any newcomers.
    members: tuple[MemberState, ...] = ()
    # The sides that no longer keep to their slowest.
    scattered: tuple[SideName, ...] = ()
    # Whether a fleeing side that has no members is in a flying mode.
    fleeing_flies: bool = False

    @property
    def pursuers_lead(self) -> int:
        """How much faster the pursuers are: below 0 if the fleeing side is the faster."""
        return self.pursuing_speed - self.fleeing_speed

    @property
    def all_fleeing_fly(self) -> bool:
        members = self.present("fleeing").values()
        return all(member.flies for member in members) if members else self.fleeing_flies

    def speed(self, side: SideName) -> int:
        return self.fleeing_speed if side == "fleeing" else self.pursuing_speed

    def size(self, side: SideName) -> int:
        return self.fleeing_size if side == "fleeing" else self.pursuing_size

    def has_members(self, side: SideName) -> bool:
        return any(member.side == side for member in self.members)

    def present(self, side: SideName) -> dict[int, MemberState]:
        """A side's members that are in the chase, by place."""
        return {n: m for n, m in enumerate(self.members) if m.side == side and m.is_running}

    def with_fate(self, fate: MemberFate) -> dict[int, MemberState]:
        return {n: member for n, member in enumerate(self.members) if member.fate == fate}

    def name_of(self, place: int, setup: ChaseSetup) -> str:
        return self.members[place].name or setup.members[place].name

    def modes_of(self, place: int, setup: ChaseSetup) -> list[Mode]:
        return read_modes(self.members[place].printed or str(setup.members[place].speed))

    def with_members(self, members: tuple[MemberState, ...]) -> Self:
        """A side's size is the sum of its members' counts, and its speed the lowest.

        Scattered pursuers have the speed of their fastest.
        """
        state = self.but(members=members)
        for side in filter(state.has_members, SIDES):
            present = state.present(side).values()
            pace_setter = max if side == "pursuing" and side in self.scattered else min
            with_nobody = 0 if side in self.scattered else state.speed(side)
            speed = pace_setter((member.speed for member in present), default=with_nobody)
            size = sum(member.count for member in present)
            state = state.but(**{f"{side}_speed": speed, f"{side}_size": size})
        return state

    def with_member(self, place: int, member: MemberState) -> Self:
        return self.with_members((*self.members[:place], member, *self.members[place + 1 :]))

    def with_sides(self, setup: ChaseSetup) -> Self:
        """With the sides as the setup gives them."""
        state, members, on_water = self, [], setup.ON_WATER
        for name in SIDES:
            side = setup.side(name)
            for each in side.members:
                member = MemberState(side=name, speed=0, count=each.count)
                members.append(member.moving(each.moving(on_water=on_water), on_water=on_water))
            speed = side.feet(on_water=on_water)
            state = state.but(**{f"{name}_speed": speed, f"{name}_size": side.size})
        flies = setup.fleeing.flies and not setup.fleeing.members
        return state.but(fleeing_flies=flies).with_members(tuple(members))

    def as_it_stands(self, place: int, setup: ChaseSetup) -> Member:
        """A member as a next chase would list it. Its printed speed stays while that is true."""
        member = self.members[place]
        printed = member.printed or setup.members[place].speed
        speed = _still_printed(printed, member.speed, setup)
        speed = speed if member.load is None else {"speed": coins(member.load)}
        return Member(name=self.name_of(place, setup), count=member.count, **speed)

    def side_as_it_stands(self, name: SideName, setup: ChaseSetup) -> dict[str, Any]:
        """A side for a next chase's setup, less any member who has left or been caught."""
        side: Side = setup.side(name)
        places = sorted(
            {*self.present(name), *(self.with_fate("escaped") if name == "fleeing" else ())}
        )
        if side.members:
            return {
                "name": side.name,
                "members": [self.as_it_stands(n, setup).written() for n in places],
            }
        speed = _still_printed(side.speed or 0, self.speed(name), setup)
        return {"name": side.name, "size": self.size(name), **speed}


def _still_printed(printed: int | str, speed: int, setup: ChaseSetup) -> dict[str, Any]:
    modes = read_modes(str(printed))
    mode = next((each for each in modes if each.speed(on_water=setup.ON_WATER) == speed), None)
    if mode is None:
        return {"speed": speed}
    return {"speed": printed, "mode": mode.name} if modes[1:] else {"speed": printed}


class GapState(ChaseState):
    """A chase that is counted in rounds and feet. Until there is a gap, the round is 0."""

    round: int = 0
    gap: int | None = None

    @property
    def time(self) -> int:
        return self.round

    @property
    def gaps(self) -> dict[int, int]:
        """Each runner's own gap, by place. Empty unless the fleeing side has scattered."""
        return {n: m.gap for n, m in self.present("fleeing").items() if m.gap is not None}

    def with_members(self, members: tuple[MemberState, ...]) -> Self:
        """Replace the members. A scattered runner with no gap yet starts at the smallest gap."""
        if "fleeing" not in self.scattered:
            return super().with_members(members)

        def placed(member: MemberState) -> MemberState:
            gap = self.gap if member.gap is None else member.gap
            gap = gap if member.side == "fleeing" and member.is_running else None
            return member if gap == member.gap else member.but(gap=gap)

        state = super().with_members(tuple(map(placed, members)))
        return state.but(gap=min(state.gaps.values(), default=self.gap))

    def with_gaps(self, gaps: dict[int, int]) -> Self:
        members = enumerate(self.members)
        return self.with_members(tuple(m.but(gap=gaps[n]) if n in gaps else m for n, m in members))

    def with_gap(self, gap: int) -> Self:
        """With the game's gap set, and each runner's shifted by as much."""
        shifted = {place: own + gap - (self.gap or 0) for place, own in self.gaps.items()}
        return self.but(gap=gap).with_gaps(shifted)


ChaseMove = Move[Any, Any]
