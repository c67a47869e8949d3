"""What the players have been sent of a game. It is kept in the campaign's `posts` folder."""

import json
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, FailFast

from core.engine.history import History
from core.wording.language import _
from saves.campaign.news import News, upgraded_keys
from saves.campaign.shelves import campaign_folder
from saves.errors import BadFile, NotSaved
from saves.files import disk
from saves.files.names import POSTS
from saves.game.file import GameFile, digest

FORMAT = 4
# The first format whose keys are those of `News`.
_FORMAT_OF_KEYS = 3
# This bounds the memory that reading a record takes.
MOST_ITEMS = 3_000_000
_KEY = re.compile(rb'"([0-9a-f]{12,16})"\s*:\s*\{')
_Texts = Annotated[list[str], FailFast()]


class Post(BaseModel, defer_build=True):
    at: datetime
    # The days or rounds that it tells of.
    about: str
    # Each fits in one Discord message.
    parts: _Texts
    # For a reminder, which has no news: how many steps the game had when it was sent.
    reminder_at_step: int | None = None


class InFlight(BaseModel, defer_build=True):
    """A part that was being sent to Discord, and may or may not have arrived."""

    channel: str
    # If it has, it is among the messages after the one with this id.
    after: int
    text: str
    nonce: str


class Sent(BaseModel, defer_build=True):
    format: int = 2
    # The keys of the lines that the players take to stand, after the latest post and before it.
    lines: _Texts = []
    lines_before: _Texts = []
    posts: Annotated[list[Post], FailFast()] = []
    # How many parts of the latest post have yet to be copied.
    parts_left: int = 0
    # The first of those, if a sync has begun to send it.
    in_flight: InFlight | None = None


def record_path(game: Path) -> Path:
    """Where a game's record is first written. It stays there if the game's file is renamed."""
    return campaign_folder(game) / POSTS / f"{game.stem}.json"


def posting(game: Path) -> AbstractContextManager[None]:
    """Keep anyone else from posting in a game's campaign."""
    disk.make_folder(record_path(game).parent)
    return disk.locked(record_path(game))


def read_sent(file: GameFile) -> Sent | None:
    path, record = _find(file)
    entry = record.get(file.identity) or record.get(_key_until_started(file))
    try:
        return None if entry is None else Sent.model_validate(entry)
    except ValueError:
        raise _damaged(path) from None


def current_record(file: GameFile, history: History | None = None) -> Sent:
    """What has been sent of a game, in today's format. A thread gives a draft of the history."""
    sent = read_sent(file) or Sent(format=FORMAT)
    if sent.format >= _FORMAT_OF_KEYS:
        return sent
    history = history or file.history
    upgraded = {
        key: upgraded_keys(history, getattr(sent, key)) for key in ("lines", "lines_before")
    }
    return sent.model_copy(update=upgraded)


def has_unsent(file: GameFile) -> bool:
    """Whether a game has anything to post. With a damaged record, there is no telling."""
    with suppress(BadFile):
        sent = current_record(file)
        is_begun = bool(sent.parts_left) and sent.posts[-1].reminder_at_step is None
        return not sent.lines or is_begun or not News.of(file.history, sent.lines).is_empty
    return False


def record_file(file: GameFile) -> Path:
    """The file that holds a game's record, or else is to hold it."""
    with suppress(BadFile):
        return _find(file)[0]
    return record_path(file.path)


def write_sent(file: GameFile, sent: Sent) -> None:
    with posting(file.path):
        path, record = _find(file)
        record.pop(_key_until_started(file), None)
        key = file.identity or _key_until_started(file)
        # The oldest posts' texts give way, if they must.
        for oldest in range(max(len(sent.posts), 1)):
            entry = sent.model_copy(update={"posts": sent.posts[oldest:], "format": FORMAT})
            data = json.dumps(
                record | {key: entry.model_dump(mode="json", exclude_none=True)}, ensure_ascii=False
            )
            if not _is_too_large(data.encode()):
                disk.rewrite(path, data.encode(), file.access_for_a_copy())
                return
        raise NotSaved(path, disk.too_large(disk.LARGEST_OWN_FILE))


def keep_text(about: Path, text: str) -> Path:
    """Keep what was last copied of a game or a campaign, in case the clipboard has not."""
    disk.rewrite(path := text_path(about), f"{text}\n".encode())
    return path


def text_path(about: Path) -> Path:
    return record_path(about).with_suffix(".txt")


def _find(file: GameFile) -> tuple[Path, dict[str, Any]]:
    """The file that holds a game's record, or else is to hold it, and all that is in it."""
    own = record_path(file.path)
    record = _read(own)
    if file.identity and file.identity not in record:
        holders = _others_with_record(file, own)
        if latest := max(
            holders, key=lambda path: (disk.fingerprint(path) or [0])[-1], default=None
        ):
            return latest, _read(latest)
    return own, record


def _others_with_record(file: GameFile, own: Path) -> Iterator[Path]:
    for path in disk.listing(own.parent):
        if path.suffix == ".json" and file.identity in _keys_in(path, disk.fingerprint(path)):
            with suppress(BadFile):
                namesake = GameFile.open(own.parent.parent / f"{path.stem}.toml")
                if namesake.identity == file.identity and namesake.lineage != file.lineage:
                    continue
            yield path


@disk.until_changed
def _keys_in(path: Path, _fingerprint: object) -> set[str]:
    data = disk.read_start(path, disk.LARGEST_OWN_FILE)
    return set() if _is_too_large(data) else {key.decode() for key in _KEY.findall(data)}


def _read(path: Path) -> dict[str, Any]:
    """Read a record of posts. It has an entry for each game that has had this file name."""
    if disk.fingerprint(path) is None:
        return {}
    data = disk.read(path, disk.LARGEST_OWN_FILE)
    with suppress(ValueError, RecursionError):
        if not _is_too_large(data) and isinstance(record := json.loads(data), dict):
            return record
    raise _damaged(path)


def _is_too_large(data: bytes) -> bool:
    return len(data) > disk.LARGEST_OWN_FILE or sum(map(data.count, b"[{,")) > MOST_ITEMS


def _damaged(path: Path) -> BadFile:
    cure = _("This record of what was posted is damaged. Delete it to go on posting.")
    return BadFile(f"{path}: {cure}")


def _key_until_started(file: GameFile) -> str:
    setup = file.history.game.setup
    return digest(setup.game, setup.title)
