"""Where a game lies in its campaign, told from its path alone."""

import os
from pathlib import Path
from typing import Literal

from saves.files.names import LIBRARY_NAME

# In the campaign's own folder, or in the folder of that name inside it.
Shelf = Literal["", "archive", "trash"]
SHELVES: tuple[Shelf, ...] = ("", "archive", "trash")


def shelf_of(path: Path) -> Shelf:
    """The shelf that a game lies on. A folder with its own library is a campaign, not a shelf."""
    shelf: Shelf = next((each for each in SHELVES[1:] if each == path.parent.name), "")
    return "" if shelf and os.path.lexists(path.with_name(LIBRARY_NAME)) else shelf


def campaign_folder(game: Path) -> Path:
    folder = game.absolute().parent
    return folder.parent if shelf_of(game.absolute()) else folder
