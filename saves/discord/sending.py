"""Sending a game's posts so that each message arrives once, wherever a run is killed."""

from collections.abc import Callable, Sequence
from pathlib import Path
from secrets import token_hex
from time import sleep
from typing import TYPE_CHECKING

from saves.campaign.sent import InFlight, Sent, current_record, posting, write_sent
from saves.discord.history import Bot
from saves.discord.troubles import PAUSES, ChannelRefused, NoAnswer
from saves.files import disk
from saves.files.names import INBOX
from saves.game.file import GameFile
from saves.publishing.posts import PostPart, parts_left
from saves.publishing.reminders import is_unheeded, reminder, with_reminder
from saves.service import OpenCampaign

if TYPE_CHECKING:
    from saves.discord.client import Discord

# How long to wait for another sync, which may itself be waiting out a rate limit.
_PATIENCE_SECONDS = 120


class Sender:
    """A message is noted as in flight before it is sent, and as sent once it is known to be there.

    Until then it counts as unsent, and the next try first looks for it in the channel.
    """

    def __init__(
        self,
        campaign: OpenCampaign,
        discord: "Discord",
        bot: Bot,
        game: Path,
        channel: str,
        last: int,
    ) -> None:
        """`last` is the id of a recent message in the channel."""
        self._campaign, self._discord, self._bot = campaign, discord, bot
        self._game, self._channel, self.last = game, channel, last
        # The message that is about to go, and the game's record as it was before.
        self._next: tuple[InFlight, Sent] | None = None

    def send_posts(self) -> int:
        """Send all that is unsent, and return how many messages that took."""
        return self._send(lambda: self._campaign.post([self._game], self._begin))

    def send_reminder(self) -> int:
        """The same for a reminder, if one is due. No news goes with it."""

        def offer() -> None:
            with posting(self._game):
                sent = current_record(file := GameFile.open(self._game))
                post = None if is_unheeded(file) else reminder(file, self._campaign.audience(file))
                if post and not sent.parts_left:
                    sent = with_reminder(sent, post)
                if sent.posts and sent.posts[-1].reminder_at_step is not None:
                    self._begin(parts_left(file, sent))

        return self._send(offer)

    def _send(self, offer: Callable[[], object]) -> int:
        # The posts' own lock is never held over the network, where it would hold up the GM.
        lock = self._campaign.folder / INBOX / "sending" / "lock"
        disk.make_folder(lock.parent)
        count, pauses = 0, iter(PAUSES)
        with disk.locked(lock, _PATIENCE_SECONDS):
            while True:
                try:
                    count += self._look_for_last_send()
                    self._next = None
                    offer()
                    if not self._send_next():
                        return count
                    count += 1
                except NoAnswer:
                    if (pause := next(pauses, None)) is None:
                        raise
                    sleep(pause)

    def _look_for_last_send(self) -> bool:
        flight = current_record(GameFile.open(self._game)).in_flight
        if flight is None:
            return False
        try:
            history = self._discord.after(flight.channel, flight.after)
        except ChannelRefused:
            if flight.channel == self._channel:
                raise
            return False  # The game has left that channel, and the message goes to its new one.
        for each in history:
            if each.author.id == self._bot.user.id and each.text.split() == flight.text.split():
                self._mark_sent(flight, each.id)
                return True
        return False

    def _begin(self, due: Sequence[PostPart]) -> int:
        """Record a post's first message as being sent. This is the sink for `OpenCampaign.post`."""
        for part in due[:1]:
            before = current_record(part.file)
            flight = before.in_flight
            # The same nonce stops a double even if the first try is still on its way.
            if not flight or (flight.channel, flight.text) != (self._channel, part.text):
                flight = InFlight(
                    channel=self._channel, after=self.last, text=part.text, nonce=token_hex(12)
                )
            unsent = {"parts_left": part.sent.parts_left + 1, "in_flight": flight}
            write_sent(part.file, part.sent.model_copy(update=unsent))
            self._next = flight, before
        return 0

    def _send_next(self) -> bool:
        if self._next is None:
            return False
        (flight, before), file = self._next, GameFile.open(self._game)
        waited_on = self._campaign.audience(file).to_ping(file.history)
        pings = [user for user in waited_on if f"<@{user}>" in flight.text]
        try:
            self._mark_sent(
                flight, self._discord.send(self._channel, flight.text, pings, flight.nonce)
            )
        except ChannelRefused:
            # It surely did not arrive, so the next post can be made afresh, with any later news.
            with posting(self._game):
                if current_record(file).in_flight == flight:
                    write_sent(file, before)
            raise
        return True

    def _mark_sent(self, flight: InFlight, message: int) -> None:
        self.last = max(self.last, message) if flight.channel == self._channel else self.last
        with posting(self._game):
            sent = current_record(file := GameFile.open(self._game))
            if sent.in_flight == flight:  # Or else the GM has copied the message meanwhile.
                arrived = {"parts_left": sent.parts_left - 1, "in_flight": None}
                write_sent(file, sent.model_copy(update=arrived))
