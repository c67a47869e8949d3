"""Typing or pasting a side's members, with how each line is read beside it."""

from collections.abc import Iterable
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal

from core.chase.member_lines import line_of, read_lines
from core.chase.member_wording import speed_and_load
from core.chase.movement import read_modes
from core.chase.sides import Member
from core.library import RosterEntry
from core.reading.values import same_name
from core.wording.language import N_, _
from tui.forms.members import MembersField, in_brief
from tui.keys import BACK, HELP, Key
from tui.lines import Line, paragraph, spread
from tui.screens.common.dialogs import Menu, Question, explanation
from tui.widgets.drawing import Drawing
from tui.widgets.rows import Row
from tui.widgets.text_editor import TextEditor


class MembersDialog(Question[tuple[Member, ...]]):
    AUTO_FOCUS = "TextArea"
    KEYS = (
        Key("ctrl+s", "keep", N_("Save it"), N_("Save")),
        Key("enter", "enter", N_("Start a new line; on an empty last line, save the list")),
        Key("ctrl+r,f3", "add", N_("Add someone from the roster"), N_("From roster")),
        HELP,
        BACK,
    )

    def __init__(self, field: MembersField, roster: Iterable[RosterEntry]) -> None:
        super().__init__(_("Members"))
        self._on_water, self._listed = field.on_water, field.members
        self._roster = sorted(roster, key=lambda entry: entry.kind != "party")
        self.lines = TextEditor(
            "".join(f"{line_of(member)}\n" for member in field.members),
            soft_wrap=False,
            show_line_numbers=True,
            compact=True,
        )
        self._reading = read_lines(self.lines.text)
        self.reading = Drawing(self._paint_reading, id="reading")

    def body(self) -> ComposeResult:
        yield explanation(
            _(
                "One member to a line, with a speed or a load in coins: Aldric 60, Brom "
                "750 cn, Porters ×2 90. Press Enter twice to finish."
            )
        )
        with Horizontal(id="members"):
            yield self.lines
            yield self.reading

    def on_mount(self) -> None:
        self.lines.move_cursor(self.lines.document.end)

    def help_topic(self) -> str:
        return "members"

    def on_text_area_changed(self) -> None:
        self._reading = read_lines(self.lines.text)
        self.say()
        self.reading.redraw()

    def on_text_area_selection_changed(self) -> None:
        self.reading.redraw()

    def _paint_reading(self, width: int, height: int) -> list[Line]:
        members, mistakes = self._reading
        # The line that is being typed is no mistake yet.
        typing = self.lines.cursor_location[0] + 1
        wrong = [text for number, text in mistakes.items() if number != typing]
        foot = paragraph(f"✗ {wrong[0]}", width, "bad") if wrong else []
        if not members:
            return foot or paragraph(
                _("With no members, a side has one number and one speed."), width, "dim"
            )
        foot = paragraph(in_brief(members, on_water=self._on_water), width, "accent") + foot
        rows = []
        for member in members[-max(height - len(foot), 1) :]:
            speed = member.feet(on_water=self._on_water)
            figure = speed_and_load(speed, member.moving(on_water=self._on_water).load)
            rows.append(spread((member.label, ""), (figure, ""), width))
        return rows + foot

    def action_enter(self) -> None:
        row, _column = self.lines.cursor_location
        if row == self.lines.document.end[0] and not self.lines.document[row].strip():
            self.action_keep()
        else:
            self.lines.replace("\n", *self.lines.selection, maintain_selection_offset=False)

    def action_keep(self) -> None:
        members, mistakes = read_lines(self.lines.text)
        if mistakes:
            self.lines.move_cursor((min(mistakes) - 1, len(self.lines.document[min(mistakes) - 1])))
            self.say(f"✗ {mistakes[min(mistakes)]}", "bad")
        else:
            self._ask_modes(members)

    def _ask_modes(self, members: tuple[Member, ...]) -> None:
        """Ask how each new member with several modes is moving, and then close."""
        for place, member in enumerate(members):
            modes = read_modes(str(member.speed))
            if modes[1:] and not member.mode and member not in self._listed:
                rows = [Row(mode.name, (mode.printed,)) for mode in modes]
                usual = member.moving(on_water=self._on_water).name
                menu = Menu(_("{name}: moving by", name=member.name), rows, start=usual)
                self.app.push_screen(menu, partial(self._mode_chosen, members, place))
                return
        self.close(members)

    def _mode_chosen(self, members: tuple[Member, ...], place: int, mode: str | None) -> None:
        if mode:
            moving = members[place].but(mode=mode)
            self.call_later(self._ask_modes, (*members[:place], moving, *members[place + 1 :]))

    def action_add(self) -> None:
        rows = [
            Row(member, (member.label, str(member.speed)))
            for entry in self._roster
            for member in entry.as_members()
            if not any(same_name(member.name, each.name) for each in self._reading.members)
        ]
        if rows:
            self.app.push_screen(Menu(_("Roster"), rows, columns=(0, 34), search=True), self._add)
        else:
            self.say(_("The roster has nobody else with a speed."))

    def _add(self, member: Member | None) -> None:
        if member:
            end = self.lines.document.end
            start = "\n" if end[1] else ""
            self.lines.insert(f"{start}{line_of(member)}\n", end, maintain_selection_offset=False)
