"""The editor in which notes are written and corrected."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from textual.app import ComposeResult

from core.engine import asides
from core.engine.history import History
from core.games import narrator_for
from core.wording.language import N_, _
from tui.keys import BACK, HELP, Key
from tui.lines import Line, pack
from tui.screens.common.dialogs import Question
from tui.widgets.drawing import Drawing
from tui.widgets.text_editor import TextEditor

T = TypeVar("T")
_SAVE = Key("ctrl+s", "save", N_("Save the note"), N_("Save"))


class Draft(NamedTuple):
    """A note that is not in the game yet."""

    text: str = ""
    secret: bool = False
    # It opens the coming day or round, instead of closing the one just played.
    opening: bool = False


class EditedNote(NamedTuple):
    draft: Draft
    # What the referee is to be given, or nothing if the draft was only put aside.
    answer: str = ""


class _Editor(Question[T]):
    AUTO_FOCUS = "TextArea"

    def __init__(self, title: str, text: str, *, saved: str = "") -> None:
        super().__init__(title)
        self.editor = TextEditor(
            text,
            compact=True,
            highlight_cursor_line=False,
            placeholder=_("Enter starts a new paragraph."),
            id="note",
        )
        self.filing = Drawing(self._paint_filing, classes="explanation")
        self._may_lose = saved

    def body(self) -> ComposeResult:
        yield from (self.filing, self.editor)

    def on_mount(self) -> None:
        self.editor.move_cursor(self.editor.document.end)

    def _paint_filing(self, width: int, _height: int) -> list[Line]:
        secret, when = self.filed_as()
        readers = _("Secret: for the GM alone") if secret else _("Public: the players will read it")
        return pack([(readers, "bad" if secret else "good"), (when, "accent")], width, " · ")

    def filed_as(self) -> tuple[bool, str]:
        """Whether the note is secret, and its place in the log."""
        raise NotImplementedError

    def may_leave(self, leave: Callable[[], None]) -> bool:
        """Text that is not saved is lost only at the second asking."""
        warned, self._may_lose = self.editor.text == self._may_lose, self.editor.text
        if not warned:
            self.say(
                _(
                    "This is not saved yet. Press {key} to save it, or leave again to discard it.",
                    key=_SAVE.name,
                ),
                "bad",
            )
        return warned


class NoteDialog(_Editor[EditedNote]):
    KEYS = (
        _SAVE,
        Key("ctrl+t", "secret(True)", N_("Keep this note from the players"), N_("Make secret")),
        Key("ctrl+t", "secret(False)", N_("Let the players read this note"), N_("Make public")),
        Key(
            "ctrl+o",
            "opening(True)",
            N_("Put the note at the start of the coming day or round"),
            N_("Move later"),
        ),
        Key(
            "ctrl+o",
            "opening(False)",
            N_("Put the note at the end of the day or round just played"),
            N_("Move earlier"),
        ),
        HELP,
        BACK._replace(does=N_("Go back, and keep the draft")),
    )

    def __init__(self, history: History, draft: Draft) -> None:
        super().__init__(_("Add a note"), draft.text)
        self._draft, self._heading_of = draft, narrator_for(history.game).heading
        self._now = history.state.time
        self._played = asides.time_of(history, "closing") if history.last_played() else self._now

    @property
    def _can_close(self) -> bool:
        return self._played != self._now and not self._draft.secret

    @property
    def _closes(self) -> bool:
        return self._can_close and not self._draft.opening

    def filed_as(self) -> tuple[bool, str]:
        when = self._heading_of(self._played if self._closes else self._now)
        if self._can_close:
            when = (
                _("{day}, at its end", day=when)
                if self._closes
                else _("{day}, at its start", day=when)
            )
        return self._draft.secret, when

    def allows(self, action: str) -> bool:
        return {
            "secret(True)": not self._draft.secret,
            "secret(False)": self._draft.secret,
            "opening(True)": self._closes,
            "opening(False)": self._can_close and not self._closes,
        }.get(action, True)

    def action_secret(self, secret: bool) -> None:
        self._refile(self._draft._replace(secret=secret))

    def action_opening(self, opening: bool) -> None:
        self._refile(self._draft._replace(opening=opening))

    def _refile(self, draft: Draft) -> None:
        self._draft = draft
        self.filing.redraw()
        self.key_bar.redraw()

    def action_save(self) -> None:
        word = "secret" if self._draft.secret else "closing" if self._closes else "note"
        text = self.editor.text
        self.close(
            EditedNote(self._draft._replace(text=text), f"{word}={text}" if text.strip() else "")
        )

    def action_back(self) -> None:
        self.close(EditedNote(self._draft._replace(text=self.editor.text)))


class AmendDialog(_Editor[None]):
    """Corrects a note by `amend`. If that refuses, the text stays to be mended."""

    KEYS = (_SAVE, HELP, BACK)

    def __init__(self, text: str, day: str, amend: Callable[[str], None], *, secret: bool) -> None:
        text = text.replace("\n", "\n\n")
        super().__init__(_("Correct this note"), text, saved=text)
        self._was, self._day, self._amend, self._secret = text, day, amend, secret

    def filed_as(self) -> tuple[bool, str]:
        return self._secret, self._day

    def action_save(self) -> None:
        with self.refusals():
            if self.editor.text != self._was:
                self._amend(self.editor.text)
            self.close()

    def action_back(self) -> None:
        if self.may_leave(self.close):
            self.close()
