"""What a campaign keeps for its setups to copy from: a roster, presets and roll tables."""

from collections.abc import Callable, Iterable, Mapping
from itertools import zip_longest
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, Field

from core import limits
from core.chase.appearing import read_appearing
from core.chase.movement import read_modes
from core.chase.sides import Member, Members, check_members, headcount, slowest
from core.contest.fates import SEVERITIES, Fate, Severity, Table, shipped_fates
from core.contest.setup import Rules, Rulings
from core.errors import Problem, Refused
from core.reading.models import (
    Flag,
    GivenName,
    Name,
    Text,
    Written,
    between,
    one_of,
    read_by,
)
from core.reading.text import fold, nearest
from core.reading.values import read_text, same_name
from core.wording.language import N_, _

RosterKind = Literal["party", "monster", "ship", "pred", "prey"]
ROSTER_KINDS: dict[RosterKind, str] = {
    "party": N_("Party"),
    "monster": N_("Monster"),
    "ship": N_("Ship"),
    "pred": N_("Pred"),
    "prey": N_("Prey"),
}
_FAR_FUTURE = 10**11


def _as_printed(reader: Callable[[str], object]) -> BeforeValidator:
    """Keep the GM's spelling, once the reader has shown that it can be understood."""

    def check(value: object) -> str:
        text = read_text(f"{value:g}" if isinstance(value, float) else value, limits.NAME)
        if text:
            reader(text)
        return text

    return read_by(check)


class Named(Written):
    name: GivenName


class RosterEntry(Named):
    """One entry of the roster. Whatever it lacks, a setup form asks for."""

    kind: Annotated[RosterKind, one_of(*get_args(RosterKind))] = "monster"
    speed: Annotated[str, _as_printed(read_modes)] = ""
    size: Annotated[str, _as_printed(read_appearing)] = ""
    members: Members = ()
    wants_treasure: Flag = False
    wants_food: Flag = False
    needs_sight: Flag = True
    tires: Flag | None = None
    rounds_run: Annotated[int, between(0, limits.ROUNDS_RUN)] = 0
    # In seconds since 1970. The running of any chase begun by then no longer counts.
    rested_at: Annotated[int, between(0, _FAR_FUTURE)] = 0
    note: Text = ""

    def check(self) -> None:
        check_members(self.members, [key for key in ("size", "speed") if getattr(self, key)])

    @property
    def figures(self) -> tuple[str, str]:
        """Its speed and its number, as a list shows them."""
        if self.members:
            return str(slowest(self.members).speed), str(headcount(self.members))
        return self.speed, self.size

    def rested(self, at: int) -> Self:
        return self.but(rounds_run=0, rested_at=at)

    def as_members(self) -> tuple[Member, ...]:
        """What it could add to a party: its members, or itself if it has a speed."""
        if not self.speed:
            return self.members
        figure = read_appearing(self.size or "1")
        count = 1 if figure.dice else figure.plus * figure.times
        return (Member(name=self.name, speed=self.speed, count=count),)

    @property
    def is_characters(self) -> bool:
        """Whether it tires in a chase."""
        return self.kind == "party" if self.tires is None else self.tires


class TableNames(Written):
    """The campaign's table for each severity: blank for no table, and absent for the shipped."""

    normal: Name | None = None
    critical: Name | None = None
    fatal: Name | None = None


class Preset(Named):
    """A named set of optional rules and rulings, and of the fate tables to use with them."""

    rules: Rules = Field(default_factory=Rules)
    rulings: Rulings = Field(default_factory=Rulings)
    tables: TableNames = Field(default_factory=TableNames)

    def severities_using(self, table: str) -> list[str]:
        return [severity for severity, name in self.tables if name and same_name(name, table)]


def no_such_table(name: str) -> str:
    return _("The campaign has no fate table named {name}.", name=name)


def _with_nearest(refusal: str, name: str, known: Iterable[str]) -> str:
    close = nearest(name, known)
    return f"{refusal} {_('Did you mean {word}?', word=close)}" if close else refusal


def with_defaults(typed: Mapping[str, Any], given: Mapping[str, Any]) -> dict[str, Any]:
    """A setup filled in from a preset's keys. Its own win one by one, and its fates as a whole."""
    filled = _filled(typed, given)
    for key, own in typed.items():
        if fold(key) in ("rules", "rulings") and isinstance(own, Mapping):
            filled[key] = _filled(own, given[fold(key)])
    return filled


def _filled(own: Mapping[str, Any], given: Mapping[str, Any]) -> dict[str, Any]:
    spelt = set(map(fold, own))
    return {**own, **{key: value for key, value in given.items() if key not in spelt}}


class Library(Written):
    """The contents of `campaign.toml`. Names are matched without regard to letter case."""

    name: Name = ""
    # Whether each save of a game also writes a web page for its players.
    players_pages: Flag = False
    roster: tuple[RosterEntry, ...] = ()
    presets: tuple[Preset, ...] = ()
    tables: dict[GivenName, Table] = Field(default_factory=dict)

    def roster_entry(self, name: str) -> RosterEntry | None:
        return next((member for member in self.roster if same_name(member.name, name)), None)

    def table_name(self, name: str) -> str | None:
        """A table's name as the library spells it, if there is such a table."""
        return next((known for known in self.tables if same_name(known, name)), None)

    def setup_from(self, name: str, *, fates: bool) -> dict[str, Any]:
        """The keys that a preset gives a contest, with or without its fates. Raises `Refused`."""
        preset = next((each for each in self.presets if same_name(each.name, name)), None)
        if preset is None:
            refusal = _("The campaign has no preset named {name}.", name=name)
            raise Refused(_with_nearest(refusal, name, (each.name for each in self.presets)))
        given = preset.model_dump(include={"rules", "rulings"})
        if fates:
            given["fates"] = {each: self._table_for(preset, each) for each in SEVERITIES}
        return given

    def _table_for(self, preset: Preset, severity: Severity) -> Table:
        name = getattr(preset.tables, severity)
        if not name:
            return shipped_fates().table(severity) if name is None else ()
        if (known := self.table_name(name)) is None:
            raise Refused(_with_nearest(no_such_table(name), name, self.tables))
        return self.tables[known]

    def missing_tables(self) -> list[Problem]:
        """Each place where a preset names a table that is not here."""
        return [
            Problem(("presets", place, "tables", severity), no_such_table(name))
            for place, preset in enumerate(self.presets)
            for severity, name in preset.tables
            if name and not self.table_name(name)
        ]

    def keeping(self, kept: RosterEntry | Preset) -> Self:
        """With a member or preset added, or put in place of the one of its name."""
        return self.swapping(self.namesake(kept), kept)

    def adding(self, new: RosterEntry | Preset) -> Self:
        """With a member or preset whose name must be free."""
        if self.namesake(new):
            raise Refused(_("The name {name} is taken.", name=new.name))
        return self.swapping(None, new)

    def changing(self, old: RosterEntry | Preset, new: RosterEntry | Preset) -> Self:
        """With a member or preset edited. If it is renamed, the name must be free."""
        if not same_name(old.name, new.name) and self.namesake(new):
            raise Refused(_("The name {name} is taken.", name=new.name))
        return self.swapping(old, new)

    def without(self, kept: RosterEntry | Preset) -> Self:
        return self.swapping(kept, None)

    def swapping(self, old: RosterEntry | Preset | None, new: RosterEntry | Preset | None) -> Self:
        """With one entry added, changed or taken out. A hand-written file may repeat a name."""
        shelf = "roster" if isinstance(old or new, RosterEntry) else "presets"
        items: list[Named | None] = list(getattr(self, shelf))
        # It may have been edited elsewhere since it was read.
        old = old if old is None or old in items else self.namesake(old)
        place = items.index(old) if old else len(items)
        items[place : place + 1] = [new] if new else []
        return self.but(**{shelf: tuple(items)})

    def reverting(self, before: Self, after: Self) -> Self:
        """With an import taken back, but for whatever has been edited since."""
        were = dict(zip_longest(after.roster, before.roster))
        roster = (were.get(member, member) for member in self.roster)
        tables = {
            name: before.tables.get(name) if table == after.tables.get(name) else table
            for name, table in self.tables.items()
        }
        return self.but(
            roster=tuple(filter(None, roster)),
            tables={name: table for name, table in tables.items() if table is not None},
        )

    def namesake(self, of: RosterEntry | Preset) -> RosterEntry | Preset | None:
        items: Iterable[RosterEntry | Preset] = (
            self.roster if isinstance(of, RosterEntry) else self.presets
        )
        return next((item for item in items if same_name(item.name, of.name)), None)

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

    def renaming_table(self, old: str, new: str) -> Self:
        """With a table under a name that must be free. The presets that use it follow."""
        if (known := self.table_name(old)) is None:
            raise Refused(no_such_table(old))
        presets = tuple(
            preset.but(tables=preset.tables.but(**dict.fromkeys(preset.severities_using(old), new)))
            for preset in self.presets
        )
        return (
            self.with_table(old, None).with_new_table(new, self.tables[known]).but(presets=presets)
        )

    def with_table(self, name: str, entries: Iterable[Fate] | None) -> Self:
        name = self.table_name(name) or name
        if entries is None:
            return self.but(tables={n: table for n, table in self.tables.items() if n != name})
        return self.but(tables=self.tables | {name: tuple(entries)})
