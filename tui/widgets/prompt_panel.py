"""What a game waits on: the question, and for the GM, its options and the line to answer in."""

from collections.abc import Collection, Sequence

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import Vertical

from core.engine.events import Outcome
from core.engine.history import History
from core.games import narrator_for
from core.wording.language import _
from core.wording.log import brief, read_log, recap
from core.wording.narrator import Offer
from tui.keys import Key
from tui.lines import Line, centred, clip, paragraph
from tui.pictures.log.entries import BANDS
from tui.sizes import TALL
from tui.widgets.answers import hint, move_rows, read_answer, roll_rows
from tui.widgets.bars import KeyBar
from tui.widgets.drawing import ROUND_A_TITLE, Drawing, set_border_title
from tui.widgets.line_input import LineInput
from tui.widgets.rows import Row, Rows

_QUESTION_LINES = 4
# A recap's turning points take no more than this part of the window's height.
_RECAP_SHARE = 5


class QuestionPanel(Vertical):
    """The question, or a finished game's recap."""

    def __init__(self, history: History) -> None:
        super().__init__(id="prompt", classes="panel")
        self._history = history
        self._question = Drawing(self._paint, classes="fitted")

    def compose(self) -> ComposeResult:
        yield self._question

    def show(self, history: History) -> None:
        self._history = history
        set_border_title(self, self._title())
        self._question.redraw()

    def _title(self) -> str:
        prompt, names = self._history.prompt, narrator_for(self._history.game).prompt_names
        return _(names[prompt.id]) if prompt else _("Recap")

    def _paint(self, width: int, _height: int) -> list[Line]:
        history = self._history
        if (prompt := history.prompt) is None:
            return _paint_recap(history, width, self.app.size.height // _RECAP_SHARE)
        narrator = narrator_for(history.game)
        question = narrator.question(history.state, prompt)
        return paragraph(question, width, "strong", most=_QUESTION_LINES)


class WaitingPanel(QuestionPanel):
    """For the players: the question, under a band that says who must answer it."""

    def _paint(self, width: int, height: int) -> list[Line]:
        lines, prompt = super()._paint(width, height), self._history.prompt
        if prompt is None:
            return lines
        narrator = narrator_for(self._history.game)
        parts = {narrator.role_of(side) for side in prompt.who}
        band = BANDS[parts.pop() if len(parts) == 1 else None]
        waiting = clip(_("Waiting on: {who}", who=narrator.waiting_on(prompt)), width)
        rows = ("", waiting, "") if self.app.size.height >= TALL else (waiting,)
        return [
            *(centred([(row, band)], width, band) for row in rows),
            *(centred(line, width) for line in lines),
        ]


def _paint_recap(history: History, width: int, room: int) -> list[Line]:
    """The outcome, wherever it comes, among as many of the latest other lines as fit."""
    headline, *texts = recap(history)
    entries = brief(read_log(history))
    ending = max((n for n, e in enumerate(entries) if isinstance(e.event, Outcome)), default=None)
    is_cut = False
    latest: list[Line] = []
    for place, text in reversed(list(enumerate(texts))):
        if place == ending:
            latest = paragraph(text, width, "strong", most=2) + latest
        elif not is_cut:
            lines = paragraph(text, width, "prose" if entries[place].is_note else "", most=3)
            room -= len(lines)
            is_cut = room < 0
            latest = [[("…", "dim")], *latest] if is_cut else lines + latest
    return [*paragraph(headline, width, "accent", most=2), *latest]


class AnswerPanel(QuestionPanel):
    """For the GM: the question, a row for each move, and the line to type in."""

    def __init__(self, history: History) -> None:
        super().__init__(history)
        self.moves = Rows()
        self.entry = LineInput()
        # The sides that have a player, for whom Enter must not roll.
        self.played: Collection[str] = ()
        # Moves that are the screen's own, and not the game's.
        self.more_moves: Sequence[Offer] = ()
        self._numbered: dict[int, Offer] = {}
        self._onward: Sequence[Key] = ()
        self._onward_bar = KeyBar(lambda: self._onward)

    def compose(self) -> ComposeResult:
        yield from (*super().compose(), self.moves, self._onward_bar, self.entry)

    def show_onward(self, keys: Sequence[Key]) -> None:
        """Offer what can come after a finished game."""
        self._onward = keys
        self._onward_bar.redraw()

    def show(self, history: History) -> None:
        super().show(history)
        narrator, prompt = narrator_for(history.game), history.prompt
        self._numbered = narrator.moves(history.state, prompt) if prompt else {}
        self._question.display = self._question_for_title() is None
        self.entry.placeholder = hint(prompt, self.played)
        rows = []
        if prompt:
            rows = [*roll_rows(narrator, prompt, self.played), *move_rows(self._numbered)]
            offers = narrator.offers(history.state, prompt)
            indent = "   " if self._numbered else ""
            at_hand = [*self.more_moves, *(offer for offer in offers if offer.at_hand)]
            rows += [Row(offer, (indent + offer.label,)) for offer in at_hand]
            # The panel keeps the room it has taken, so that the log does not jump at every step.
            rows += [Row(None, ("",))] * (len(self.moves.rows) - len(rows))
        self.moves.show(rows)

    def answer(self) -> Offer | str | None:
        """What Enter would give. At a choice, a number stands for the move that has it."""
        narrator, prompt = narrator_for(self._history.game), self._history.prompt
        return read_answer(self.entry.value, self.moves.value, narrator, prompt, self._numbered)

    def _question_for_title(self) -> str | None:
        """The question, if it is short enough to stand in the panel's frame."""
        history = self._history
        if history.prompt is None:
            return None
        question = narrator_for(history.game).question(history.state, history.prompt)
        return question if cell_len(question) <= self.app.size.width - ROUND_A_TITLE else None

    def _title(self) -> str:
        return self._question_for_title() or super()._title()

    def on_resize(self) -> None:
        self._question.display = self._question_for_title() is None
        set_border_title(self, self._title())
