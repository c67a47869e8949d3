"""Posts that miss nothing: each has all that the players have not yet been sent."""

from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from core.engine.history import History
from core.engine.players import players_copy
from core.games import narrator_for
from core.group import Group
from core.wording.language import _
from core.wording.log import condensed
from saves.campaign.group import group_or_nobody
from saves.campaign.shelves import campaign_folder
from saves.errors import BadFile
from saves.exporting import discord
from saves.exporting.chapters import Chapter
from saves.exporting.escaping import as_discord
from saves.files import disk
from saves.game.file import GameFile
from saves.publishing import story
from saves.publishing.news import News, upgraded_keys
from saves.publishing.pages import Listing
from saves.publishing.public import is_public
from saves.publishing.sent import FORMAT, Post, Sent, read_sent, record_path

_POSTS_KEPT = 100


class Part(NamedTuple):
    """One message of a post, and the record to write once it has gone."""

    text: str
    number: int
    of: int
    sent: Sent


def unsent_parts(file: GameFile) -> list[Part]:
    """The rest of a post that is partly copied, then a post of all that is new."""
    sent = current_record(file)
    news = News.of(file.history, sent.lines)
    if sent.parts_left and news.takes_back:
        # The parts that wait may hold what was taken back, so that post is made afresh.
        earlier = News.of(file.history, sent.lines_before)
        news = earlier._replace(takes_back=True)
        sent = Sent(lines=sent.lines_before, posts=sent.posts[:-1])
    parts = _parts_left(sent)
    if not news.is_empty:
        group = group_or_nobody(campaign_folder(file.path))
        posts = [*sent.posts, _post(news, group)][-_POSTS_KEPT:]
        parts += _parts_left(
            Sent(
                lines=news.keys,
                lines_before=sent.lines,
                posts=posts,
                parts_left=len(posts[-1].parts),
            )
        )
    return parts


def earlier_posts(file: GameFile) -> list[Post]:
    """The latest first."""
    return current_record(file).posts[::-1]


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


def has_unsent(path: Path) -> bool:
    """Whether a public game has something to post. It is read again only after a change."""
    return _has_unsent(path, (disk.fingerprint(path), disk.fingerprint(record_path(path).parent)))


def first_unsent_step(file: GameFile, history: History) -> int | None:
    """The step of the first public line not yet sent. A thread gives a draft of the history."""
    try:
        sent = current_record(file, history)
    except BadFile:
        sent = Sent()
    lines = News.of(history, sent.lines_before if sent.parts_left else sent.lines).lines
    return lines[0].step if lines else None


@disk.until_changed
def _has_unsent(path: Path, _fingerprints: object) -> bool:
    try:
        file = GameFile.open(path)
        sent = current_record(file)
    except BadFile:
        return False
    if not is_public(file):
        return False
    return bool(not sent.lines or sent.parts_left or not News.of(file.history, sent.lines).is_empty)


def current_record(file: GameFile, history: History | None = None) -> Sent:
    """What has been sent of a game, in today's format."""
    sent = read_sent(file) or Sent(format=FORMAT)
    if sent.format >= FORMAT:
        return sent
    history = history or file.history
    upgraded = {
        key: upgraded_keys(history, getattr(sent, key)) for key in ("lines", "lines_before")
    }
    return sent.model_copy(update=upgraded)


def _parts_left(sent: Sent) -> list[Part]:
    texts = sent.posts[-1].parts if sent.posts else []
    return [
        Part(
            text,
            n,
            len(texts),
            sent.model_copy(update={"parts_left": len(texts) - n, "in_flight": None}),
        )
        for n, text in enumerate(texts, 1)
        if n > len(texts) - sent.parts_left
    ]


def _post(news: News, group: Group) -> Post:
    public, narrator = news.public, narrator_for(news.public.game)
    # After a fix the new lines may have gaps between them, which a fold would hide.
    lines = news.lines if news.takes_back else condensed(news.lines, narrator)
    chapter = Chapter.of_lines(public, lines)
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
            *chapter.closing,
            *story.waiting(public),
            *story.how_to_reply(public, group),
        ],
        paragraphs=story.paragraphs,
        mentions=[player.discord for player in story.waited_on(public, group) if player.discord],
    )
    times = [line.time for line in news.lines] or [public.state.time]
    headings = map(narrator.heading, sorted({min(times), max(times)}))
    return Post(at=datetime.now(UTC), about=" – ".join(headings), parts=discord.posts([chapter]))
