"""The inbox: what each pasted roll will do, shown before it is done."""

from collections import Counter, deque
from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path
from typing import Any, ClassVar

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding

from core.chat import wording
from core.chat.draft import Item, Status
from core.chat.messages import OLD, Batch, Message, Reason
from core.chat.replies import copied_reply, without_markdown
from core.chat.sorting import Choice
from core.errors import GetawayError
from core.wording.language import N_, _, ngettext
from saves.campaign.group import today
from saves.chat.inbox import Delivery, InboxResult
from saves.service import OpenCampaign
from tui.keys import BACK, DELETE, HELP, POST, TAKE_BACK, Key
from tui.lines import Line, paragraph
from tui.screens.chat.players import ask_whom_they_play
from tui.screens.common.base import BaseScreen, Dialog
from tui.screens.common.dialogs import Menu, explanation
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
# The time, the player, the die with its comment, and what it does.
_COLUMNS = (13, 11, 14, 0)
_DIGITS = range(1, 10)
_DETAIL_LINES = 3
_UNKNOWN = (Reason.UNKNOWN, Reason.UNKNOWN_USER)
_NO_ROLLS = (Reason.NOT_UNDERSTOOD, Reason.TYPED_NUMBER, Reason.UNKNOWN_HEADINGS)
# The value of the row that the old messages are folded into.
_OLD_ROW = object()


def offer_paste(
    screen: BaseScreen[Any],
    campaign: OpenCampaign,
    game: Path | None,
    pasted: str,
    then: Callable[[InboxResult | None], None],
    *,
    or_one_line: bool = False,
) -> bool:
    """Open the inbox if a paste has a roll or an answer in it. One line must be a bot's reply."""
    lines = [*filter(None, map(without_markdown, pasted.splitlines()))]
    if not (or_one_line or lines[1:] or (lines and copied_reply(lines))):
        return False
    with screen.refusals():
        batch = campaign.read(pasted)
        is_explained = or_one_line and any(
            m.flaw == Reason.UNKNOWN_HEADINGS for m in batch.messages
        )
        if not (is_explained or any(m.faces or m.flaw not in _NO_ROLLS for m in batch.messages)):
            return False
        screen.say()
        screen.app.push_screen(InboxDialog(campaign, game, [batch]), then)
    return True


def tell_result(screen: BaseScreen[Any], result: InboxResult) -> None:
    counts = Counter(item.status for item in result.items if item.reason not in OLD)
    told = _(
        "Inbox: {taken} played, {waiting} waiting, {skipped} not played.",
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
        Key("enter", "take", N_("Play what is marked ✓"), N_("Play them")),
        Key("space", "place", N_("Say whose this is, or for which game"), N_("Choose")),
        Key("space", "fold", N_("Show or hide the old messages"), N_("Show or hide")),
        Key("space", "anyway", N_("Play this old message anyway"), N_("Play anyway")),
        DELETE._replace(keys=f"delete,{DELETE.keys}", word=N_("Discard")),
        TAKE_BACK,
        HELP,
        BACK,
    )

    def __init__(
        self, campaign: OpenCampaign, game: Path | None = None, batches: Sequence[Batch] = ()
    ) -> None:
        """A `game` that is named takes dice even if it is not public."""
        super().__init__(_("Inbox"))
        self._campaign, self._game, self._batches = campaign, game, [*batches]
        self._choices: dict[str, Choice] = {}
        # What Enter would do, once that has been worked out and shown.
        self._items: Sequence[Item] | None = None
        # Numbers that were typed while it was being worked out.
        self._typed_early = deque[int]()
        self._shows_old = False
        self._asked_about: set[tuple[str, str]] = set()
        self.rows = Rows(*_COLUMNS, select_first=True)
        self._detail = Drawing(self._paint_detail, id="detail")

    def body(self) -> ComposeResult:
        legend = _("✓ will be played   … waits   × will not be played   ? needs your choice")
        yield from (explanation(legend), self.rows, self._detail)

    def help_topic(self) -> str:
        return "inbox"

    def on_mount(self) -> None:
        self._look()

    def on_paste(self, event: events.Paste) -> None:
        with self.refusals():
            self._batches.append(self._campaign.read(event.text))
            self._look()

    @property
    def _delivery(self) -> Delivery:
        return Delivery([*self._batches], "app", {**self._choices}, self._game)

    # Showing

    def _look(self) -> None:
        self._items = None
        self._preview(self._delivery)

    @work(thread=True, exclusive=True, group=READING)
    def _preview(self, delivery: Delivery) -> None:
        try:
            call_on_screen(self._show, self._campaign.preview(delivery))
        except GetawayError as error:
            call_on_screen(self.say, f"✗ {error}", "bad")

    def _show(self, result: InboxResult) -> None:
        items = self._items = result.items
        self._show_rows(
            next((place for place, item in enumerate(items) if item.seats), self.rows.value)
        )
        self.say(" ".join(result.unread), "bad")
        strangers = (item.message for item in items if item.reason in _UNKNOWN)
        if new := next((m for m in strangers if (m.who, m.discord) not in self._asked_about), None):
            self._ask_about(new)
        while self._typed_early and self._items is not None:
            self.action_pick(self._typed_early.popleft())

    def _show_rows(self, keep: object) -> None:
        day, items = today(self._campaign.folder), self._items or ()
        rows = [_row(n, item, day) for n, item in enumerate(items) if item.reason not in OLD]
        if old := [_row(n, item, day) for n, item in enumerate(items) if item.reason in OLD]:
            count = ngettext(
                "{n} old message is not played again",
                "{n} old messages are not played again",
                len(old),
            )
            rows.append(Row(_OLD_ROW, (f"{'−' if self._shows_old else '+'} {count}",), "dim"))
            rows += old if self._shows_old else []
        empty = Row(None, (_("Nothing waits. Copy some of the chat, and paste it here."),), "dim")
        self.rows.show(rows or [empty], keep=keep)
        self.on_rows_moved()

    def on_rows_moved(self) -> None:
        self._detail.redraw()
        self.key_bar.redraw()

    @property
    def _pointed(self) -> Item | None:
        place = self.rows.value
        return self._items[place] if self._items and isinstance(place, int) else None

    def _paint_detail(self, width: int, _height: int) -> list[Line]:
        if (item := self._pointed) is None:
            return []
        if item.seats:
            doubt = "" if item.reason == Reason.WHICH_GAME else f"({wording.outcome(item)}) "
            asked = (
                _("Whose roll? Press its number:")
                if item.reason == Reason.WHOSE
                else _("Which game? Press its number:")
            )
            return paragraph(
                f"{doubt}{asked}  {_numbered(item)}", width, "accent", most=_DETAIL_LINES
            )
        return paragraph(wording.line(item), width, most=_DETAIL_LINES)

    # Choosing

    def allows(self, action: str) -> bool:
        item = self._pointed
        return {
            "place": bool(item and (item.seats or item.reason in _UNKNOWN)),
            "fold": self.rows.value is _OLD_ROW,
            "anyway": bool(item and item.reason in OLD),
            "delete": bool(item and item.message.id and (item.status != "skipped" or item.seats)),
            "take_back": bool(self._choices),
        }.get(action, True)

    def action_pick(self, number: int) -> None:
        if self._items is None:
            self._typed_early.append(number)
        elif (item := self._pointed) and number <= len(_labels(item)):
            seats = item.seats[number - 1 : number] or item.seats
            self._choose(item.message, tuple((seat.game.id, seat.side) for seat in seats))

    def action_place(self) -> None:
        def chosen(number: int | None) -> None:
            if number:
                self.action_pick(number)

        if (item := self._pointed) and item.seats:
            rows = [Row(number, (label,)) for number, label in enumerate(_labels(item), 1)]
            self.app.push_screen(Menu(_("Where does it go?"), rows, search=True), chosen)
        elif item:
            self._ask_about(item.message)

    def action_fold(self) -> None:
        self._shows_old = not self._shows_old
        self._show_rows(_OLD_ROW)

    def action_anyway(self) -> None:
        if item := self._pointed:
            self._choose(item.message, "anyway")

    async def on_rows_chosen(self) -> None:
        for action in filter(self.allows, ("place", "fold") if self.is_active else ()):
            await self.run_action(action)

    def _ask_about(self, message: Message) -> None:
        self._asked_about.add((message.who, message.discord))
        ask_whom_they_play(self, self._campaign.campaign, message, self._look)

    def action_delete(self) -> None:
        if item := self._pointed:
            self._choose(item.message, "discard")

    def _choose(self, message: Message, choice: Choice) -> None:
        self._choices.pop(message.id, None)
        self._choices[message.id] = choice
        self._look()

    def action_take_back(self) -> None:
        self._choices.popitem()
        self._look()

    def action_take(self) -> None:
        if self._items is not None:
            self._items = None
            self._take(self._delivery)

    @work(thread=True, group=WRITING)
    def _take(self, delivery: Delivery) -> None:
        try:
            call_on_screen(self.close, self._campaign.take(delivery))
        except GetawayError as error:
            call_on_screen(self._failed, error)

    def _failed(self, error: GetawayError) -> None:
        self.say(f"✗ {error}", "bad")
        self._items = []


def _row(place: int, item: Item, today: date) -> Row:
    message = item.message
    is_question = bool(item.seats) or item.reason in _UNKNOWN
    mark, tone = _QUESTION if is_question else _MARKS[item.status]
    told = _numbered(item) if item.seats else wording.outcome(item, briefly=True)
    if item.game and not item.seats:
        # A game is told by its prey, unless it has been given a title.
        narrator = item.game.narrator
        game = narrator.setup.title or _("{name}'s game", name=narrator.sides[0])
        told = f"{game}: {told}"
    said = " · ".join(filter(None, (wording.what(message), wording.comment(message))))
    cells = f"{mark} {wording.when(message, today)}", message.who, said, told
    return Row(
        place, cells, tone, {1: tone, 2: tone, 3: tone if is_question or item.reason else ""}
    )


def _labels(item: Item) -> list[str]:
    """One roll can serve all the games of one player, but never two players."""
    names = [wording.seat_name(seat, item.seats) for seat in item.seats]
    return [*names, _("all")] if names[1:] and item.message.who else names


def _numbered(item: Item) -> str:
    return "  ".join(f"{n} {label}" for n, label in zip(_DIGITS, _labels(item), strict=False))
