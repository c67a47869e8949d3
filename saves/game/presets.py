"""A setup that names a preset takes it from the `campaign.toml` beside its file."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from core.errors import Invalid, Problem, Refused
from core.library import Library, with_defaults
from core.reading.values import fold_keys, read_name, read_word
from core.wording.language import _
from saves.errors import BadFile
from saves.files import config, toml
from saves.files.names import LIBRARY_NAME


def with_preset(path: Path, typed: Mapping[str, Any]) -> Mapping[str, Any]:
    """A contest's setup, filled in from any preset that it names. Raises `Invalid`."""
    keys = fold_keys(typed)
    if keys.get("preset", "") == "" or not _is_contest(keys):
        return typed
    try:
        name = read_name(keys["preset"])
        given = _library(path.with_name(LIBRARY_NAME)).setup_from(name, fates="fates" not in keys)
    except (Refused, BadFile) as error:
        raise Invalid(Problem(("preset",), str(error))) from None
    return with_defaults(typed, given)


def _is_contest(keys: Mapping[str, Any]) -> bool:
    try:
        return bool(read_word(keys.get("game"), ("contest",)))
    except Refused:
        return False


def _library(path: Path) -> Library:
    if not os.path.lexists(path):
        raise Refused(_("There is no campaign.toml beside this file to take the preset from."))
    return read_library(path, *config.read(path))


def read_library(path: Path, text: str, contents: Mapping[str, Any]) -> Library:
    """Raises `BadFile`, with the line of each mistake."""
    try:
        return Library.read(contents)
    except Invalid as error:
        raise BadFile(*toml.locate(path, text, error.problems)) from None
