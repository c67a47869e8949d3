"""Keeping a game somewhere else, when its own file cannot be written or has been written over."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from core.wording.language import _
from saves.campaign.folder import Campaign
from saves.errors import BadFile, NotSaved, Unreadable
from saves.files import disk
from saves.files.names import free_path
from saves.game.file import GameFile


def keep_overwritten(older: GameFile, newer: GameFile | None = None) -> list[str]:
    """If the file has lost steps, as when an editor saves an old copy, save the game beside it.

    Returns what the GM should be told, if anything.
    """
    if newer is None:
        try:
            # A file that is gone has been moved or deleted on purpose.
            if disk.holds(older.path, None) or not older.changed_on_disk():
                return []
        except Unreadable:
            return []
        with suppress(BadFile):
            newer = GameFile.open(older.path)
    lost = newer.lacks(older) if newer else older.saved_steps - 1
    if lost < 1:
        return []
    try:
        copy = older.keep_beside()
    except NotSaved as error:
        return [
            _(
                "Another program has written over this game's file, and some steps are "
                "missing from it."
            ),
            str(error),
        ]
    return [
        _("Another program has written over this game's file, and some steps are missing from it."),
        _("The game as it was is kept as {copy}.", copy=copy.name),
    ]


def save_anywhere(file: GameFile, save: Callable[[Path | None], None]) -> str:
    """Try once more to save, in any folder, when the app is forced to close. Says what happened."""
    try:
        save(None)
    except NotSaved as error:
        for folder in (fallback_path(file).parent, Path.home()):
            with suppress(NotSaved, OSError):
                disk.make_folder(folder)
                save(free_path(folder, file.path.stem, ".toml"))
                break
        else:
            return str(error)
    return _("The game is saved in {path}", path=file.path)


def fallback_path(file: GameFile) -> Path:
    """A free path for a game, away from the folder that has failed it."""
    folder = Campaign.default().folder
    return free_path(Path.home() if file.path.parent == folder else folder, file.path.stem, ".toml")
