"""The campaign's fate tables. A game copies its own at the start, so no edit reaches it."""

from collections.abc import Iterable
from typing import NamedTuple

from core import limits
from core.contest.fates import SECTIONS, Fate, mild_table, shipped_fates
from core.contest.terms import EFFECT_NAMES
from core.reading.text import shorten
from core.reading.values import read_name
from core.wording.language import N_, _, ngettext
from tui.forms.fields import Choice, TextField
from tui.forms.form import Form
from tui.keys import BACK, HELP, MENU, QUIT, TAKE_BACK, Key
from tui.screens.dialogs import Ask, matches
from tui.screens.library import IMPORT, Editor, LibraryListing
from tui.widgets.rows import Row


class _Place(NamedTuple):
    """A table; or one of its sections; or an entry there."""

    table: str
    section: int | None = None
    fate: Fate | None = None


class TablesScreen(LibraryListing):
    heading = N_("Fate tables")
    COLUMNS = (0, 16, 6)
    KEYS = (
        Key("enter", "choose", N_("Edit the entry, or rename the table"), N_("Edit")),
        HELP,
        MENU,
        Key("f3", "add_entry", N_("Add an entry to this section"), N_("Add entry")),
        Key("f4", "add_table", N_("Add an empty table"), N_("New table")),
        Key("", "copy_mild", N_("Add a copy of the mild normal table")),
        Key("", "copy_shipped('critical')", N_("Add a copy of the built-in critical table")),
        Key("", "copy_shipped('fatal')", N_("Add a copy of the built-in fatal table")),
        IMPORT,
        Key("f8", "delete", N_("Delete it"), N_("Delete")),
        TAKE_BACK,
        BACK,
        QUIT,
    )

    def headings(self) -> tuple[str, ...]:
        return _("Section and entry"), _("Effect"), _("Points")

    def listed(self) -> list[Row]:
        rows = []
        for name, table in self.library.tables.items():
            entries = [
                row
                for row in entry_rows(name, table)
                if matches(self.search.value, name, *row.cells)
            ]
            if entries:
                rows += [
                    Row(
                        _Place(name),
                        (name, ngettext("{n} entry", "{n} entries", len(table)), ""),
                        "heading",
                    ),
                    *entries,
                ]
        return rows

    def allows(self, action: str) -> bool:
        place = self.rows.value
        if action == "delete" and place and place.section and not place.fate:
            return False
        return super().allows("choose" if action == "add_entry" else action)

    def help_topic(self) -> str:
        return "tables"

    def action_choose(self) -> None:
        place = self.rows.value
        if place and place.section:
            self._edit(place)
        elif place:
            self._rename(place.table)

    def action_add_entry(self) -> None:
        self._edit(self.rows.value._replace(fate=None))

    def action_add_table(self) -> None:
        self._ask_name(())

    def action_copy_mild(self) -> None:
        self._ask_name(mild_table())

    def action_copy_shipped(self, severity: str) -> None:
        self._ask_name(getattr(shipped_fates(), severity))

    def _ask_name(self, entries: tuple[Fate, ...]) -> None:
        def keep(text: str) -> bool:
            name = read_name(text)
            return self.change(
                lambda library: library.with_new_table(name, entries),
                lambda library: library.with_table(name, None),
                point_at=_Place(name, None if entries else 1),
            )

        self.app.push_screen(Ask(_("Name the table"), keep))

    def _rename(self, old: str) -> None:
        def keep(text: str) -> bool:
            new = read_name(text)
            return self.change(
                lambda library: library.renaming_table(old, new),
                lambda library: library.renaming_table(new, old),
                point_at=_Place(new),
            )

        self.app.push_screen(Ask(_("Name the table"), keep, value=old))

    def _edit(self, place: _Place) -> None:
        table, section, old = place

        def keep(new: Fate) -> None:
            if old and old.shipped and new.text == old.words:
                new = new.but(text="", shipped=old.shipped)
            # A new table is filled in from the top, so the pointer goes on to the next section.
            onward = _Place(table, new.section + 1)
            empty = not old and any(row.value == onward for row in self.rows.rows)
            self.change(
                lambda library: library.with_fate(table, old, new),
                lambda library: library.with_fate(table, new, old),
                point_at=onward if empty else _Place(table, new.section, new),
            )

        effects = [
            (None, _("default")),
            *((effect, _(name)) for effect, name in EFFECT_NAMES.items()),
        ]
        form = Form(
            [
                TextField("text", _("Text")).add_class("-whole"),
                Choice(
                    "section",
                    _("Section"),
                    [(n, str(n)) for n in range(1, SECTIONS + 1)],
                    _("The face of the d6"),
                ),
                Choice("effect", _("Effect"), effects, _("Fatal default: destroyed")),
                TextField(
                    "points",
                    _("Points"),
                    _("Added to the score, up to ±{most}", most=limits.FATE_POINTS),
                    blank="0",
                    short=True,
                ),
            ]
        )
        written = {"text": old.words, "effect": old.effect, "points": old.points} if old else {}
        self.app.push_screen(Editor(table, form, Fate, written | {"section": section or 1}, keep))

    def action_delete(self) -> None:
        table, section, fate = self.rows.value
        with self.refusals():
            if fate:
                self.change(
                    lambda library: library.with_fate(table, fate, None),
                    lambda library: library.with_fate(table, None, fate),
                    point_at=_Place(table, section),
                    new=False,
                )
                self.say_deleted(fate.words)
            else:
                entries = self.library.tables[table]
                self.change(
                    lambda library: library.with_table(table, None),
                    lambda library: library.with_new_table(table, entries),
                    new=False,
                )
                self._say_table_deleted(table)

    def _say_table_deleted(self, table: str) -> None:
        if users := [each.name for each in self.library.presets if each.severities_using(table)]:
            self.say(
                _(
                    "Deleted: {name}. Ctrl+Z brings it back. "
                    "Presets that still name it: {presets}.",
                    name=shorten(table, 60),
                    presets=shorten(", ".join(users), 60),
                )
            )
        else:
            self.say_deleted(table)


def entry_rows(name: str, table: tuple[Fate, ...]) -> Iterable[Row]:
    for section in range(1, SECTIONS + 1):
        fates = [fate for fate in table if fate.section == section]
        if not fates:
            yield Row(_Place(name, section), (f"  {section}  {_('empty')}",), "dim")
        for fate in fates:
            yield Row(_Place(name, section, fate), entry_cells(fate))


def entry_cells(fate: Fate) -> tuple[str, str, str]:
    effect = _(EFFECT_NAMES[fate.effect]) if fate.effect else ""
    return f"  {fate.section}  {fate.words}", effect, f"{fate.points:+}" if fate.points else ""
