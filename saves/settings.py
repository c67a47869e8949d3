"""The GM's settings, and what was open last. Light to import: the first frame needs them."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from core.errors import GetawayError, Invalid, Problem, Refused
from core.reading.text import clean, nearest
from core.reading.values import fold_keys, read_flag, read_word
from core.wording.language import _
from saves.errors import BadFile, OutOfReach, Unreadable
from saves.files import config, disk, toml
from saves.resources.catalogues import languages

THEMES = ("dark", "light")
UNITS = ("feet", "metres")


def home() -> Path:
    """The folder of the campaigns and the settings."""
    if chosen := os.environ.get("GETAWAY_HOME"):
        return Path(os.path.expanduser(chosen)).absolute()  # noqa: PTH111 - never raises
    import platformdirs

    return platformdirs.user_data_path("getaway", appauthor=False)


class Settings(NamedTuple):
    language: str = "auto"
    theme: str = "dark"
    odds: bool = True
    units: str = "feet"


def settings_path() -> Path:
    return home() / "settings.toml"


def load_settings() -> tuple[Settings, list[str]]:
    """The settings, and what is wrong with their file. A bad value gives way to its default."""
    path = settings_path()
    try:
        text, contents = config.read(path)
    except BadFile as error:
        return Settings(), list(error.problems)
    settings, problems = _read_settings(contents)
    return settings, toml.locate(path, text, problems)


def save_settings(**changes: object) -> None:
    """Save some settings. A file that cannot be read is first kept beside the new one."""
    _change(settings_path(), changes)


def _read_settings(contents: dict[str, Any]) -> tuple[Settings, list[Problem]]:
    readers: dict[str, Callable[[object], Any]] = {
        "language": partial(read_word, words=("auto", *languages())),
        "theme": partial(read_word, words=THEMES),
        "odds": read_flag,
        "units": lambda value: read_word(value, (*UNITS, "meters")).replace("meters", "metres"),
    }
    values, problems = {}, []
    try:
        contents = fold_keys(contents)
    except Invalid as error:
        return Settings(), list(error.problems)
    for key, value in contents.items():
        try:
            if key not in readers:
                raise Refused(_("Unknown key. Did you mean {key}?", key=nearest(key, readers)))
            values[key] = readers[key](value)
        except Refused as error:
            problems.append(Problem((key,), str(error)))
    return Settings(**values), problems


class Recent(NamedTuple):
    """The last game played, and the campaigns opened from outside the home folder."""

    game: Path | None = None
    title: str = ""
    folders: tuple[Path, ...] = ()


def load_recent() -> Recent:
    """What was open last. It is only a convenience, so a bad file counts as none."""
    with suppress(BadFile, TypeError, ValueError):
        contents = config.read(home() / "recent.toml")[1]
        game = _whole_path(contents["game"]) if "game" in contents else None
        folders = tuple(map(_whole_path, contents.get("folders", ())))
        return Recent(game, clean(str(contents.get("title", ""))), folders)
    return Recent()


def _whole_path(text: str) -> Path:
    if "\0" in text or not Path(text).is_absolute():
        raise ValueError(text)
    return Path(text)


def remember_game(path: Path, title: str) -> None:
    if load_recent()[:2] != (path.absolute(), title):
        _remember({"game": str(path.absolute()), "title": title})


def remember_folder(folder: Path) -> None:
    folder = folder.resolve()
    if folder.parent != home().resolve() and folder not in load_recent().folders:
        _remember({"folders": [*map(str, load_recent().folders), str(folder)]})


def _remember(changes: dict[str, Any]) -> None:
    # A game must open even where the home folder cannot be written, or its path is not text.
    with suppress(GetawayError, UnicodeError):
        _change(home() / "recent.toml", changes)


def _change(path: Path, changes: dict[str, Any]) -> None:
    def edit(_text: str, contents: dict[str, Any]) -> tuple[Any, Any]:
        return {key: contents[key] for key in changes if key in contents}, changes

    disk.make_folder(path.parent)
    with disk.locked(path):
        try:
            config.read(path)
        except (OutOfReach, Unreadable):
            raise
        except BadFile:
            spoilt = disk.read(path, config.LARGEST_FILE)
            disk.keep_beside(path, spoilt)
            disk.write(path, b"", over=spoilt)
        config.change(path, edit)
