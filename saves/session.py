"""An open game: the only code that changes one.

Every change takes one way: the referee, the file, the other games of a split, the publisher.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Self

from core.engine import asides, playing_on, referee
from core.engine.history import History, Step
from core.engine.prompt import Word
from core.engine.referee import Given
from core.errors import Location, Refused
from core.wording.language import _
from saves.campaign.group import wants_pages
from saves.campaign.shelves import campaign_folder
from saves.errors import BadFile, Conflict, NotSaved
from saves.files import disk
from saves.files.names import LIBRARY_NAME, SHARED, UNFINISHED_SPLIT
from saves.game.file import GameFile

# Is given a campaign's folder, and any game of it that could not be saved. Returns remarks.
Publish = Callable[[Path, Path | None], list[str]]


class AnswerRefused(Refused):
    """One of several answers is refused, and so all are."""

    def __init__(self, place: int, cause: Refused) -> None:
        super().__init__(str(cause))
        self.place = place


class StaleAnswer(Refused):
    def __init__(self) -> None:
        super().__init__(
            _(
                "The game changed elsewhere just before you answered, so your answer was "
                "not played. Look, and answer again."
            )
        )


def publish_now(folder: Path, unsaved: Path | None = None) -> list[str]:
    with suppress(BadFile):
        if disk.is_folder(folder / SHARED) or wants_pages(folder):
            from saves.publishing.publisher import publish  # Slow to import, and seldom needed.

            return publish(folder, unsaved)
    return []


def finish_any_split(folder: Path) -> None:
    if disk.fingerprint(folder / UNFINISHED_SPLIT):
        from saves.campaign.splitting import finish_split  # Only a chase needs it.

        with suppress(NotSaved):
            finish_split(folder)


class Session:
    """A change is saved whole, or raises and leaves the game as it was.

    With `keeps_unsaved`, answers that could not be saved stay in memory, for a GM who is
    still there to try again. Whatever the GM should be told gathers in `remarks`.
    """

    def __init__(
        self,
        file: GameFile,
        publish: Publish = publish_now,
        *,
        keeps_unsaved: bool = False,
        clock: Callable[[], datetime] = datetime.now,
    ) -> None:
        self.file, self.clock, self.remarks = file, clock, list[str]()
        self._publish, self._keeps_unsaved = publish, keeps_unsaved
        self._saved_splits = self.history.split_ids()

    @classmethod
    def open(cls, path: Path) -> Self:
        finish_any_split(path.parent)
        return cls(GameFile.open(path))

    @property
    def history(self) -> History:
        return self.file.history

    @property
    def turn(self) -> object:
        """Changes with each step, so that an answer can say which prompt it was meant for."""
        return self.history.last_played(), self.history.state

    def take_remarks(self) -> str:
        remarks, self.remarks = self.remarks, []
        return " ".join(remarks)

    def take_up(self, file: GameFile) -> None:
        """Continue with a freshly read copy of the game's file."""
        self.file = file
        self._saved_splits = self.history.split_ids()

    def up_to_date(self) -> History:
        """The game as its next answer will find it, with nothing changed or saved."""
        if (update := self._table_update()) is None:
            return self.history
        draft = self.history.draft()
        draft.add(update)
        return draft

    def _table_update(self) -> Step | None:
        if not self.history.game.setup.follows_campaign:
            return None
        from saves.game.presets import current_library  # The library is slow to import.

        try:
            library = current_library(campaign_folder(self.file.path) / LIBRARY_NAME)
        except BadFile as error:
            remark = f"{error} {_('Until then, the game uses its own copy of the tables.')}"
            self.remarks += {remark}.difference(self.remarks)
            return None
        return library.table_update(self.history)

    # Changes

    def follow_tables(self) -> bool:
        """Take up any edit to the tables that the game follows, and say if there was one."""
        update = self._table_update() if self.file.saved_steps else None
        if update:
            with self._changing():
                self.history.add(update)
        return update is not None

    def submit(
        self, *answers: str | Given, expecting: object = None, to_the_end: bool = False
    ) -> int:
        """Play answers that were given at the turn `expecting`. A bare text is the GM's.

        Returns the number of the first step that this has put in the file.
        """
        given = [Given(each) if isinstance(each, str) else each for each in answers]
        # A note suits any prompt, so it is never stale, nor refused for coming second in a race.
        are_notes = not to_the_end and all(Word.read(a.text).name in asides.WORDS for a in given)
        if expecting is not None and expecting != self.turn and not are_notes:
            raise StaleAnswer
        while True:
            first = self.file.saved_steps
            try:
                with self._changing(keep_unsaved=self._keeps_unsaved):
                    self._play(given, to_the_end)
                return first
            except Conflict:
                if self._keeps_unsaved or not are_notes:
                    raise
                self.take_up(GameFile.open(self.file.path))

    def keep(self, draft: History) -> None:
        """Make the steps that were tried on a draft of the game, such as a correction's, real."""
        if steps := draft.steps[len(self.history.steps) :]:
            with self._changing():
                for step in steps:
                    self.history.add(step)

    def go_back(self, step: int) -> None:
        with self._changing():
            referee.go_back(self.history, step)

    def amend(self, step: int, text: str, *, secret: bool | None = None) -> None:
        with self._changing():
            asides.amend(self.history, step, text, secret=secret)

    def name_sequel(self, title: str) -> None:
        """Say in the GM's log which game goes on from this one."""
        with self._changing():
            asides.name_sequel(self.history, title)

    def rename(self, at: Location, name: str) -> None:
        """Change the title or a side's name. A game that has not started stays so."""
        if self.file.saved_steps or self.file.unsaved:
            with self._changing():
                self.file.rename(at, name)
        else:
            self.file.rewrite_name(at, name)
        self.name_file_after_title()
        self.publish()

    def name_file_after_title(self) -> None:
        """A page's address comes from its file's name, so an old title must not stay in that."""
        from saves.campaign.folder import Campaign  # The library is slow to import.
        from saves.campaign.summaries import is_public

        if not is_public(self.file):
            Campaign.of(self.file.path).name_file_after_title(self.file)

    def make_own_game(self) -> None:
        """Give a copied game file a new identity, so that it counts as a separate game."""
        with self._changing():
            self.file.renew_identity()

    def split(self, names: Iterable[str], pursuers: int = 0) -> GameFile:
        """Split members off into a new game beside this one, and return that.

        If Getaway is killed between the two writes, `finish_any_split` makes the second.
        """
        from saves.campaign.splitting import start_split  # Only a chase needs it.

        with disk.locked(self.file.path):
            other, step = start_split(self.file, names, pursuers)
            try:
                with self.file.all_or_nothing():
                    self.history.add(step)
                    self.file.save(self.clock())
            except (NotSaved, Refused):
                with suppress(OSError):
                    other.path.unlink()
                raise
            finally:
                finish_any_split(self.file.path.parent)
        self._follow_save()
        return other

    def save(self, elsewhere: Path | None = None) -> None:
        """Save whatever steps are waiting; or the whole game in a new file, to go on there."""
        before = campaign_folder(self.file.path)
        if elsewhere:
            self.file.save_as(elsewhere)
        else:
            self.file.save(self.clock())
        self._follow_save()
        if campaign_folder(self.file.path) != before:
            self.remarks += self._publish(before, None)

    def publish(self) -> None:
        unsaved = self.file.path if self.file.unsaved else None
        self.remarks += self._publish(campaign_folder(self.file.path), unsaved)

    def _play(self, answers: Iterable[Given], to_the_end: bool) -> None:
        history, stops = self.history, []
        for place, (text, by) in enumerate(answers):
            try:
                if text not in ("undo", "redo") and (update := self._table_update()):
                    history.add(update)
                stops.append(referee.answer(history, text, by))
            except Refused as error:
                raise AnswerRefused(place, error) from None
        if update := self._table_update():
            history.add(update)
        if to_the_end:
            stops.append(playing_on.play_out(history))
        self.remarks += filter(None, stops)

    @contextmanager
    def _changing(self, *, keep_unsaved: bool = False) -> Iterator[None]:
        failure = None
        with self.file.all_or_nothing():
            yield
            try:
                if self.file.unsaved or not self.file.saved_steps:
                    self.file.save(self.clock())
            except NotSaved as error:
                if not keep_unsaved:
                    raise
                failure = error
        self._follow_save()
        if failure:
            raise failure

    def _follow_save(self) -> None:
        before = self._saved_splits
        if not self.file.unsaved and before != (after := self.history.split_ids()):
            from saves.campaign.splitting import follow_splits

            self._saved_splits = after
            try:
                self.remarks += follow_splits(self.file.path, before, after)
            except NotSaved as error:
                self.remarks.append(str(error))
        self.publish()
