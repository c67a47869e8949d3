"""What the inbox remembers between runs. It is kept in the campaign's `inbox` folder."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from datetime import date
from pathlib import Path

from pydantic import BaseModel

from core.chat.messages import Message
from core.engine.history import History, Step
from core.wording.language import _
from saves.errors import BadFile, OutOfReach
from saves.files import disk
from saves.files.names import INBOX
from saves.game.file import digest

FORMAT = 3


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


class InboxRecord(BaseModel, defer_build=True):
    format: int
    # By each game's lineage.
    queues: dict[str, Queue] = {}
    # Messages that only the GM can place.
    unplaced: list[Message] = []
    # See `core.chat.overlap`.
    reads: dict[date, dict[str, int]] = {}
    # The id of the last message read in each channel.
    channels: dict[str, int] = {}

    def has_read(self, message: Message) -> bool:
        """Whether another sync has read a message from Discord since this one fetched it."""
        last = self.channels.get(message.channel)
        return last is not None and int(message.id.partition(":")[0]) <= last


def record_path(folder: Path) -> Path:
    return folder / INBOX / "record.json"


def using_inbox(folder: Path) -> AbstractContextManager[None]:
    """Keep anyone else from running a campaign's inbox."""
    disk.make_folder(folder / INBOX)
    return disk.locked(record_path(folder))


def read_record(folder: Path) -> InboxRecord:
    """Raises `BadFile`."""
    if disk.holds(path := record_path(folder), None):
        return InboxRecord(format=FORMAT)
    try:
        record = InboxRecord.model_validate_json(disk.read(path, disk.LARGEST_OWN_FILE))
    except ValueError:
        cure = _("The inbox's record is damaged. Delete it, and then paste only what is new.")
        raise BadFile(f"{path}: {cure}") from None
    if record.format > FORMAT:
        raise OutOfReach(f"{path}: {_('A newer Getaway wrote this. Upgrade to go on.')}")
    return record


def write_record(folder: Path, record: InboxRecord) -> None:
    disk.rewrite(record_path(folder), record.model_dump_json(exclude_defaults=True).encode())


def _of(steps: Sequence[Step]) -> str:
    return digest(*((step.kind, step.answer) for step in steps))
