"""The row of a form that holds a side's members, in place of its number and speed."""

from collections.abc import Sequence
from typing import Any, ClassVar

from textual import events
from textual.binding import Binding

from core.chase.movement import feet, too_heavy
from core.chase.sides import Member, headcount, slowest
from core.reading.text import shorten
from core.wording.language import _
from tui.forms.fields import Field
from tui.keys import MEMBERS
from tui.lines import Line, clip
from tui.widgets.drawing import Drawing


def in_brief(members: Sequence[Member], *, on_water: bool = False) -> str:
    speed = slowest(members, on_water=on_water).feet(on_water=on_water)
    last = [member.name for member in members if member.feet(on_water=on_water) == speed]
    if not speed and any(member.moving().load and not member.feet() for member in members):
        return too_heavy()
    if len(last) == len(members):
        return _("{size} in all, at {speed}.", size=headcount(members), speed=feet(speed))
    return _(
        "{size} in all, at {speed}. Slowest: {name}.",
        size=headcount(members),
        speed=feet(speed),
        name=shorten(", ".join(last), 40),
    )


class _Names(Drawing, can_focus=True):
    BINDINGS: ClassVar = [Binding("space", f"screen.{MEMBERS.action}")]


class MembersField(Field):
    """Its screen opens the editor, by the action of `MEMBERS`."""

    def __init__(self, key: str) -> None:
        self.members: tuple[Member, ...] = ()
        self.on_water = False
        self._names = _Names(self._paint_names, classes="names")
        super().__init__(key, _("Members"), "", self._names, short=False)

    @property
    def value(self) -> list[dict[str, Any]] | None:
        return [member.written() for member in self.members] or None

    def fill(self, value: Any) -> None:
        self.members = tuple(map(Member.read, value or ()))
        self._names.redraw()

    def edited(self, members: tuple[Member, ...] | None) -> None:
        """Take the editor's result, which is None if the GM thought better of it."""
        if members is not None:
            self.fill(members)
            self.post_message(self.Changed(self))

    def stand_in_for(self, *figures: Field) -> None:
        """Show either this row or those, and keep the focus on whichever is shown."""
        listed = bool(self.members)
        hidden, shown = (figures, self) if listed else ((self,), figures[0])
        self.display = listed
        for field in figures:
            field.display = not listed
        if any(field.has_focus_within for field in hidden):
            shown.control.focus()
        self.hint = in_brief(self.members, on_water=self.on_water) if listed else ""

    async def on_click(self, event: events.Click) -> None:  # type: ignore[override]
        self.screen.set_focus(self.control)
        await self.screen.run_action(MEMBERS.action)

    def _paint_names(self, width: int, _height: int) -> list[Line]:
        return [[(clip(", ".join(member.label for member in self.members), width), "")]]
