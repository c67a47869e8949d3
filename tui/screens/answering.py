"""A game that the GM answers: by typing, from the move list, or by giving an offer its value."""

from collections.abc import Callable
from typing import ClassVar

from textual.binding import Binding

from core.engine.dice import is_faces
from core.engine.prompt import Word
from core.wording.language import _
from core.wording.narrator import Offer
from tui.screens.notes import Draft, EditedNote, NoteDialog
from tui.screens.offers import ask_value, take_answer
from tui.screens.saving import SavingScreen
from tui.widgets.answers import named_value, side_of_row
from tui.widgets.line_input import AnswerInput
from tui.widgets.rows import Rows


class AnsweringScreen(SavingScreen):
    AUTO_FOCUS = "LineInput"
    BINDINGS: ClassVar = [Binding("enter", "enter", priority=True)]

    _draft = Draft()
    _warned_of_draft = False

    def offers(self) -> list[Offer]:
        history = self.file.history
        return self.file.narrator.offers(history.state, history.prompt) if history.prompt else []

    def action_move(self, by: int) -> None:
        if abs(by) == 1:
            self.panel.moves.move(by)
        else:
            super().action_move(by)

    def action_enter(self) -> None:
        with self.refusals():
            named = named_value(self.entry.value, self.offers(), self.file.history.prompt)
            if (answer := named or self.panel.answer()) and self._take(answer):
                self.entry.value = ""
        if self.entry.value:
            self.entry.select_all()

    def on_rows_chosen(self, event: Rows.Chosen) -> None:
        if not self.is_active:
            return  # The first click of a double click may have opened a dialog.
        prompt = self.file.history.prompt
        if prompt and side_of_row(event.value, prompt) and is_faces(self.entry.value):
            self.action_enter()
        else:
            self._take(event.value)

    def action_answer(self, text: str) -> None:
        asides = [Offer(text, k.label) for k in self.KEYS if k.action == f"answer({text!r})"]
        self._take(next((o for o in self.offers() + asides if o.answer == text), text))

    def _take(self, answer: Offer | str) -> bool:
        return take_answer(self, answer, self.submit)

    def ask_value(self, offer: Offer, submit: Callable[[str], bool]) -> None:
        ask_value(self, offer, submit)

    # Notes

    def action_note(self, secret: bool) -> None:
        """Open the editor on the draft, if there is one. A secret draft stays secret."""
        self._edit(self._draft._replace(secret=secret or self._draft.secret))

    def on_answer_input_story_pasted(self, event: AnswerInput.StoryPasted) -> None:
        word = Word.read(event.text)
        text = word.value if word.name in ("note", "closing", "secret") else event.text
        self._edit(
            Draft(
                "\n\n".join(filter(None, (self._draft.text, text))),
                secret=self._draft.secret or word.name == "secret",
                opening=self._draft.opening or word.name == "note",
            )
        )

    def _edit(self, draft: Draft, refusal: str = "") -> None:
        dialog = NoteDialog(self.file.history, draft)
        dialog.say(refusal, "bad")
        self._draft, self._warned_of_draft = Draft(), False
        self.say()
        self.app.push_screen(dialog, self._written)

    def _written(self, written: EditedNote | None) -> None:
        if written is None or not written.draft.text.strip():
            return
        if not written.answer:
            self._draft = written.draft
            self.say(_("The note is not saved yet. Ctrl+N opens the draft again."))
        elif not self.submit(written.answer):
            self._edit(written.draft, self.notice.text)

    def may_leave(self, leave: Callable[[], None]) -> bool:
        if self._draft.text and not self._warned_of_draft:
            self._warned_of_draft = True
            self.say(_("A note is not saved. Ctrl+N opens it; leaving again loses it."), "bad")
            return False
        return super().may_leave(leave)
