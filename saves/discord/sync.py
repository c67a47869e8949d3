"""Keeping a campaign in step with Discord: read each channel, then post, answer and remind."""

import gc
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import date, time
from math import inf
from pathlib import Path
from secrets import token_hex
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple

from core.chat.draft import Item
from core.chat.messages import Batch, Message, Reason
from core.errors import GetawayError
from core.wording.language import _
from saves.campaign.calendar import days_behind
from saves.campaign.group import now, read_group, today
from saves.campaign.summaries import Summary, summarise
from saves.chat.inbox import Delivery
from saves.chat.record import ChannelProgress, InboxRecord, read_record
from saves.discord.answering import take_answers
from saves.discord.channels import channels_of, forget_unused_channels
from saves.discord.history import Bot, DiscordMessage, held_back, messages_in, readable
from saves.discord.sending import Sender
from saves.discord.troubles import CannotConnect, ChannelRefused, TooSoon, no_intent
from saves.game.file import GameFile
from saves.publishing.reminders import MOST_REMINDERS, is_unheeded
from saves.service import OpenCampaign

if TYPE_CHECKING:
    from saves.discord.client import Discord

SECONDS_BETWEEN_ROUNDS = 5
# Making sure that a history is not hidden takes a whole page of it, so it is done only so often.
_SECONDS_BETWEEN_CHECKS = 300
_REMINDERS_FROM = time(9)


class Report(NamedTuple):
    """What one round did."""

    items: list[Item]
    moved: list[Path]
    # The games whose posts or reminders were sent.
    sent: list[Summary]
    troubles: list[GetawayError]
    remarks: list[str]


class Sync:
    def __init__(self, campaign: OpenCampaign, discord: "Discord", only: str = "") -> None:
        """Serve all the campaign's channels, or `only` one."""
        self._campaign, self._discord, self._only = campaign, discord, only
        self._folder = campaign.folder
        self._bot: Bot | None = None
        # When each channel was last seen to have a history that is not hidden.
        self._checked: dict[str, float] = {}
        # The day on which each game was last considered for a reminder, and its steps then.
        self._reminded: dict[Path, tuple[date, int]] = {}
        self._not_before = 0.0
        self._channels: Collection[str] = ()
        # The channels that Discord will not let us read, which are not asked for again.
        self.stopped: dict[str, ChannelRefused] = {}
        # The games whose posts are to be sent, until they have been.
        self.to_post: set[Path] = set()

    @property
    def is_stopped(self) -> bool:
        """Whether Discord has refused every channel."""
        return bool(self.stopped) and all(each in self.stopped for each in self._channels)

    def ask_for_all_posts(self) -> None:
        self.to_post |= {game.path for game in self._games() if game.has_unsent}

    def round(self) -> Report:
        """Read, play and send. Only `CannotConnect` is raised: all else may pass."""
        report = Report([], [], [], [*self.stopped.values()], [])
        with self._noting(report):
            channels = [self._only] if self._only else channels_of(self._campaign)
            self._channels = dict.fromkeys([*channels, *self._games_to_post().values()])
            if any(map(self._may_ask, self._channels)):
                bot = self._bot = self._bot or self._discord.bot()
                latest, news = self._read(bot, report)
                self._post(bot, latest, report)
                self._answer(latest, news, report)
                self._remind(bot, latest, report)
            if not self.to_post:
                forget_unused_channels(self._campaign)
        if report.moved or report.sent:
            # The drafts of whole games are left in cycles, which a quiet process never collects.
            gc.collect()
        return report

    def _games(self) -> list[Summary]:
        games = (game for game in self._campaign.games() if game.is_live)
        return [game for game in games if game.channel and self._only in ("", game.channel)]

    def _may_ask(self, channel: str) -> bool:
        return channel not in self.stopped and monotonic() >= self._not_before

    # Reading

    def _read(self, bot: Bot, report: Report) -> tuple[dict[str, int], list[Item]]:
        """Play what is new. Returns the id of each channel's last message, and what has changed."""
        record, progress, messages = read_record(self._folder), {}, list[Message]()
        for channel in filter(self._may_ask, self._channels):
            with self._noting(report, reading=channel):
                if channel not in record.channels:  # Nothing said before the first sync counts.
                    latest = self._discord.latest(channel, most=1)
                    progress[channel] = ChannelProgress(latest[0].id if latest else 0)
                    continue
                unread = self._unread(channel, record)
                history = readable(unread, bot)
                held = held_back(history, now())
                messages += self._messages([m for m in history if m.id not in held], channel, bot)
                last = history[-1].id if history else 0
                last = last if len(history) < len(unread) else max(last, record.channels[channel])
                progress[channel] = ChannelProgress(last, tuple(held))
                if len(history) < len(unread):
                    self._bot = None  # It is asked for again, to see the intent switched on.
                    raise no_intent()
        result = self._campaign.take(Delivery([Batch(messages)], "sync", channels=progress))
        report.items.extend(result.items)
        report.moved.extend(result.moved)
        report.troubles.extend(map(GetawayError, (*result.unsaved, *result.unread)))
        report.remarks.extend(result.remarks)
        self.to_post.update(result.moved)
        new = {message.id for message in messages}
        news = [i for i in result.items if i.message.id in new or i.reason == Reason.TOO_EARLY]
        return {channel: each.last for channel, each in progress.items()}, news

    def _unread(self, channel: str, record: InboxRecord) -> list[DiscordMessage]:
        after = min(
            [record.channels[channel], *(each - 1 for each in record.held.get(channel, ()))]
        )
        is_due = monotonic() - self._checked.get(channel, -inf) >= _SECONDS_BETWEEN_CHECKS
        history = self._discord.after(channel, after, may_be_hidden=is_due)
        if is_due:
            self._checked[channel] = monotonic()
        return [each for each in history if not record.has_read(channel, each.id)]

    def _messages(self, history: list[DiscordMessage], channel: str, bot: Bot) -> Iterator[Message]:
        group = read_group(self._folder)
        names = {player.discord: player.name for player in group.players if player.discord}
        for sent in history:
            given = group.day_of(min(sent.at, now()))
            yield from messages_in(
                sent, Message(given=given, at=sent.at, channel=channel), bot, names
            )

    # Sending

    def _post(self, bot: Bot, latest: dict[str, int], report: Report) -> None:
        for path, channel in self._games_to_post().items():
            if channel in latest and self._may_ask(channel):
                with self._noting(report):
                    sender = Sender(
                        self._campaign, self._discord, bot, path, channel, latest[channel]
                    )
                    try:
                        report.sent.extend([summarise(path)] if sender.send_posts() else [])
                    except ChannelRefused:
                        self.to_post.remove(path)  # It is tried again when the game next moves.
                        raise
                    latest[channel] = sender.last
                    self.to_post.remove(path)

    def _answer(self, latest: dict[str, int], news: list[Item], report: Report) -> None:
        for channel in filter(self._may_ask, latest):
            with self._noting(report):
                text, pings = take_answers(self._campaign, channel, news)
                if text:
                    latest[channel] = self._discord.send(channel, text, pings, token_hex(12))

    def _remind(self, bot: Bot, latest: dict[str, int], report: Report) -> None:
        for game in self._games() if now().time() >= _REMINDERS_FROM else ():
            occasion, channel = (today(self._folder), game.steps), game.channel
            is_settled = self._reminded.get(game.path) == occasion or game.path in self.to_post
            is_waiting = game.is_unfinished and (days_behind(game) or 0) >= 0
            if is_settled or not (is_waiting and channel in latest and self._may_ask(channel)):
                continue
            if game.game and game.game.first_day(game.state):
                with self._noting(report):
                    sender = Sender(
                        self._campaign, self._discord, bot, game.path, channel, latest[channel]
                    )
                    try:
                        report.sent.extend([game] if sender.send_reminder() else [])
                    except ChannelRefused:
                        self._reminded[game.path] = occasion
                        raise
                    self._reminded[game.path], latest[channel] = occasion, sender.last
                    if is_unheeded(GameFile.open(game.path)):
                        report.remarks.append(_gave_up(game))

    def _games_to_post(self) -> dict[Path, str]:
        """The channel of each. One that has since lost its channel or its file is dropped."""
        read_group(self._folder)  # A slip in `campaign.toml` must not pass for a lost channel.
        games = (summarise(path) for path in sorted(self.to_post))
        channels = {game.path: game.channel for game in games if game.channel}
        self.to_post.intersection_update(channels)
        return channels

    @contextmanager
    def _noting(self, report: Report, reading: str = "") -> Iterator[None]:
        """Add any Discord error to the report, and stop reading a channel that refuses us."""
        try:
            yield
        except CannotConnect:
            raise
        except GetawayError as error:
            if isinstance(error, ChannelRefused) and reading:
                self.stopped[reading] = error
            elif isinstance(error, TooSoon):
                self._not_before = monotonic() + error.seconds
            if str(error) not in map(str, report.troubles):
                report.troubles.append(error)


def _gave_up(game: Summary) -> str:
    return _(
        "{title}: nobody has answered {n} reminders, so there will be no more until it moves.",
        title=game.title,
        n=MOST_REMINDERS,
    )
