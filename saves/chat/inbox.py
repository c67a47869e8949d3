"""A campaign's inbox: messages go in, and each is played once, wherever a run is killed."""

from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from core.chat.draft import ContestDraft, Item
from core.chat.memory import Memory
from core.chat.messages import OLD, Batch, Message, Reason
from core.chat.sorting import Choices, Sorter
from core.engine.history import History
from core.errors import GetawayError
from core.games import narrator_for
from saves.campaign.calendar import has_days_to_pass
from saves.campaign.group import day_in, now, read_group, today
from saves.campaign.summaries import Summary
from saves.chat.record import (
    ChannelProgress,
    Playing,
    Queue,
    read_record,
    using_inbox,
    write_record,
)
from saves.errors import Conflict
from saves.files import disk
from saves.files.decoding import decode
from saves.session import Session

_MOST_KEPT = 200


class Delivery(NamedTuple):
    """What comes to the inbox at one time, and from whom."""

    batches: Sequence[Batch] = ()
    # The GM in the app can be asked things. A command only shows them, and the others run unseen.
    by: Literal["app", "command", "sync", "calendar"] = "command"
    choices: Choices = {}
    # A game that takes dice whether it is public or not; and whether no other game does.
    named: Path | None = None
    only_named: bool = False
    # For a sync: how far it has read each channel. Only the games in these take dice.
    channels: Mapping[str, ChannelProgress] | None = None

    def is_for(self, game: Summary) -> bool:
        if self.channels is not None and game.channel not in self.channels:
            return False
        is_named = self.named is not None and game.path.resolve() == self.named.resolve()
        return is_named or (game.is_live and not self.only_named)


class InboxResult(NamedTuple):
    items: Sequence[Item] = ()
    # The games that have new steps.
    moved: Sequence[Path] = ()
    # What is wrong with each game that could not be read, and that could not be saved.
    # What was meant for those waits.
    unread: Sequence[str] = ()
    unsaved: Sequence[str] = ()
    remarks: Sequence[str] = ()


class Inbox(NamedTuple):
    folder: Path
    # Gives the games as they now are, and the session of one.
    games: Callable[[], Collection[Summary]]
    session: Callable[[Path], Session]

    def preview(self, delivery: Delivery) -> InboxResult:
        """What `take` would do."""
        sorting = _Sorting(self, delivery)
        return InboxResult(sorting.items, unread=sorting.problems)

    def take(self, delivery: Delivery) -> InboxResult:
        """Play and save."""
        with using_inbox(self.folder):
            sorting = _Sorting(self, delivery)
            moved, failures = sorting.save()
            # The GM answered meanwhile. The messages are in the record, and meet the newer game.
            if any(isinstance(failure, Conflict) for failure in failures):
                again = delivery._replace(batches=(), by="calendar")
                more, failures = _Sorting(self, again).save()
                moved += more
        return InboxResult(sorting.items, moved, sorting.problems, [*map(str, failures)])


class _Sorting:
    """One delivery, played on drafts of the games as they now are."""

    def __init__(self, inbox: Inbox, delivery: Delivery) -> None:
        self._inbox, self._delivery, self._folder = inbox, delivery, inbox.folder
        self._group, self._today = read_group(self._folder), today(self._folder)
        self._before, self._record = read_record(self._folder), read_record(self._folder)
        self._sessions: dict[Path, Session] = {}
        games = [game for game in inbox.games() if not game.copy_of]
        self._drafts = {self._draft_of(game): game for game in games if game.is_played_by_chat}
        unreadable = [g for g in games if g.problem and g.is_in_play and not delivery.only_named]
        self.problems = [game.problem for game in unreadable]
        texts = (decode(disk.read_start(game.path, disk.MIB), "replace") for game in unreadable)
        self._memory = Memory(self._record.memory, self._today)
        self._sorter = Sorter(
            [*self._drafts],
            self._group,
            self._memory,
            delivery.choices,
            " ".join(texts),
            asks_gm=delivery.by == "app",
        )
        self.items = self._sorter.items
        other_queues = self._resume_games()
        self._sort()
        self._record.queues = other_queues | {
            draft.id: Queue(spares=[item.message for item in draft.spares])
            for draft in self._drafts
            if draft.spares
        }

    def _resume_games(self) -> dict[str, Queue]:
        """Give each open game what waits for it, and return the queues that are for later."""
        queues = dict(self._record.queues)
        for draft, game in self._drafts.items():
            queue = queues.pop(draft.id, None) if draft.is_open or draft.is_over else None
            if draft.is_open and (queue or has_days_to_pass(game)):
                self._sorter.resume(draft, queue.waiting(draft.history) if queue else ())
        return queues

    def _sort(self) -> None:
        record, delivery = self._record, self._delivery
        if delivery.by == "app":
            self._sorter.sort_again(record.unplaced)
        else:
            self.items += (Item(each, "waiting", Reason.FOR_THE_GM) for each in record.unplaced)
        for batch in delivery.batches:
            unread = [each for each in batch.messages if not self._has_read(each)]
            self._sorter.sort(batch._replace(messages=unread))
        for draft in self._drafts:
            draft.finish()
        for channel, progress in (delivery.channels or {}).items():
            record.read_up_to(channel, progress)
        record.memory = self._memory.stored()
        self._keep_for_the_gm()

    def _has_read(self, message: Message) -> bool:
        number = int(message.id.partition(":")[0]) if message.channel else 0
        return self._record.has_read(message.channel, number)

    def _keep_for_the_gm(self) -> None:
        record, by = self._record, self._delivery.by
        waiting = [
            i for i in self.items if i.status == "waiting" and not (i.game or i.message.flaw)
        ]
        for item in waiting[:-_MOST_KEPT]:
            item.status, item.reason = "skipped", Reason.TOO_MANY
        record.unplaced = [item.message for item in waiting[-_MOST_KEPT:]]
        if by in ("sync", "calendar"):
            passed_over = [
                (item.message, item.reason)
                for item in self.items
                if item.reason and item.message.channel
                if item.status == "skipped" or item.reason == Reason.MENTION
            ]
            record.unseen = [*record.unseen, *passed_over][-_MOST_KEPT:]
            return
        for message, reason in record.unseen:
            self.items.append(
                Item(message, "waiting" if reason == Reason.MENTION else "skipped", reason)
            )
            if reason in OLD and by == "app" and message.id in self._delivery.choices:
                self.items.pop()
                self._sorter.sort_again([message])
        record.unseen = [
            each for each in record.unseen if by != "app" and each[1] == Reason.MENTION
        ]

    def save(self) -> tuple[list[Path], list[GetawayError]]:
        """Write the record, the games, and the record again. Returns those saved, and errors."""
        for draft, game in self._drafts.items():
            if not game.lineage and (draft.answers or draft.spares):
                self._start(draft, self._sessions[game.path])
        moving = {d: self._sessions[game.path] for d, game in self._drafts.items() if d.answers}
        queues = self._record.queues
        for draft, session in moving.items():
            if draft.given:
                playing = Playing.of(draft.given, draft.history, session.file.saved_steps)
                queues.setdefault(draft.id, Queue()).playing = playing
        if self._record != self._before:
            write_record(self._folder, self._record)
        moved, failures = [], []
        for draft, session in moving.items():
            try:
                session.keep(draft.history)
            except GetawayError as error:
                failures.append(error)
                continue
            moved.append(session.file.path)
            if (queue := queues.pop(draft.id, None)) and queue.spares:
                queues[draft.id] = Queue(spares=queue.spares)
        if any(draft.given for draft in moving):
            write_record(self._folder, self._record)
        return moved, failures

    def _start(self, draft: ContestDraft, session: Session) -> None:
        """Save a game that has never been saved, so that it has an id for the inbox's record."""
        session.save()
        was, draft.id = draft.id, session.file.lineage
        for by_game in (self._record.queues, self._record.memory.latest):
            if was in by_game:
                by_game[draft.id] = by_game.pop(was)  # type: ignore[assignment]

    def _draft_of(self, game: Summary) -> ContestDraft:
        assert game.game
        narrator, started_at = narrator_for(game.game), game.started_at or now()
        first_day = day_in(self._folder, started_at)
        return ContestDraft(
            game.lineage or game.path.name,
            narrator,
            self._today,
            partial(self._history_of, game.path),
            is_open=game.is_unfinished and self._delivery.is_for(game),
            is_over=not game.is_unfinished,
            started_at=game.started_at.astimezone().replace(tzinfo=None)
            if game.started_at
            else datetime.min,
            first_day=min(first_day, game.game.first_day(game.state) or first_day),
            is_public=game.is_public or not game.is_unfinished,
            channel=game.channel,
            is_synced=game.channel in self._before.channels,
            pred_has_player=bool(self._group.players_of([narrator.side("pred")])),
        )

    def _history_of(self, path: Path) -> History:
        session = self._sessions[path] = self._inbox.session(path)
        return session.up_to_date().draft()
