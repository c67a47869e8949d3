"""A widget that shows whatever lines a function draws."""

from collections.abc import Callable

from rich.segment import Segment
from textual.geometry import Size
from textual.strip import Strip
from textual.widget import Widget

from tui.lines import Line
from tui.themes import TONES

Painter = Callable[[int, int], list[Line]]


def strip_of(widget: Widget, line: Line, width: int) -> Strip:
    """A line in the widget's own colours and the theme's tones."""
    base, tones = widget.rich_style, TONES[widget.app.theme]
    strip = Strip(Segment(text, base + tones[tone]) for text, tone in line)
    return strip.adjust_cell_length(width, base)


def _blank(_width: int, _height: int) -> list[Line]:
    return []


class Drawing(Widget):
    """Calls its painter with its width and height. With `height: auto` it fits the result."""

    ALLOW_SELECT = False

    def __init__(
        self, painter: Painter = _blank, *, id: str | None = None, classes: str | None = None
    ) -> None:
        super().__init__(id=id, classes=classes)
        self._painter = painter
        self._painted: tuple[Size, list[Line]] | None = None

    @property
    def lines(self) -> list[Line]:
        if self._painted is None or self._painted[0] != self.size:
            self._painted = self.size, self._painter(*self.size)
        return self._painted[1]

    def redraw(self, painter: Painter | None = None) -> None:
        """Paint again. Laying a screen out is slow, so it is asked for only when needed."""
        before = self._painted
        self._painter, self._painted = painter or self._painter, None
        fitted = self.styles.height is not None and self.styles.height.is_auto
        if before is None or not self.size.width:
            self.refresh(layout=fitted)
        elif self.lines != before[1]:
            self.refresh(layout=fitted and len(self.lines) != len(before[1]))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._painter(width, container.height))

    def render_line(self, y: int) -> Strip:
        lines = self.lines
        return strip_of(self, lines[y] if y < len(lines) else [], self.size.width)
