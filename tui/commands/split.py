"""`getaway split`."""

from pathlib import Path

from core.errors import Refused
from saves.campaign.splitting import split_game
from saves.exporting.players_page import refresh_page
from saves.game.file import GameFile
from tui.commands.output import complain, show


def split(path: Path, names: tuple[str, ...], pursuers: int) -> None:
    file = GameFile.open(path)
    try:
        other = split_game(file, names, pursuers)
    except Refused as error:
        raise Refused(f"{path}: {error}") from None
    refresh_page(file)
    refresh_page(other)
    complain(*file.warnings)
    show([str(other.path)])
