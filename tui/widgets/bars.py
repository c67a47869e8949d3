"""The lines at the top and the foot of every screen."""

from collections.abc import Callable, Sequence

from rich.cells import cell_len
from textual import events

from core.reading.text import clean
from core.wording.language import _
from tui.keys import BACK, MENU, QUIT, Key
from tui.lines import Line, Span, length, paragraph, spread
from tui.themes import Tone
from tui.widgets.drawing import Drawing

_LONGEST_NOTICE = 5
_GAP = "  "


class TitleBar(Drawing):
    # How the sync with Discord stands, if there is one.
    status: Span = ("", "")

    def show(self, *trail: str, badge: Span = ("", "")) -> None:
        def paint(width: int, _height: int) -> list[Line]:
            if not self.status[0]:
                return [spread(title, badge, width)]
            return [
                [*spread(title, self.status, width - cell_len(badge[0]) - 2), ("  ", ""), badge]
            ]

        title: Span = (" · ".join(("Getaway", *trail)), "strong")
        self.redraw(paint)


class Notice(Drawing):
    """What the app has to say, until the GM's next move. It takes no room when silent."""

    text = ""
    _tone: Tone = ""

    def __init__(self) -> None:
        super().__init__(self._paint)

    def say(self, text: str, tone: Tone) -> None:
        if text or self.text:
            self.text, self._tone = text, tone
            self.redraw()
            self.refresh(layout=True)

    def _paint(self, width: int, _height: int) -> list[Line]:
        said = self.text.split("\n")[: _LONGEST_NOTICE + 1]
        lines = [line for text in said for line in paragraph(clean(text), width, self._tone)]
        if len(lines) > _LONGEST_NOTICE:
            lines[_LONGEST_NOTICE - 1 :] = [[("…", self._tone)]]
        return lines


class KeyBar(Drawing):
    """One row of the keys that work now. If they do not all fit, the last listed are left out.

    The menu, which lists them all, and the way out are never left out.
    """

    def __init__(self, keys: Callable[[], Sequence[Key]]) -> None:
        super().__init__(self._paint)
        self._keys = keys

    def _fitting(self, width: int) -> list[Key]:
        keys = [key for key in self._keys() if key.word]
        spare = [key for key in keys if key.action not in (MENU.action, BACK.action, QUIT.action)]
        while spare and sum(map(_width, keys)) - len(_GAP) > width:
            keys.remove(spare.pop())
        return sorted(keys, key=_place_in_bar)

    def _paint(self, width: int, _height: int) -> list[Line]:
        line = [span for key in self._fitting(width) for span in _drawn(key)]
        return [line] if line else []

    def on_click(self, event: events.Click) -> None:
        at, start = event.get_content_offset(self), 0
        for key in self._fitting(self.size.width):
            if at is not None and start <= at.x < start + _width(key):
                self.screen.call_later(self._press, key)
            start += _width(key)

    async def _press(self, key: Key) -> None:
        # The first click of a double click may have opened or closed a screen.
        if self.screen.is_active:
            await self.screen.run_action(f"perform({key.action!r})")


def _drawn(key: Key) -> Line:
    return [(key.shown, "accent"), (f" {_(key.word)}{_GAP}", "")]


def _width(key: Key) -> int:
    return length(_drawn(key))


def _place_in_bar(key: Key) -> tuple[int, int]:
    """Enter and the like come first, then the function keys, those with Ctrl, and Esc."""
    if key.shown[1:].isdigit():
        return 1, int(key.shown[1:])
    return 3 if key.action == BACK.action else 2 if key.shown.startswith("^") else 0, 0
