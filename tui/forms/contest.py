"""The contest's setup form."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import starmap
from typing import Any

from textual.widget import Widget

from core.contest.fates import (
    SEVERITIES,
    RollTable,
    Severity,
    mild_table,
    shipped_fates,
    span_of,
)
from core.contest.idle_rules import RULING_NEEDS, idle_rules, severities_in_reach
from core.contest.setup import RULINGS, SWITCHES, ContestSetup, Rulings
from core.contest.terms import AIM_NAMES, SEVERITY_NAMES, consequences, rule_gist, rule_name
from core.engine.game import AnyGame
from core.library import Library, Preset, RosterEntry, no_such_table
from core.reading.text import shorten
from core.wording.language import _
from saves.campaign.group import today
from saves.campaign.records import last_contest
from tui.forms.dates import DateField
from tui.forms.fields import Choice, Field, TextField, Toggle
from tui.forms.form import Form, section
from tui.forms.names import NameField
from tui.forms.setup_form import SetupForm

_HOUSE_RULES = {"rules", "rulings", "fates", "dice", "tables"}


def rule_rows() -> Iterator[Widget]:
    yield section(_("Optional rules"))
    for rule in SWITCHES:
        yield Toggle(f"rules.{rule}", rule_name(rule), rule_gist(rule))
    pool = "pred_points"
    yield TextField(f"rules.{pool}", rule_name(pool), rule_gist(pool), blank="0", short=True)
    yield section(_("Rulings"))
    for ruling in RULINGS:
        name, gist = rule_name(ruling), rule_gist(ruling)
        yield Toggle(f"rulings.{ruling}", name, gist, on=Rulings.model_fields[ruling].default)


class RulesForm(Form):
    """A form with the `rule_rows`. A ruling shows only while the rules that it needs are on."""

    def fill(self, data: Mapping[str, Any], under: str = "") -> None:
        super().fill(data, under)
        self._show_rulings()

    def follow(self, changed: Field) -> None:
        """Added Difficulty needs Re-Imbibed, so each switch drags the other along."""
        added, re_imbibed = self.fields["rules.added_difficulty"], self.fields["rules.re_imbibed"]
        if added.value and not re_imbibed.value:
            (re_imbibed if changed is added else added).fill(changed.value)
        self._show_rulings()

    def written(self) -> dict[str, Any]:
        """A hidden ruling keeps its value, since its rule can be switched on in play."""
        rulings = {ruling: self.fields[f"rulings.{ruling}"].value for ruling in RULINGS}
        return super().written() | {"rulings": rulings}

    def _show_rulings(self) -> None:
        for ruling, needs in RULING_NEEDS.items():
            values = (self.fields[f"rules.{rule}"].value for rule in needs)
            self.fields[f"rulings.{ruling}"].display = all(
                v not in (None, False, "0") for v in values
            )


class ContestForm(SetupForm, RulesForm):
    def rows(self) -> Iterable[Widget]:
        def known() -> list[str]:
            return [entry.name for entry in self.library.roster] + [
                member.name for entry in self.library.roster for member in entry.members
            ]

        yield NameField("pred", _("Pred"), known, _("Who has done the swallowing"), blank=_("Pred"))
        yield NameField("prey", _("Prey"), known, _("Who is trying to get out"), blank=_("Prey"))
        yield TextField("stay", _("Stay"), _("Days before rolling starts"), blank=_("rolled"))
        yield TextField("title", _("Title"), blank=_("from the names"))
        hint = _("Day 1: today, or YYYY-MM-DD")
        yield DateField("first_day", _("Calendar"), hint, today(self.campaign.folder))
        yield from rule_rows()
        yield section(_("The pred's choices"))
        orders = [(aim, _(words)) for aim, words in AIM_NAMES.items()]
        hint = _("Or let the app pick its best moves")
        yield Choice("pred_plays", _("The pred plays"), [(None, _("by hand")), *orders], hint)
        yield section(_("Fate tables"))
        for severity in SEVERITIES:
            yield Choice(f"fates.{severity}", _(SEVERITY_NAMES[severity]), self._choices(severity))

    def _choices(self, severity: Severity) -> list[tuple[str | RollTable | None, str]]:
        own = [(name, name) for name in self.library.tables]
        if severity == "normal":
            return [("", _("No table")), *own, (RollTable(entries=mild_table()), _("Mild fates"))]
        return [(None, _("Built-in")), ("", _("No table")), *own]

    def follow_library(self) -> None:
        for severity in SEVERITIES:
            field = self.fields[f"fates.{severity}"]
            assert isinstance(field, Choice)
            chosen = field.value
            field.offer(self._choices(severity))
            if isinstance(chosen, RollTable):
                self._choose_table(severity, chosen)
            else:
                self._choose_name(severity, chosen)

    def tables(self) -> dict[str, RollTable]:
        return {_(SEVERITY_NAMES[each]): table for each, table in self._chosen_tables().items()}

    def _chosen_tables(self) -> dict[Severity, RollTable]:
        return {each: self._table(each, self.fields[f"fates.{each}"].value) for each in SEVERITIES}

    def begin(self, written: Mapping[str, Any]) -> None:
        """A form that is given no rules starts from those of the campaign's last contest."""
        if "rules" not in written and (last := last_contest(self.campaign)):
            written = last.model_dump(include=_HOUSE_RULES, exclude_none=True) | dict(written)
        if self.library.players:
            self.fields["first_day"].fill(today(self.campaign.folder))
        self.fill({key: value for key, value in written.items() if key != "fates"})
        before = ContestSetup.restore(
            {key: written[key] for key in {"game", *_HOUSE_RULES} & written.keys()}
        )
        for severity in SEVERITIES:
            if name := self.library.followed_table(getattr(before.tables, severity) or ""):
                self._choose_name(severity, name)
            else:
                self._choose_table(severity, before.table(severity))

    def _choose_table(self, severity: Severity, table: RollTable) -> None:
        field = self.fields[f"fates.{severity}"]
        assert isinstance(field, Choice)
        alike = [name for name, _label in field.choices if self._table(severity, name) == table]
        if not alike:
            field.offer([*field.choices, (table, _("As last time"))])
        field.fill(alike[0] if alike else table)

    def _choose_name(self, severity: Severity, name: str | None) -> None:
        """Choose a preset's table. One that is missing stays on show, for the GM to replace."""
        field = self.fields[f"fates.{severity}"]
        assert isinstance(field, Choice)
        name = name and (self.library.table_name(name) or name)
        if name and all(name != value for value, _label in field.choices):
            field.offer([*field.choices, (name, f"✗ {name}")])
        field.fill(name)

    def _table(self, severity: Severity, choice: str | RollTable | None) -> RollTable:
        if choice is None:
            return RollTable(entries=shipped_fates().table(severity))
        return (
            self.library.roll_tables().get(choice, RollTable())
            if isinstance(choice, str)
            else choice
        )

    def _table_names(self) -> dict[Severity, str]:
        chosen = {severity: self.fields[f"fates.{severity}"].value for severity in SEVERITIES}
        return {severity: name for severity, name in chosen.items() if isinstance(name, str)}

    def written(self) -> dict[str, Any]:
        tables, names = self._chosen_tables(), self._table_names()
        return super().written() | {
            "game": "contest",
            "fates": {severity: table.entries for severity, table in tables.items()},
            "dice": {severity: table.die for severity, table in tables.items()},
            "tables": {each: name for each, name in names.items() if name in self.library.tables},
        }

    def consequences(self, game: AnyGame) -> list[str]:
        facts = consequences(game.start().state)
        # At 80×24 the tables' own rows are out of view.
        names = {each: name for each, name in self._table_names().items() if name}
        tables = [f"{_(SEVERITY_NAMES[each])}: {name}." for each, name in names.items()]
        missing = [
            name for name in dict.fromkeys(names.values()) if name not in self.library.tables
        ]
        idle = " ".join(idle_rules(game.setup))
        return [
            " ".join([facts, *tables]),
            *map(no_such_table, missing),
            *_gaps(game.setup),
            idle,
        ]

    @property
    def _role(self) -> str | None:
        return self.focused_key if self.focused_key in ("pred", "prey") else None

    @property
    def is_on_rules(self) -> bool:
        return self._role is None

    def candidates(self) -> list[RosterEntry | Preset]:
        members = sorted(self.library.roster, key=lambda member: member.kind != self._role)
        return (
            [*members, *self.library.presets] if self._role else [*self.library.presets, *members]
        )

    def take(self, kept: RosterEntry | Preset) -> None:
        if isinstance(kept, Preset):
            self.fill(kept.model_dump(exclude={"name", "tables"}))
            for severity in SEVERITIES:
                self._choose_name(severity, getattr(kept.tables, severity))
        else:
            self.fields[self._role or ("prey" if kept.kind in ("prey", "party") else "pred")].fill(
                kept.name
            )

    def to_keep(self) -> RosterEntry | Preset:
        written = self.written()
        if self._role:
            name = written.get(self._role, "")
            return self.library.roster_entry(name) or RosterEntry.read(
                {"name": name, "kind": self._role}
            )
        rules = {key: written[key] for key in ("rules", "rulings")}
        tables = self._table_names()
        if self._is_mild:
            tables["normal"] = _("Mild fates")
        return Preset.read({"name": _("House rules"), "tables": tables, **rules})

    @property
    def _is_mild(self) -> bool:
        return bool(self.fields["fates.normal"].value == RollTable(entries=mild_table()))

    def with_saved(self, library: Library, kept: RosterEntry | Preset) -> Library:
        # A preset can only name a table of the campaign's.
        if isinstance(kept, Preset) and self._is_mild and not library.table_name(_("Mild fates")):
            library = library.with_table(_("Mild fates"), RollTable(entries=mild_table()))
        return library.with_saved(kept)


def _gaps(setup: ContestSetup) -> Iterator[str]:
    """The empty sections of each table that can be rolled."""
    for severity in severities_in_reach(setup):
        table = setup.table(severity)
        if not (numbers := shorten(", ".join(starmap(span_of, table.empty_spans())), 60)):
            continue
        if severity == "fatal":
            yield _("Fatal table, empty sections: {numbers}. Each destroys.", numbers=numbers)
        elif table.entries:
            name = _(SEVERITY_NAMES[severity])
            yield _("{table} table, empty sections: {numbers}.", table=name, numbers=numbers)
