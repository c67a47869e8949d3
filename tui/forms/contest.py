"""The contest's setup form."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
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
from core.contest.idle_rules import idle_rules, severities_in_reach
from core.contest.setup import ContestSetup, Rules, Rulings
from core.contest.terms import AIM_NAMES, SEVERITY_NAMES, consequences
from core.engine.game import AnyGame
from core.errors import Invalid
from core.library import Library, Preset, RosterEntry, no_such_table
from core.reading.text import shorten
from core.wording.language import _
from saves.campaign.folder import Campaign
from saves.campaign.group import today
from saves.campaign.records import begun
from tui.forms.dates import DateField
from tui.forms.fields import Choice, Field, TextField
from tui.forms.form import More, section
from tui.forms.names import NameField
from tui.forms.rules import RulesForm, rule_fields, ruling_rows
from tui.forms.setup_form import SetupForm

_TABLE_KEYS = {"fates", "dice", "tables"}
# The gentler reading of the published rules, which a new contest starts from.
_GENTLE = Rulings(points_cannot_kill=True)


class ContestForm(SetupForm, RulesForm):
    def __init__(self, campaign: Campaign, library: Library) -> None:
        setups = (game.game.setup for game in begun(campaign, "contest") if game.game)
        last: ContestSetup | None = next(setups, None)
        self._last = last
        name = _("As the last game")
        self._as_last = Preset(name=name, rules=last.rules, rulings=last.rulings) if last else None
        super().__init__(campaign, library)

    def rows(self) -> Iterable[Widget]:
        def known() -> list[str]:
            return [entry.name for entry in self.library.roster] + [
                member.name for entry in self.library.roster for member in entry.members
            ]

        yield NameField("pred", _("Pred"), known, _("Who has done the swallowing"), blank=_("Pred"))
        yield NameField("prey", _("Prey"), known, _("Who is trying to get out"), blank=_("Prey"))
        yield TextField(
            "stay", _("Stay"), _("Days before the prey may roll"), blank=_("roll for it")
        )
        yield section(_("Optional rules"))
        yield Choice("preset", _("Preset"), self._preset_choices(), _("A saved set of rules"))
        yield from rule_fields()
        yield More(_("title, calendar, rulings, fate tables"), self._rare_rows())

    def _presets(self) -> list[Preset]:
        return [*filter(None, [self._as_last]), *self.library.presets]

    def _preset_choices(self) -> list[tuple[Preset | None, str]]:
        return [(None, _("none")), *((preset, preset.name) for preset in self._presets())]

    def unanswered(self) -> list[Field]:
        return [self.fields[side] for side in ("pred", "prey") if not self.fields[side].value]

    def follow(self, changed: Field) -> None:
        if changed.key == "preset" and changed.value:
            self.take(changed.value)
        elif changed.key == "preset":
            self.fill({"rules": dict.fromkeys(Rules.model_fields), "rulings": _GENTLE.model_dump()})
        elif (preset := self.fields["preset"].value) and not self._has_rules_of(preset):
            self.fields["preset"].fill(None)
        super().follow(changed)

    def _has_rules_of(self, preset: Preset) -> bool:
        written = self.written()
        with suppress(Invalid):
            chosen = Rules.read(written["rules"]), Rulings.read(written["rulings"])
            return chosen == (preset.rules, preset.rulings)
        return False

    def _rare_rows(self) -> Iterator[Widget]:
        yield TextField("title", _("Title"), blank=_("from the names"))
        hint = _("Date of day 1, for play by chat: today, or 2027-01-04")
        yield DateField("first_day", _("Calendar"), hint, today(self.campaign.folder))
        orders = [(aim, _(words)) for aim, words in AIM_NAMES.items()]
        hint = _("The app can make the pred's choices")
        yield Choice("pred_plays", _("The pred plays"), [(None, _("by hand")), *orders], hint)
        yield from ruling_rows()
        yield section(_("Fate tables"))
        for severity in SEVERITIES:
            yield Choice(f"fates.{severity}", _(SEVERITY_NAMES[severity]), self._choices(severity))

    def _choices(self, severity: Severity) -> list[tuple[str | RollTable | None, str]]:
        own = [(name, name) for name in self.library.tables]
        if severity == "normal":
            return [("", _("No table")), *own, (RollTable(entries=mild_table()), _("Mild fates"))]
        return [(None, _("Built-in")), ("", _("No table")), *own]

    def follow_library(self) -> None:
        presets = self.fields["preset"]
        assert isinstance(presets, Choice)
        presets.offer(self._preset_choices())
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
        """A new contest has no optional rule. It takes only the last one's tables."""
        is_new = "rules" not in written
        if self.library.players:
            self.fields["first_day"].fill(today(self.campaign.folder))
        self.fill({key: value for key, value in written.items() if key not in ("fates", "preset")})
        tables = {key: written[key] for key in _TABLE_KEYS & written.keys()}
        before = (is_new and self._last) or ContestSetup.restore({"game": "contest"} | tables)
        self._take_tables(before)
        if is_new:
            self.fill({"rulings": _GENTLE.model_dump()})
        if is_new and not before.table("normal").entries:
            self._choose_table("normal", RollTable(entries=mild_table()))

    def _take_tables(self, setup: ContestSetup) -> None:
        for severity in SEVERITIES:
            if name := self.library.followed_table(getattr(setup.tables, severity) or ""):
                self._choose_name(severity, name)
            else:
                self._choose_table(severity, setup.table(severity))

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
        fields = {key: value for key, value in super().written().items() if key != "preset"}
        return fields | {
            "game": "contest",
            "fates": {severity: table.entries for severity, table in tables.items()},
            "dice": {severity: table.die for severity, table in tables.items()},
            "tables": {each: name for each, name in names.items() if name in self.library.tables},
        }

    def consequences(self, game: AnyGame) -> list[str]:
        facts = consequences(game.start().state)
        # The tables' own rows are folded away.
        names = {each: name for each, name in self._table_names().items() if name}
        tables = [
            _("{table} fates: {name}.", table=_(SEVERITY_NAMES[each]), name=name)
            for each, name in names.items()
        ]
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
        return [*members, *self._presets()] if self._role else [*self._presets(), *members]

    def take(self, kept: RosterEntry | Preset) -> None:
        if isinstance(kept, Preset):
            self.fill(kept.model_dump(exclude={"name", "tables"}))
            self.fields["preset"].fill(kept)
            for severity in SEVERITIES:
                self._choose_name(severity, getattr(kept.tables, severity))
            if self._last and kept is self._as_last:
                self._take_tables(self._last)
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
            yield _(
                "The fatal table has no entry for: {numbers}. Those rolls destroy the prey.",
                numbers=numbers,
            )
        elif table.entries:
            name = _(SEVERITY_NAMES[severity])
            yield _("The {table} table has no entry for: {numbers}.", table=name, numbers=numbers)
