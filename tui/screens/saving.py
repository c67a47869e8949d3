"""A game that the GM writes to: each step is saved, and none is lost when saving fails."""

from collections.abc import Callable
from functools import partial
from time import monotonic

from textual import work

from core.engine import referee
from core.engine.history import History
from core.reading.text import clean
from core.wording.language import _
from saves.campaign.backups import fallback_path, keep_overwritten, save_anywhere
from saves.campaign.folder import Campaign
from saves.errors import Conflict, NotSaved
from saves.exporting.output import check_not_shared
from saves.files import disk
from saves.files.names import free_path
from saves.game.file import GameFile
from saves.publishing.posts import first_unsent_step
from saves.session import Session, StaleAnswer
from saves.settings import remember_game
from tui.lines import Span
from tui.screens.base import BaseScreen
from tui.screens.dialogs import Ask, Menu
from tui.screens.files import typed_path
from tui.screens.game import GameScreen
from tui.screens.solving import Unsolved, only_if_solved, solve_then
from tui.widgets.prompt_panel import AnswerPanel
from tui.widgets.rows import Row
from tui.workers import call_on_screen

# An answer this soon after the game moved on elsewhere was meant for the prompt before.
_REACTION_SECONDS = 0.8


class SavingScreen(GameScreen):
    """Every answer goes one way: referee, file, screen."""

    panel: AnswerPanel

    def __init__(self, file: GameFile) -> None:
        super().__init__(file, AnswerPanel(file.history))
        self.entry = self.panel.entry
        self.session = self.host.session(file, keeps_unsaved=True)
        # The turn before a change made elsewhere, and until when an answer is taken to be for it.
        self._older_turn: object = None
        self._stale_until = 0.0
        self._abandoned = False

    def on_mount(self) -> None:
        self.call_after_refresh(self._remember)
        self.session.publish()
        self._library_seen: object = ()
        self.set_interval(1, self._follow_tables)
        self.call_after_refresh(self._follow_tables)
        if self.file.warnings:
            self.say(" ".join(self.file.warnings))

    def _follow_tables(self) -> None:
        seen = disk.fingerprint(self.campaign.library_path)
        if seen != self._library_seen and self.is_active and not self.file.unsaved:
            self._library_seen = seen
            with self.refusals():
                if self.session.follow_tables():
                    self.show_game()
                if remarks := self.session.take_remarks():
                    self.say(remarks, "bad")

    def _remember(self) -> None:
        remember_game(self.file.path, self.file.narrator.title)

    def badge(self) -> Span:
        if self.file.unsaved:
            return _("✗ NOT SAVED"), "bad"
        return _("saved") if self.file.saved_steps else "", "good"

    def show_game(self) -> None:
        super().show_game()
        self.call_after_refresh(self.mark_unsent)

    def mark_unsent(self) -> None:
        self._find_unsent(self.file, self.file.history.draft())

    @work(thread=True, exclusive=True, group="unsent", description="unsent")
    def _find_unsent(self, file: GameFile, history: History) -> None:
        call_on_screen(self.log_view.mark_unsent, first_unsent_step(file, history))

    def submit(self, text: str) -> bool:
        """Play, save and draw one answer. Returns whether it was taken."""
        text = self.file.narrator.in_reader_units(text)
        return self._submit(text, self._turn_in_mind())

    def _submit(self, text: str, expecting: object) -> bool:
        was_saved = not self.file.unsaved
        with self.refusals():
            try:
                with only_if_solved():
                    self.session.submit(text, expecting=expecting)
            except Unsolved:
                # A standing order must choose after this answer, which waits while the keys do not.
                trial = partial(referee.answer, self.file.history.draft(), text)
                solve_then(self, trial, partial(self._submit, text, self.session.turn))
                return True
            except NotSaved as error:
                if isinstance(error, Conflict) and was_saved and self.reload():
                    self._stale_until = 0
                    raise StaleAnswer from None
                if was_saved:
                    _offer_saving(self, self.session, str(error), self._saved_after_all)
            self.say(self.session.take_remarks())
            self.show_game()
            return True
        return False

    # Keeping in step with the file

    def reloaded(self, older: GameFile) -> None:
        newer, self._older_turn = self.file, self.session.turn
        self.session.take_up(newer)
        self.session.publish()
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

    def _turn_in_mind(self) -> object:
        """The turn that the GM was looking at when deciding on an answer."""
        is_stale = monotonic() < self._stale_until
        if self._stale_until == float("inf"):
            self._stale_until = 0
        return self._older_turn if is_stale else self.session.turn

    def action_save(self) -> None:
        _offer_saving(self, self.session, _("Some steps are not saved."), self._saved_after_all)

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
            _offer_saving(self, self.session, _("Some steps are not saved."), leave, abandon)
        return not self.file.unsaved

    def on_unmount(self) -> None:
        if self.file.unsaved and not self._abandoned:
            self.host.last_words.append(save_anywhere(self.file, self.session.save))
        self.host.last_words += keep_overwritten(self.file)


def _offer_saving(
    screen: BaseScreen[None],
    session: Session,
    failure: str,
    saved: Callable[[], None],
    abandon: Callable[[], None] | None = None,
) -> None:
    """Offer to try again or to save elsewhere, and to a GM who is leaving, to give the steps up."""
    file = session.file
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
        check_not_shared(path, Campaign.of(file.path))
        disk.make_folder(path.parent)
        session.save(path if path.suffix == ".toml" else path.with_name(f"{path.name}.toml"))
        return True

    def chosen(choice: str | None) -> None:
        if choice == "retry":
            try:
                session.save()
            except NotSaved as error:
                _offer_saving(screen, session, str(error), saved, abandon)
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
