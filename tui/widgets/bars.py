"""The lines at the top and the foot of every screen."""

from collections.abc import Callable, Iterator, Sequence

from rich.cells import cell_len
from textual import events

from core.reading.text import clean
from core.wording.language import _
from tui.keys import Key
from tui.lines import Line, Span, paragraph, spread
from tui.themes import Tone
from tui.widgets.drawing import Drawing

_LONGEST_NOTICE = 5


class TitleBar(Drawing):
    def show(self, *trail: str, badge: Span = ("", "")) -> None:
        title = " · ".join(("Getaway", *trail))
        self.redraw(lambda width, _height: [spread((title, "strong"), badge, width)])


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
    """The keys that work now, on as many lines as they need. Each can be clicked."""

    def __init__(self, keys: Callable[[], Sequence[Key]]) -> None:
        super().__init__(self._paint)
        self._keys = keys

    def _placed(self, width: int) -> Iterator[tuple[int, range, Key]]:
        x = y = 0
        for key in self._keys():
            if key.word:
                size = cell_len(f"{key.shown} {_(key.word)}")
                if x and x + size > width:
                    x, y = 0, y + 1
                yield y, range(x, x + size), key
                x += size + 2

    def _paint(self, width: int, _height: int) -> list[Line]:
        lines: dict[int, Line] = {}
        for y, _cells, key in self._placed(width):
            lines.setdefault(y, []).extend([(key.shown, "accent"), (f" {_(key.word)}  ", "")])
        return list(lines.values())

    def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self)
        for y, cells, key in self._placed(self.size.width):
            if at is not None and at.y == y and at.x in cells:
                self.screen.call_later(self._press, key)

    async def _press(self, key: Key) -> None:
        # The first click of a double click may have opened or closed a screen.
        if self.screen.is_active:
            await self.screen.run_action(key.action)
