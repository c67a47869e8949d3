"""A game that the GM writes to: each step is saved, and none is lost when saving fails."""

from collections.abc import Callable
from time import monotonic

from core.engine import asides, referee
from core.engine.prompt import Word
from core.errors import Refused
from core.reading.text import clean
from core.wording.language import _
from saves.campaign.backups import fallback_path, keep_overwritten, save_anywhere
from saves.campaign.folder import Campaign
from saves.errors import Conflict, NotSaved
from saves.exporting.posts import first_unsent_step
from saves.files import disk
from saves.files.names import free_path
from saves.game.file import GameFile
from saves.settings import remember_game
from tui.lines import Span
from tui.screens.base import BaseScreen
from tui.screens.dialogs import Ask, Menu
from tui.screens.files import typed_path
from tui.screens.game import GameScreen
from tui.screens.publishing import Publisher
from tui.screens.solving import Unsolved, only_if_solved, solve_then
from tui.widgets.prompt_panel import AnswerPanel
from tui.widgets.rows import Row

# An answer this soon after the game moved on elsewhere was meant for the prompt before.
_REACTION_SECONDS = 0.8


class SavingScreen(GameScreen):
    """Every answer goes one way: referee, file, screen."""

    panel: AnswerPanel

    def __init__(self, file: GameFile) -> None:
        super().__init__(file, AnswerPanel(file.history))
        self.entry = self.panel.entry
        self._stale_until = 0.0
        self._abandoned = False
        self._publisher = Publisher(self)

    def on_mount(self) -> None:
        self.call_after_refresh(self._remember)
        if self.file.warnings:
            self.say(" ".join(self.file.warnings))

    def _remember(self) -> None:
        remember_game(self.file.path, self.file.narrator.title)

    def badge(self) -> Span:
        if self.file.unsaved:
            return _("✗ NOT SAVED"), "bad"
        return _("saved") if self.file.saved_steps else "", "good"

    def show_game(self) -> None:
        super().show_game()
        self.call_after_refresh(self.mark_unsent)
        self._publisher.publish(self.file)

    def mark_unsent(self) -> None:
        self.log_view.mark_unsent(first_unsent_step(self.file))

    def submit(self, text: str) -> bool:
        """Play, save and draw one answer. Returns whether it was taken."""
        was_saved = not self.file.unsaved
        with self.refusals():
            self._refuse_if_stale(text)
            history, steps = self.file.history, len(self.file.history.steps)
            try:
                with only_if_solved():
                    remark = referee.answer(history, text)
            except Unsolved:
                history.forget(steps)
                self._submit_when_solved(text)
                return True
            try:
                self.file.save()
            except NotSaved as error:
                if isinstance(error, Conflict) and was_saved and self.reload():
                    self._stale_until = 0
                    raise _stale_answer() from None
                if was_saved:
                    _offer_saving(self, self.file, str(error), self._saved_after_all)
            self.say(remark or "")
            self.show_game()
            return True
        return False

    def _submit_when_solved(self, text: str) -> None:
        """A standing order must choose after this answer, which waits while the keys do not."""
        history, draft = self.file.history, self.file.history.draft()
        played = history.last_played()

        def submit() -> None:
            if self.file.history is history and history.last_played() == played:
                self.submit(text)
            else:
                self.say(f"✗ {_stale_answer()}", "bad")

        solve_then(self, lambda: referee.answer(draft, text), submit)

    # Keeping in step with the file

    def reloaded(self, older: GameFile) -> None:
        newer = self.file
        if (older.saved_steps, older.history.state) != (newer.saved_steps, newer.history.state):
            # Whatever is half typed was meant for the older prompt, however long it waits.
            self._stale_until = (
                float("inf") if self.entry.value else monotonic() + _REACTION_SECONDS
            )
        self.say(
            " ".join(
                [
                    _("The file was changed elsewhere. This is the game as it now stands."),
                    *keep_overwritten(older, newer),
                    *self.file.warnings,
                ]
            )
        )

    def _refuse_if_stale(self, text: str) -> None:
        stale = monotonic() < self._stale_until
        if self._stale_until == float("inf"):
            self._stale_until = 0
        if stale and Word.read(text).name not in asides.WORDS:
            raise _stale_answer()

    def action_save(self) -> None:
        _offer_saving(self, self.file, _("Some steps are not saved."), self._saved_after_all)

    def _saved_after_all(self) -> None:
        self.campaign = Campaign.of(self.file.path)
        self._remember()
        self.draw()
        self.say(_("The game is saved in {path}", path=self.file.path))

    def may_leave(self, leave: Callable[[], None]) -> bool:
        def abandon() -> None:
            self._abandoned = True
            leave()

        if self.file.unsaved:
            _offer_saving(self, self.file, _("Some steps are not saved."), leave, abandon)
        return not self.file.unsaved

    def on_unmount(self) -> None:
        self._publisher.finish()
        if self.file.unsaved and not self._abandoned:
            self.host.last_words.append(save_anywhere(self.file))
        self.host.last_words += keep_overwritten(self.file)


def _stale_answer() -> Refused:
    return Refused(
        _("The game was changed elsewhere, so that answer was not applied. Look, and answer again.")
    )


def _offer_saving(
    screen: BaseScreen[None],
    file: GameFile,
    failure: str,
    saved: Callable[[], None],
    abandon: Callable[[], None] | None = None,
) -> None:
    """Offer to try again or to save elsewhere, and to a GM who is leaving, to give the steps up."""
    rows = [Row("retry", (_("Try again"),)), Row("elsewhere", (_("Save elsewhere…"),))]
    rows.append(
        Row("abandon", (_("Leave, and lose the unsaved steps"),))
        if abandon
        else Row("", (_("Play on, unsaved for now"),))
    )

    def save_at(text: str) -> bool:
        path = typed_path(text)
        if disk.is_folder(path):
            path = free_path(path, file.path.stem, ".toml")
        disk.make_folder(path.parent)
        file.save_as(path if path.suffix == ".toml" else path.with_name(f"{path.name}.toml"))
        return True

    def chosen(choice: str | None) -> None:
        if choice == "retry":
            try:
                file.save()
            except NotSaved as error:
                _offer_saving(screen, file, str(error), saved, abandon)
            else:
                saved()
        elif choice == "elsewhere":
            ask = Ask(
                _("Save the whole game in"),
                save_at,
                value=clean(str(fallback_path(file))),
                text=_("A folder, or a new file."),
            )
            screen.app.push_screen(ask, lambda done: saved() if done else None)
        elif choice == "abandon" and abandon:
            abandon()

    text = f"{failure} {_('The game is still whole on the screen.')}"
    screen.app.push_screen(Menu(_("Not saved"), rows, text=text), chosen)
