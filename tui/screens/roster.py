"""The campaign's parties, monsters, ships, preds and prey, and its named sets of rules."""

from core.contest.setup import SWITCHES
from core.contest.terms import rule_name
from core.library import ROSTER_KINDS, Preset, RosterEntry
from core.wording.language import N_, _
from tui.forms.chase import lure_rows
from tui.forms.contest import keep_rules_consistent, rule_rows
from tui.forms.fields import Choice, Field, TextField
from tui.forms.form import Form
from tui.keys import BACK, HELP, MENU, QUIT, TAKE_BACK, Key
from tui.screens.dialogs import matches
from tui.screens.library import IMPORT, Editor, LibraryListing
from tui.widgets.rows import Row


class RosterScreen(LibraryListing):
    heading = N_("Roster")
    COLUMNS = (0, 9, 24, 18)
    KEYS = (
        Key("enter", "choose", N_("Edit it"), N_("Edit")),
        HELP,
        MENU,
        Key("f3", "add_member", N_("Add a party, monster, ship, pred or prey"), N_("Add")),
        Key("f4", "add_preset", N_("Add a named set of optional rules"), N_("Preset")),
        IMPORT,
        Key("f8", "delete", N_("Delete it"), N_("Delete")),
        TAKE_BACK,
        BACK,
        QUIT,
    )

    def headings(self) -> tuple[str, ...]:
        return _("Name"), _("Kind"), _("Speed"), _("Number")

    def listed(self) -> list[Row]:
        members = sorted(self.library.roster, key=lambda member: member.name.casefold())
        rows = [Row(m, (m.name, _(ROSTER_KINDS[m.kind]), m.speed, m.size)) for m in members]
        rows += [
            Row(preset, (f"{preset.name}: {_rules(preset)}", _("Preset")))
            for preset in self.library.presets
        ]
        return [row for row in rows if matches(self.search.value, *row.cells)]

    def help_topic(self) -> str:
        return "roster"

    def action_choose(self) -> None:
        if isinstance(self.rows.value, RosterEntry):
            self.action_add_member(self.rows.value)
        elif self.rows.value:
            self.action_add_preset(self.rows.value)

    def action_add_member(self, old: RosterEntry | None = None) -> None:
        form = Form(
            [
                TextField("name", _("Name")),
                Choice("kind", _("Kind"), [(role, _(name)) for role, name in ROSTER_KINDS.items()]),
                TextField("speed", _("Speed"), _("As the book prints it")),
                TextField("size", _("Number"), _("Such as 5 or 2d4 (6d10)")),
                *lure_rows(),
                TextField("note", _("Note")),
            ]
        )
        self._edit(_("Roster"), form, RosterEntry, old)

    def action_add_preset(self, old: Preset | None = None) -> None:
        self._edit(
            _("Preset"), _PresetForm([TextField("name", _("Name")), *rule_rows()]), Preset, old
        )

    def _edit(
        self,
        title: str,
        form: Form,
        model: type[RosterEntry | Preset],
        old: RosterEntry | Preset | None,
    ) -> None:
        def keep(new: RosterEntry | Preset) -> None:
            self.change(
                lambda library: library.changing(old, new) if old else library.adding(new),
                lambda library: library.swapping(new, old),
                point_at=new,
            )

        written = old.model_dump(exclude_none=True) if old else {}
        self.app.push_screen(Editor(title, form, model, written, keep))

    def action_delete(self) -> None:
        old = self.rows.value
        with self.refusals():
            self.change(
                lambda library: library.without(old),
                lambda library: library.swapping(None, old),
                new=False,
            )
            self.say_deleted(old.name)


class _PresetForm(Form):
    def follow(self, changed: Field) -> None:
        keep_rules_consistent(self.fields, changed)


def _rules(preset: Preset) -> str:
    names = [rule_name(rule) for rule in (*SWITCHES, "pred_points") if getattr(preset.rules, rule)]
    return ", ".join(names) or _("No optional rules.")
