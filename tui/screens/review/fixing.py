"""Correcting the past: the new answer, any others that it calls for, and a look at the result."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult

from core.engine.correcting import AnswerNeeded, Fix, plan_fix
from core.engine.history import History, Step
from core.engine.prompt import Prompt
from core.engine.script import script_of
from core.errors import GetawayError
from core.games import narrator_for
from core.wording.fixes import consequences
from core.wording.language import N_, _
from core.wording.log import condensed, read_log
from core.wording.narrator import Offer
from saves.campaign.group import played_sides
from saves.game.file import GameFile
from tui.keys import BACK, HELP, Key
from tui.lines import Line, paragraph
from tui.pictures.log.entries import entries_of
from tui.pictures.log.rows import LogRows
from tui.screens.common.dialogs import Question
from tui.screens.common.values import take_answer
from tui.solving import Unsolved, only_if_solved, solve_then
from tui.widgets.answers import WAIT, hint, move_rows, named_value, read_answer, roll_rows
from tui.widgets.drawing import Drawing
from tui.widgets.line_input import LineInput
from tui.widgets.log_view import LogView
from tui.widgets.rows import Row, Rows


class FixDialog(Question[str]):
    """Gives back the consequences of a correction, once `save` has made it."""

    AUTO_FOCUS = "LineInput"
    KEYS = (
        Key(
            "enter", "answer", N_("Give this answer, and see what follows"), N_("See what follows")
        ),
        Key("enter", "apply", N_("Make the correction"), N_("Make the correction")),
        HELP,
        BACK,
    )

    def __init__(
        self,
        current: Callable[[], GameFile],
        step: int,
        save: Callable[[Fix], None],
        *,
        before: bool,
    ) -> None:
        """`current` gives the game afresh, since a save that meets other play reads it again."""
        super().__init__(_("Put an action before this") if before else _("Change this answer"))
        self._current, self._step, self._save, self._before = current, step, save, before
        history = current().history
        self._narrator = narrator_for(history.game)
        self._old = " ".join(line.told for line in read_log(history) if line.step == step)
        self._answers: list[str] = []
        # The game as it waits for the next answer, and the correction once it needs no more.
        self._waiting = self._first = _as_asked(history, step)
        self._fix: Fix | None = None
        self._moves: dict[int, Offer] = {}
        self.words = Drawing(self._paint_words, classes="explanation")
        self.rows, self.preview, self.entry = Rows(), LogView(), LineInput()

    def body(self) -> ComposeResult:
        yield from (self.words, self.rows, self.preview, self.entry)

    def on_mount(self) -> None:
        self.preview.border_title = _("What follows")
        self._show()

    def allows(self, action: str) -> bool:
        return {"answer": self._fix is None, "apply": self._fix is not None}.get(action, True)

    # Working it out

    def action_answer(self) -> None:
        with self.refusals():
            narrator, prompt, typed = self._narrator, self._waiting.prompt, self.entry.value
            offers = narrator.offers(self._waiting.state, prompt) if prompt else []
            named = named_value(typed, offers, prompt)
            pointed = self.rows.value
            answer = named or read_answer(typed, pointed, narrator, prompt, self._moves)
            if answer == WAIT:
                self.close()
            elif answer:
                take_answer(self, answer, self._add)
        self.entry.select_all()

    def on_rows_chosen(self) -> None:
        if self.is_active and self._fix is None:
            self.action_answer()

    def _add(self, answer: str) -> None:
        self._plan([*self._answers, self._narrator.in_reader_units(answer)])

    def _add_when_solved(self, answer: str) -> None:
        with self.refusals():
            self._add(answer)

    def _plan(self, answers: list[str]) -> None:
        """Go on to where the answers lead. If they are refused, nothing changes."""
        history, waiting, fix = self._current().history, self._first, None
        try:
            if answers:
                with only_if_solved():
                    fix = plan_fix(history, self._step, answers, before=self._before)
        except Unsolved:
            trial = partial(plan_fix, history.draft(), self._step, answers, before=self._before)
            solve_then(self, self.say, trial, partial(self._add_when_solved, answers[-1]))
            return
        except AnswerNeeded as need:
            waiting = need.draft
        if fix and not fix.changes(history):
            self.say(consequences(history, fix))
            return
        self._answers, self._waiting, self._fix = answers, waiting, fix
        self.say()
        self._show()

    def action_apply(self) -> None:
        assert self._fix
        file = self._current()
        summary = consequences(file.history, self._fix)
        try:
            self._save(self._fix)
        except GetawayError as error:
            if self._current() is not file:
                # What was on show was worked out for the game as it stood before.
                answers = self._answers
                self._plan([])
                with self.refusals():
                    self._plan(answers)
            self.say(f"✗ {error}", "bad")
        else:
            self.close(summary)

    def action_back(self) -> None:
        if self._answers:
            with self.refusals():
                self._plan(self._answers[:-1])
        else:
            self.close()

    # Showing it

    def _show(self) -> None:
        self.entry.value = ""
        self.rows.display = self.entry.display = self._fix is None
        self.preview.display = self._fix is not None
        if self._fix:
            lines = read_log(self._fix.draft, since=len(self._current().history.steps))
            entries = entries_of(self._fix.draft, condensed(lines))
            self.preview.place = 0
            self.preview.show(LogRows(self.preview.room, entries))
        else:
            self._show_answers()
            self.entry.focus()
        self.words.redraw()
        self.key_bar.redraw()

    def _show_answers(self) -> None:
        narrator, state = self._narrator, self._waiting.state
        prompt = self._waiting.game.waiting(state)
        self._moves = narrator.moves(state, prompt)
        answers = [
            *roll_rows(narrator, prompt, played_sides(self._current())),
            *move_rows(self._moves),
        ]
        actions = [
            Row(offer, (offer.label,))
            for offer in narrator.offers(state, prompt)
            if offer not in self._moves.values()
        ]
        if actions:
            actions.insert(0, Row(None, (_("The GM's actions"),), "heading"))
        actions_first = self._before and not self._answers and prompt.dice
        if answers and answers[0].value == WAIT:
            answers[0] = Row(WAIT, (_("Give up this correction, and change nothing"),))
        self.rows.show(actions + answers if actions_first else answers + actions)
        self.entry.placeholder = (
            _("Press Enter for the line marked ▸, or type an action")
            if actions_first
            else hint(prompt)
        )
        if self._needs_a_player(prompt):
            self.entry.placeholder = _("Type the player's die, or pick a line with ↑ ↓")

    def _needs_a_player(self, prompt: Prompt) -> bool:
        return bool(prompt.dice) and not set(prompt.who).isdisjoint(played_sides(self._current()))

    def _paint_words(self, width: int, _height: int) -> list[Line]:
        old = (
            _("Before: {line}", line=self._old)
            if self._before
            else _("Was: {line}", line=self._old)
        )
        lines = paragraph(old, width, "dim", most=2)
        if self._fix:
            return lines + paragraph(
                consequences(self._current().history, self._fix), width, "accent"
            )
        if self._answers:
            lines += paragraph(
                _("That change leads to a question that was never answered."), width, "accent"
            )
        state, narrator = self._waiting.state, self._narrator
        if self._answers and self._needs_a_player(self._waiting.game.waiting(state)):
            need = _("It needs a player's die. Ask them for one, roll it for them, or give up.")
            lines += paragraph(need, width, "accent")
        question = narrator.question(state, self._waiting.game.waiting(state))
        return lines + paragraph(f"{narrator.heading(state.time)}. {question}", width, "strong", 3)

    def action_move(self, by: int) -> None:
        if self._fix:
            self.preview.point(
                min(max((self.preview.place or 0) + by, 0), len(self.preview.shown.entries) - 1)
            )
        else:
            self.rows.move(by)


def _as_asked(history: History, number: int) -> History:
    """A draft of the game just before a step: before a roll's first try, and its first die."""
    first = next(old.numbers[0] for old in script_of(history) if number in old.numbers)
    back = history.links[first].parent
    played = next(n for n in history.back_from(back) if not history.steps[n].is_aside)
    if history.steps[played].is_first_die and not history.steps[first].is_aside:
        back = history.links[played].parent
    draft = history.draft()
    draft.add(Step("undo", "undo", history.steps[back].state, target=back))
    return draft
