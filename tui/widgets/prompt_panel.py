"""What a game waits on: the question, and for the GM, its options and the line to answer in."""

from collections.abc import Mapping

from textual.app import ComposeResult
from textual.containers import Vertical

from core.engine.dice import name_dice
from core.engine.history import History
from core.engine.prompt import ROLL, Prompt
from core.games import narrator_for
from core.reading.values import plain, read_word
from core.wording.language import _
from core.wording.log import recap
from tui.lines import Line, paragraph
from tui.widgets.drawing import Drawing, set_border_title
from tui.widgets.line_input import LineInput
from tui.widgets.rows import Row, Rows

_QUESTION_LINES = 4
_TURNING_POINT_LINES = 5


class QuestionPanel(Vertical):
    """The question, or a finished game's recap."""

    def __init__(self, history: History) -> None:
        super().__init__(id="prompt", classes="panel")
        self._history = history
        self._question = Drawing(self._paint, classes="fitted")

    def compose(self) -> ComposeResult:
        yield self._question

    def show(self, history: History) -> None:
        self._history, prompt = history, history.prompt
        names = narrator_for(history.game).prompt_names
        set_border_title(self, _(names[prompt.id]) if prompt else _("Recap"))
        self._question.redraw()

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
        self.options = Rows(35, 0, least=34)
        self.entry = LineInput()

    def compose(self) -> ComposeResult:
        yield from (*super().compose(), self.options, self.entry)

    def show(self, history: History) -> None:
        super().show(history)
        self.options.show(self._rows({}))
        self.entry.placeholder = _hint(history.prompt)

    def show_prospects(self, prospects: Mapping[str, str]) -> None:
        self.options.show(self._rows(prospects), keep=self.options.value)

    def answer(self) -> str | None:
        """What Enter would give. At a choice, a number stands for the option that has it."""
        text, prompt = self.entry.value.strip(), self._history.prompt
        if prompt and prompt.options and plain(text).isdecimal():
            options = narrator_for(self._history.game).moves(self._history.state, prompt)
            # Where there is nothing to choose between, any other number is an early die.
            if prompt.is_decision or plain(text) == "1":
                return options[int(read_word(text, [*map(str, options)]))].answer
        return text or self.options.value

    def _rows(self, prospects: Mapping[str, str]) -> list[Row]:
        history, rows = self._history, []
        if (prompt := history.prompt) is None:
            return []
        if prompt.dice:
            rows.append(Row(ROLL, (_("Roll {dice}", dice=name_dice(prompt.dice)),)))
        narrator = narrator_for(history.game)
        for n, move in narrator.moves(history.state, prompt).items():
            word, label = move.answer, f"{n}  {move.label}"
            rows.append(Row(word, (label, prospects[word]) if word in prospects else (label,)))
        # The panel keeps the room it has taken, so that the log does not jump at every step.
        return rows + [Row(None, ("",))] * (len(self.options.rows) - len(rows))


def _hint(prompt: Prompt | None) -> str:
    if prompt is None:
        return _("The game is over. Undo and notes still work.")
    if not prompt.dice:
        return _("Enter takes the line marked ▸, or type its number")
    if len(prompt.dice) == 1:
        return _("Enter rolls, or type your own die")
    faces = " ".join(str(sides // 2 + n % 2) for n, sides in enumerate(prompt.dice))
    return _("Enter rolls, or type your own dice: {faces}, with _ for any to roll", faces=faces)
