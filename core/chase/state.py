"""Where any chase stands: each side's speed and number, and its members if it has any."""

from typing import Any, Self

from core.chase.sides import SIDES, ChaseSetup, SideName
from core.engine.game import Move, State
from core.reading.models import Frozen


class MemberState(Frozen):
    side: SideName
    speed: int
    count: int = 1
    # It has left the chase, or split off from it.
    away: bool = False


class ChaseState(State):
    fleeing_speed: int = 0
    pursuing_speed: int = 0
    fleeing_size: int = 1
    pursuing_size: int = 1
    # In the order of `ChaseSetup.members`.
    members: tuple[MemberState, ...] = ()

    @property
    def pursuers_lead(self) -> int:
        """How much faster the pursuers are: below 0 if the fleeing side is the faster."""
        return self.pursuing_speed - self.fleeing_speed

    def speed(self, side: SideName) -> int:
        return self.fleeing_speed if side == "fleeing" else self.pursuing_speed

    def size(self, side: SideName) -> int:
        return self.fleeing_size if side == "fleeing" else self.pursuing_size

    def has_members(self, side: SideName) -> bool:
        return any(member.side == side for member in self.members)

    def present(self, side: SideName) -> dict[int, MemberState]:
        """A side's members that are in the chase, by place."""
        return {n: m for n, m in enumerate(self.members) if m.side == side and not m.away}

    def with_members(self, members: tuple[MemberState, ...]) -> Self:
        """A side's size is the sum of its members' counts, and its speed the lowest."""
        state = self.but(members=members)
        for side in filter(state.has_members, SIDES):
            present = state.present(side).values()
            speed = min((member.speed for member in present), default=state.speed(side))
            size = sum(member.count for member in present)
            state = state.but(**{f"{side}_speed": speed, f"{side}_size": size})
        return state

    def with_sides(self, setup: ChaseSetup) -> Self:
        """With the sides as the setup gives them."""
        state, members = self, []
        for name in SIDES:
            side = setup.side(name)
            members += [
                MemberState(side=name, speed=each.feet(on_water=setup.ON_WATER), count=each.count)
                for each in side.members
            ]
            speed = side.feet(on_water=setup.ON_WATER)
            state = state.but(**{f"{name}_speed": speed, f"{name}_size": side.size})
        return state.with_members(tuple(members))


class GapState(ChaseState):
    """A chase that is counted in rounds and feet. Until there is a gap, the round is 0."""

    round: int = 0
    gap: int | None = None

    @property
    def time(self) -> int:
        return self.round


ChaseMove = Move[Any, Any]
