"""A campaign's players, its day and its pages, read without the rest of `campaign.toml`."""

from contextlib import suppress
from datetime import date, datetime
from pathlib import Path

from core.errors import Invalid
from core.group import Group
from core.reading.text import fold
from core.reading.values import fold_keys, read_flag
from saves.campaign.shelves import campaign_folder
from saves.errors import BadFile
from saves.files import config, disk, toml
from saves.files.names import LIBRARY_NAME
from saves.game.file import GameFile


def read_group(folder: Path) -> Group:
    """Raises `BadFile`. The file is read again only once it has changed."""
    path = folder / LIBRARY_NAME
    return _read(path, disk.fingerprint(path))


def group_or_nobody(folder: Path) -> Group:
    """The group, for whatever can do without one. `check` and the app report a bad file."""
    with suppress(BadFile):
        return read_group(folder)
    return Group()


def played_sides(file: GameFile) -> list[str]:
    """The sides of a contest that have a player."""
    group, narrator = group_or_nobody(campaign_folder(file.path)), file.narrator
    sides = ("pred", "prey") if file.history.game.is_played_by_chat else ()
    return [side for side in sides if group.players_of([narrator.side(side)])]


def wants_pages(folder: Path) -> bool:
    """Whether the players' web pages are switched on. Raises `BadFile`."""
    path = folder / LIBRARY_NAME
    try:
        return read_flag(fold_keys(config.read_top(path)).get("players_pages", 0))
    except ValueError as error:
        raise BadFile(f"{path}: players_pages: {error}") from None


def today(folder: Path) -> date:
    return day_in(folder, now())


def now() -> datetime:
    """The local time, by the one clock that play by chat goes by."""
    return datetime.now()


def day_in(folder: Path, moment: datetime) -> date:
    """The campaign's day in which a moment falls."""
    return group_or_nobody(folder).day_of(moment.astimezone())


@disk.until_changed
def _read(path: Path, _fingerprint: object) -> Group:
    text, contents = config.read(path)
    try:
        return Group.read({k: v for k, v in contents.items() if fold(k) in Group.model_fields})
    except Invalid as error:
        raise BadFile(*toml.locate(path, text, error.problems)) from None
