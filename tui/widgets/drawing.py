"""A widget that shows whatever lines a function draws."""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import zip_longest

from rich.segment import Segment
from rich.style import Style
from textual.content import Content
from textual.geometry import Region, Size
from textual.markup import parse_style
from textual.strip import Strip
from textual.widget import Widget

from tui.lines import Line, Span, clip
from tui.themes import THEMES, TONES, Tone

Painter = Callable[[int, int], list[Line]]
# The cells that a frame keeps for itself, on the edge that has a title in it.
ROUND_A_TITLE = 6


def strip_of(widget: Widget, line: Line, width: int, selectable_row: int | None = None) -> Strip:
    """A line in the widget's own colours and the theme's tones."""
    base = widget.visual_style.rich_style
    return _strip(tuple(line), width, base, widget.app.theme, selectable_row)


@lru_cache(maxsize=256)
def _strip(line: tuple[Span, ...], width: int, base: Style, theme: str, row: int | None) -> Strip:
    strip = Strip(Segment(text, base + _styles(theme)[tone]) for text, tone in line)
    strip = strip.adjust_cell_length(width, base)
    return strip if row is None else strip.apply_offsets(0, row)


@cache
def _styles(theme_name: str) -> dict[Tone, Style]:
    theme = next(theme for theme in THEMES.values() if theme.name == theme_name)
    colours = theme.to_color_system().generate() | theme.variables
    return {tone: parse_style(style, colours).rich_style for tone, style in TONES.items()}


def set_border_title(panel: Widget, title: str) -> None:
    """Put plain text in a panel's frame. Textual repaints the whole panel even for the same."""
    if panel.outer_size.width:
        title = clip(title, panel.outer_size.width - ROUND_A_TITLE)
    if panel.border_title != (plain := Content(title)).markup:
        panel.border_title = plain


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

    def redraw(self, painter: Painter | None = None) -> None:
        """Paint again. Only the lines that differ are sent, and a layout only if it must be."""
        self._painter = painter or self._painter
        fitted = self.styles.height is not None and self.styles.height.is_auto
        if self._painted is None or not self._painted[0].width:
            self._painted = None
            self.refresh(layout=fitted and self.display)
            return
        size, before = self._painted
        after = self._painter(*size)
        self._painted = size, after
        if fitted and len(after) != len(before):
            self.refresh(layout=True)
        elif changed := [y for y, (a, b) in enumerate(zip_longest(after, before)) if a != b]:
            self.refresh(*(Region(0, y, size.width, 1) for y in changed))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        if not (lines := self._painter(width, container.height)):
            # It will not be asked to paint, and must not then ask for a layout at every redraw.
            self._painted = Size(width, 0), lines
        return len(lines)

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._painted is None or self._painted[0] != self.size:
            self._painted = self.size, self._painter(*self.size)
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        size, lines = self._painted or (self.size, [])
        return strip_of(self, lines[y] if y < len(lines) else [], size.width)
