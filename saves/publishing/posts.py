"""Posts that miss nothing: each has all that the players have not yet been sent."""

from collections.abc import Iterable
from typing import NamedTuple

from core.chat.audience import Audience
from core.engine.history import History
from core.engine.players import players_copy
from core.games import narrator_for
from core.wording.language import _
from core.wording.log import condensed
from saves.campaign.group import now
from saves.campaign.news import News
from saves.campaign.sent import Post, Sent, current_record
from saves.errors import BadFile
from saves.exporting import discord
from saves.exporting.chapters import Chapter
from saves.exporting.escaping import as_discord
from saves.game.file import GameFile
from saves.publishing import story
from saves.publishing.pages import Listing

_POSTS_KEPT = 100


class PostPart(NamedTuple):
    """One message of a post, and the record to write once it has gone."""

    file: GameFile
    text: str
    number: int
    of: int
    sent: Sent


def unsent_parts(file: GameFile, audience: Audience) -> list[PostPart]:
    """The rest of a post that is partly copied, then a post of all that is new."""
    sent = current_record(file)
    news = News.of(file.history, sent.lines)
    if sent.parts_left and news.takes_back:
        # The parts that wait may hold what was taken back, so that post is made afresh.
        earlier = News.of(file.history, sent.lines_before)
        news = earlier._replace(takes_back=True)
        sent = Sent(lines=sent.lines_before, posts=sent.posts[:-1])
    parts = parts_left(file, sent)
    if not news.is_empty:
        posts = [*sent.posts, _post(news, audience)][-_POSTS_KEPT:]
        parts += parts_left(
            file,
            Sent(
                lines=news.keys,
                lines_before=sent.lines,
                posts=posts,
                parts_left=len(posts[-1].parts),
            ),
        )
    return parts


def earlier_posts(file: GameFile) -> list[Post]:
    """The latest first."""
    return [post for post in current_record(file).posts[::-1] if post.reminder_at_step is None]


def last_post(file: GameFile) -> list[str]:
    """The parts of the latest post, or none."""
    return next((post.parts for post in earlier_posts(file)), [])


def scores(lines: Iterable[str]) -> list[str]:
    """Each game's `score_line` in as few messages as hold them."""
    return discord.packed([line] for line in lines)


def score_line(file: GameFile) -> list[str]:
    """A line for Discord with where a game stands and who is waited on, unless it is over."""
    game = Listing.of(players_copy(file.history))
    title, rest = as_discord(game.title), as_discord(f"{game.standing} · {game.waiting}")
    return [f"**{title}** · {rest}"] if game.waiting else []


def first_unsent_step(file: GameFile, history: History) -> int | None:
    """The step of the first public line not yet sent. A thread gives a draft of the history."""
    try:
        sent = current_record(file, history)
    except BadFile:
        sent = Sent()
    lines = News.of(history, sent.lines_before if sent.parts_left else sent.lines).lines
    return lines[0].step if lines else None


def parts_left(file: GameFile, sent: Sent) -> list[PostPart]:
    """The messages of the latest post that have not gone yet."""
    texts = sent.posts[-1].parts if sent.posts else []
    return [
        PostPart(
            file,
            text,
            n,
            len(texts),
            sent.model_copy(update={"parts_left": len(texts) - n, "in_flight": None}),
        )
        for n, text in enumerate(texts, 1)
        if n > len(texts) - sent.parts_left
    ]


def _post(news: News, audience: Audience) -> Post:
    public, narrator = news.public, narrator_for(news.public.game)
    # After a fix the new lines may have gaps between them, which a fold would hide.
    lines = news.lines if news.takes_back else condensed(news.lines, narrator)
    chapter = Chapter.of_lines(public, lines)
    instructions, prompt = audience.instructions(public), public.prompt
    opening = chapter.opening if news.is_first else []
    if news.takes_back:
        notice = _(
            "The GM has undone or corrected something that was posted earlier. Here is "
            "the game as it is now."
        )
        opening = [notice, *opening]
    chapter = chapter._replace(
        opening=opening,
        closing=[
            *story.legend(news.lines),
            *(chapter.closing[:1] + instructions if instructions else chapter.closing),
            # A fate waits on nobody by name, but the instructions have asked both players.
            *(story.waiting(public) if not instructions or (prompt and prompt.who) else ()),
        ],
        paragraphs=story.paragraphs,
        mentions=audience.to_ping(public),
    )
    times = [line.time for line in news.lines] or [public.state.time]
    headings = map(narrator.heading, sorted({min(times), max(times)}))
    return Post(at=now().astimezone(), about=" – ".join(headings), parts=discord.posts([chapter]))
