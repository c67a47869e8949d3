"""What a campaign keeps for its setups to copy from: a roster, presets and roll tables."""

from collections.abc import Callable, Iterable
from typing import Annotated, Literal, Self, TypeVar, get_args

from pydantic import AfterValidator, BeforeValidator, Field

from core import limits
from core.chase.appearing import read_appearing
from core.chase.movement import read_modes
from core.contest.fates import Fate, Table
from core.contest.setup import Rules, Rulings
from core.errors import Refused
from core.language import N_, _
from core.model import Flag, Name, Text, Written, between, one_of
from core.values import read_text

Role = Literal["party", "monster", "ship", "pred", "prey"]
ROLE_NAMES: dict[Role, str] = {
    "party": N_("Party"),
    "monster": N_("Monster"),
    "ship": N_("Ship"),
    "pred": N_("Pred"),
    "prey": N_("Prey"),
}


def _as_printed(reader: Callable[[str], object]) -> BeforeValidator:
    """Keep the GM's spelling, once the reader has shown that it can be understood."""

    def check(value: object) -> str:
        text = read_text(f"{value:g}" if isinstance(value, float) else value, limits.NAME)
        if text:
            reader(text)
        return text

    return BeforeValidator(check)


def _not_empty(name: str) -> str:
    if not name:
        raise Refused(_("Give a name."))
    return name


GivenName = Annotated[Name, AfterValidator(_not_empty)]


class Named(Written):
    name: GivenName


class Member(Named):
    """One entry of the roster. Whatever it lacks, a setup form asks for."""

    kind: Annotated[Role, one_of(*get_args(Role))] = "monster"
    speed: Annotated[str, _as_printed(read_modes)] = ""
    size: Annotated[str, _as_printed(read_appearing)] = ""
    wants_treasure: Flag = False
    wants_food: Flag = False
    needs_sight: Flag = True
    tires: Flag | None = None
    rounds_run: Annotated[int, between(0, limits.ROUNDS_RUN)] = 0
    note: Text = ""


class Preset(Named):
    """A named set of optional rules and rulings."""

    rules: Rules = Field(default_factory=Rules)
    rulings: Rulings = Field(default_factory=Rulings)


NamedT = TypeVar("NamedT", bound=Named)


def same_name(one: str, other: str) -> bool:
    return one.casefold().split() == other.casefold().split()


def _put(items: Iterable[NamedT], name: str, new: NamedT | None) -> tuple[NamedT, ...]:
    """The items with the one of that name replaced or removed; a new name goes last."""
    kept = list(items)
    place = next((n for n, item in enumerate(kept) if same_name(item.name, name)), len(kept))
    kept[place : place + 1] = [new] if new else []
    return tuple(kept)


class Library(Written):
    """The contents of `campaign.toml`. Names are matched without regard to letter case."""

    name: Name = ""
    roster: tuple[Member, ...] = ()
    presets: tuple[Preset, ...] = ()
    tables: dict[GivenName, Table] = Field(default_factory=dict)

    def member(self, name: str) -> Member | None:
        return next((member for member in self.roster if same_name(member.name, name)), None)

    def table_name(self, name: str) -> str | None:
        """A table's name as the library spells it, if there is such a table."""
        return next((known for known in self.tables if same_name(known, name)), None)

    def with_member(self, name: str, member: Member | None) -> Self:
        if member and not same_name(name, member.name) and self.member(member.name):
            raise Refused(_("The name {name} is taken.", name=member.name))
        return self.but(roster=_put(self.roster, name, member))

    def with_preset(self, name: str, preset: Preset | None) -> Self:
        return self.but(presets=_put(self.presets, name, preset))

    def with_table(self, name: str, entries: Iterable[Fate] | None) -> Self:
        name = self.table_name(name) or name
        if entries is None:
            return self.but(tables={n: table for n, table in self.tables.items() if n != name})
        return self.but(tables=self.tables | {name: tuple(entries)})
