"""Posts that miss nothing: each has all that the players have not yet been sent."""

from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from core.engine.history import History, Step
from core.games import narrator_for
from core.wording.language import _
from core.wording.log import folded
from saves.errors import BadFile
from saves.exporting import discord, story
from saves.exporting.chapters import Chapter
from saves.exporting.news import News, keys_before
from saves.exporting.sent import Post, Sent, read_sent, record_path, text_path, unrecorded_post
from saves.files import disk
from saves.game.file import GameFile

_POSTS_KEPT = 100


class Part(NamedTuple):
    """One message of a post, and the record to write once it has gone."""

    text: str
    number: int
    of: int
    sent: Sent


def unsent_parts(file: GameFile) -> list[Part]:
    """The rest of a post that is partly copied, then a post of all that is new."""
    sent = _sent(file)
    news = News.of(file.history, sent.lines)
    if sent.parts_left and news.takes_back:
        # The parts that wait may hold what was taken back, so that post is made afresh.
        earlier = News.of(file.history, sent.lines_before)
        news = earlier._replace(takes_back=True)
        sent = Sent(lines=sent.lines_before, posts=sent.posts[:-1])
    parts = _parts_left(sent)
    if not news.is_empty:
        posts = [*sent.posts, _post(news)][-_POSTS_KEPT:]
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
    return _sent(file).posts[::-1]


def has_unsent(path: Path) -> bool:
    """Whether a started game has something to post. It is read again only after a change."""
    return _has_unsent(path, disk.fingerprint(path), _fingerprints(path))


class _FirstUnsent(NamedTuple):
    first_unsent: int
    fingerprints: object
    # The history's length, and its last step, at the time.
    steps: int
    last: Step


_first_unsent = WeakKeyDictionary[GameFile, _FirstUnsent]()


def first_unsent_step(file: GameFile) -> int | None:
    """The step of the first public line not yet sent. It is kept while play only goes on."""
    history, fingerprints, found = file.history, _fingerprints(file.path), _first_unsent.get(file)
    if found and found.fingerprints == fingerprints and _still_holds(found, history):
        return found.first_unsent
    try:
        sent = _sent(file)
    except BadFile:
        sent = Sent()
    lines = News.of(history, sent.lines_before if sent.parts_left else sent.lines).lines
    if not lines:
        return None
    _first_unsent[file] = _FirstUnsent(
        lines[0].step, fingerprints, len(history.steps), history.steps[-1]
    )
    return lines[0].step


def _still_holds(found: _FirstUnsent, history: History) -> bool:
    steps = history.steps
    return (
        len(steps) >= found.steps
        and steps[found.steps - 1] is found.last
        and steps[found.first_unsent].kind != "die"
        and all(
            step.kind in ("roll", "die", "choice", "action", "note") and step.answer != "closing"
            for step in steps[found.steps :]
        )
    )


@lru_cache(maxsize=5000)
def _has_unsent(path: Path, _game: object, _record: object) -> bool:
    try:
        file = GameFile.open(path)
        sent = _sent(file)
    except BadFile:
        return False
    if not file.saved_steps:
        return False
    return bool(not sent.lines or sent.parts_left or not News.of(file.history, sent.lines).is_empty)


def _fingerprints(game: Path) -> object:
    return disk.fingerprint(record_path(game)), disk.fingerprint(text_path(game))


def _sent(file: GameFile) -> Sent:
    if sent := read_sent(file):
        return sent
    post = unrecorded_post(file)
    return Sent() if post is None else Sent(lines=keys_before(file.history, post))


def _parts_left(sent: Sent) -> list[Part]:
    texts = sent.posts[-1].parts if sent.posts else []
    return [
        Part(text, n, len(texts), sent.model_copy(update={"parts_left": len(texts) - n}))
        for n, text in enumerate(texts, 1)
        if n > len(texts) - sent.parts_left
    ]


def _post(news: News) -> Post:
    # After a fix the new lines may have gaps between them, which a fold would hide.
    chapter = Chapter.of_lines(news.public, news.lines if news.takes_back else folded(news.lines))
    opening = chapter.opening if news.is_first else []
    if news.takes_back:
        notice = _("Something posted earlier has been undone or corrected. This is how it stands.")
        opening = [notice, *opening]
    closing = [*story.legend(news.lines), *chapter.closing, *story.waiting(news.public)]
    chapter = chapter._replace(opening=opening, closing=closing, paragraphs=story.paragraphs)
    times = [line.time for line in news.lines] or [news.public.state.time]
    headings = map(narrator_for(news.public.game).heading, sorted({min(times), max(times)}))
    return Post(at=datetime.now(UTC), about=" – ".join(headings), parts=discord.posts([chapter]))
