"""`getaway post`."""

from contextlib import nullcontext
from pathlib import Path

from saves.campaign.folder import Campaign
from saves.campaign.games import NotAGame, read_games
from saves.errors import BadFile
from saves.exporting import discord
from saves.exporting.escaping import as_text
from saves.exporting.posts import Part, unsent_parts
from saves.exporting.sent import posting, write_sent
from saves.game.file import GameFile
from tui.commands.output import REFUSED, complain, show, show_json


def post(path: Path, peek: bool, as_json: bool) -> int:
    campaign, errors = Campaign.open(path), list[BadFile]()
    if not campaign:
        complain(*GameFile.open(path).warnings)  # A bad path is refused before any folder is made.
    # Games are read under the lock: read before another's post, one would seem to take that back.
    with nullcontext() if peek else posting(campaign.library_path if campaign else path):
        if campaign:
            due = _due_in(campaign, errors)
        else:
            file = GameFile.open(path)
            due = [(file, part) for part in unsent_parts(file)]
        if _print(due, as_json) and not peek:
            for file, last_part in dict(due).items():
                write_sent(file, last_part.sent)
    complain(*map(str, errors))
    return 0 if all(isinstance(error, NotAGame) for error in errors) else REFUSED


def _due_in(campaign: Campaign, errors: list[BadFile]) -> list[tuple[GameFile, Part]]:
    due: list[tuple[GameFile, Part]] = []
    for file in read_games(campaign, errors.append):
        try:
            if file.saved_steps:
                due += ((file, part) for part in unsent_parts(file))
        except BadFile as error:
            errors.append(error)
    return due


def _print(due: list[tuple[GameFile, Part]], as_json: bool) -> bool:
    if as_json:
        return show_json(
            [{"title": as_text(file.narrator.title), "text": part.text} for file, part in due]
        )
    return show([discord.joined([part.text for _file, part in due])] if due else [])
