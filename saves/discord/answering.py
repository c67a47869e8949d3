"""The one message in which the bot answers the players of a channel, after a round of the sync."""

from collections.abc import Iterator, Sequence

from core.chat.answers import PlayersGame, answer_to
from core.chat.draft import Item
from core.chat.memory import mark_of
from core.contest.state import SIDES
from core.engine.players import players_copy
from core.games import narrator_for
from core.reading.text import shorten
from saves.campaign.group import group_or_nobody, today
from saves.chat.record import read_record, using_inbox, write_record
from saves.exporting.discord import fits_in_a_post
from saves.exporting.escaping import as_discord
from saves.game.file import GameFile
from saves.service import OpenCampaign

_LONGEST_ANSWER = 900


def take_answers(
    campaign: OpenCampaign, channel: str, items: Sequence[Item]
) -> tuple[str, list[str]]:
    """The bot's message, if any, and whom it pings. It is recorded now, and never sent again."""
    answers = {
        (user, "\n".join(lines)): None
        for item in items
        if item.reason and item.message.channel == channel and (user := item.message.discord)
        if (lines := answer_to(item, [*_games_of(campaign, user, channel)]))
    }
    if not answers:
        return "", []
    text, pings, day = "", [], today(campaign.folder)
    with using_inbox(campaign.folder):
        record = read_record(campaign.folder)
        given = [*record.answered.get(day, ())]
        for user, answer in answers:
            escaped = map(as_discord, shorten(answer, _LONGEST_ANSWER).splitlines())
            longer = f"{text}\n<@{user}> ".lstrip() + "\n".join(escaped)
            if mark_of(user, answer) not in given and fits_in_a_post(longer):
                text = longer
                pings.append(user)
                given.append(mark_of(user, answer))
        if text:
            record.answered = {day: given}
            write_record(campaign.folder, record)
    return text, [*dict.fromkeys(pings)]


def _games_of(campaign: OpenCampaign, user: str, channel: str) -> Iterator[PlayersGame]:
    player = group_or_nobody(campaign.folder).player_with_id(user)
    for game in sorted(campaign.games(), key=lambda game: game.title) if player else ():
        if game.is_live and game.is_unfinished and game.channel == channel:
            narrator = narrator_for(game.game) if game.game else None
            for side in SIDES:
                if player and narrator and player.has_side(narrator.side(side)):
                    file = GameFile.open(game.path)
                    yield PlayersGame(players_copy(file.history), side, campaign.audience(file))
