"""One game in one file. The GM's own text comes first and is kept; steps are only added."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path
from secrets import token_hex
from typing import Any, Self

import tomli_w

from core import limits
from core.engine.events import ChannelSet, FreeRoll, NewIdentity, Note, Rename
from core.engine.game import Setup
from core.engine.history import History, Step, StepKind
from core.errors import GetawayError, Location
from core.games import narrator_for
from core.reading.values import read_text
from core.wording.narrator import AnyNarrator
from saves.errors import BadFile, Damaged, NotSaved, OutOfReach
from saves.files import disk, toml
from saves.files.access import Access
from saves.files.decoding import decode
from saves.game.formats import FORMAT
from saves.game.parsing import SIGNS_OF_A_START, check_setup, read_record
from saves.game.record import START_HEADING, text_of

LARGEST_FILE = 16 * disk.MIB


def digest(*facts: object) -> str:
    """A short name for some facts. Saved files hold these, so the method never changes."""
    return sha256(repr(facts).encode()).hexdigest()[:12]


class GameFile:
    """A game's history, and the file that it is kept in. Steps wait in memory until `save`."""

    def __init__(self, path: Path, text: str, *, on_disk: bytes | None = None) -> None:
        self.path = path
        self._on_disk = on_disk
        # Noted now, since a copy is most needed once the file is gone or written over.
        self._access = None if on_disk is None else Access.of(path)
        self._newline = "\r\n" if text.partition("\n")[0].endswith("\r") else "\n"
        self._bytes = (text if text.endswith("\n") else text + self._newline).encode()
        self._record, problems = read_record(path, text)
        self.warnings = toml.locate(path, text, problems) if problems else []

    @classmethod
    def open(cls, path: Path) -> Self:
        """Read a game, or raise `BadFile`. Nothing is written."""
        data = disk.read(path, LARGEST_FILE)
        try:
            return cls(path, toml.text_of(path, data), on_disk=data)
        except BadFile as error:
            text = decode(data, "replace")
            if isinstance(error, OutOfReach | Damaged) or not SIGNS_OF_A_START.search(text):
                raise
            toml.check_format_line(path, text, FORMAT)
            check_setup(path, data, text)
            raise Damaged(error.problems[0]) from None

    @classmethod
    def draft(cls, path: Path, setup: Setup) -> Self:
        """A new game, which `save` will write at a path where there is no file."""
        return cls(path, tomli_w.dumps(setup.written()))

    def draft_with_same_access(self, path: Path, setup: Setup) -> Self:
        """A draft that holds this game's secrets, and so is no more widely readable."""
        draft = self.draft(path, setup)
        draft._access = self.access_for_a_copy()
        return draft

    @property
    def can_begin_again(self) -> bool:
        """Whether a new setup may replace this game: it is unplayed, and not written by hand."""
        if not (self.saved_steps and self.history.is_before_first_roll) or self.unsaved:
            return False
        own_setup = tomli_w.dumps(self._record.setup_at_start.written())
        return self._bytes.startswith(f"{own_setup}\n{START_HEADING}".encode())

    def begun_again(self, setup: Setup) -> Self:
        """A draft whose `save` will write over this game. It keeps the notes and the channel."""
        draft = self.draft_with_same_access(self.path, setup)
        draft._on_disk, draft._record.id = self._on_disk, self._record.id
        state = draft.history.state
        for event in self.history.events():
            if isinstance(event, Note | FreeRoll | ChannelSet):
                kind: StepKind = "setting" if isinstance(event, ChannelSet) else "note"
                draft.history.add(Step(kind, event.kind, state, (replace(event, time=state.time),)))
        return draft

    @property
    def history(self) -> History:
        return self._record.history

    @property
    def narrator(self) -> AnyNarrator:
        return narrator_for(self.history.game)

    @property
    def identity(self) -> str:
        """What a started game is known by, whatever its file and its sides are called."""
        if self.started_at is None:
            return ""
        events = (
            event for step in self.history.steps if step.is_bookkeeping for event in step.events
        )
        ids = [self._record.id, *(event.id for event in events if isinstance(event, NewIdentity))]
        # A game begun before format 3 has no id.
        game, seed = self.history.game.setup.game, self.history.seed
        return ids[-1] or digest(game, seed, self.started_at.isoformat())

    @property
    def lineage(self) -> str:
        """What all the copies of a started game share, and no other game does.

        Games with no id have one `identity` if they were begun in one second with one seed.
        """
        if self._record.id or not self.identity:
            return self.identity
        return digest(self.identity, self._record.setup_at_start)

    @property
    def public_mark(self) -> str:
        """Tells a game's page from another's. It owes nothing to the seed, which is secret."""
        return digest(self._record.id, self.started_at and self.started_at.timestamp())

    @property
    def started_at(self) -> datetime | None:
        return self.date_of(0)

    @property
    def first_format(self) -> int:
        """The format in which the game was started."""
        return self._record.first_format

    @property
    def played_at(self) -> datetime | None:
        """When the game last moved on. A note is no play, nor is what has been undone."""
        number = self.history.last_played()
        return None if number is None else self.date_of(number)

    def date_of(self, number: int) -> datetime | None:
        """When a step was saved, if it has been."""
        dates = self._record.dates
        return dates[number] if number < len(dates) else None

    @property
    def saved_steps(self) -> int:
        """How many of the history's steps are in the file, the start included."""
        return self._record.written

    @property
    def unsaved(self) -> bool:
        return len(self.history.steps) > max(self.saved_steps, 1)

    def changed_on_disk(self) -> bool:
        """Raises `Unreadable` if there is no telling."""
        return not disk.holds(self.path, self._on_disk)

    def lacks(self, older: "GameFile") -> int:
        """How many of the steps that were in the file at an earlier time are gone from it."""
        pairs = zip(self._record.marks, older._record.marks, strict=False)
        return max(older.saved_steps - max(sum(a == b for a, b in pairs), 1), 0)

    def keep_beside(self) -> Path:
        """Keep the game as last read or saved next to its file, which others have written over."""
        return disk.keep_beside(self.path, self._bytes, "overwritten", self.access_for_a_copy())

    def save(self, now: datetime | None = None) -> None:
        """Add the waiting steps to the file, or raise `NotSaved` and keep them waiting."""
        self._write(self.path, self._on_disk, now)

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Forget the steps taken in the block if it is refused, or cannot be saved."""
        count = len(self.history.steps)
        try:
            yield
        except GetawayError:
            if len(self.history.steps) > max(count, self.saved_steps):
                self.history.forget(max(count, self.saved_steps))
            raise

    def save_as(self, path: Path) -> None:
        """Write the whole game to a new file, and go on there."""
        disk.check_free(path)
        self._write(path, None)
        self.path = path

    def rewrite_name(self, at: Location, name: str) -> None:
        """Change a name in the text of a game that has not started, so that it stays so."""
        from saves.files.patching import patched  # Slow to import.

        before: Any = self.history.first_name_at(at) or None
        after: Any = read_text(name, limits.NAME) or None
        for key in reversed(at):
            before, after = {key: before}, {key: after}
        text = patched(self._bytes.decode(), before, after)
        renamed = GameFile(self.path, text, on_disk=text.encode())
        disk.write(self.path, text.encode(), over=self._on_disk)
        vars(self).update(vars(renamed))

    def rename(self, at: Location, name: str) -> None:
        """Change the title or a name, by a step that undo passes over."""
        state = self.history.state
        rename = Rename(
            time=state.time,
            key=".".join(map(str, at)),
            name=read_text(name, limits.NAME),
            was=self.history.first_name_at(at),
        )
        self.history.add(Step("rename", "rename", state, (rename,)))

    def renew_identity(self) -> None:
        """Make this a game of its own, by a step that undo passes over."""
        state = self.history.state
        renewal = NewIdentity(time=state.time, id=token_hex(8))
        self.history.add(Step("identity", "identity", state, (renewal,)))

    def access_for_a_copy(self) -> Access | None:
        """The permissions for a copy: no wider than the file's own, but writable by its owner."""
        if self._access is None:
            return None
        now = Access.of(self.path) if disk.fingerprint(self.path) else self._access
        return self._access._replace(mode=self._access.mode & now.mode).writable()

    def _write(self, path: Path, over: bytes | None, now: datetime | None = None) -> None:
        now = (now or datetime.now(UTC)).astimezone(UTC).replace(microsecond=0)
        pieces = self._record.unwritten(now)
        added = "".join(text_of(*piece) for piece in pieces).replace("\n", self._newline)
        data = self._bytes + added.encode()
        if len(data) > LARGEST_FILE:
            raise NotSaved(path, disk.too_large(LARGEST_FILE))
        disk.write(path, data, over=over, access=self.access_for_a_copy())
        self._access = Access.of(path)
        self._bytes = self._on_disk = data
        for piece in pieces:
            self._record.advance(*piece)
