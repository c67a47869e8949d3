"""Writing a command's output to a file that the GM names."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from core.wording.language import _
from saves.campaign.folder import Campaign
from saves.errors import NotSaved
from saves.files import disk
from saves.files.access import Access
from saves.files.decoding import decode
from saves.files.names import LIBRARY_NAME, SHARED

LARGEST_OUTPUT = 1024 * disk.MIB
# A game that is damaged, or has a slip in its setup, is still a game.
_SIGNS_OF_A_GAME = re.compile(r"""(?im)^[ \t]*(?:["']?game["']?[ \t]*=|\[[ \t]*started[ \t]*\])""")


def check_not_shared(path: Path, own: Campaign) -> None:
    """Refuse to put secrets in a campaign's `shared` folder, however the path gets there."""
    real = Path(os.path.realpath(path))
    named = (
        each for each in (*real.parents, *path.absolute().parents) if each.name.lower() == SHARED
    )
    others = (Campaign(folder.parent) for folder in named)
    campaigns = (
        own,
        *Campaign.known(),
        *(c for c in others if c.library_path.exists() or c.game_files()),
    )
    for campaign in campaigns:
        shared = Path(os.path.realpath(campaign.folder / SHARED))
        if Path(str(real).lower()).is_relative_to(str(shared).lower()):
            cause = _(
                "This log has your secrets in it, and the players can read {folder}. "
                "Choose another folder.",
                folder=shared,
            )
            raise NotSaved(path, cause)


def write_output(path: Path, lines: Iterable[str], access: Access | None = None) -> None:
    """Write UTF-8, in place of any file but a game or a campaign's library."""
    before = disk.read(path, LARGEST_OUTPUT) if os.path.exists(path) else None  # noqa: PTH110
    names = path.name.lower(), Path(os.path.realpath(path)).name.lower()
    if LIBRARY_NAME in names or _SIGNS_OF_A_GAME.search(decode(before or b"", "replace")):
        raise NotSaved(path, _("That would overwrite a game or campaign.toml. Give another name."))
    data = bytearray()
    for line in lines:
        data += f"{line}\n".encode()
    disk.write(path, bytes(data), over=before, access=access)
