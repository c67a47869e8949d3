"""The campaign's fate tables. A game that took one follows it, from its next fate on."""

from functools import partial
from typing import NamedTuple

from core import limits
from core.contest.fates import Fate, RollTable, mild_table, shipped_fates, span_of
from core.contest.table_dice import USUAL_DIE, TableDie, die_name
from core.contest.terms import EFFECT_NAMES
from core.library import Library, Named
from core.reading.text import matches, shorten
from core.wording.language import N_, _, ngettext
from tui.forms.fields import Choice, TextField
from tui.forms.form import Form
from tui.keys import BACK, DELETE, HELP, MENU, QUIT, TAKE_BACK, Key
from tui.screens.library.editing import IMPORT, Editor, LibraryListing
from tui.widgets.rows import Row


class _Place(NamedTuple):
    """A table; or one of its sections; or an entry there."""

    table: str
    section: int | None = None
    fate: Fate | None = None


class _Heading(Named):
    die: TableDie = USUAL_DIE


class TablesScreen(LibraryListing):
    heading = N_("Fate tables")
    COLUMNS = (0, 16, 6)
    KEYS = (
        Key("enter", "choose", N_("Edit the entry, or the table's name and die"), N_("Edit")),
        HELP,
        MENU,
        Key("f3", "add_entry", N_("Add another entry for this roll"), N_("Add entry")),
        Key("f4", "add_table", N_("Add an empty table"), N_("New table")),
        Key("", "copy_mild", N_("Add a copy of the mild normal table")),
        Key("", "copy_shipped('critical')", N_("Add a copy of the built-in critical table")),
        Key("", "copy_shipped('fatal')", N_("Add a copy of the built-in fatal table")),
        IMPORT,
        DELETE,
        TAKE_BACK,
        BACK,
        QUIT,
    )

    def headings(self) -> tuple[str, ...]:
        return _("Roll, and what happens"), _("Effect"), _("Points")

    def listed(self) -> list[Row]:
        rows = []
        for name, table in self.library.roll_tables().items():
            entries = [
                row
                for row in entry_rows(name, table)
                if matches(self.search.value, name, *row.cells)
            ]
            if entries:
                count = ngettext("{n} entry", "{n} entries", len(table.entries))
                heading = f"{name} ({die_name(table.die)}, {count})"
                rows += [Row(_Place(name), (heading,), "heading"), *entries]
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
            self._edit_heading(place.table, self.library.roll_tables()[place.table])

    def action_add_entry(self) -> None:
        self._edit(self.rows.value._replace(fate=None))

    def action_add_table(self) -> None:
        self._edit_heading(None, RollTable())

    def action_copy_mild(self) -> None:
        self._edit_heading(None, RollTable(entries=mild_table()))

    def action_copy_shipped(self, severity: str) -> None:
        self._edit_heading(None, RollTable(entries=getattr(shipped_fates(), severity)))

    def _edit_heading(self, old: str | None, table: RollTable) -> None:
        """Ask for the name and die of a table, which is new if it has no `old` name."""

        def edit(library: Library, new: _Heading) -> Library:
            if old is None:
                return library.with_new_table(new.name, table.but(die=new.die))
            library = library if new.name == old else library.with_table_renamed(old, new.name)
            return library.with_table(new.name, library.roll_tables()[new.name].but(die=new.die))

        def keep(new: _Heading) -> None:
            first = None if table.entries else min(table.but(die=new.die).sections)
            self.change(partial(edit, new=new), point_at=_Place(new.name, first))

        die = TextField("die", _("Die"), _("Such as d20, d100, 2d6 or d66"))
        form, written = (
            Form([TextField("name", _("Name")), die]),
            {"name": old, "die": die_name(table.die)},
        )
        self.app.push_screen(Editor(_("Name the table"), form, _Heading, written, keep))

    def _edit(self, place: _Place) -> None:
        table, section, old = place
        rolled = self.library.roll_tables()[table]

        def keep(new: Fate) -> None:
            if old and old.shipped and new.text == old.words:
                new = new.but(text="", shipped=old.shipped)
            # A new table is filled in from the top, so the pointer goes on to the next section.
            onward = next((each for each in rolled.sections if each > new.last), None)
            is_filling = onward and not old and not rolled.sections[onward]
            self.change(
                lambda library: library.with_fate(table, old, new),
                point_at=_Place(table, onward) if is_filling else _Place(table, new.section, new),
            )

        effects = [
            (None, _("default")),
            *((effect, _(name)) for effect, name in EFFECT_NAMES.items()),
        ]
        form = Form(
            [
                TextField("text", _("Text")).add_class("-whole"),
                TextField(
                    "section",
                    _("Roll"),
                    _("What the {die} shows", die=die_name(rolled.die)),
                    short=True,
                ),
                TextField("to", _("Up to roll"), _("If it covers a range of rolls"), short=True),
                Choice(
                    "effect", _("Effect"), effects, _("In a fatal table the default is destroyed")
                ),
                TextField(
                    "points",
                    _("Points"),
                    _("Added to the prey's points, up to ±{most}", most=limits.FATE_POINTS),
                    blank="0",
                    short=True,
                ),
            ]
        )
        written = (
            {"text": old.words, "effect": old.effect, "points": old.points, "to": old.to}
            if old
            else {}
        )
        written |= {"section": section or min(rolled.sections)}
        self.app.push_screen(Editor(table, form, Fate, written, keep))

    def action_delete(self) -> None:
        table, section, fate = self.rows.value
        with self.refusals():
            if fate:
                self.change(
                    lambda library: library.with_fate(table, fate, None),
                    point_at=_Place(table, section),
                    new=False,
                )
                self.say_deleted(fate.words)
            else:
                self.change(
                    lambda library: library.with_table(table, None),
                    new=False,
                )
                self._say_table_deleted(table)

    def _say_table_deleted(self, table: str) -> None:
        if users := [each.name for each in self.library.presets if each.severities_using(table)]:
            self.say(
                _(
                    "Deleted: {name}. {key} brings it back. Presets that still name it: {presets}.",
                    name=shorten(table, 60),
                    key=TAKE_BACK.name,
                    presets=shorten(", ".join(users), 60),
                )
            )
        else:
            self.say_deleted(table)


def entry_rows(name: str, table: RollTable) -> list[Row]:
    """The entries and the empty sections, in order. Of a large die's, a run takes one row."""
    spans = table.empty_spans()
    if table.die == USUAL_DIE:
        spans = [(n, n) for first, last in spans for n in range(first, last + 1)]
    rows = [Row(_Place(name, fate.section, fate), entry_cells(fate)) for fate in table.entries]
    rows += [
        Row(_Place(name, first), (f"  {span_of(first, last)}  {_('empty')}",), "dim")
        for first, last in spans
    ]
    return sorted(rows, key=lambda row: row.value.section)


def entry_cells(fate: Fate) -> tuple[str, str, str]:
    effect = _(EFFECT_NAMES[fate.effect]) if fate.effect else ""
    return f"  {fate.span}  {fate.words}", effect, f"{fate.points:+}" if fate.points else ""
