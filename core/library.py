"""What a campaign keeps for its setups to copy from: a roster, presets and roll tables."""

from collections.abc import Callable, Iterable
from typing import Annotated, Literal, Self, get_args

from pydantic import BeforeValidator, Field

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


def read_name(value: object) -> str:
    """A name that may not be left blank."""
    if not (name := read_text(value, limits.NAME)):
        raise Refused(_("Give a name."))
    return name


GivenName = Annotated[str, BeforeValidator(read_name)]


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


def same_name(one: str, other: str) -> bool:
    return one.casefold().split() == other.casefold().split()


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

    def keeping(self, kept: Member | Preset, instead_of: str | None = None) -> Self:
        """With a member or preset added, or put in place of the one of its name or another."""
        shelf = "roster" if isinstance(kept, Member) else "presets"
        items: list[Named] = list(getattr(self, shelf))
        name = kept.name if instead_of is None else instead_of
        if not same_name(name, kept.name) and any(
            same_name(kept.name, item.name) for item in items
        ):
            raise Refused(_("The name {name} is taken.", name=kept.name))
        place = next((n for n, item in enumerate(items) if same_name(item.name, name)), len(items))
        items[place : place + 1] = [kept]
        return self.but(**{shelf: tuple(items)})

    def without(self, kept: Member | Preset) -> Self:
        shelf = "roster" if isinstance(kept, Member) else "presets"
        return self.but(**{shelf: tuple(item for item in getattr(self, shelf) if item != kept)})

    def with_fate(self, table: str, old: Fate | None, new: Fate | None) -> Self:
        """With one entry of a table added, changed or taken out."""
        entries = list(self.tables.get(table, ()))
        place = entries.index(old) if old and old in entries else len(entries)
        entries[place : place + 1] = [new] if new else []
        return self.with_table(table, sorted(entries, key=lambda fate: fate.section))

    def with_new_table(self, name: str, entries: Iterable[Fate]) -> Self:
        if self.table_name(name):
            raise Refused(_("The name {name} is taken.", name=name))
        return self.with_table(name, entries)

    def with_table(self, name: str, entries: Iterable[Fate] | None) -> Self:
        name = self.table_name(name) or name
        if entries is None:
            return self.but(tables={n: table for n, table in self.tables.items() if n != name})
        return self.but(tables=self.tables | {name: tuple(entries)})
