"""What every screen has: its keys, a notice line, and a way to say that something was refused."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen, Screen

from core.errors import GetawayError
from core.wording.language import _
from tui.keys import MENU, Key
from tui.themes import Tone
from tui.widgets.bars import KeyBar, Notice, TitleBar
from tui.widgets.rows import Row, Rows

if TYPE_CHECKING:
    from tui.app import GetawayApp

T = TypeVar("T")
_PAGE = 10


class BaseScreen(Screen[T]):
    """A screen whose `KEYS` give its bindings. The arrows move the pointer of its list."""

    KEYS: ClassVar[Sequence[Key]] = ()
    BINDINGS: ClassVar = [
        Binding("up", "move(-1)"),
        Binding("down", "move(1)"),
        Binding("pageup", f"move({-_PAGE})"),
        Binding("pagedown", f"move({_PAGE})"),
    ]
    app: "GetawayApp"

    def __init_subclass__(cls, **options: Any) -> None:
        bindings = [Binding(key.keys, key.action, priority=True) for key in cls.KEYS if key.keys]
        cls.BINDINGS = [*vars(cls).get("BINDINGS", ()), *bindings]
        super().__init_subclass__(**options)

    def __init__(self) -> None:
        super().__init__()
        self.notice = Notice()
        self.key_bar = KeyBar(self.live_keys)

    def live_keys(self) -> list[Key]:
        return [key for key in self.KEYS if self.allows(key.action)]

    def allows(self, action: str) -> bool:
        """Whether one of the `KEYS` works now."""
        return True

    def may_leave(self, leave: Callable[[], None]) -> bool:
        """Whether closing loses nothing. A screen that says no may call `leave` later."""
        return True

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # This lets two keys share one stroke, each in its own circumstances.
        return self.allows(f"{action}({parameters[0]!r})" if parameters else action)

    def say(self, text: str = "", tone: Tone = "accent") -> None:
        self.notice.say(text, tone)

    @contextmanager
    def refusals(self) -> Iterator[None]:
        """Show an error that is meant for the GM, instead of raising it."""
        try:
            yield
        except GetawayError as error:
            self.say(f"✗ {error}", "bad")

    def action_move(self, by: int) -> None:
        for rows in self.query(Rows)[:1]:
            rows.move(by)

    def action_help(self) -> None:
        self.app.show_help(self.help_topic(), self.live_keys())

    def help_topic(self) -> str:
        """The id of the rulebook section that explains what is on the screen."""
        return ""


class Page(BaseScreen[None]):
    """A full screen. `draw` puts all its words in place, so it follows a change of language."""

    def __init__(self) -> None:
        super().__init__()
        self.title_bar = TitleBar()

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield from self.body()
        with Vertical(id="foot"):
            yield from self.foot()
            yield self.notice
            yield self.key_bar

    def body(self) -> ComposeResult:
        yield from ()

    def foot(self) -> ComposeResult:
        """What stays in view when a small terminal has to scroll the body."""
        yield from ()

    def draw(self) -> None:
        """Show things as they now are."""

    def on_screen_resume(self) -> None:
        self.draw()
        self.key_bar.redraw()

    def menu_rows(self) -> list[Row]:
        """The menu, with an action for each row's value."""
        return [Row(key.action, (key.label, key.shown)) for key in self.live_keys() if key != MENU]

    def action_menu(self) -> None:
        from tui.screens.dialogs import Menu

        self.app.push_screen(
            Menu(_("Menu"), self.menu_rows(), columns=(0, 5), search=True), self._run_chosen
        )

    async def _run_chosen(self, action: str | None) -> None:
        if action:
            await self.run_action(action)

    def action_back(self) -> None:
        if self.may_leave(self.app.go_back):
            self.app.go_back()


class Dialog(BaseScreen[T | None], ModalScreen[T | None]):
    """A box over the screen, which gives back a result, or None if the GM thinks better of it."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self._heading = title

    def compose(self) -> ComposeResult:
        with Vertical(id="box") as box:
            box.border_title = Content(self._heading)
            yield from self.body()
            yield self.notice
            yield self.key_bar

    def body(self) -> ComposeResult:
        yield from ()

    def close(self, result: T | None = None) -> None:
        # The second click of a double click may arrive after the dialog has closed.
        if self.is_active:
            self.dismiss(result)

    def action_back(self) -> None:
        self.close()
