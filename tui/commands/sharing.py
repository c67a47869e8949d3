"""`getaway log`."""

from pathlib import Path

from core.engine.players import copy_for
from saves.campaign.folder import Campaign
from saves.exporting.chapters import Chapter
from saves.exporting.formats import render
from saves.game.file import GameFile
from tui.commands.output import REFUSED, complain, show


def log(path: Path, form: str, players: bool) -> int:
    if campaign := Campaign.open(path):
        name, (files, problems) = campaign.name, campaign.read_games()
    else:
        name, files, problems = None, [GameFile.open(path)], []
    show(
        [
            render(
                form, [Chapter.of(copy_for(file.history, players=players)) for file in files], name
            )
        ]
    )
    complain(*(warning for file in files for warning in file.warnings), *problems)
    return REFUSED if problems else 0
