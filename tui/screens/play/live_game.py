"""The game that the GM is playing: each answer goes to its session, and is then drawn."""

from functools import partial
from time import monotonic
from typing import TYPE_CHECKING

from core.engine import referee
from core.errors import Refused
from core.wording.language import _
from core.wording.log import read_log
from core.wording.narrator import Offer
from saves.campaign.backups import keep_overwritten, save_anywhere
from saves.campaign.folder import Campaign
from saves.errors import Conflict, NotSaved
from saves.files import disk
from saves.files.names import INBOX
from saves.game.file import GameFile
from saves.session import AnswerRefused, StaleAnswer
from saves.settings import remember_game
from tui.screens.common.values import ask_value
from tui.screens.play.game import GameScreen
from tui.screens.play.rescue import offer_saving
from tui.solving import Unsolved, only_if_solved, solve_then

if TYPE_CHECKING:
    from saves.service import OpenCampaign

# An answer this soon after the game moved on elsewhere was meant for the prompt before.
_REACTION_SECONDS = 0.8


class LiveGame:
    def __init__(self, screen: GameScreen) -> None:
        self.screen = screen
        self.session = screen.host.session(screen.file, keeps_unsaved=True)
        screen.host.open_games.append(self.session)
        # Whether the GM has chosen to leave without the steps that could not be saved.
        self.is_abandoned = False
        # Whether its campaign had players or a post when the game was last drawn.
        self.has_chat = False
        # The turn before a change made elsewhere, and until when an answer is taken to be for it.
        self._older_turn: object = None
        self._stale_until = 0.0
        self._library_seen: object = ()

    @property
    def file(self) -> GameFile:
        return self.session.file

    @property
    def campaign(self) -> "OpenCampaign":
        return self.screen.host.open_campaign(self.screen.campaign)

    def offers(self) -> list[Offer]:
        history = self.file.history
        return self.file.narrator.offers(history.state, history.prompt) if history.prompt else []

    def ask(self, offer: Offer) -> None:
        """Ask for an offer's value, and submit it."""
        ask_value(self.screen, offer, self.submit)

    def submit(self, *answers: str) -> None:
        """Play, save and draw some answers. Raises `Refused` if they are not taken."""
        in_feet = [*map(self.file.narrator.in_reader_units, answers)]
        self._submit(in_feet, self._turn_in_mind())

    def submit_or_say(self, *answers: str) -> None:
        """The same for a dialog that has closed: a refusal is shown on the game's screen."""
        with self.screen.refusals():
            self.submit(*answers)

    def _submit(self, answers: list[str], expecting: object) -> None:
        screen, was_saved = self.screen, not self.file.unsaved
        try:
            with only_if_solved():
                self.session.submit(*answers, expecting=expecting)
        except Unsolved:
            self._submit_when_solved(answers)
            return
        except AnswerRefused as error:
            # The words that a command takes are English, and here each option has a numbered line.
            prompt, cure = self.file.history.prompt, _("Choose one of the numbered lines.")
            listed = prompt.expectation() if prompt and prompt.options else cure
            raise Refused(str(error).replace(listed, cure)) from None
        except NotSaved as error:
            if isinstance(error, Conflict) and was_saved and screen.reload():
                self._stale_until = 0
                raise StaleAnswer from None
            if was_saved:
                self.offer_saving(str(error))
        screen.say(self.session.take_remarks())
        self.catch_up()
        screen.show_game()

    def _submit_when_solved(self, answers: list[str]) -> None:
        """A standing order must choose after these answers, so they wait while the keys do not."""

        def submit() -> None:
            with self.screen.refusals():
                self._submit(answers, turn)

        turn, trial = (
            self.session.turn,
            partial(referee.answer, self.file.history.draft(), answers[0]),
        )
        solve_then(self.screen, self.screen.say, trial, submit)

    def told_since(self, step: int) -> str:
        """The log's lines from a step on, as one text."""
        return " ".join(line.text for line in read_log(self.file.history, since=step))

    # Keeping in step with other files and other programs

    def follow_tables(self) -> None:
        seen = disk.fingerprint(self.screen.campaign.library_path)
        if seen != self._library_seen and self.screen.is_active and not self.file.unsaved:
            self._library_seen = seen
            with self.screen.refusals():
                if self.session.follow_tables():
                    self.screen.show_game()
                if remarks := self.session.take_remarks():
                    self.screen.say(remarks, "bad")

    def take_up(self, newer: GameFile, *, is_half_typed: bool) -> str:
        """Go on with the file as it was changed elsewhere. Returns what to tell the GM."""
        older, self._older_turn = self.file, self.session.turn
        self.session.take_up(newer)
        self.session.publish()
        if (older.saved_steps, older.history.state) != (newer.saved_steps, newer.history.state):
            # Whatever is half typed was meant for the older prompt, however long it waits.
            self._stale_until = float("inf") if is_half_typed else monotonic() + _REACTION_SECONDS
        changed = _("The file was changed elsewhere. This is the game as it now stands.")
        return " ".join([changed, *keep_overwritten(older, newer), *newer.warnings])

    def check_turn(self) -> None:
        """Refuse dice that go by way of the inbox, if they were typed for an older prompt."""
        if self._turn_in_mind() != self.session.turn:
            raise StaleAnswer

    def catch_up(self) -> bool:
        """Pass stay days and play waiting dice, but not after an undo. Says if the game moved."""
        history = self.file.history
        is_after_undo = history.head != len(history.steps) - 1 or history.redoable
        has_inbox = disk.is_folder(self.screen.campaign.folder / INBOX)
        if (
            is_after_undo
            or self.file.unsaved
            or not (has_inbox or history.game.first_day(history.state))
        ):
            return False
        with self.screen.refusals():
            return bool(self.campaign.catch_up(self.session).moved)
        return False

    def show_changes(self) -> None:
        """Show what the inbox has just played in this game, at the GM's own word."""
        with self.screen.refusals():
            if not self.file.unsaved and self.file.changed_on_disk():
                self.screen.reload()
        self._stale_until = 0
        self.screen.show_game()

    def _turn_in_mind(self) -> object:
        """The turn that the GM was looking at when deciding on an answer."""
        is_stale = monotonic() < self._stale_until
        if self._stale_until == float("inf"):
            self._stale_until = 0
        return self._older_turn if is_stale else self.session.turn

    # Saving

    def remember(self) -> None:
        remember_game(self.file.path, self.file.narrator.title)

    def offer_saving(self, failure: str) -> None:
        def saved() -> None:
            self.screen.campaign = Campaign.of(self.file.path)
            self.remember()
            self.screen.draw()
            self.screen.say(_("The game is saved in {path}", path=self.file.path))

        offer_saving(self.screen, self.session, failure, saved)

    def close(self) -> list[str]:
        """Keep whatever closing would lose, and return what the GM should be told of it."""
        self.screen.host.open_games.remove(self.session)
        must_save = self.file.unsaved and not self.is_abandoned
        saved = [save_anywhere(self.file, self.session.save)] if must_save else []
        return saved + keep_overwritten(self.file)
