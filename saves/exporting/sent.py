"""What the players have been sent of a game. It is kept in the campaign's `posts` folder."""

import re
from contextlib import AbstractContextManager, suppress
from datetime import datetime
from hashlib import sha256
from pathlib import Path

from pydantic import BaseModel, TypeAdapter, ValidationError

from core.wording.language import _
from saves.campaign.shelves import SHELVES, campaign_folder
from saves.errors import BadFile
from saves.files import disk
from saves.game.file import GameFile


class Post(BaseModel):
    at: datetime
    # The days or rounds that it tells of.
    about: str
    # Each fits in one Discord message.
    parts: list[str]


class Sent(BaseModel):
    # The keys of the lines that the players take to stand, after the latest post and before it.
    lines: frozenset[str] = frozenset()
    lines_before: frozenset[str] = frozenset()
    posts: list[Post] = []
    # How many parts of the latest post have yet to be copied.
    parts_left: int = 0


# Games may have the same file name in turn, or on different shelves, so a record is by game.
_RECORD = TypeAdapter(dict[str, Sent])


def record_path(game: Path) -> Path:
    return campaign_folder(game) / "posts" / f"{game.stem}.json"


def text_path(game: Path) -> Path:
    """Where the text last copied is. Of a game with no record, it is all that is known."""
    return record_path(game).with_suffix(".txt")


def posting(game: Path) -> AbstractContextManager[None]:
    """Keep anyone else from posting in a game's campaign."""
    disk.make_folder(record_path(game).parent)
    return disk.locked(record_path(game))


def read_sent(file: GameFile) -> Sent | None:
    record = _read(record_path(file.path))
    return record.get(_identity(file)) or record.get(_as_prepared(file)) or _before_moving(file)


def write_sent(file: GameFile, sent: Sent) -> None:
    path = record_path(file.path)
    with posting(file.path):
        record = _read(path)
        record.pop(_as_prepared(file), None)
        disk.rewrite(path, _RECORD.dump_json(record | {_identity(file): sent}))


def keep_text(game: Path, text: str) -> Path:
    disk.rewrite(text_path(game), f"{text}\n".encode())
    return text_path(game)


def unrecorded_post(file: GameFile) -> str | None:
    """The text of a post made by a Getaway that kept no record, if it was of this game."""
    path, started = text_path(file.path), file.started_at
    written = disk.fingerprint(path)
    if not (written and started) or disk.fingerprint(record_path(file.path)):
        return None
    if written[2] / 10**9 < started.timestamp():
        return None
    return disk.read(path, disk.LARGEST_OWN_FILE).decode(errors="replace")


def digest(*facts: object) -> str:
    return sha256(repr(facts).encode()).hexdigest()[:12]


def _read(path: Path) -> dict[str, Sent]:
    if disk.fingerprint(path) is None:
        return {}
    try:
        return _RECORD.validate_json(disk.read(path, disk.LARGEST_OWN_FILE))
    except ValidationError:
        cure = _("This record of what was posted is damaged. Delete it to go on posting.")
        raise BadFile(f"{path}: {cure}") from None


def _identity(file: GameFile) -> str:
    """What tells a game from any other, whatever it and its sides are called."""
    if file.started_at is None:
        return _as_prepared(file)
    return digest(file.history.game.setup.game, file.history.seed, file.started_at.isoformat())


def _as_prepared(file: GameFile) -> str:
    setup = file.history.game.setup
    return digest(setup.game, setup.title)


def _before_moving(file: GameFile) -> Sent | None:
    """A game that moves to a shelf where its name is taken gets a number after the name."""
    name, own = re.sub(r"-\d+$", "", file.path.stem) + file.path.suffix, _identity(file)
    sent = _read(record_path(file.path.with_name(name))).get(own)
    for shelf in SHELVES if sent else ():
        with suppress(BadFile):
            if _identity(GameFile.open(campaign_folder(file.path) / shelf / name)) == own:
                return None  # That game has not moved: this one is a copy of it.
    return sent
