"""Small TOML files that are changed in place, such as the settings and `campaign.toml`."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from core.reading.text import fold
from core.reading.values import read_whole
from saves.errors import BadFile, NotSaved
from saves.files import disk, toml

FORMAT = 4
LARGEST_FILE = 1 * disk.MIB


def read(path: Path) -> tuple[str, dict[str, Any]]:
    """A file's text, and its contents less the format number. A missing file is empty."""
    text, table = _parse(path, _bytes(path))
    return text, _less_format(path, table)


def read_top(path: Path) -> dict[str, Any]:
    """The keys above a file's first heading, however long or spoilt the rest may be."""
    text = toml.text_of(path, _bytes(path) or b"")
    return toml.parse(path, re.split(r"(?m)^[ \t]*+\[", text, maxsplit=1)[0])


def change(
    path: Path,
    edit: Callable[[str, dict[str, Any]], tuple[Any, Any]],
    check: Callable[[dict[str, Any]], object] = lambda _contents: None,
) -> None:
    """Read afresh, change and write under one lock, so that nobody's change is lost.

    `edit` takes what `read` gives, and returns the contents before and after in
    one spelling. Only what differs is rewritten, so comments and layout stay.
    `check` reads the result first: what we could not open again is never written.
    """
    from saves.files.patching import patched  # Slow to import, and only a write needs it.

    disk.make_folder(path.parent)
    with disk.locked(path):
        data = _bytes(path)
        text, table = _parse(path, data)
        before, after = edit(text, _less_format(path, table))
        if before == after and data is not None:
            return
        key = next((key for key in table if fold(key) == "format"), None)
        before = {"format": table[key], **before} if key else before
        after = {"format": FORMAT, **after}
        changed = patched(text, before, after).encode()
        if len(changed) > LARGEST_FILE:
            raise NotSaved(path, disk.too_large(LARGEST_FILE))
        check(_less_format(path, _parse(path, changed)[1]))
        disk.write(path, changed, over=data)


def _bytes(path: Path) -> bytes | None:
    return None if disk.holds(path, None) else disk.read(path, LARGEST_FILE)


def _parse(path: Path, data: bytes | None) -> tuple[str, dict[str, Any]]:
    text = toml.text_of(path, data or b"")
    try:
        return text, toml.parse(path, text)
    except BadFile:
        toml.check_format_line(path, text, FORMAT)
        raise


def _less_format(path: Path, table: dict[str, Any]) -> dict[str, Any]:
    contents = dict(table)
    for key in [key for key in table if fold(key) == "format"]:
        try:
            toml.check_format(path, read_whole(contents.pop(key), 1, 10**9), FORMAT)
        except ValueError as error:
            raise BadFile(f"{path}: format: {error}") from None
    return contents
