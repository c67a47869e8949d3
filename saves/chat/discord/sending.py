"""Sending a game's posts so that each part arrives once, wherever a run is killed."""

from pathlib import Path
from secrets import token_hex
from time import sleep
from typing import TYPE_CHECKING

from saves.campaign.group import group_or_nobody
from saves.campaign.shelves import campaign_folder
from saves.chat.discord.history import Bot
from saves.chat.discord.troubles import PAUSES, ChannelRefused, NoAnswer
from saves.files import disk
from saves.files.names import INBOX
from saves.game.file import GameFile
from saves.publishing import story
from saves.publishing.posts import current_record, unsent_parts
from saves.publishing.sent import InFlight, posting, write_sent

if TYPE_CHECKING:
    from saves.chat.discord.client import Discord

# How long to wait for another sync, which may itself be waiting out a rate limit.
_PATIENCE_SECONDS = 120


class Sender:
    """A part is noted as in flight before it is sent, and as sent once it is known to be there.

    Until then it counts as unsent, and the next try first looks for it in the channel.
    """

    def __init__(self, discord: "Discord", bot: Bot, game: Path, channel: str, last: int) -> None:
        """`last` is the id of a recent message in the channel."""
        self._discord, self._bot = discord, bot
        self._game, self._channel, self.last = game, channel, last
        self._folder = campaign_folder(game)

    def send_all(self) -> int:
        """Send all that is unsent, and return how many messages that took."""
        # The posts' own lock is never held over the network, where it would hold up the GM.
        lock = self._folder / INBOX / "sending" / "lock"
        disk.make_folder(lock.parent)
        count, pauses = 0, iter(PAUSES)
        with disk.locked(lock, _PATIENCE_SECONDS):
            while True:
                try:
                    count += self._look_for_last_send()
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
            return False  # The game has left that channel, and the part goes to its new one.
        for said in history:
            if said.author.id == self._bot.user.id and said.text.split() == flight.text.split():
                self._mark_sent(flight, said.id)
                return True
        return False

    def _send_next(self) -> bool:
        with posting(self._game):
            file = GameFile.open(self._game)
            before, parts = current_record(file), unsent_parts(file)
            if not parts:
                return False
            text, sent = parts[0].text, parts[0].sent
            flight = before.in_flight
            # The same nonce stops a double even if the first try is still on its way.
            if not flight or (flight.channel, flight.text) != (self._channel, text):
                flight = InFlight(
                    channel=self._channel, after=self.last, text=text, nonce=token_hex(12)
                )
            unsent = {"parts_left": sent.parts_left + 1, "in_flight": flight}
            write_sent(file, sent.model_copy(update=unsent))
        waited_on = story.waited_on(file.history, group_or_nobody(self._folder))
        pings = [
            each.discord for each in waited_on if each.discord and f"<@{each.discord}>" in text
        ]
        try:
            self._mark_sent(flight, self._discord.send(self._channel, text, pings, flight.nonce))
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
            if sent.in_flight == flight:  # Or else the GM has copied the part meanwhile.
                arrived = {"parts_left": sent.parts_left - 1, "in_flight": None}
                write_sent(file, sent.model_copy(update=arrived))
