"""Items side by side on as many lines as they need, each of which can be clicked."""

from collections.abc import Iterator, Sequence
from typing import Generic, TypeVar

from textual import events

from tui.lines import Line, length
from tui.widgets.drawing import Drawing

T = TypeVar("T")


class Flow(Drawing, Generic[T]):
    def __init__(self, *, classes: str | None = None) -> None:
        super().__init__(self._paint, classes=classes)

    def items(self, width: int) -> Sequence[tuple[T, Line]]:
        """Each item, and how it is drawn, with any space that is to follow it."""
        raise NotImplementedError

    def clicked(self, item: T) -> None:
        raise NotImplementedError

    def _placed(self, width: int) -> Iterator[tuple[int, range, T, Line]]:
        x = y = 0
        for item, drawn in self.items(width):
            # The space after the last item on a line need not fit.
            *most, (last, tone) = drawn
            if x and x + length([*most, (last.rstrip(), tone)]) > width:
                x, y = 0, y + 1
            yield y, range(x, x + length(drawn)), item, drawn
            x += length(drawn)

    def _paint(self, width: int, _height: int) -> list[Line]:
        lines: dict[int, Line] = {}
        for y, _columns, _item, drawn in self._placed(width):
            lines.setdefault(y, []).extend(drawn)
        return list(lines.values())

    def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self)
        for y, columns, item, _drawn in self._placed(self.size.width):
            if at is not None and at.y == y and at.x in columns:
                self.clicked(item)
