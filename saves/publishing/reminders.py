"""Reminders for players who have not yet rolled today."""

from itertools import takewhile

from core.chat.audience import Audience
from core.engine.players import players_copy
from core.games import narrator_for
from core.wording.language import _
from saves.campaign.group import day_in, now
from saves.campaign.sent import Post, Sent, current_record
from saves.campaign.shelves import campaign_folder
from saves.exporting import discord
from saves.exporting.chapters import Chapter
from saves.game.file import GameFile

# After so many in a row with no step between them, the bot gives up.
MOST_REMINDERS = 3


def reminder(file: GameFile, audience: Audience) -> Post | None:
    """A short post for a game that waits on a player today, and has had no post today."""
    public, posts = players_copy(file.history), current_record(file).posts
    first_day = public.game.first_day(public.state)
    if first_day is None or first_day > audience.today or not audience.waited_on(public):
        return None
    if posts and day_in(campaign_folder(file.path), posts[-1].at) >= audience.today:
        return None
    narrator = narrator_for(public.game)
    lines = [
        _(
            "A reminder: it is your turn. {standing}.",
            standing=narrator.headline(public.state),
        ),
        *audience.instructions(public),
    ]
    chapter = Chapter(narrator.title, [], [], lines, mentions=audience.to_ping(public))
    parts = discord.posts([chapter])
    return Post(at=now().astimezone(), about="", parts=parts, reminder_at_step=file.saved_steps)


def is_unheeded(file: GameFile) -> bool:
    """Whether a game has had all the reminders that it will get until it moves."""
    latest_first = reversed(current_record(file).posts)
    in_a_row = takewhile(lambda post: post.reminder_at_step == file.saved_steps, latest_first)
    return len([*in_a_row]) >= MOST_REMINDERS


def with_reminder(sent: Sent, post: Post) -> Sent:
    """A game's record, with a reminder that is yet to go."""
    begun = {"posts": [*sent.posts, post], "parts_left": len(post.parts)}
    return sent.model_copy(update=begun | {"lines_before": sent.lines})
