"""The dialog in which a party is split."""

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
from core.reading.values import read_whole
from core.wording.language import N_, _
from tui.keys import BACK, HELP, Key
from tui.screens.common.dialogs import Question, explanation
from tui.widgets.line_input import LineInput
from tui.widgets.tick_list import TickList


def can_split(history: History) -> bool:
    return history.prompt is not None and SPLIT in history.prompt.unlisted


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
                    label = _("Chasing them: {names}.", names=label)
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
            yield Label(Content(_("How many of the {most} pursuers follow?", most=most)))
            yield self.following

    def on_mount(self) -> None:
        self.ticks.highlighted = self._first

    def action_move(self, by: int) -> None:
        place = (self.ticks.highlighted or 0) + by
        self.ticks.highlighted = min(max(place, 0), self.ticks.option_count - 1)

    def action_tick(self) -> None:
        self.ticks.action_select()

    def action_split(self) -> None:
        names = [self._state.name_of(place, self._setup) for place in self.ticks.selected]
        with self.refusals():
            typed = self.following.value.strip()
            self._split(names, read_whole(typed, 1, self._state.pursuing_size) if typed else 0)
            self.close(True)
