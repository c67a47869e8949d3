"""File names for titles, safe on Windows, macOS and Linux."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count
from pathlib import Path

from saves.files import disk

LIBRARY_NAME = "campaign.toml"
# A campaign's folders: for the players, the GM's exports, what has been posted, and been read.
SHARED, EXPORTS, POSTS, INBOX = "shared", "exports", "posts", "inbox"
UNFINISHED_SPLIT = ".getaway.split"
_RESERVED = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d|campaign|settings|recent")
_LONGEST = 50


def safe_name(title: str, fallback: str = "game") -> str:
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", title).lower())
    name = "-".join(words)[:_LONGEST].strip("-") or fallback
    return f"{name}-{fallback}" if _RESERVED.fullmatch(name) else name


def free_path(folder: Path, name: str, suffix: str = "", also_in: Iterable[Path] = ()) -> Path:
    """A path in the folder that nothing has, even on a drive that ignores letter case."""
    taken = {
        same_on_any_drive(path.name) for place in (folder, *also_in) for path in disk.listing(place)
    }
    names = (f"{name}-{n}{suffix}" if n > 1 else name + suffix for n in count(1))
    return folder / next(name for name in names if same_on_any_drive(name) not in taken)


def same_on_any_drive(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
