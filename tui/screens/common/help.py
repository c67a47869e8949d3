"""Help on whatever is on the screen, and the whole rulebook."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Container, VerticalScroll
from textual.widgets import Markdown

from core.wording.language import N_, _
from saves.resources import rulebook
from saves.resources.rulebook import Section
from tui.keys import BACK, DIALOG_HELP, HELP, MENU, QUIT, Key
from tui.lines import Line, fit, wrap
from tui.screens.common.base import Dialog
from tui.screens.common.page import Page
from tui.widgets.drawing import Drawing
from tui.widgets.rows import Row, Rows

_KEY_WIDTH = 11


class HelpDialog(Dialog[None]):
    KEYS = (
        Key("down", "move(1)", N_("Scroll"), N_("Scroll")),
        Key("enter", "rulebook", N_("Browse the rulebook"), N_("Rulebook")),
        BACK._replace(keys=f"escape,{DIALOG_HELP.keys}"),
    )

    def __init__(self, topic: str, keys: Sequence[Key]) -> None:
        super().__init__(_("Help"))
        self._section, self._keys = rulebook.explaining(topic), keys
        self.text = VerticalScroll(id="help", can_focus=False)

    def body(self) -> ComposeResult:
        with self.text:
            yield Markdown(self._section.markdown, open_links=False)
            yield Drawing(self._paint_keys, classes="fitted")

    def _paint_keys(self, width: int, _height: int) -> list[Line]:
        lines: list[Line] = [[(_("Keys"), "heading")]]
        for key in filter(lambda key: key.keys, self._keys):
            for n, text in enumerate(wrap(key.label, width - _KEY_WIDTH)):
                lines.append([(fit("" if n else key.all_shown, _KEY_WIDTH), "accent"), (text, "")])
        return lines

    def action_move(self, by: int) -> None:
        self.text.scroll_relative(y=by, animate=False)

    def action_rulebook(self) -> None:
        self.close()
        self.app.push_screen(RulebookScreen(self._section))


class RulebookScreen(Page):
    KEYS = (
        Key("down", "move(1)", N_("The next section"), N_("Next")),
        Key("up", "move(-1)", N_("The section before"), N_("Previous")),
        Key("pagedown", "read(1)", N_("Read on"), N_("Read on")),
        Key("pageup", "read(-1)", N_("Read back")),
        HELP._replace(word=""),
        MENU,
        BACK,
        QUIT,
    )

    def __init__(self, section: Section | None = None) -> None:
        super().__init__()
        self._first = section or rulebook.sections()[0]
        self.contents = Rows(id="contents", classes="panel")
        self.page = Markdown(self._first.markdown, open_links=False)
        self.text = VerticalScroll(self.page, id="page", classes="panel", can_focus=False)

    def body(self) -> ComposeResult:
        yield Container(self.contents, self.text, id="table")

    def on_mount(self) -> None:
        self.title_bar.show(_("Rulebook"))
        rows = [
            Row(section, (section.title,), "heading")
            if section.opens_a_page
            else Row(section, (f" {section.title}",))
            for section in rulebook.sections()
        ]
        self.contents.show(rows, keep=self._first)

    async def on_rows_moved(self) -> None:
        await self.page.update(self.contents.value.markdown)
        self.text.scroll_home(animate=False)

    def action_read(self, pages: int) -> None:
        self.text.scroll_relative(y=pages * (self.text.size.height - 2), animate=False)
