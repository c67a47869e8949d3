"""The campaign's parties, monsters, ships, preds and prey, and its named sets of rules."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from textual.app import ComposeResult

from core.contest.terms import rule_name
from core.library import ROSTER_KINDS, Preset, RosterEntry
from core.reading.text import matches
from core.wording.language import N_, _
from saves.campaign.folder import Campaign
from saves.campaign.records import has_chase, has_contest
from tui.forms.fields import Choice, Field, TextField
from tui.forms.form import Form
from tui.forms.lengths import LengthField
from tui.forms.members import MembersField
from tui.forms.rules import RulesForm, rule_fields, ruling_rows
from tui.forms.side import lure_rows
from tui.keys import BACK, DELETE, HELP, MEMBERS, MENU, QUIT, TAKE_BACK, Key
from tui.lines import Line
from tui.pictures.campaign.roster import draw_kept, rules_of
from tui.screens.library.editing import IMPORT, Editor, LibraryListing
from tui.screens.library.members import MembersDialog
from tui.widgets.drawing import Drawing
from tui.widgets.rows import Row

_PLAIN_KEYS = ("name", "kind", "note")
_LURE_KEYS = ("wants_treasure", "wants_food", "needs_sight")


class RosterScreen(LibraryListing):
    heading = N_("Roster")
    COLUMNS = (0, 9, 20, 14)
    KEYS = (
        Key("enter", "choose", N_("Edit it"), N_("Edit")),
        HELP,
        MENU,
        Key("f3", "add_member", N_("Add a party, monster, ship, pred or prey"), N_("Add")),
        Key("f4", "add_preset", N_("Add a named set of optional rules"), N_("New rule preset")),
        IMPORT,
        DELETE,
        Key(
            "ctrl+r",
            "rest",
            N_("Rest the party, so that its rounds of running go back to 0"),
            N_("Rest up"),
        ),
        TAKE_BACK,
        BACK,
        QUIT,
    )

    def __init__(self, campaign: Campaign) -> None:
        super().__init__(campaign)
        self.details = Drawing(self._paint_details, id="details", classes="beside panel")

    def beside(self) -> ComposeResult:
        yield self.details

    def _paint_details(self, width: int, _height: int) -> list[Line]:
        return draw_kept(self.rows.value, width) if self.rows.value else []

    def pointer_moved(self) -> None:
        self.details.redraw()

    def headings(self) -> tuple[str, ...]:
        return _("Name"), _("Kind"), *((_("Speed"), _("How many")) if self._has_figures else ())

    @property
    def _has_figures(self) -> bool:
        return any(any(entry.figures) for entry in self.library.roster)

    def listed(self) -> list[Row]:
        members = sorted(self.library.roster, key=lambda member: member.name.casefold())
        shown = len(self.headings())
        rows = [Row(m, (m.name, _(ROSTER_KINDS[m.kind]), *m.figures)[:shown]) for m in members]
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
        # Where there are only contests, a pred or a prey needs no speed.
        is_plain = has_contest(self.campaign) and not has_chase(self.campaign)
        is_plain &= not old or old.written().keys() <= set(_PLAIN_KEYS)
        self.app.push_screen(_EntryEditor(old, self.library.roster, self._keeper(old), is_plain))

    def action_add_preset(self, old: Preset | None = None) -> None:
        form = RulesForm([TextField("name", _("Name")), *rule_fields(), *ruling_rows()])
        self.app.push_screen(Editor(_("Preset"), form, Preset, _written(old), self._keeper(old)))

    def _keeper(self, old: RosterEntry | Preset | None) -> Callable[[RosterEntry | Preset], None]:
        def keep(new: RosterEntry | Preset) -> None:
            self.change(
                lambda library: library.changing(old, new) if old else library.adding(new),
                point_at=new,
            )

        return keep

    def allows(self, action: str) -> bool:
        if action == "rest":
            return isinstance(self.rows.value, RosterEntry) and self.rows.value.rounds_run > 0
        return super().allows(action)

    def action_rest(self) -> None:
        party = self.rows.value
        with self.refusals():
            self._keeper(party)(party.but(rounds_run=0))
            self.say(
                _("Rested: {name}. {key} takes that back.", name=party.name, key=TAKE_BACK.name)
            )

    def action_delete(self) -> None:
        old = self.rows.value
        with self.refusals():
            self.change(
                lambda library: library.without(old),
                new=False,
            )
            self.say_deleted(old.name)


class _EntryForm(Form):
    def __init__(self, is_plain: bool, given: Collection[str]) -> None:
        """The keys that the entry was `given` are shown whatever its kind, so that none is lost."""
        self._is_plain, self._given = is_plain, given
        self.members = MembersField("members")
        super().__init__(
            [
                TextField("name", _("Name")),
                Choice("kind", _("Kind"), [(role, _(name)) for role, name in ROSTER_KINDS.items()]),
                self.members,
                LengthField("speed", _("Speed"), _("As the book prints it")),
                TextField("size", _("How many"), _("A number, or dice such as 2d4")),
                TextField("rounds_run", _("Rounds run"), _("Since their last rest"), blank="0"),
                *lure_rows(),
                TextField("note", _("Note")),
            ]
        )

    def fill(self, data: Mapping[str, Any], under: str = "") -> None:
        super().fill(data, under)
        self.follow(self.members)

    def follow(self, changed: Field) -> None:
        kind = self.fields["kind"].value
        runs = not self._is_plain or kind not in ("pred", "prey")
        unused = _LURE_KEYS if kind == "party" else ("rounds_run",)
        for key, field in self.fields.items():
            field.display = key in _PLAIN_KEYS or (
                runs and (key not in unused or key in self._given)
            )
        if runs:
            self.members.stand_in_for(self.fields["speed"], self.fields["size"])


class _EntryEditor(Editor):
    KEYS = (Editor.KEYS[0], MEMBERS, HELP, BACK)

    def __init__(
        self,
        old: RosterEntry | None,
        roster: tuple[RosterEntry, ...],
        keep: Callable[[RosterEntry], None],
        is_plain: bool,
    ) -> None:
        form = _EntryForm(is_plain, old.written() if old else ())
        written = {"kind": "pred"} if is_plain else {}
        super().__init__(_("Roster"), form, RosterEntry, written | _written(old), keep)
        self._members, self._others = form.members, [entry for entry in roster if entry != old]

    def allows(self, action: str) -> bool:
        return (
            action != MEMBERS.action or self._members.display or self.form.fields["speed"].display
        )

    def action_members(self) -> None:
        self.app.push_screen(MembersDialog(self._members, self._others), self._members.edited)


def _written(old: RosterEntry | Preset | None) -> dict[str, Any]:
    return old.model_dump(exclude_none=True) if old else {}


def _rules(preset: Preset) -> str:
    return ", ".join(map(rule_name, rules_of(preset))) or _("No optional rules.")
