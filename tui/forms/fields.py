"""One row of a form: a label, a control, and beside it a hint or what is wrong."""

from collections.abc import Sequence
from dataclasses import dataclass
from time import monotonic
from typing import Any, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Checkbox, Collapsible, Input, OptionList, Select

from core.reading.text import searchable
from tui.lines import Line, clip, paragraph
from tui.widgets.drawing import Drawing
from tui.widgets.line_input import LineInput
from tui.widgets.rows import POINTER

# After this long, a letter starts a new word.
_PAUSE_SECONDS = 1


class Field(Widget):
    """`key` is the dotted key that the field fills, and the id of its help."""

    @dataclass
    class Changed(Message):
        field: "Field"

    def __init__(self, key: str, label: str, hint: str, control: Widget, *, short: bool) -> None:
        super().__init__(classes="-short" if short else "-long")
        self.key, self.label, self.hint = key, label, hint
        self.control = control.add_class("control")
        self.problem = ""
        self._remarked = hint
        self._label = Drawing(self._paint_label, classes="label")
        self._remark = Drawing(self._paint_remark, classes="remark")

    @property
    def value(self) -> Any:
        """What the field says, or None if it is blank."""
        raise NotImplementedError

    def fill(self, value: Any) -> None:
        raise NotImplementedError

    def reveal(self) -> None:
        """Put the focus here, unfolding "More" if the field is under it."""
        for fold in self.ancestors:
            if isinstance(fold, Collapsible):
                fold.collapsed = False
        self.control.focus()

    def compose(self) -> ComposeResult:
        yield from (self._label, self.control, self._remark)

    def remark(self, problem: str) -> None:
        """Show a problem, or with none, the hint as it now is."""
        self.problem = problem
        if (problem or self.hint) != self._remarked:
            self._remarked = problem or self.hint
            self._remark.redraw()

    def on_descendant_focus(self) -> None:
        self._label.redraw()

    def on_descendant_blur(self) -> None:
        self._label.redraw()

    def on_click(self, event: events.Click) -> None:
        self.control.focus()

    def _paint_label(self, width: int, _height: int) -> list[Line]:
        text = clip(self.label, width - len(POINTER) - 1)
        if self.has_focus_within:
            return [[(POINTER + text, "accent")]]
        return [[(" " * len(POINTER) + text, "")]]

    def _paint_remark(self, width: int, _height: int) -> list[Line]:
        return (
            paragraph(f"✗ {self.problem}", width, "bad")
            if self.problem
            else paragraph(self.hint, width, "dim")
        )


class TextField(Field):
    def __init__(
        self,
        key: str,
        label: str,
        hint: str = "",
        *,
        blank: str = "",
        value: str = "",
        short: bool = False,
    ) -> None:
        """`blank` says what leaving the field empty means."""
        self.entry = LineInput(value, placeholder=blank, select_on_focus=True)
        super().__init__(key, label, hint, self.entry, short=short)

    @property
    def value(self) -> str | None:
        return self.entry.value.strip() or None

    def fill(self, value: Any) -> None:
        self.entry.prefill("" if value is None else str(value))
        if self.entry.has_focus:
            self.entry.select_all()  # As it is on arriving at a field, so that typing replaces it.

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        self.post_message(self.Changed(self))


class _Select(Select[int], inherit_bindings=False):
    """Its values are places in its list. It leaves Up, Down and Enter to the form."""

    BINDINGS: ClassVar = [
        Binding("space", "show_overlay"),
        Binding("right", "turn(1)"),
        Binding("left", "turn(-1)"),
    ]

    def on_descendant_focus(self) -> None:
        # Opened and shut by two clicks that came together, the list gets the focus while hidden.
        if not self.expanded:
            self.screen.set_focus(self)

    def on_key(self, event: events.Key) -> None:
        # A list that has yet to be laid out has no pages, and Textual would crash on turning one.
        is_laid_out = self.has_focus or self.query_one(OptionList).size.height
        if event.key in ("pageup", "pagedown") and not is_laid_out:
            event.stop()

    def action_turn(self, by: int) -> None:
        self.value = ((self.selection or 0) + by) % self.query_one(OptionList).option_count


class Choice(Field):
    """One of a few values, each with its label."""

    def __init__(
        self,
        key: str,
        label: str,
        choices: Sequence[tuple[Any, str]],
        hint: str = "",
        *,
        short: bool = False,
    ) -> None:
        self.choices, self.place = choices, 0
        # The start of a label, as typed so far, and when its last letter came.
        self._typed, self._typed_at = "", 0.0
        self._select = _Select(
            self._options(), allow_blank=False, type_to_search=False, compact=True
        )
        super().__init__(key, label, hint, self._select, short=short)

    @property
    def value(self) -> Any:
        return self.choices[self.place][0]

    def fill(self, value: Any) -> None:
        self.place = next((n for n, (each, _label) in enumerate(self.choices) if each == value), 0)
        if self._select.is_mounted:
            self._select.value = self.place

    def offer(self, choices: Sequence[tuple[Any, str]]) -> None:
        if choices != self.choices:
            self.choices, self.place = choices, 0
            if self._select.is_mounted:
                self._show_choices()

    def turn(self) -> None:
        """Go on to the next choice."""
        self._typed = ""
        self._select.action_turn(1)

    def on_mount(self) -> None:
        # A Select takes no new options until it is mounted, and a form is filled before that.
        self._show_choices()

    def on_select_changed(self, event: Select.Changed) -> None:
        event.stop()
        if (place := self._select.selection or 0) != self.place:
            self.place = place
            self.post_message(self.Changed(self))

    def on_key(self, event: events.Key) -> None:
        """Typing goes to the choice that starts so, in the open list too."""
        letter = searchable(event.character or "")
        if not (letter.isalnum() or (letter == " " and self._starting_with(f"{self._typed} "))):
            self._typed = ""
            return
        event.stop()
        event.prevent_default()
        is_afresh = self._typed in ("", letter) or monotonic() - self._typed_at > _PAUSE_SECONDS
        self._typed, self._typed_at = self._typed + letter, monotonic()
        places = self._starting_with(self._typed) if self._typed[1:] else []
        listed = self._select.query_one(OptionList)
        now = (listed.highlighted if self._select.expanded else self._select.selection) or 0
        if not places and is_afresh:
            # One letter, over and over, goes round the choices that start with it.
            self._typed = letter
            places = sorted(self._starting_with(letter), key=lambda place: place <= now)
        if places and self._select.expanded:
            listed.highlighted = places[0]
        elif places:
            self._select.value = places[0]

    def _starting_with(self, typed: str) -> list[int]:
        labels = (searchable(label) for _value, label in self.choices)
        return [place for place, label in enumerate(labels) if label.startswith(typed)]

    def _options(self) -> list[tuple[Content, int]]:
        return [(Content(label), n) for n, (_value, label) in enumerate(self.choices)]

    def _show_choices(self) -> None:
        self._select.set_options(self._options())
        self._select.value = self.place
        # The same place may have a new label.
        self._select.mutate_reactive(_Select.value)  # type: ignore[misc]


class _Checkbox(Checkbox, inherit_bindings=False):
    """Textual's own box shows an X both on and off, and tells them apart by colour."""

    BINDINGS: ClassVar = [Binding("space,left,right", "toggle_button")]

    def render(self) -> Content:
        return Content("[x]" if self.value else "[ ]")


class Toggle(Field):
    def __init__(self, key: str, label: str, hint: str = "", *, on: bool = False) -> None:
        self._box, self._default = _Checkbox(value=on, compact=True), on
        super().__init__(key, label, hint, self._box, short=True)

    @property
    def value(self) -> bool:
        return self._box.value

    def fill(self, value: Any) -> None:
        with self._box.prevent(Checkbox.Changed):
            self._box.value = value if isinstance(value, bool) else self._default

    def on_click(self, event: events.Click) -> None:
        if event.widget is not self._box:
            self.toggle()

    def toggle(self) -> None:
        self._box.toggle()

    def on_checkbox_changed(self, event: Checkbox.Changed) -> None:
        event.stop()
        self.post_message(self.Changed(self))
