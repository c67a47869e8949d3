"""What a contest takes from its `campaign.toml`: a preset, and fate tables that it follows."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from core.errors import Invalid, Problem, Refused
from core.library import Library, with_defaults
from core.reading.values import fold_keys, read_name, read_word
from core.wording.language import _
from saves.errors import BadFile
from saves.files import config, disk, toml
from saves.files.names import LIBRARY_NAME


def filled_from_campaign(path: Path, typed: Mapping[str, Any]) -> Mapping[str, Any]:
    """A contest's setup, filled in from any preset or tables that it names. Raises `Invalid`."""
    if not _is_contest(fold_keys(typed)):
        return typed
    key = "preset"
    try:
        if fold_keys(typed).get(key, "") != "":
            preset = _library_beside(path).preset(read_name(fold_keys(typed)[key]))
            given = preset.model_dump(include={"rules", "rulings", "tables"}, exclude_none=True)
            typed = with_defaults(typed, given)
        else:
            key = "tables"
        keys = fold_keys(typed)
        if isinstance(keys.get("tables"), Mapping) and keys["tables"] and "fates" not in keys:
            typed = with_defaults(typed, _library_beside(path).copy_of_tables(keys["tables"]))
    except (Refused, BadFile) as error:
        raise Invalid(Problem((key,), str(error))) from None
    return typed


def current_library(path: Path) -> Library:
    """A campaign's library, read again only once its file has changed. Raises `BadFile`."""
    return _library(path, disk.fingerprint(path))


@disk.until_changed
def _library(path: Path, _fingerprint: object) -> Library:
    return read_library(path, *config.read(path))


def _is_contest(keys: Mapping[str, Any]) -> bool:
    try:
        return bool(read_word(keys.get("game"), ("contest",)))
    except Refused:
        return False


def _library_beside(game: Path) -> Library:
    if not os.path.lexists(path := game.with_name(LIBRARY_NAME)):
        raise Refused(_("There is no campaign.toml beside this file to take the preset from."))
    return current_library(path)


def read_library(path: Path, text: str, contents: Mapping[str, Any]) -> Library:
    """Raises `BadFile`, with the line of each mistake."""
    try:
        return Library.read(contents)
    except Invalid as error:
        raise BadFile(*toml.locate(path, text, error.problems)) from None
