"""A campaign's players and its day, read without the rest of `campaign.toml`."""

from contextlib import suppress
from datetime import date, datetime
from pathlib import Path

from core.errors import Invalid
from core.group import Group
from core.reading.text import fold
from saves.errors import BadFile
from saves.files import config, disk, toml
from saves.files.names import LIBRARY_NAME


def read_group(folder: Path) -> Group:
    """Raises `BadFile`. The file is read again only once it has changed."""
    path = folder / LIBRARY_NAME
    return _read(path, disk.fingerprint(path))


def group_or_nobody(folder: Path) -> Group:
    """The group, for whatever can do without one. `check` and the app report a bad file."""
    with suppress(BadFile):
        return read_group(folder)
    return Group()


def today(folder: Path) -> date:
    return day_in(folder, datetime.now())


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
