"""Writing a command's output to a file that the GM names."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from core.wording.language import _
from saves.errors import NotSaved
from saves.files import disk
from saves.files.decoding import decode
from saves.files.names import LIBRARY_NAME

LARGEST_OUTPUT = 1024 * disk.MIB
# A game that is damaged, or has a slip in its setup, is still a game.
_SIGNS_OF_A_GAME = re.compile(r"""(?im)^[ \t]*(?:["']?game["']?[ \t]*=|\[[ \t]*started[ \t]*\])""")


def write_output(path: Path, lines: Iterable[str]) -> None:
    """Write UTF-8, in place of any file but a game or a campaign's library."""
    before = disk.read(path, LARGEST_OUTPUT) if os.path.exists(path) else None  # noqa: PTH110
    names = path.name.lower(), Path(os.path.realpath(path)).name.lower()
    if LIBRARY_NAME in names or _SIGNS_OF_A_GAME.search(decode(before or b"", "replace")):
        raise NotSaved(path, _("A game or a campaign.toml is never replaced. Give another name."))
    data = bytearray()
    for line in lines:
        data += f"{line}\n".encode()
    disk.write(path, bytes(data), over=before)
