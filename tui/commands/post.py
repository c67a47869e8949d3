"""`getaway post`."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from core.errors import Refused
from core.wording.language import _
from saves.campaign.summaries import in_order_begun, is_public
from saves.exporting import discord
from saves.exporting.escaping import as_text
from saves.game.file import GameFile
from saves.publishing import posts
from saves.publishing.reminders import reminder
from saves.service import OpenCampaign
from tui.commands.output import REFUSED, complain, show, show_json


def post(path: Path, peek: bool, again: bool, scores: bool, remind: bool, as_json: bool) -> int:
    if again + scores + remind > 1:
        raise Refused(_("Give only one of {options}.", options="--again, --scores, --remind"))
    campaign, named = OpenCampaign.at(path)
    games = [named] if named else [g for g in in_order_begun(campaign.games()) if g.is_in_play]
    paths = [game.path for game in games if named or game.is_public]
    problems = [game.problem for game in games if game.problem]
    if named:
        complain(*GameFile.open(path).warnings)

    def print_posts(messages: list[tuple[str, str]]) -> bool:
        if as_json:
            return show_json([{"title": as_text(title), "text": text} for title, text in messages])
        return show([discord.joined([text for _title, text in messages])] if messages else [])

    def terminal(due: Sequence[posts.PostPart]) -> int:
        return len(due) * print_posts([(part.file.narrator.title, part.text) for part in due])

    def from_each_game(read: Callable[[GameFile], Iterable[str]]) -> list[tuple[str, str]]:
        files = map(campaign.as_of_today if remind else GameFile.open, paths)
        return [(file.narrator.title, text) for file in files for text in read(file)]

    def reminder_of(file: GameFile) -> list[str]:
        due = reminder(file, campaign.audience(file)) if is_public(file) else None
        return due.parts if due else []

    if scores:
        lines = (line for _title, line in from_each_game(posts.score_line))
        print_posts([(campaign.campaign.name, text) for text in posts.scores(lines)])
    elif again or remind:
        print_posts(from_each_game(posts.last_post if again else reminder_of))
    else:
        result = campaign.post(paths, terminal, peek=peek)
        complain(*result.remarks)
        problems += result.unread
    complain(*problems)
    return REFUSED if problems else 0
