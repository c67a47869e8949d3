"""The game that a list points at: its picture, and its last lines."""

from functools import partial
from pathlib import Path

from textual import work
from textual.app import ComposeResult
from textual.containers import Vertical

from core.reading.text import clean
from core.wording.language import _
from saves.errors import BadFile
from tui.lines import Line, paragraph
from tui.widgets.drawing import Drawing, Painter, set_border_title
from tui.workers import call_on_screen


class GamePreview(Vertical):
    def __init__(self) -> None:
        super().__init__(classes="beside")
        self._picture = Drawing(id="picture", classes="panel")
        self._last_lines = Drawing(id="last-lines", classes="panel")

    def compose(self) -> ComposeResult:
        yield from (self._picture, self._last_lines)

    @work(thread=True, exclusive=True)
    def show(self, path: Path | None) -> None:
        """Read a game and draw it. With none, say what there is to play."""
        # These load pydantic, which the first frame of the home screen does not wait for.
        from saves.game.file import GameFile
        from tui.pictures.campaign.preview import draw_last_lines, draw_welcome
        from tui.pictures.drawing.view import View
        from tui.pictures.status import draw_status

        if path is None:
            call_on_screen(self._show, _("Games of getting away"), draw_welcome, None)
            return
        try:
            file = GameFile.open(path)
        except BadFile as error:
            call_on_screen(self._show, _("Cannot be opened"), partial(_draw_problem, error), None)
        else:
            title = f"{file.narrator.standing(file.history.state)} · {file.narrator.title}"
            picture = partial(draw_status, View.now(file.history))
            call_on_screen(self._show, title, picture, partial(draw_last_lines, file.history))

    def _show(self, title: str, picture: Painter, last_lines: Painter | None) -> None:
        set_border_title(self._picture, title)
        self._picture.redraw(picture)
        self._last_lines.display = last_lines is not None
        if last_lines:
            set_border_title(self._last_lines, _("Last lines"))
            self._last_lines.redraw(last_lines)


def _draw_problem(error: BadFile, width: int, _height: int) -> list[Line]:
    return paragraph(clean(str(error)), width, "bad")
