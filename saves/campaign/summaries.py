"""Games at a glance, for lists. A file is read again only once it has changed."""

from collections import Counter
from collections.abc import Collection
from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple

from core.chase.events import SplitFrom
from core.contest.state import ContestState
from core.engine.asides import own_channel
from core.engine.events import Part
from core.engine.game import AnyGame, State
from core.engine.history import History
from core.engine.players import last_seen_step
from core.games import narrator_for
from core.reading.text import clean
from core.wording.language import _, ngettext
from saves.campaign.games import NotAGame, open_game
from saves.campaign.group import day_in, group_or_nobody, today
from saves.campaign.shelves import campaign_folder
from saves.errors import BadFile
from saves.files import disk
from saves.files.names import LIBRARY_NAME


class Summary(NamedTuple):
    """Where a game stands. A file that cannot be opened has a `problem`, and no game."""

    path: Path
    game: AnyGame | None = None
    state: State | None = None
    started_at: datetime | None = None
    played_at: datetime | None = None
    problem: str = ""
    # Lists leave out a file that is plainly no game.
    is_something_else: bool = False
    split_ids: frozenset[str] = frozenset()
    # The id of the split that began this game, if one did.
    split_from: str = ""
    # See `GameFile.lineage`.
    lineage: str = ""
    steps: int = 0
    # When the players last had something to see, if they ever have.
    seen_at: datetime | None = None
    # Whether that was the file's last step.
    ends_in_view: bool = False
    # Whether some of the day now waiting has been played. A chase has no such day.
    is_in_mid_day: bool = False
    # Its own Discord channel, in place of the campaign's.
    channel: str = ""

    @property
    def folder(self) -> Path:
        """That of its campaign."""
        return campaign_folder(self.path)

    @property
    def is_played_by_chat(self) -> bool:
        return self.game is not None and self.game.is_played_by_chat

    @property
    def channel_in_force(self) -> str:
        """Its own Discord channel, or else its campaign's. A chase has none."""
        if not self.is_played_by_chat:
            return ""
        return self.channel or group_or_nobody(self.folder).discord_channel

    @property
    def title(self) -> str:
        return narrator_for(self.game).title if self.game else clean(self.path.name)

    @property
    def standing(self) -> str:
        if self.game is None or self.state is None:
            return _("Cannot be opened")
        narrator = narrator_for(self.game)
        brief = "" if self.state.outcome else narrator.brief(self.state)
        return " · ".join(filter(None, (narrator.standing(self.state), brief)))

    @property
    def winner(self) -> Part | None:
        outcome = self.state.outcome if self.state else None
        return narrator_for(self.game).winner(outcome) if self.game and outcome else None

    @property
    def about(self) -> tuple[str, ...]:
        """The kind of game and its sides, for a search."""
        narrator = narrator_for(self.game) if self.game else None
        return (_(narrator.name), *narrator.sides) if narrator else ()

    @property
    def waits_for(self) -> str:
        """What is waited for and from whom, or nothing if the game is over."""
        return self.wordings_of_wait[0]

    @property
    def wordings_of_wait(self) -> list[str]:
        """The same in ever fewer words, for a list to take the first that fits."""
        if self.game is None or self.game.is_finished(self.state):
            return [""]
        narrator, prompt = narrator_for(self.game), self.game.waiting(self.state)
        what, who = _(narrator.prompt_names[prompt.id]), narrator.waiting_on(prompt)
        short = _("both sides to roll") if len(prompt.who) > 1 else who
        if (behind := self.days_behind) is not None:
            if behind < 0:
                return _next_roll(-behind, self.next_roll)
            if behind > 0:
                late = ngettext("{n} day behind", "{n} days behind", behind)
                return [f"{who}, {late}", f"{short}, {late}", late]
        if any(prompt.held):
            return [who]
        if len(prompt.who) > 1:
            return [f"{what}: {who}", _("{prompt}: both sides", prompt=what), short]
        return [f"{what}: {who}", who]

    @property
    def next_roll(self) -> date | None:
        """The date of the next day that needs an answer, if the game has a calendar."""
        state = self.state
        if self.game is None or not isinstance(state, ContestState) or state.outcome:
            return None
        return self.game.date_of(state, state.stay + 1 if self.is_in_a_dated_stay else None)

    @property
    def is_in_a_dated_stay(self) -> bool:
        state = self.state
        return (
            isinstance(state, ContestState) and state.phase == "stay-day" and bool(state.first_day)
        )

    @property
    def days_behind(self) -> int | None:
        """How long ago that day was: 0 for today, and less for one to come."""
        day = self.next_roll
        return (today(self.folder) - day).days if day else None

    @property
    def is_due(self) -> bool:
        """Whether it has something left to play today. A half-played day has."""
        if not self.waits_for:
            return False
        if (behind := self.days_behind) is not None:
            return behind >= 0
        if self.played_at is None or self.is_in_mid_day:
            return True
        return day_in(self.folder, self.played_at) != today(self.folder)

    @property
    def waiting_since(self) -> float:
        """When it was last played, or else begun, in seconds."""
        since = self.played_at or self.started_at
        return since.timestamp() if since else 0

    @property
    def last_played(self) -> str:
        if self.played_at is None:
            return _("not yet") if self.started_at else _("not started") if self.game else ""
        day = day_in(self.folder, self.played_at)
        ago = (today(self.folder) - day).days
        if ago in (0, 1):
            return _("yesterday") if ago else _("today")
        return ngettext("{n} day ago", "{n} days ago", ago) if 0 < ago < 100 else day.isoformat()


def _next_roll(days: int, day: date | None) -> list[str]:
    if days == 1:
        return [_("next roll tomorrow"), _("tomorrow")]
    return [_("next roll {date}", date=day), str(day)]


def summarise(path: Path) -> Summary:
    summary = _by_file(path, disk.fingerprint(path))
    if summary.started_at is None and (library := disk.fingerprint(path.with_name(LIBRARY_NAME))):
        # Until it starts, a game may depend on a preset.
        return _by_file_and_library(path, (disk.fingerprint(path), library))
    return summary


def _summarise(path: Path, _fingerprint: object) -> Summary:
    try:
        file = open_game(path)
    except BadFile as error:
        return Summary(
            path, problem=clean(str(error)), is_something_else=isinstance(error, NotAGame)
        )
    history = file.history
    seen = last_seen_step(history)
    summary = Summary(path, history.game, history.state, file.started_at, file.played_at)._replace(
        lineage=file.lineage,
        steps=file.saved_steps,
        channel=own_channel(history),
        is_in_mid_day=_is_in_mid_day(history),
        ends_in_view=seen == file.saved_steps - 1,
        seen_at=None if seen is None else file.date_of(seen),
    )
    if not (ids := history.ties()):
        return summary
    began = (event.id for event in history.events() if isinstance(event, SplitFrom))
    return summary._replace(split_ids=ids, split_from=next(began, ""))


_by_file, _by_file_and_library = disk.until_changed(_summarise), disk.until_changed(_summarise)


def _is_in_mid_day(history: History) -> bool:
    last = history.steps[history.last_played() or 0]
    is_roll = last.is_play and not last.is_action and history.game.is_played_by_chat
    return is_roll and last.events[0].time == history.state.time


def labels(games: Collection[Summary]) -> dict[Path, str]:
    """Each game's title. A shared one follows the file's name, so that no list cuts that off."""
    titles = {game.path: game.title for game in games}
    uses = Counter(titles.values())
    return {
        path: f"{clean(path.name)} · {title}" if uses[title] > 1 else title
        for path, title in titles.items()
    }
