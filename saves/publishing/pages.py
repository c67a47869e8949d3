"""The players' web pages: one for each game, and an index of them."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple, Self

from core.engine.history import History
from core.engine.players import players_copy
from core.games import narrator_for
from core.wording.language import _
from core.wording.log import condensed, read_log
from core.wording.narrator import Pursuit, Track
from saves.exporting.chapters import Chapter, decision
from saves.exporting.html import fill
from saves.files import disk
from saves.game.file import GameFile, digest
from saves.publishing import story

_SECONDS_BETWEEN_LOOKS = 15
# Pages written before format 3 have no version, and are known by their refresh tag.
_OUR_MARK = re.compile(
    rb'<meta name="getaway-page" content="(\w+)">|<meta http-equiv="refresh" content="15">'
)
_HEAD_LENGTH = 2**14
# These stand for a page's version and time while its version is worked out from its text.
_NO_VERSION, _NO_TIME = "unversioned", datetime.min.replace(tzinfo=UTC)


class Link(NamedTuple):
    page: str
    title: str


class Listing(NamedTuple):
    """A game in a few words, for the index."""

    title: str
    standing: str
    # Empty once the game is over.
    waiting: str

    @classmethod
    def of(cls, public: History) -> Self:
        narrator, state = narrator_for(public.game), public.state
        who = narrator.who_is_left(state) if public.split_ids() else ""
        title = narrator.title if narrator.title.startswith(who) else f"{narrator.title}: {who}"
        return cls(title, narrator.headline(state), "".join(story.waiting(public)))


class Page(NamedTuple):
    template: str
    values: dict[str, object]

    @property
    def version(self) -> str:
        """Differs only if what the page says does."""
        return digest(self.html(_NO_VERSION, _NO_TIME))

    def html(self, version: str, now: datetime) -> str:
        words = {
            "updated": _("Last updated:"),
            "offline": _("No connection, so this page may be out of date."),
            "gone": _("This page has been taken down."),
            "index": _("All games"),
            "obstacle": _("obstacle"),
            "corner": _("corner"),
            "empty": _("No game has begun yet."),
        }
        now = now.astimezone(UTC).replace(second=0, microsecond=0)
        common = {"words": words, "seconds": _SECONDS_BETWEEN_LOOKS, "version": version, "now": now}
        return "".join(fill(self.template, **self.values, **common)) + "\n"


def version_of(path: Path) -> str | None:
    """The version of a page that Getaway wrote, or None for any other file."""
    if path.suffix.lower() != ".html" or path.is_symlink():
        return None
    mark = _OUR_MARK.search(disk.read_start(path, _HEAD_LENGTH))
    return (mark[1] or b"").decode() if mark else None


def index_page(campaign_name: str, games: Sequence[tuple[str, Listing]]) -> Page:
    games = sorted(games, key=lambda game: (not game[1].waiting, game[1].title.casefold(), game[0]))
    return Page(
        "index.html", {"title": campaign_name, "games": games, "index": "", "game_mark": ""}
    )


def game_page(file: GameFile, index: str, links: Sequence[Link]) -> Page:
    """`index` is the name of the index page, and `links` lead to the other halves of a split."""
    public = players_copy(file.history)
    narrator, state, log = narrator_for(public.game), public.state, read_log(public)
    chapter, gauge = Chapter.of_lines(public, condensed(log, narrator)), narrator.gauge(state)
    pursuit = gauge if isinstance(gauge, Pursuit) else None
    course = map(narrator.gauge, public.course()) if pursuit else ()
    runners = [runner for each in course if isinstance(each, Pursuit) for runner in each.runners]
    widest = max((runner.gap or 0 for runner in runners), default=0)
    in_lanes = {runner.words for runner in pursuit.runners} if pursuit else set()
    status = [*narrator.status(state), *narrator.journey(state, public.events())]
    values: dict[str, object] = {
        "title": Listing.of(public).title,
        "game_mark": file.public_mark,
        "index": index,
        "waiting": story.waiting(public),
        "standing": narrator.standing(state),
        "quarry": narrator.sides[0],
        "hunter": narrator.sides[1],
        "track": gauge if isinstance(gauge, Track) else None,
        "pursuit": pursuit,
        "along": lambda feet: "100%" if feet is None else f"{feet / max(widest, feet, 1):.0%}",
        "status": [line for line in status if line not in in_lanes],
        "decision": decision(public),
        "links": links,
        "days": chapter.days,
        "wording": story.paragraphs,
        "closing": [*chapter.opening, *story.legend(log)],
    }
    return Page("game.html", values)
