"""One row of a form: a label, a control, and beside it a hint or what is wrong."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input

from tui.lines import Line, clip, paragraph
from tui.themes import Tone
from tui.widgets.drawing import Drawing
from tui.widgets.line_input import LineInput
from tui.widgets.rows import POINTER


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
        return [
            [
                (POINTER + text, "accent")
                if self.control.has_focus
                else (" " * len(POINTER) + text, "")
            ]
        ]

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


class _Dial(Drawing, can_focus=True):
    """A control that Space, the side arrows or a click turn to its next setting."""

    BINDINGS: ClassVar = [Binding("space,right", "turn(1)"), Binding("left", "turn(-1)")]

    def action_turn(self, by: int) -> None:
        self.query_ancestor(Choice).turn(by)

    def on_focus(self) -> None:
        self.call_later(self.redraw)

    def on_blur(self) -> None:
        self.call_later(self.redraw)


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
        self._dial = _Dial(self._paint)
        super().__init__(key, label, hint, self._dial, short=short)

    @property
    def value(self) -> Any:
        return self.choices[self.place][0]

    def fill(self, value: Any) -> None:
        self.place = next((n for n, (each, _label) in enumerate(self.choices) if each == value), 0)
        self._dial.redraw()

    def offer(self, choices: Sequence[tuple[Any, str]]) -> None:
        if choices != self.choices:
            self.choices = choices
            self.fill(None)

    def turn(self, by: int) -> None:
        self.place = (self.place + by) % len(self.choices)
        self._dial.redraw()
        self.post_message(self.Changed(self))

    def on_click(self, event: events.Click) -> None:
        self.turn(-1 if event.widget is self._dial and event.screen_x == self._dial.region.x else 1)

    def _face(self, width: int) -> str:
        return f"‹ {clip(self.choices[self.place][1], width - 4)} ›"

    def _paint(self, width: int, _height: int) -> list[Line]:
        tone: Tone = "lit" if self._dial.has_focus else "strong"
        return [[(self._face(width), tone)]]


class Toggle(Choice):
    def __init__(self, key: str, label: str, hint: str = "", *, on: bool = False) -> None:
        super().__init__(key, label, [(on, ""), (not on, "")], hint, short=True)

    def _face(self, width: int) -> str:
        return "[x]" if self.value else "[ ]"
