"""Small TOML files that are changed in place, such as the settings and `campaign.toml`."""

from collections.abc import Callable, Mapping, MutableMapping
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from core.text import fold
from core.values import read_whole
from saves import disk, toml
from saves.errors import BadFile, NotSaved

FORMAT = 1
LARGEST_FILE = 1 * disk.MIB


def read(path: Path) -> tuple[str, dict[str, Any]]:
    """A file's text, and its contents less the format number. A missing file is empty."""
    return _contents(path, _bytes(path))


def change(
    path: Path,
    edit: Callable[[str, dict[str, Any]], tuple[Any, Any]],
    check: Callable[[str, dict[str, Any]], object] = lambda _text, _contents: None,
) -> None:
    """Read afresh, change and write under one lock, so that nobody's change is lost.

    `edit` takes what `read` gives, and returns the contents before and after in
    one spelling. Only what differs is rewritten, so comments and layout stay.
    `check` reads the result first: what we could not open again is never written.
    """
    import tomlkit  # Slow to import, and only a write needs it.

    disk.make_folder(path.parent)
    with disk.locked(path):
        data = _bytes(path)
        text, contents = _contents(path, data)
        before, after = edit(text, contents)
        if before == after and data is not None:
            return
        document = tomlkit.parse(text)
        if not any(fold(key) == "format" for key in document):
            document["format"] = FORMAT
        _patch(document, before, after)
        changed = tomlkit.dumps(document).encode()
        if len(changed) > LARGEST_FILE:
            raise NotSaved(path, disk.too_large(LARGEST_FILE))
        check(*_contents(path, changed))
        disk.write(path, changed, over=data)


def _bytes(path: Path) -> bytes | None:
    return None if disk.holds(path, None) else disk.read(path, LARGEST_FILE)


def _contents(path: Path, data: bytes | None) -> tuple[str, dict[str, Any]]:
    text = toml.text_of(path, data or b"")
    contents = toml.parse(path, text)
    for key in [key for key in contents if fold(key) == "format"]:
        try:
            toml.check_format(path, read_whole(contents.pop(key), 1, 10**9), FORMAT)
        except ValueError as error:
            raise BadFile(f"{path}: format: {error}") from None
    return text, contents


def _patch(
    table: MutableMapping[str, Any], before: Mapping[str, Any], after: Mapping[str, Any]
) -> None:
    for key in {**before, **after}:
        spelt = (
            key
            if key in table
            else next((k for k in table if fold(k) == fold(key) and k not in after), key)
        )
        old, new = before.get(key), after.get(key)
        if old == new:
            continue
        if new is None:
            del table[spelt]
        elif isinstance(new, dict) and spelt in table:
            _patch(table[spelt], old or {}, new)
        elif old and new and isinstance(new, list) and isinstance(new[0], dict):
            _patch_entries(table[spelt], old, new)
        else:
            table[spelt] = new


def _patch_entries(entries: list[Any], before: list[Any], after: list[Any]) -> None:
    matcher = SequenceMatcher(None, list(map(repr, before)), list(map(repr, after)), autojunk=False)
    for _verb, start, end, new_start, new_end in reversed(matcher.get_opcodes()):
        paired = min(end - start, new_end - new_start)
        for n in range(paired):
            _patch(entries[start + n], before[start + n], after[new_start + n])
        for n in reversed(range(start + paired, end)):
            del entries[n]
        for n in range(paired, new_end - new_start):
            entries.insert(start + n, after[new_start + n])
