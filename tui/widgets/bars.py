"""The lines at the top and the foot of every screen."""

from collections.abc import Callable, Sequence

from rich.cells import cell_len

from core.reading.text import clean
from core.wording.language import _
from tui.keys import Key
from tui.lines import Line, Span, paragraph, spread
from tui.themes import Tone
from tui.widgets.drawing import Drawing
from tui.widgets.flow import Flow

_LONGEST_NOTICE = 5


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


class KeyBar(Flow[Key]):
    """The keys that work now. If it `keeps_height`, the screen does not jump as they change."""

    def __init__(self, keys: Callable[[], Sequence[Key]], *, keeps_height: bool = False) -> None:
        super().__init__()
        self._keys, self._keeps_height = keys, keeps_height
        self._rows_at_width: dict[int, int] = {}

    def _paint(self, width: int, height: int) -> list[Line]:
        lines = super()._paint(width, height)
        if self._keeps_height:
            rows = self._rows_at_width[width] = max(self._rows_at_width.get(width, 0), len(lines))
            lines += [[]] * (rows - len(lines))
        return lines

    def items(self, width: int) -> Sequence[tuple[Key, Line]]:
        keys = (key for key in self._keys() if key.word)
        return [(key, [(key.shown, "accent"), (f" {_(key.word)}  ", "")]) for key in keys]

    def clicked(self, item: Key) -> None:
        self.screen.call_later(self._press, item)

    async def _press(self, key: Key) -> None:
        # The first click of a double click may have opened or closed a screen.
        if self.screen.is_active:
            await self.screen.run_action(key.action)
