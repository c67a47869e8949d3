"""A campaign's inbox: messages go in, and each is played once, wherever a run is killed."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from secrets import token_hex
from typing import NamedTuple

from core.chat.copied import read_paste
from core.chat.feed import Feed, Item
from core.chat.inbox import Choices, Sorter
from core.chat.messages import Reason
from core.chat.overlap import Copied, Overlap
from core.chat.own_lines import OwnLines
from core.engine.history import History
from core.errors import GetawayError
from core.games import narrator_for
from saves.campaign.group import group_or_nobody, read_group, today
from saves.campaign.summaries import Summary
from saves.chat.contests import Scope
from saves.chat.record import InboxRecord, Playing, Queue, read_record, using_inbox, write_record
from saves.errors import Conflict
from saves.files import disk
from saves.files.decoding import decode
from saves.game.file import GameFile
from saves.publishing.public import is_known_to_players
from saves.session import Session, publish_now

_MOST_UNPLACED = 200


class InboxResult(NamedTuple):
    items: list[Item]
    # The games that have new steps.
    moved: list[Path]
    # What is wrong with each game that could not be read, and that could not be saved.
    # What was meant for those waits.
    unread: list[str]
    unsaved: list[str]
    remarks: list[str]


def with_ids(messages: Iterable[Copied]) -> list[Copied]:
    paste = token_hex(4)
    return [
        copied._replace(message=copied.message.but(id=f"{paste}:{place}"))
        for place, copied in enumerate(messages)
    ]


class Inbox:
    """With `gm_is_looking`, whatever was left unplaced is sorted again for the GM to see."""

    def __init__(self, scope: Scope, *, gm_is_looking: bool = False) -> None:
        self.scope, self.folder = scope, scope.campaign.folder
        self._gm_is_looking = gm_is_looking

    def read(self, text: str) -> list[Copied]:
        """A pasted text as messages. Raises `Refused` past the limit."""
        games = [narrator_for(game.game) for game in self.scope.contests() if game.game]
        own_lines = OwnLines(
            (side for game in games for side in game.sides),
            (player.name for player in group_or_nobody(self.folder).players),
            (game.title for game in games),
        )
        return with_ids(read_paste(text, today(self.folder), own_lines))

    def peek(self, messages: Sequence[Copied] = (), choices: Choices | None = None) -> InboxResult:
        """What `take` would do."""
        run = _Run(self.scope, messages, choices or {}, self._gm_is_looking)
        return InboxResult(run.items, [], run.problems, [], [])

    def take(
        self,
        messages: Sequence[Copied] = (),
        choices: Choices | None = None,
        read_to: Mapping[str, int] | None = None,
    ) -> InboxResult:
        """Play and save. `read_to` has the last of these messages' ids in each Discord channel."""
        if not (messages or choices or read_to):
            idle = _Run(self.scope, (), {}, self._gm_is_looking)
            if not idle.changes_something:
                return InboxResult(idle.items, [], idle.problems, [], [])
        with using_inbox(self.folder):
            run = _Run(self.scope, messages, choices or {}, self._gm_is_looking)
            channels = run.record.channels = dict(run.record.channels)
            for channel, last in (read_to or {}).items():
                channels[channel] = max(last, channels.get(channel, 0))
            moved, failures = run.save()
            # The GM answered meanwhile. The messages are in the record, and meet the newer game.
            if any(isinstance(failure, Conflict) for failure in failures):
                more, failures = _Run(self.scope, (), {}, False).save()
                moved += more
        remarks = publish_now(self.folder) if moved else []
        return InboxResult(run.items, moved, run.problems, [*map(str, failures)], remarks)


class _Run:
    """One sorting of messages, on drafts of the games as they now are."""

    def __init__(
        self, scope: Scope, messages: Sequence[Copied], choices: Choices, gm_is_looking: bool
    ) -> None:
        self._folder = scope.campaign.folder
        self._group, self._today = read_group(self._folder), today(self._folder)
        self._before = read_record(self._folder)
        self.record: InboxRecord = self._before.model_copy()
        self._sessions: dict[Path, Session] = {}
        self._feeds = {self._feed(game, scope): game for game in scope.contests()}
        unreadable = scope.unreadable()
        self.problems = [game.problem for game in unreadable]
        starts = (decode(disk.read_start(game.path, disk.MIB), "replace") for game in unreadable)
        self._sorter = Sorter(
            [*self._feeds], self._group, choices, " ".join(starts), keeps_questions=gm_is_looking
        )
        self.items = self._sorter.items
        other_queues = self._resume_games()
        self._sort(messages, gm_is_looking)
        self.record.queues = other_queues | {
            feed.id: Queue(spares=[item.message for item in feed.spares])
            for feed in self._feeds
            if feed.spares
        }

    def _resume_games(self) -> dict[str, Queue]:
        """Give each open game what waits for it, and return the queues that are for later."""
        queues = dict(self.record.queues)
        for feed, game in self._feeds.items():
            queue = queues.pop(feed.id, None) if feed.is_open or not game.waits_for else None
            if feed.is_open and (queue or game.is_in_a_dated_stay):
                self._sorter.resume(feed, queue.waiting(feed.history) if queue else ())
        return queues

    def _sort(self, messages: Sequence[Copied], gm_is_looking: bool) -> None:
        overlap, unplaced = Overlap(self.record.reads, self._today), self.record.unplaced
        messages = [each for each in messages if not self.record.has_read(each.message)]
        if gm_is_looking:
            messages = [*map(Copied, unplaced), *messages]
        else:
            self.items += (Item(each, "waiting", Reason.FOR_THE_GM) for each in unplaced)
        self._sorter.read(messages, overlap)
        waiting = [item for item in self.items if item.status == "waiting" and not item.game]
        for item in waiting[:-_MOST_UNPLACED]:
            item.status, item.reason = "skipped", Reason.TOO_MANY
        self.record.unplaced = [item.message for item in waiting[-_MOST_UNPLACED:]]
        self.record.reads = {day: dict(marks) for day, marks in overlap.reads.items()}

    @property
    def changes_something(self) -> bool:
        before, after = self._before, self.record
        is_same = (before.queues, before.unplaced) == (after.queues, after.unplaced)
        return not is_same or any(feed.answers for feed in self._feeds)

    def save(self) -> tuple[list[Path], list[GetawayError]]:
        """Write the record, the games, and the record again. Returns those saved, and errors."""
        for feed, game in self._feeds.items():
            if not game.lineage and (feed.answers or feed.spares):
                self._start(feed, self._sessions[game.path])
        moving = {
            feed: self._sessions[game.path] for feed, game in self._feeds.items() if feed.answers
        }
        queues = self.record.queues
        for feed, session in moving.items():
            if feed.given:
                playing = Playing.of(feed.given, feed.history, session.file.saved_steps)
                queues.setdefault(feed.id, Queue()).playing = playing
        if self.record != self._before:
            write_record(self._folder, self.record)
        moved, failures = [], []
        for feed, session in moving.items():
            try:
                session.submit(*feed.answers)
            except GetawayError as error:
                failures.append(error)
                continue
            moved.append(session.file.path)
            if (queue := queues.pop(feed.id, None)) and queue.spares:
                queues[feed.id] = Queue(spares=queue.spares)
        if any(feed.given for feed in moving):
            write_record(self._folder, self.record)
        return moved, failures

    def _start(self, feed: Feed, session: Session) -> None:
        """A game has nothing to be known by in the record until it has been saved once."""
        session.save()
        queue, feed.id = self.record.queues.pop(feed.id, None), session.file.lineage
        if queue:
            self.record.queues[feed.id] = queue

    def _feed(self, game: Summary, scope: Scope) -> Feed:
        assert game.game
        narrator, is_open = narrator_for(game.game), bool(game.waits_for) and scope.has(game)
        return Feed(
            game.lineage or game.path.name,
            narrator,
            self._today,
            partial(self._draft, game.path),
            is_open=is_open,
            is_public=not game.waits_for or is_known_to_players(game),
            channel=game.channel_in_force,
            is_synced=game.channel_in_force in self._before.channels,
            pred_has_player=bool(self._group.players_of([narrator.side("pred")])),
        )

    def _draft(self, path: Path) -> History:
        # The campaign is published once, after all its games are saved.
        session = self._sessions[path] = Session(GameFile.open(path), lambda *_game: [])
        return session.up_to_date().draft()
