"""The inbox: what each pasted roll will do, shown before it is done."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding

from core.chat import wording
from core.chat.feed import Item, Seat, Status
from core.chat.messages import Message, Reason
from core.chat.overlap import Copied, joined
from core.chat.replies import bare_lines, read_reply
from core.errors import GetawayError
from core.wording.language import N_, _
from saves.chat.contests import Scope
from saves.chat.inbox import Inbox, InboxResult
from tui.keys import BACK, DELETE, HELP, POST, TAKE_BACK, Key
from tui.lines import Line, paragraph
from tui.screens.chat.players import ask_whom_they_play
from tui.screens.common.base import BaseScreen, Dialog
from tui.screens.common.dialogs import Menu
from tui.themes import Tone
from tui.widgets.drawing import Drawing
from tui.widgets.rows import Row, Rows
from tui.workers import READING, WRITING, call_on_screen

_QUESTION: tuple[str, Tone] = ("?", "accent")
_MARKS: dict[Status, tuple[str, Tone]] = {
    "taken": ("✓", "good"),
    "waiting": ("…", ""),
    "skipped": ("×", "dim"),
}
_COLUMNS = (14, 18, 12, 0)
_DIGITS = range(1, 10)
_DETAIL_LINES = 3
_UNKNOWN = (Reason.UNKNOWN, Reason.UNKNOWN_USER)
_NO_ROLLS = (Reason.NOT_UNDERSTOOD, Reason.TALK)


def offer_paste(
    screen: BaseScreen[Any],
    scope: Scope,
    pasted: str,
    then: Callable[[InboxResult | None], None],
    *,
    or_one_line: bool = False,
) -> bool:
    """Open the inbox if a paste has a roll or an answer in it. One line must be a bot's reply."""
    lines = bare_lines(pasted)
    if not (or_one_line or lines[1:] or read_reply(lines)):
        return False
    with screen.refusals():
        messages = Inbox(scope).read(pasted)
        if all(each.message.is_talk or each.message.flaw in _NO_ROLLS for each in messages):
            return False
        screen.say()
        screen.app.push_screen(InboxDialog(scope, messages), then)
    return True


def tell_result(screen: BaseScreen[Any], result: InboxResult) -> None:
    counts = Counter(item.status for item in result.items if item.reason != Reason.READ)
    told = _(
        "Inbox: {taken} taken, {waiting} waiting, {skipped} passed over.",
        **{status: counts[status] for status in _MARKS},
    )
    if len(result.items) == 1:
        told = wording.line(result.items[0])
    if result.moved:
        told += " " + _("{key} posts what is new.", key=POST.name)
    troubles = [*result.unsaved, *result.unread, *result.remarks]
    screen.say(" ".join([told, *troubles]), "bad" if troubles else "accent")


class InboxDialog(Dialog[InboxResult]):
    BINDINGS: ClassVar = [Binding(str(n), f"pick({n})") for n in _DIGITS]
    KEYS = (
        Key("enter", "take", N_("Play what is marked ✓"), N_("Do it")),
        Key("space", "place", N_("Say whose this is, or for which game"), N_("Place")),
        DELETE._replace(keys=f"delete,{DELETE.keys}", word=N_("Discard")),
        TAKE_BACK,
        HELP,
        BACK,
    )

    def __init__(self, scope: Scope, messages: Sequence[Copied] = ()) -> None:
        super().__init__(_("Inbox"))
        self._inbox, self._messages = Inbox(scope, gm_is_looking=True), messages
        self._choices: dict[str, tuple[tuple[str, str], ...]] = {}
        # What Enter would do, once that has been worked out and shown.
        self._items: list[Item] | None = None
        self._asked_about: set[tuple[str, str]] = set()
        self.rows = Rows(*_COLUMNS, select_first=True)
        self._detail = Drawing(self._paint_detail, id="detail")

    def body(self) -> ComposeResult:
        yield from (self.rows, self._detail)

    def help_topic(self) -> str:
        return "inbox"

    def on_mount(self) -> None:
        self._look()

    def on_paste(self, event: events.Paste) -> None:
        with self.refusals():
            self._messages = joined(self._messages, self._inbox.read(event.text))
            self._look()

    # Showing

    def _look(self) -> None:
        self._items = None
        self._peek({**self._choices})

    @work(thread=True, exclusive=True, group=READING)
    def _peek(self, choices: dict[str, tuple[tuple[str, str], ...]]) -> None:
        try:
            call_on_screen(self._show, self._inbox.peek(self._messages, choices))
        except GetawayError as error:
            call_on_screen(self.say, f"✗ {error}", "bad")

    def _show(self, result: InboxResult) -> None:
        items = self._items = [item for item in result.items if item.reason != Reason.READ]
        rows = [_row(place, item) for place, item in enumerate(items)]
        if old := len(result.items) - len(items):
            rows.append(Row(None, (f"× {_(Reason.READ.value)}: {old}",), "dim"))
        empty = Row(None, (_("Nothing waits. Paste a stretch of the chat here."),), "dim")
        questions = (place for place, item in enumerate(items) if item.seats)
        self.rows.columns = _COLUMNS if items else (0,)
        self.rows.show(rows or [empty], keep=next(questions, self.rows.value))
        self.say(" ".join(result.unread), "bad")
        self.on_rows_moved()
        strangers = (item.message for item in items if item.reason in _UNKNOWN)
        if new := next((m for m in strangers if (m.who, m.discord) not in self._asked_about), None):
            self._ask_about(new)

    def on_rows_moved(self) -> None:
        self._detail.redraw()
        self.key_bar.redraw()

    @property
    def _pointed(self) -> Item | None:
        return self._items[self.rows.value] if self._items and self.rows.value is not None else None

    def _paint_detail(self, width: int, _height: int) -> list[Line]:
        if (item := self._pointed) is None:
            return []
        if item.seats:
            doubt = "" if item.reason == Reason.WHICH_GAME else f"({wording.outcome(item)}) "
            question = f"{doubt}{_('Which game?')}  {_numbered(item.seats)}"
            return paragraph(question, width, "accent", most=_DETAIL_LINES)
        return paragraph(wording.line(item), width, most=_DETAIL_LINES)

    # Choosing

    def allows(self, action: str) -> bool:
        item = self._pointed
        return {
            "place": bool(item and (item.seats or item.reason in _UNKNOWN)),
            "delete": bool(item and item.message.id and (item.status != "skipped" or item.seats)),
            "take_back": bool(self._choices),
        }.get(action, True)

    def action_pick(self, number: int) -> None:
        if (item := self._pointed) and item.seats and number <= len(_labels(item.seats)):
            self._choose(item.message, item.seats[number - 1 : number] or item.seats)

    def action_place(self) -> None:
        def chosen(number: int | None) -> None:
            if number:
                self.action_pick(number)

        if (item := self._pointed) and item.seats:
            rows = [Row(number, (label,)) for number, label in enumerate(_labels(item.seats), 1)]
            self.app.push_screen(Menu(_("Which game?"), rows, search=True), chosen)
        elif item:
            self._ask_about(item.message)

    def on_rows_chosen(self) -> None:
        if self.is_active and self.allows("place"):
            self.action_place()

    def _ask_about(self, message: Message) -> None:
        self._asked_about.add((message.who, message.discord))
        ask_whom_they_play(self, self._inbox.scope.campaign, message, self._look)

    def action_delete(self) -> None:
        if item := self._pointed:
            self._choose(item.message, [])

    def _choose(self, message: Message, seats: list[Seat]) -> None:
        self._choices.pop(message.id, None)
        self._choices[message.id] = tuple((seat.game.id, seat.side) for seat in seats)
        self._look()

    def action_take_back(self) -> None:
        self._choices.popitem()
        self._look()

    def action_take(self) -> None:
        if self._items is not None:
            self._items = None
            self._take()

    @work(thread=True, group=WRITING)
    def _take(self) -> None:
        try:
            call_on_screen(self.close, self._inbox.take(self._messages, self._choices))
        except GetawayError as error:
            call_on_screen(self._failed, error)

    def _failed(self, error: GetawayError) -> None:
        self.say(f"✗ {error}", "bad")
        self._items = []


def _row(place: int, item: Item) -> Row:
    message = item.message
    is_question = bool(item.seats) or item.reason in _UNKNOWN
    mark, tone = _QUESTION if is_question else _MARKS[item.status]
    told = _numbered(item.seats) if item.seats else wording.outcome(item, briefly=True)
    # A game is told by its prey, unless the GM has given it a title.
    game = [item.game.narrator.setup.title or item.game.narrator.sides[0]] if item.game else []
    cells = f"{mark} {message.who}", f"{wording.what(message)} {message.bot}", *game, told
    last: Tone = tone if is_question else "dim" if item.reason else ""
    return Row(place, cells, tone, {len(cells) - 1: last})


def _labels(seats: list[Seat]) -> list[str]:
    return [*(wording.seat_name(seat, seats) for seat in seats), *([_("all")] if seats[1:] else [])]


def _numbered(seats: list[Seat]) -> str:
    return "  ".join(f"{n} {label}" for n, label in zip(_DIGITS, _labels(seats), strict=False))
