"""What a campaign keeps for its setups to copy from: a roster, presets and roll tables."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Annotated, Any, Literal, Self, TypeVar, get_args

from pydantic import BeforeValidator, Field

from core import limits
from core.chase.appearing import read_appearing
from core.chase.movement import feet, read_modes
from core.chase.sides import Member, Members, check_members, headcount, slowest
from core.contest.events import TablesUpdated
from core.contest.fates import (
    SEVERITIES,
    Fate,
    RollTable,
    Severity,
    Table,
    TableNames,
    shipped_fates,
)
from core.contest.setup import Rules, Rulings
from core.contest.state import ContestState
from core.contest.table_dice import USUAL_DIE, TableDie
from core.engine.history import History, Step
from core.errors import Invalid, Problem, Refused
from core.group import Group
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
from core.reading.values import name_key, read_text, same_name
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
T = TypeVar("T")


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
    # None where nobody has said.
    wants_treasure: Flag | None = None
    wants_food: Flag | None = None
    needs_sight: Flag = True
    tires: Flag | None = None
    rounds_run: Annotated[int, between(0, limits.ROUNDS_RUN)] = 0
    # Only read to upgrade format 3: the running of any chase begun by then did not count.
    rested_at: Annotated[int, between(0, _FAR_FUTURE)] = 0
    note: Text = ""

    def check(self) -> None:
        check_members(self.members, [key for key in ("size", "speed") if getattr(self, key)])

    @property
    def figures(self) -> tuple[str, str]:
        """Its speed and its number, as a list shows them."""
        if self.members:
            return feet(slowest(self.members).feet()), str(headcount(self.members))
        is_a_load = self.speed and (mode := read_modes(self.speed)[0]).load is not None
        return feet(mode.first) if is_a_load else self.speed, self.size

    def as_members(self) -> tuple[Member, ...]:
        """This entry as members for another side: its own members, or else itself as one."""
        if not self.speed:
            return self.members
        figure = read_appearing(self.size or "1")
        count = 1 if figure.dice else figure.plus * figure.times
        return (Member(name=self.name, speed=self.speed, count=count),)

    @property
    def is_characters(self) -> bool:
        """Whether it stands for player characters, who tire in a chase."""
        return self.kind == "party" if self.tires is None else self.tires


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
    """Fill in a setup from a preset. Each key that the setup has wins, and so do its own fates."""
    if "fates" in map(fold, typed):
        given = {key: value for key, value in given.items() if key not in ("dice", "tables")}
    filled = _filled(typed, given)
    for key, own in typed.items():
        if fold(key) in {"rules", "rulings", "tables"} & given.keys() and isinstance(own, Mapping):
            filled[key] = _filled(own, given[fold(key)])
    return filled


def _filled(own: Mapping[str, Any], given: Mapping[str, Any]) -> dict[str, Any]:
    spelt = set(map(fold, own))
    return {**own, **{key: value for key, value in given.items() if key not in spelt}}


class Library(Group):
    """The contents of `campaign.toml`. Names are matched without regard to letter case."""

    name: Name = ""
    # Whether each save of a game also writes a web page for its players.
    players_pages: Flag = False
    roster: tuple[RosterEntry, ...] = ()
    presets: tuple[Preset, ...] = ()
    # The die of each table that is not rolled on a d6.
    dice: dict[GivenName, TableDie] = Field(default_factory=dict)
    # Each name that a table once had, with the one it has now, for the games that follow it.
    renamed: dict[GivenName, GivenName] = Field(default_factory=dict)
    tables: dict[GivenName, Table] = Field(default_factory=dict)

    def check(self) -> None:
        super().check()
        misfits = [
            Problem(("tables", name, *problem.location), problem.message)
            for name, table in self.roll_tables().items()
            for problem in table.problems()
        ]
        if misfits:
            raise Invalid(*misfits)

    def roll_tables(self) -> dict[str, RollTable]:
        dice = {name_key(name): die for name, die in self.dice.items()}
        return {
            name: RollTable.model_construct(
                entries=entries, die=dice.get(name_key(name), USUAL_DIE)
            )
            for name, entries in self.tables.items()
        }

    def followed_table(self, name: str) -> str | None:
        """The present name of the table that a game took under this one, unless it is deleted."""
        now = (new for old, new in self.renamed.items() if same_name(old, name))
        return self.table_name(name) or self.table_name(next(now, ""))

    def roster_entry(self, name: str) -> RosterEntry | None:
        return next((member for member in self.roster if same_name(member.name, name)), None)

    def table_name(self, name: str) -> str | None:
        """A table's name as the library spells it, if there is such a table."""
        return next((known for known in self.tables if same_name(known, name)), None)

    def table_update(self, history: History) -> Step | None:
        """The step that brings a contest's copies of these tables up to date, if any differs."""
        setup, state = history.game.setup, history.state
        assert isinstance(state, ContestState)
        own = {severity: state.table(setup, severity) for severity in SEVERITIES}
        names = {each: self.followed_table(name) for each, name in setup.tables if name}
        latest = {each: self.roll_tables()[name] for each, name in names.items() if name}
        changed = tuple(each for each in SEVERITIES if latest.get(each, own[each]) != own[each])
        if not changed or state.outcome:
            return None
        tables = tuple(latest.get(each, own[each]) for each in SEVERITIES)
        event = TablesUpdated(time=state.time, severities=changed)
        # It is undone with the step before it, or an undo would only bring it back.
        return Step("setting", "tables", state.but(tables=tables), (event,), joined=True)

    def preset(self, name: str) -> Preset:
        """Raises `Refused` if there is none."""
        preset = next((each for each in self.presets if same_name(each.name, name)), None)
        if preset is None:
            refusal = _("The campaign has no preset named {name}.", name=name)
            raise Refused(_with_nearest(refusal, name, (each.name for each in self.presets)))
        return preset

    def copy_of_tables(self, written: Mapping[str, Any]) -> dict[str, Any]:
        """Copy the tables that a contest names into its `fates` and `dice`. Raises `Refused`."""
        names = TableNames.read(written)
        tables = {each: self._table_for(getattr(names, each), each) for each in SEVERITIES}
        return {
            "fates": {severity: table.entries for severity, table in tables.items()},
            "dice": {severity: table.die for severity, table in tables.items()},
        }

    def _table_for(self, name: str | None, severity: Severity) -> RollTable:
        if not name:
            return RollTable(entries=shipped_fates().table(severity) if name is None else ())
        if (known := self.followed_table(name)) is None:
            raise Refused(_with_nearest(no_such_table(name), name, self.tables))
        return self.roll_tables()[known]

    def missing_tables(self) -> list[Problem]:
        """Each place where a preset or a die names a table that is not here."""
        dice = [Problem(("dice", n), no_such_table(n)) for n in self.dice if not self.table_name(n)]
        return dice + [
            Problem(("presets", place, "tables", severity), no_such_table(name))
            for place, preset in enumerate(self.presets)
            for severity, name in preset.tables
            if name and not self.table_name(name)
        ]

    def with_saved(self, kept: RosterEntry | Preset) -> Self:
        """A copy with a roster entry or preset added, replacing any that has the same name."""
        return self.replacing(self.namesake(kept), kept)

    def adding(self, new: RosterEntry | Preset) -> Self:
        """A copy with a roster entry or preset added. Raises `Refused` if its name is taken."""
        if self.namesake(new):
            raise Refused(_("The name {name} is taken.", name=new.name))
        return self.replacing(None, new)

    def changing(self, old: RosterEntry | Preset, new: RosterEntry | Preset) -> Self:
        """A copy with an entry or preset edited. Raises `Refused` if a new name is taken."""
        if not same_name(old.name, new.name) and self.namesake(new):
            raise Refused(_("The name {name} is taken.", name=new.name))
        return self.replacing(old, new)

    def without(self, kept: RosterEntry | Preset) -> Self:
        return self.replacing(kept, None)

    def replacing(self, old: RosterEntry | Preset | None, new: RosterEntry | Preset | None) -> Self:
        """A copy with `new` in place of `old`. Either may be None, to add or to delete."""
        shelf = "roster" if isinstance(old or new, RosterEntry) else "presets"
        items: list[Named | None] = list(getattr(self, shelf))
        # It may have been edited elsewhere since it was read.
        old = old if old is None or old in items else self.namesake(old)
        place = items.index(old) if old else len(items)
        items[place : place + 1] = [new] if new else []
        return self.but(**{shelf: tuple(items)})

    def reverting(self, before: Self, after: Self) -> Self:
        """With the edit that made `after` of `before` taken back, and any made since left alone."""
        parts: dict[str, object] = {}
        for part, now in self:
            was, became = getattr(before, part), getattr(after, part)
            if was == became:
                continue
            if isinstance(now, tuple):
                parts[part] = _reverted(now, was, became)
            elif part in ("tables", "dice"):
                continue
            elif isinstance(now, dict):
                parts[part] = dict(_reverted([*now.items()], [*was.items()], [*became.items()]))
            elif now == became:
                parts[part] = was
        library = self.but(**parts)
        tables, old, new = (each.roll_tables() for each in (self, before, after))
        for name in (name for name in old | new if old.get(name) != new.get(name)):
            if tables.get(name) == new.get(name):
                library = library.with_table(name, old.get(name))
            elif name in tables and name in old and name in new:
                entries = _reverted(tables[name].entries, old[name].entries, new[name].entries)
                library = library.with_table(name, tables[name].but(entries=entries))
        return library

    def namesake(self, of: RosterEntry | Preset) -> RosterEntry | Preset | None:
        items: Iterable[RosterEntry | Preset] = (
            self.roster if isinstance(of, RosterEntry) else self.presets
        )
        return next((item for item in items if same_name(item.name, of.name)), None)

    def with_fate(self, table: str, old: Fate | None, new: Fate | None) -> Self:
        """With one entry of a table added, changed or taken out."""
        rolled = self.roll_tables().get(table, RollTable())
        entries = list(rolled.entries)
        place = entries.index(old) if old and old in entries else len(entries)
        entries[place : place + 1] = [new] if new else []
        entries.sort(key=lambda fate: fate.section)
        return self.with_table(table, rolled.but(entries=tuple(entries)))

    def with_new_table(self, name: str, table: RollTable) -> Self:
        if self.table_name(name):
            raise Refused(_("The name {name} is taken.", name=name))
        return self.with_table(name, table)

    def with_table_renamed(self, old: str, new: str) -> Self:
        """With a table under a name that must be free. The presets and games that use it follow."""
        if (known := self.table_name(old)) is None:
            raise Refused(no_such_table(old))
        presets = tuple(
            preset.but(tables=preset.tables.but(**dict.fromkeys(preset.severities_using(old), new)))
            for preset in self.presets
        )
        names = {was: new if same_name(now, old) else now for was, now in self.renamed.items()}
        renamed = {
            was: now for was, now in (names | {known: new}).items() if not same_name(was, now)
        }
        moved = self.with_table(old, None).with_new_table(new, self.roll_tables()[known])
        return moved.but(presets=presets, renamed=renamed)

    def with_table(self, name: str, table: RollTable | None) -> Self:
        """With a table added, replaced or deleted. Raises `Refused` if its die does not fit it."""
        name = self.table_name(name) or name
        dice = {each: die for each, die in self.dice.items() if not same_name(each, name)}
        if table is None:
            tables = {each: entries for each, entries in self.tables.items() if each != name}
            return self.but(tables=tables, dice=dice)
        if problem := next(table.problems(), None):
            raise Refused(problem.message)
        dice |= {} if table.die == USUAL_DIE else {name: table.die}
        return self.but(tables=self.tables | {name: table.entries}, dice=dice)


def _reverted(now: Sequence[T], was: Sequence[T], became: Sequence[T]) -> tuple[T, ...]:
    """Undo one edit to a list: remove what it added, and put back what it removed."""
    if now == became:
        return tuple(was)
    added, removed = Counter(became) - Counter(was), Counter(was) - Counter(became)
    items = list(now)
    for item in (added & Counter(now)).elements():
        items.remove(item)
    # An entry that has been edited again since is not brought back beside its later self.
    edited = {getattr(item, "name", None) for item in added - Counter(now)}
    for place, item in enumerate(was):
        if removed[item] and getattr(item, "name", None) not in edited:
            removed[item] -= 1
            items.insert(place, item)
    return tuple(items)
