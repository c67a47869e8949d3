"""Keeping a campaign in step with Discord: read each channel, then send the posts."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from math import inf
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple

from core.chat.feed import Item
from core.chat.overlap import Copied
from core.errors import GetawayError
from saves.campaign.group import day_in, read_group, today
from saves.campaign.summaries import Summary, summarise
from saves.chat.contests import Scope
from saves.chat.discord.history import Bot, Said, messages_in, readable, speakers
from saves.chat.discord.sending import Sender
from saves.chat.discord.troubles import CannotConnect, ChannelRefused, TooSoon, no_intent
from saves.chat.inbox import Inbox
from saves.chat.record import read_record, using_inbox, write_record
from saves.publishing.posts import has_unsent
from saves.session import publish_now

if TYPE_CHECKING:
    from saves.chat.discord.client import Discord

SECONDS_BETWEEN_ROUNDS = 5
# Making sure that a history is not hidden takes a whole page of it, so it is done only so often.
_SECONDS_BETWEEN_CHECKS = 300


class Report(NamedTuple):
    """What one round did."""

    items: list[Item]
    moved: list[Path]
    # The games whose posts were sent.
    sent: list[Summary]
    troubles: list[GetawayError]
    remarks: list[str]


def channels_of(scope: Scope) -> list[str]:
    """The channels to read. The campaign's own is read even with no game, to keep up with it."""
    default = read_group(scope.campaign.folder).discord_channel
    games = scope.contests()
    if scope.named:
        channels = [game.channel_in_force for game in games if scope.is_named(game.path)]
    else:
        own = (game for game in games if game.channel and scope.has(game))
        channels = [default, *(g.channel for g in own if g.waits_for or has_unsent(g.path))]
    return list(dict.fromkeys(filter(None, channels)))


def forget_unused_channels(scope: Scope) -> None:
    """A channel that is taken up again starts afresh, or its old rolls would be played now."""
    whole, folder = Scope(scope.campaign), scope.campaign.folder
    unused = read_record(folder).channels.keys() - channels_of(whole)
    # A game that cannot be read just now may be using any of them.
    if unused and not whole.unreadable():
        with using_inbox(folder):
            record = read_record(folder)
            record.channels = {c: last for c, last in record.channels.items() if c not in unused}
            write_record(folder, record)


class Sync:
    def __init__(self, scope: Scope, discord: "Discord") -> None:
        """A scope that names a game stands for its channel, with all the games that share it."""
        self._scope, self._discord, self._folder = scope, discord, scope.campaign.folder
        self._bot: Bot | None = None
        # When each channel was last seen to have a history that is not hidden.
        self._checked: dict[str, float] = {}
        self._not_before = 0.0
        self._channels: Collection[str] = ()
        # The channels that Discord has refused, which are not asked for again.
        self.stopped: dict[str, ChannelRefused] = {}
        # The games whose posts are to be sent, until they have been.
        self.to_post: set[Path] = set()

    @property
    def is_stopped(self) -> bool:
        """Whether Discord has refused every channel."""
        return bool(self.stopped) and all(each in self.stopped for each in self._channels)

    def ask_for_all_posts(self) -> None:
        scope = Scope(self._scope.campaign, channels=channels_of(self._scope))
        self.to_post |= {g.path for g in scope.contests() if scope.has(g) and has_unsent(g.path)}

    def round(self) -> Report:
        """Read, play and send. Only `CannotConnect` is raised: all else may pass."""
        report = Report([], [], [], [*self.stopped.values()], [])
        with self._noting(report):
            channels = dict.fromkeys([*channels_of(self._scope), *self._games_to_post().values()])
            self._channels = channels
            if any(map(self._may_ask, channels)):
                bot = self._bot = self._bot or self._discord.bot()
                self._send(bot, self._read(bot, channels, report), report)
            if not self.to_post:
                forget_unused_channels(self._scope)
        return report

    def _may_ask(self, channel: str) -> bool:
        return channel not in self.stopped and monotonic() >= self._not_before

    def _read(self, bot: Bot, channels: Collection[str], report: Report) -> dict[str, int]:
        """Play what is new, and return the id of the last message read in each channel."""
        before, read_to, messages = read_record(self._folder).channels, {}, list[Copied]()
        for channel in filter(self._may_ask, channels):
            with self._noting(report, channel):
                if channel not in before:  # Nothing said before the first sync counts.
                    latest = self._discord.latest(channel, most=1)
                    read_to[channel] = latest[0].id if latest else 0
                    continue
                history, lacks_intent = readable(self._history(channel, before[channel]), bot)
                messages += self._messages(history, channel, bot)
                read_to[channel] = history[-1].id if history else before[channel]
                if lacks_intent:
                    self._bot = None  # It is asked for again, to see the intent switched on.
                    raise no_intent()
        news = {channel: last for channel, last in read_to.items() if last != before.get(channel)}
        result = Inbox(Scope(self._scope.campaign, channels=read_to)).take(messages, read_to=news)
        report.items.extend(result.items)
        report.moved.extend(result.moved)
        report.troubles.extend(map(GetawayError, (*result.unsaved, *result.unread)))
        report.remarks.extend(result.remarks)
        self.to_post.update(result.moved)
        return read_to

    def _messages(self, history: Sequence[Said], channel: str, bot: Bot) -> Iterator[Copied]:
        players = read_group(self._folder).players
        names = {u.id: u.name for u in speakers(history)} | {
            p.discord: p.name for p in players if p.discord
        }
        for said in history:
            given = min(day_in(self._folder, said.at), today(self._folder))
            yield from map(Copied, messages_in(said, channel, given, bot, names))

    def _history(self, channel: str, last: int) -> list[Said]:
        if monotonic() - self._checked.get(channel, -inf) < _SECONDS_BETWEEN_CHECKS:
            return self._discord.after(channel, last, may_be_hidden=False)
        history = self._discord.after(channel, last)
        self._checked[channel] = monotonic()
        return history

    def _send(self, bot: Bot, read_to: dict[str, int], report: Report) -> None:
        for path, channel in self._games_to_post().items():
            if channel in read_to and self._may_ask(channel):
                with self._noting(report, channel):
                    sender = Sender(self._discord, bot, path, channel, read_to[channel])
                    if sender.send_all():
                        report.sent.append(summarise(path))
                    read_to[channel] = sender.last
                    self.to_post.remove(path)
        if report.sent:
            report.remarks.extend(publish_now(self._folder))

    def _games_to_post(self) -> dict[Path, str]:
        """The channel of each. One that has since lost its channel or its file is dropped."""
        read_group(self._folder)  # A slip in `campaign.toml` must not pass for a lost channel.
        games = (summarise(path) for path in sorted(self.to_post))
        channels = {game.path: game.channel_in_force for game in games if game.channel_in_force}
        self.to_post.intersection_update(channels)
        return channels

    @contextmanager
    def _noting(self, report: Report, channel: str = "") -> Iterator[None]:
        try:
            yield
        except CannotConnect:
            raise
        except GetawayError as error:
            if isinstance(error, ChannelRefused) and channel:
                self.stopped[channel] = error
            elif isinstance(error, TooSoon):
                self._not_before = monotonic() + error.seconds
            if str(error) not in map(str, report.troubles):
                report.troubles.append(error)
