"""What the inbox remembers between runs. It is kept in the campaign's `inbox` folder."""

from collections import Counter
from collections.abc import Sequence
from contextlib import AbstractContextManager
from datetime import date
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel

from core.chat.memory import StoredMemory
from core.chat.messages import Message, Reason
from core.engine.history import History, Step
from core.wording.language import _
from saves.campaign.group import today
from saves.errors import BadFile, OutOfReach
from saves.files import disk
from saves.files.names import INBOX
from saves.game.file import digest

FORMAT = 4


class Playing(BaseModel, defer_build=True):
    """Messages that are about to be saved in a game, with the steps that they will make there.

    It is written first, so that after a kill the game's own file tells whether they were.
    """

    messages: list[Message]
    first_step: int
    steps: int
    digest: str

    @classmethod
    def of(cls, messages: list[Message], draft: History, first_step: int) -> "Playing":
        steps = draft.steps[first_step:]
        return cls(messages=messages, first_step=first_step, steps=len(steps), digest=_of(steps))

    def is_in(self, history: History) -> bool:
        return _of(history.steps[self.first_step :][: self.steps]) == self.digest


class Queue(BaseModel, defer_build=True):
    """One game's spare dice, as they are once any messages that are `playing` have been saved."""

    spares: list[Message] = []
    playing: Playing | None = None

    def waiting(self, history: History) -> list[Message]:
        if self.playing and not self.playing.is_in(history):
            return self.playing.messages
        return self.spares


class ChannelProgress(NamedTuple):
    """How far a sync has read a channel."""

    last: int
    # The ids of any earlier messages that it has had to leave for later.
    held: tuple[int, ...] = ()


class InboxRecord(BaseModel, defer_build=True):
    format: int
    # By each game's lineage.
    queues: dict[str, Queue] = {}
    # Messages that only the GM can place.
    unplaced: list[Message] = []
    # What a sync did not play, and why, until the GM has seen it.
    unseen: list[tuple[Message, Reason]] = []
    memory: StoredMemory = StoredMemory()
    # The two halves of each channel's `ChannelProgress`.
    channels: dict[str, int] = {}
    held: dict[str, tuple[int, ...]] = {}
    # A digest of each answer that the bot has given today, with the player that it was for.
    answered: dict[date, list[str]] = {}

    def has_read(self, channel: str, message: int) -> bool:
        """Whether a sync, perhaps another than this one, has read a message from Discord."""
        last = self.channels.get(channel)
        return last is not None and message <= last and message not in self.held.get(channel, ())

    def read_up_to(self, channel: str, progress: ChannelProgress) -> None:
        held = [each for each in progress.held if not self.has_read(channel, each)]
        held += (each for each in self.held.get(channel, ()) if each > progress.last)
        others = {key: ids for key, ids in self.held.items() if key != channel}
        self.held = others | ({channel: tuple(held)} if held else {})
        self.channels = self.channels | {channel: max(progress.last, self.channels.get(channel, 0))}


class _Format3(BaseModel, defer_build=True):
    """What format 3 had in place of a memory: how often it had read each mark, on each day."""

    reads: dict[date, dict[str, int]] = {}


def record_path(folder: Path) -> Path:
    return folder / INBOX / "record.json"


def using_inbox(folder: Path) -> AbstractContextManager[None]:
    """Keep anyone else from running a campaign's inbox."""
    disk.make_folder(folder / INBOX)
    return disk.locked(record_path(folder))


def read_record(folder: Path) -> InboxRecord:
    """A copy to change, by giving its fields new values. Raises `BadFile`."""
    if disk.holds(path := record_path(folder), None):
        return InboxRecord(format=FORMAT)
    return _read(path, disk.fingerprint(path)).model_copy()


@disk.until_changed
def _read(path: Path, _fingerprint: object) -> InboxRecord:
    data = disk.read(path, disk.LARGEST_OWN_FILE)
    try:
        record = InboxRecord.model_validate_json(data)
        if record.format < FORMAT:
            _upgrade(record, _Format3.model_validate_json(data), today(path.parent.parent))
    except ValueError:
        cure = _("The inbox's record is damaged. Delete it, and then paste only what is new.")
        raise BadFile(f"{path}: {cure}") from None
    if record.format > FORMAT:
        raise OutOfReach(f"{path}: {_('A newer Getaway wrote this. Upgrade to go on.')}")
    return record


def _upgrade(record: InboxRecord, old: _Format3, today: date) -> None:
    marks = sum(map(Counter, old.reads.values()), Counter[str]())
    record.memory = StoredMemory(upgraded_on=today, old_marks=marks)
    record.unplaced = [message.but(needs_choice=True) for message in record.unplaced]


def write_record(folder: Path, record: InboxRecord) -> None:
    record.format = FORMAT
    disk.rewrite(record_path(folder), record.model_dump_json(exclude_defaults=True).encode())


def _of(steps: Sequence[Step]) -> str:
    return digest(*((step.kind, step.answer) for step in steps))
