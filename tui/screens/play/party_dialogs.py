"""The dialogs about a chase's members: changing one, and splitting the party."""

from collections.abc import Callable, Iterator

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widgets import Label

from core.chase.member_wording import member_name
from core.chase.movement import feet
from core.chase.sides import SIDES
from core.chase.split import SPLIT
from core.chase.state import ChaseState
from core.engine.history import History
from core.games import narrator_for
from core.reading.values import read_whole
from core.wording.language import N_, _
from tui.keys import BACK, HELP, Key
from tui.screens.common.dialogs import Question, explanation
from tui.widgets.line_input import LineInput
from tui.widgets.rows import Row, Rows
from tui.widgets.tick_list import TickList

# The name, the count, the speed, and a remark.
MEMBER_COLUMNS = (0, 7, 9, 18)


def can_split(history: History) -> bool:
    return history.prompt is not None and SPLIT in history.prompt.unlisted


def member_rows(history: History, action: str = "") -> Iterator[Row]:
    """Each side with its members by place: all, or those whom an action can be done to."""
    state = history.state
    assert isinstance(state, ChaseState)
    for side, title in zip(SIDES, narrator_for(history.game).sides, strict=True):
        yield Row(None, (title, f"×{state.size(side)}", feet(state.speed(side)), ""), "heading")
        speeds = {member.speed for member in state.present(side).values()}
        for place, member in enumerate(state.members):
            if member.side != side or (action and member.away != (action == "join")):
                continue
            name = history.game.setup.members[place].name
            cells = f"  {name}", f"×{member.count}", feet(member.speed)
            if member.away:
                yield Row(place, (*cells, _("out of the chase")), "dim")
            elif len(speeds) > 1 and member.speed == state.speed(side):
                yield Row(place, (*cells, _("◂ slowest")), "strong")
            else:
                yield Row(place, (*cells, ""))


class PartyDialog(Question[tuple[str, int]]):
    """Gives back an action, and the place of the member that it is for."""

    KEYS = (
        Key("enter", "give('speed')", N_("Change this member's speed"), N_("Speed")),
        Key("minus", "give('count')", N_("Change this member's count"), N_("Loss")),
        Key("space", "give('leave')", N_("Leave this member out of the chase"), N_("Leave out")),
        Key("enter,space", "give('join')", N_("Bring this member back"), N_("Bring back")),
        Key("ctrl+s", f"give({SPLIT!r})", N_("Split the party"), N_("Split")),
        HELP,
        BACK,
    )

    def __init__(self, history: History) -> None:
        super().__init__(_("Members"))
        self._history = history
        self.rows = Rows(*MEMBER_COLUMNS, select_first=True)

    def body(self) -> ComposeResult:
        yield self.rows

    def on_mount(self) -> None:
        self.rows.show(list(member_rows(self._history)))
        self.key_bar.redraw()

    @property
    def _is_away(self) -> bool:
        state, place = self._history.state, self.rows.value
        return isinstance(state, ChaseState) and place is not None and state.members[place].away

    def allows(self, action: str) -> bool:
        if action == f"give({SPLIT!r})":
            return can_split(self._history)
        return not action.startswith("give") or self._is_away == (action == "give('join')")

    def on_rows_moved(self) -> None:
        self.key_bar.redraw()

    def on_rows_chosen(self) -> None:
        self.action_give("join" if self._is_away else "speed")

    def action_give(self, action: str) -> None:
        self.close((action, self.rows.value))


class _NumberInput(LineInput):
    def check_consume_key(self, key: str, character: str | None) -> bool:
        return key != "space" and super().check_consume_key(key, character)


class SplitDialog(Question[bool]):
    """Calls `split` with who goes and how many follow. If that refuses, the ticks stay.

    The cursor starts on the member whose place is `at`.
    """

    KEYS = (
        Key("space", "tick", N_("Tick or untick this member"), N_("Tick")),
        Key("enter", "split", N_("Split the party"), N_("Split")),
        HELP,
        BACK,
    )

    def __init__(
        self, history: History, split: Callable[[list[str], int], object], at: int
    ) -> None:
        super().__init__(_("Split the party"))
        assert isinstance(history.state, ChaseState)
        self._setup, self._state, self._split = history.game.setup, history.state, split
        choices = list(self._choices())
        self._first = next((n for n, (_label, place) in enumerate(choices) if place == at), 0)
        self.ticks = TickList(*choices, compact=True)
        self.following = _NumberInput()

    def _choices(self) -> Iterator[tuple[Content, int]]:
        for side in SIDES:
            for place, member in self._state.present(side).items():
                label = f"{member_name(self._setup, place, member)}, {feet(member.speed)}"
                if side == "pursuing":
                    label = _("After them: {names}.", names=label)
                yield Content(label), place

    def body(self) -> ComposeResult:
        if self._state.has_members("pursuing"):
            yield explanation(_("Tick who goes their own way, and the pursuers who follow them."))
            yield self.ticks
            return
        yield explanation(_("Tick who goes their own way, and type how many pursuers follow them."))
        yield self.ticks
        with HorizontalGroup(id="following"):
            most = self._state.pursuing_size
            yield Label(Content(_("Pursuers who follow, of {most}:", most=most)))
            yield self.following

    def on_mount(self) -> None:
        self.ticks.highlighted = self._first

    def action_move(self, by: int) -> None:
        place = (self.ticks.highlighted or 0) + by
        self.ticks.highlighted = min(max(place, 0), self.ticks.option_count - 1)

    def action_tick(self) -> None:
        self.ticks.action_select()

    def action_split(self) -> None:
        names = [self._setup.members[place].name for place in self.ticks.selected]
        with self.refusals():
            typed = self.following.value.strip()
            self._split(names, read_whole(typed, 1, self._state.pursuing_size) if typed else 0)
            self.close(True)
