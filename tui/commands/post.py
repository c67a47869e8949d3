"""`getaway post`."""

from collections.abc import Callable, Iterable
from contextlib import nullcontext
from pathlib import Path
from typing import TypeVar

from core.errors import Refused
from core.wording.language import _
from saves.campaign.copies import describe_copy, spare_copies
from saves.campaign.folder import Campaign
from saves.campaign.games import NotAGame, read_games
from saves.errors import BadFile
from saves.exporting import discord
from saves.exporting.escaping import as_text
from saves.game.file import GameFile
from saves.publishing import posts
from saves.publishing.public import only_public
from saves.publishing.sent import posting, write_sent
from saves.session import publish_now
from tui.commands.output import REFUSED, complain, show, show_json

T = TypeVar("T")


def post(path: Path, peek: bool, again: bool, scores: bool, as_json: bool) -> int:
    if again and scores:
        raise Refused(_("Give only one of {options}.", options="--again, --scores"))
    campaign, errors = Campaign.open(path), list[BadFile]()
    owner = campaign or Campaign.of(path)
    if not campaign:
        complain(*GameFile.open(path).warnings)  # A bad path is refused before any folder is made.
        if game := spare_copies(owner).get(path.absolute()):
            raise Refused(describe_copy(path, game))

    def of_each_game(read: Callable[[GameFile], Iterable[T]]) -> list[tuple[GameFile, T]]:
        if not campaign:
            file = GameFile.open(path)
            return [(file, each) for each in read(file)]
        found: list[tuple[GameFile, T]] = []
        for file in only_public(campaign, read_games(campaign, errors.append)):
            try:
                found += ((file, each) for each in read(file))
            except BadFile as error:
                errors.append(error)
        return found

    if scores:
        lines = [line for _file, line in of_each_game(posts.score_line)]
        _print([(owner.name, text) for text in posts.scores(lines)], as_json)
    elif again:
        _print([(f.narrator.title, text) for f, text in of_each_game(posts.last_post)], as_json)
    else:
        # Games are read under the lock: read before another's post, one would seem to take it back.
        with nullcontext() if peek else posting(owner.library_path):
            due = of_each_game(posts.unsent_parts)
            if _print([(f.narrator.title, part.text) for f, part in due], as_json) and not peek:
                for file, last_part in dict(due).items():
                    write_sent(file, last_part.sent)
        if not peek:
            complain(*publish_now(owner.folder))
    complain(*map(str, errors))
    return 0 if all(isinstance(error, NotAGame) for error in errors) else REFUSED


def _print(messages: list[tuple[str, str]], as_json: bool) -> bool:
    if as_json:
        return show_json([{"title": as_text(title), "text": text} for title, text in messages])
    return show([discord.joined([text for _title, text in messages])] if messages else [])
