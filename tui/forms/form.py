"""A column of fields that stands for one table of a file."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Collapsible

from core.errors import Problem
from core.wording.language import _
from tui.forms.fields import Field
from tui.widgets.drawing import Drawing


def section(title: str) -> Drawing:
    return Drawing(
        lambda width, _height: [[(f"{title} ", "heading"), ("─" * width, "dim")]], classes="section"
    )


class More(Collapsible):
    """The rows that most games do without, folded away under one line."""

    def __init__(self, what: str, rows: Iterable[Widget]) -> None:
        self.rows = list(rows)
        title = _("More: {what}", what=what)
        super().__init__(*self.rows, title=title, collapsed_symbol="+", expanded_symbol="−")


class Form(VerticalScroll, can_focus=False, inherit_bindings=False):
    BINDINGS: ClassVar = [Binding("up", "step(-1)"), Binding("down", "step(1)")]

    class Changed(Message):
        pass

    def __init__(self, rows: Iterable[Widget]) -> None:
        super().__init__()
        self._rows = list(rows)
        unfolded = (r for row in self._rows for r in (row.rows if isinstance(row, More) else [row]))
        self.fields = {row.key: row for row in unfolded if isinstance(row, Field)}

    def compose(self) -> ComposeResult:
        yield from self._rows

    @property
    def focused_key(self) -> str:
        return next((key for key, field in self.fields.items() if field.has_focus_within), "")

    @property
    def focused_field(self) -> Field | None:
        return self.fields.get(self.focused_key)

    def written(self) -> dict[str, Any]:
        """What the fields on show say, as a file would have it."""
        data: dict[str, Any] = {}
        for key, field in self.fields.items():
            if field.display:
                table, _dot, name = key.rpartition(".")
                place = data.setdefault(table, {}) if table else data
                if field.value is not None:
                    place[name] = field.value
        return data

    def fill(self, data: Mapping[str, Any], under: str = "") -> None:
        """Fill in the fields that the data has keys for."""
        for key, value in data.items():
            if under + key in self.fields:
                self.fields[under + key].fill(value)
            elif isinstance(value, Mapping):
                self.fill(value, f"{under}{key}.")

    def show_problems(self, problems: Iterable[Problem]) -> list[Problem]:
        """Put each problem beside its field, and return those that have none."""
        messages = {problem.key: problem for problem in problems}
        for key, field in self.fields.items():
            field.remark(messages.pop(key).message if key in messages else "")
        return list(messages.values())

    def focus_problem(self) -> None:
        for field in self.fields.values():
            if field.problem:
                field.reveal()
                return

    def follow(self, changed: Field) -> None:
        """Bring the other fields into line with one that has changed."""

    def on_field_changed(self, event: Field.Changed) -> None:
        self.follow(event.field)
        self.post_message(self.Changed())

    def on_resize(self) -> None:
        """What is said under the form can grow over the field that is being filled in."""
        if field := self.focused_field:
            self.scroll_to_widget(field, animate=False, immediate=True)

    def action_step(self, by: int) -> None:
        if by > 0:
            self.screen.focus_next()
        else:
            self.screen.focus_previous()
