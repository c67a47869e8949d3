"""What a game waits on: the question, and for the GM, its options and the line to answer in."""

from collections.abc import Mapping

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import Vertical

from core.engine.dice import name_dice
from core.engine.history import History
from core.engine.prompt import ROLL, Prompt
from core.games import narrator_for
from core.reading.values import plain, read_word
from core.wording.language import _
from core.wording.log import recap
from core.wording.narrator import Offer
from tui.lines import Line, paragraph
from tui.widgets.drawing import Drawing, set_border_title
from tui.widgets.line_input import LineInput
from tui.widgets.move_list import MoveList
from tui.widgets.rows import Row, Rows

_LABEL_WIDTH = 35
_QUESTION_LINES = 4
_TURNING_POINT_LINES = 5
# With more moves than this, the question goes into the frame to leave the status its room.
_ROOMY_MOVES = 5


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

    def show_prospects(self, prospects: Mapping[str, str]) -> None:
        """Put the odds after each option beside it, if the options are shown."""

    def _paint(self, width: int, _height: int) -> list[Line]:
        history = self._history
        if prompt := history.prompt:
            question = narrator_for(history.game).question(history.state, prompt)
            return paragraph(question, width, "strong", most=_QUESTION_LINES)
        headline, *turns, ending = recap(history)
        latest: list[Line] = []
        for turn in reversed(turns):
            lines = paragraph(turn, width, most=3)
            if len(lines) + len(latest) > _TURNING_POINT_LINES:
                latest.insert(0, [("…", "dim")])
                break
            latest = lines + latest
        return [[(headline, "accent")], *latest, *paragraph(ending, width, "strong", most=2)]


class AnswerPanel(QuestionPanel):
    def __init__(self, history: History) -> None:
        super().__init__(history)
        self.options = Rows(_LABEL_WIDTH, 0, least=34)
        self.moves = MoveList(self.options)
        self.entry = LineInput()
        self._numbered: dict[int, Offer] = {}

    def compose(self) -> ComposeResult:
        yield from (*super().compose(), self.moves, self.entry)

    def show(self, history: History) -> None:
        prompt = history.prompt
        self._numbered = narrator_for(history.game).moves(history.state, prompt) if prompt else {}
        self.set_class(self._is_crowded, "-crowded")
        self._question.display = not self._is_crowded
        super().show(history)
        options = self._option_rows({})
        # A long label takes its room from the odds beside it.
        self.options.columns = max([_LABEL_WIDTH, *(cell_len(row.cells[0]) for row in options)]), 0
        self.moves.show(options, self._other_rows())
        self.entry.placeholder = _hint(prompt)

    def show_prospects(self, prospects: Mapping[str, str]) -> None:
        self.moves.show(self._option_rows(prospects), self._other_rows(), keep=self.moves.value)

    def answer(self) -> Offer | str | None:
        """What Enter would give. At a choice, a number stands for the move that has it."""
        text = self.entry.value.strip()
        # Where there is nothing to choose between, any other number is an early die.
        is_a_move = plain(text).isdecimal() if len(self._numbered) > 1 else plain(text) == "1"
        if self._numbered and is_a_move:
            return self._numbered[int(read_word(text, [*map(str, self._numbered)]))]
        return text or self.moves.value

    @property
    def _is_crowded(self) -> bool:
        return len(self._numbered) > _ROOMY_MOVES

    def _title(self) -> str:
        history = self._history
        if history.prompt and self._is_crowded:
            return narrator_for(history.game).question(history.state, history.prompt)
        return super()._title()

    def _option_rows(self, prospects: Mapping[str, str]) -> list[Row]:
        if (prompt := self._history.prompt) is None:
            return []
        rows = []
        if prompt.dice:
            rows.append(Row(ROLL, (_("Roll {dice}", dice=name_dice(prompt.dice)),)))
        for n, move in self._numbered.items():
            if (word := move.answer) in prompt.options:
                label = f"{n}  {move.label}"
                cells = (label, prospects[word]) if word in prospects else (label,)
                rows.append(Row(word, cells, "dim" if move.idle else ""))
        # The panel keeps the room it has taken, so that the log does not jump at every step.
        return rows + [Row(None, ("",))] * (len(self.options.rows) - len(rows))

    def _other_rows(self) -> list[Row]:
        """The moves that are actions, and whatever is set from a short list, such as terrain."""
        history = self._history
        if (prompt := history.prompt) is None:
            return []
        offers = narrator_for(history.game).offers(history.state, prompt)
        return [
            Row(move, (f"{n} {move.label}",), "dim" if move.idle else "")
            for n, move in self._numbered.items()
            if move.answer not in prompt.options
        ] + [Row(o, (f"{o.label}: {o.values[o.value]}",)) for o in offers if o.value in o.values]


def _hint(prompt: Prompt | None) -> str:
    if prompt is None:
        return _("The game is over. Undo and notes still work.")
    if not prompt.dice:
        return _("Enter takes the line marked ▸, or type its number")
    if prompt.face_names:
        return _("Enter rolls, or type your own die, or a direction such as NE")
    if len(prompt.dice) == 1:
        return _("Enter rolls, or type your own die")
    faces = " ".join(str(sides // 2 + n % 2) for n, sides in enumerate(prompt.dice))
    if prompt.takes_total:
        total = sum(map(int, faces.split()))
        return _(
            "Enter rolls, or type your own dice: {faces}, or their total: {total}",
            faces=faces,
            total=total,
        )
    return _("Enter rolls, or type your own dice: {faces}, with _ for any to roll", faces=faces)
