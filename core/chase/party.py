"""What a chase leaves of the characters' party, for the roster to keep."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from core.chase.dungeon.state import DungeonState
from core.chase.sides import SIDES, ChaseSetup, Member, SideName
from core.chase.state import ChaseState
from core.chase.wilderness.state import WildernessState


class PartyInChase(NamedTuple):
    """The characters' side of one chase. A party that has split is in several."""

    setup: ChaseSetup
    state: ChaseState
    side: SideName

    @property
    def name(self) -> str:
        return self.setup.side(self.side).name

    @property
    def is_caught(self) -> bool:
        return self.side == "fleeing" and self.state.outcome == "caught"

    @property
    def has_anyone_free(self) -> bool:
        return not self.is_caught or bool(self.state.with_fate("escaped"))


def parties_in(setup: object, state: object) -> list[PartyInChase]:
    """The sides of a game that are named parties of characters. Monsters and ships are not."""
    if not (isinstance(setup, ChaseSetup) and isinstance(state, ChaseState)):
        return []
    sides = state.tiring if isinstance(state, DungeonState) else (setup.characters,)
    parties = (PartyInChase(setup, state, side) for side in SIDES if side in sides)
    return [
        each
        for each in parties
        if each.name and (not setup.ON_WATER or state.has_members(each.side))
    ]


def party_after(
    halves: Sequence[PartyInChase], contests_of: Callable[[str], list[bool]] = lambda _name: []
) -> dict[str, Any]:
    """The roster fields that a chase can change, with their values at its end.

    `contests_of` gives, for a captive's name, whether it got out of each contest since.
    """
    latest = halves[0]
    side = latest.state.side_as_it_stands(latest.side, latest.setup)
    if "members" in side:
        members = tuple(
            member for _place, member in sorted(dict(_remaining(halves, contests_of)).items())
        )
        figures: dict[str, Any] = {"members": members, "size": "", "speed": ""}
    else:
        figures = {"members": (), "size": str(side["size"]), "speed": str(side["speed"])}
    # Those who were caught while others got away are not with the party that runs next.
    free = [half for half in halves if half.has_anyone_free] or halves
    if rounds := [h.state.rounds_run(h.side) for h in free if isinstance(h.state, DungeonState)]:
        return figures | {"rounds_run": max(rounds)}
    has_slept = isinstance(latest.state, WildernessState) and latest.state.day > 0
    return figures | {"rounds_run": 0} if has_slept else figures


def _remaining(
    halves: Sequence[PartyInChase], contests_of: Callable[[str], list[bool]]
) -> Iterator[tuple[tuple[int, str], Member]]:
    """Each member who is still with the party. If all were caught, they still face it together."""
    some_are_free = any(half.has_anyone_free for half in halves)
    for half in halves:
        for place, member in enumerate(half.state.members):
            listed, count = half.state.as_it_stands(place, half.setup), member.count
            if member.fate == "caught" or (half.is_caught and member.fate is None):
                got_out = contests_of(listed.name)
                count = min(count, sum(got_out)) if some_are_free else count - got_out.count(False)
            if member.side == half.side and not member.away and count > 0:
                yield (place, listed.name), listed.but(count=count)
