"""Writing notes in play, with a draft that is kept until it is saved."""

from functools import partial

from core.engine.prompt import Word
from core.errors import GetawayError
from core.wording.language import _
from tui.screens.common.notes import Draft, EditedNote, NoteDialog
from tui.screens.play.keys import NOTE
from tui.screens.play.part import Actions, Part

NOTE_WORDS = ("note", "closing", "secret")


class Notes(Part):
    draft = Draft()
    _is_warned = False

    def actions(self) -> Actions:
        return {
            "note": partial(self.note, secret=False),
            "secret_note": partial(self.note, secret=True),
        }

    def note(self, secret: bool) -> None:
        """Open the editor on the draft, if there is one. A secret draft stays secret."""
        self._edit(self.draft._replace(secret=secret or self.draft.secret))

    def add_pasted(self, pasted: str) -> None:
        word = Word.read(pasted)
        text = word.value if word.name in NOTE_WORDS else pasted
        self._edit(
            Draft(
                "\n\n".join(filter(None, (self.draft.text, text))),
                secret=self.draft.secret or word.name == "secret",
                opening=self.draft.opening or word.name == "note",
            )
        )

    def _edit(self, draft: Draft, refusal: str = "") -> None:
        dialog = NoteDialog(self.history, draft)
        dialog.say(refusal, "bad")
        self.draft, self._is_warned = Draft(), False
        self.screen.say()
        self.screen.app.push_screen(dialog, self._written)

    def _written(self, written: EditedNote | None) -> None:
        if written is None or not written.draft.text.strip():
            return
        if not written.answer:
            self.draft = written.draft
            self.screen.say(
                _("The note is not saved yet. {key} opens the draft again.", key=NOTE.name)
            )
            return
        try:
            self.game.submit(written.answer)
        except GetawayError as error:
            self._edit(written.draft, f"✗ {error}")

    def may_leave(self) -> bool:
        if self.draft.text and not self._is_warned:
            self._is_warned = True
            warning = _(
                "A note is not saved yet. Press {key} to open it, or leave again to discard it.",
                key=NOTE.name,
            )
            self.screen.say(warning, "bad")
            return False
        return True
