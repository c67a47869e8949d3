"""Telling a campaign's games from other TOML files that lie in its folder."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from core.games import KINDS
from core.library import Library
from core.reading.text import fold, nearest
from core.wording.language import _
from saves.errors import BadFile
from saves.files import disk, toml
from saves.game.file import LARGEST_FILE, GameFile
from saves.game.parsing import SIGNS_OF_A_START


class NotAGame(BadFile):
    """A file is plainly something else. Whatever goes through a whole folder passes over it."""


def open_game(path: Path) -> GameFile:
    """Open a file found in a campaign. Raises `NotAGame`, or `BadFile` for a spoilt game."""
    try:
        return GameFile.open(path)
    except BadFile:
        if is_something_else(path):
            raise NotAGame(f"{path}: {_('This file is not a game, so it is skipped.')}") from None
        raise


def is_something_else(path: Path) -> bool:
    """Whether a file is sound TOML with no sign of a game. An empty one may be a game cut short."""
    try:
        text = toml.text_of(path, disk.read(path, LARGEST_FILE))
        if SIGNS_OF_A_START.search(text):
            return False
        contents = toml.parse(path, text)
    except BadFile:
        return False
    # All sorts of files have a title.
    written = {fold(key): value for key, value in contents.items() if fold(key) != "title"}
    return bool(written) and not _looks_like_a_game(written)


def _looks_like_a_game(written: Mapping[str, Any]) -> bool:
    # A library's `name` is one letter from `game`.
    keys = written.keys() - Library.model_fields.keys()
    return (
        nearest("game", keys, 0.7) is not None
        or not keys.isdisjoint(("started", "step"))
        or any(isinstance(written[key], str) and fold(written[key]) in KINDS for key in keys)
        or any(keys & kind.rules.setup_type.model_fields.keys() for kind in KINDS.values())
    )
