"""What every screen has: its keys, a notice line, and a way to say that something was refused."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, TypeVar, cast

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen, Screen
from textual.widgets import OptionList

from core.errors import GetawayError
from saves.settings import Settings
from tui.keys import DIALOG_HELP, HELP, Key
from tui.lines import Span
from tui.sizes import WIDE, size_classes
from tui.themes import Tone
from tui.widgets.bars import KeyBar, Notice
from tui.widgets.rows import Rows

if TYPE_CHECKING:
    from saves.campaign.folder import Campaign
    from saves.game.file import GameFile
    from saves.service import OpenCampaign
    from saves.session import Session

T = TypeVar("T")
_PAGE, _WHOLE_LIST = 10, 1_000_000


class Host(Protocol):
    """What a screen may ask of the app: the settings, and the screens that it cannot import."""

    settings: Settings
    # What must be said once the terminal is the shell's again.
    last_words: list[str]
    sync_status: Span
    # The session of each game that is on a screen.
    open_games: "list[Session]"

    @property
    def page(self) -> "BaseScreen[Any]": ...
    def change_settings(self, **changes: Any) -> None: ...
    def copy(self, text: str, if_taken: Callable[[], object]) -> None: ...
    def publish(self, folder: Path) -> None: ...
    def sync(self, folder: Path | None, *, afresh: bool = False) -> None: ...
    def send_post(self, game: Path) -> bool: ...
    def is_sending(self, game: Path) -> bool: ...
    def session(self, file: "GameFile", *, keeps_unsaved: bool = False) -> "Session": ...
    def open_campaign(self, campaign: "Campaign") -> "OpenCampaign": ...
    def create_campaign(self, name: str) -> Path: ...
    def go_back(self) -> None: ...
    def open(self, path: Path) -> None: ...
    def play(self, file: "GameFile", *, instead: bool = False) -> None: ...
    def new_game(self, beside: Path | None) -> None: ...
    def set_up(
        self, campaign: "Campaign", written: dict[str, Any], *, instead: bool, after: Path | None
    ) -> None: ...

    def change_setup(self, file: "GameFile") -> None: ...
    def import_into(self, campaign: "Campaign") -> None: ...
    def show_help(self, topic: str, keys: Sequence[Key]) -> None: ...


class BaseScreen(Screen[T]):
    """A screen whose `KEYS` give its bindings. The arrows move the pointer of its list.

    List the most useful keys first: a narrow key bar leaves out the last.
    """

    KEYS: ClassVar[Sequence[Key]] = ()
    BINDINGS: ClassVar = [
        Binding("up", "move(-1)"),
        Binding("down", "move(1)"),
        Binding("pageup", f"move({-_PAGE})"),
        Binding("pagedown", f"move({_PAGE})"),
        Binding("home", f"move({-_WHOLE_LIST})"),
        Binding("end", f"move({_WHOLE_LIST})"),
    ]

    def __init_subclass__(cls, **options: Any) -> None:
        bindings = [
            Binding(key.keys, f"perform({key.action!r})", priority=True)
            for key in cls.KEYS
            if key.keys
        ]
        cls.BINDINGS = [*vars(cls).get("BINDINGS", ()), *bindings]
        super().__init_subclass__(**options)

    def __init__(self) -> None:
        super().__init__()
        # Textual adds these only after a first frame, which would flash in the wrong layout.
        self.add_class(*size_classes(*self.app.size), update=False)
        self.notice = Notice()
        self.key_bar = KeyBar(self.shown_keys)

    @property
    def host(self) -> Host:
        return cast(Host, self.app)

    @property
    def is_wide(self) -> bool:
        return self.app.size.width >= WIDE

    def live_keys(self) -> list[Key]:
        return [key for key in self.KEYS if self.allows(key.action)]

    def shown_keys(self) -> list[Key]:
        return [key for key in self.live_keys() if self.shows(key.action)]

    def shows(self, action: str) -> bool:
        """Whether the campaign has a use for something. If not, only the menu lists it."""
        return True

    def allows(self, action: str) -> bool:
        """Whether one of the `KEYS` works now."""
        return True

    def may_leave(self, leave: Callable[[], None]) -> bool:
        """Whether closing loses nothing. A screen that says no may call `leave` later."""
        return True

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if isinstance(self.focused, OptionList):
            return False  # An open Select needs Enter, Esc and the arrows for itself.
        # This lets two keys share one stroke, each in its own circumstances.
        return action != "perform" or self.allows(str(parameters[0]))

    async def action_perform(self, action: str) -> None:
        """Carry out the action of a key, whether it was pressed, clicked or picked in the menu."""
        await self.run_action(action)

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
        self.host.show_help(self.help_topic(), self.live_keys())

    def help_topic(self) -> str:
        """The id of the rulebook section that explains what is on the screen."""
        return ""


class Dialog(BaseScreen[T | None], ModalScreen[T | None]):
    """A box over the screen, which gives back a result, or None if the GM thinks better of it."""

    def __init_subclass__(cls, **options: Any) -> None:
        cls.KEYS = [DIALOG_HELP if key == HELP else key for key in cls.KEYS]
        super().__init_subclass__(**options)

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
