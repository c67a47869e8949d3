"""A list to tick, whose pointer and ticks are marks as well as colours."""

from rich.segment import Segment
from textual.strip import Strip
from textual.widgets import SelectionList

from tui.widgets.rows import POINTER

# Textual's own button is the same letter ticked or not, in two colours.
_BUTTON_WIDTH = 4


class TickList(SelectionList[int], can_focus=False):
    def render_line(self, y: int) -> Strip:
        line, place = super().render_line(y), self.scroll_offset.y + y
        if place >= self.option_count:
            return line
        label = line.crop(_BUTTON_WIDTH)
        pointer = POINTER if place == self.highlighted else " " * len(POINTER)
        tick = "[x] " if self.get_option_at_index(place).value in self.selected else "[ ] "
        marks = Segment(pointer + tick, next(iter(label)).style)
        return Strip([marks, *label]).crop(0, self.scrollable_content_region.width)
