"""A split: some of the fleeing side go their own way, and some pursuers follow them."""

from collections.abc import Iterable
from typing import NamedTuple, Self, TypeVar

from core.chase.events import SplitOff
from core.chase.members import place_of, reference
from core.chase.sides import ChaseSetup
from core.chase.state import ChaseMove, ChaseState
from core.engine.prompt import Word
from core.errors import Refused
from core.reading.values import read_whole
from core.wording.language import _

SPLIT = "split"
StateT = TypeVar("StateT", bound=ChaseState)


class Split(NamedTuple):
    """Who goes: members of either side by place, and a number of pursuers that have no members."""

    members: tuple[int, ...]
    pursuers: int
    # What each of the two games knows the other by.
    id: str

    @classmethod
    def named(
        cls, setup: ChaseSetup, state: ChaseState, names: Iterable[str], pursuers: int, id_: str
    ) -> Self:
        return cls(tuple(sorted({place_of(setup, state, name) for name in names})), pursuers, id_)

    @classmethod
    def read(cls, action: Word) -> Self:
        places, pursuers, id_ = (action.value or "").split(":")
        return cls(tuple(map(int, places.split())), int(pursuers), id_)

    @property
    def action(self) -> Word:
        return Word(SPLIT, f"{' '.join(map(str, self.members))}:{self.pursuers}:{self.id}")

    def check(self, setup: ChaseSetup, state: ChaseState) -> None:
        going = set(self.members)
        for place in going:
            if place >= len(state.members):  # A fix has dropped the newcomer.
                raise Refused(_("No member is called {name}.", name=reference(place)))
            if state.members[place].away:
                raise Refused(_("{name} is out of the chase.", name=state.name_of(place, setup)))
        if not set() < going & state.present("fleeing").keys() < state.present("fleeing").keys():
            raise Refused(_("Name some members of the fleeing side, but not all."))
        if state.has_members("pursuing"):
            if self.pursuers or going.isdisjoint(state.present("pursuing")):
                raise Refused(_("These pursuers have members: name the ones that follow."))
        elif not self.pursuers:
            raise Refused(
                _("Say how many pursuers follow, from 1 to {most}.", most=state.pursuing_size)
            )
        else:
            read_whole(self.pursuers, 1, state.pursuing_size)

    def event(self, kind: type[SplitOff], state: ChaseState, followed_by: int) -> SplitOff:
        going = {place: state.members[place] for place in self.members}
        return kind(
            members=tuple(place for place, member in going.items() if not member.name),
            newcomers=tuple((member.name, member.side) for member in going.values() if member.name),
            followed_by=followed_by,
            id=self.id,
        )

    def half(self, state: StateT, *, going: bool) -> StateT:
        """The state of those who go, or of those who stay. All else about it is as it was."""
        members = tuple(
            member if (place in self.members) == going else member.but(away=True)
            for place, member in enumerate(state.members)
        )
        pursuers = self.pursuers if going else state.pursuing_size - self.pursuers
        return state.but(pursuing_size=pursuers).with_members(members)


def split_off(move: ChaseMove, split: Split) -> None:
    """The split, as the game that stays sees it."""
    before: ChaseState = move.state
    split.check(move.setup, before)
    move.state = split.half(before, going=False)
    followed_by = before.pursuing_size - move.state.pursuing_size
    move.log(split.event(SplitOff, before, followed_by))
    if not move.state.pursuing_size:
        move.finish("escaped", "unfollowed")
