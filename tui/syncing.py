"""The open campaign's sync with Discord, in the background."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Any

from textual.app import App
from textual.message import Message

from core.errors import GetawayError
from core.wording.language import _
from saves.discord.account import connect, has_token
from saves.discord.troubles import Trouble
from tui.background import in_daemon_thread
from tui.lines import Span

if TYPE_CHECKING:
    from saves.discord.sync import Report, Sync


@dataclass
class Synced(Message):
    """A round has ended. This is posted to the app, from the sync's thread."""

    sender: "Syncing"
    status: Span
    # What the GM has not been told yet, and whether that is bad news.
    news: str = ""
    is_bad: bool = False
    has_changed_games: bool = False


class Syncing:
    """One campaign's sync, until it is stopped. It loads nothing until there is a channel."""

    def __init__(self, app: App[Any], folder: Path) -> None:
        self.folder = folder
        # Whether a post that is asked for will be sent.
        self.can_send = has_token()
        self._post: Callable[[Synced], object] = app.post_message
        # Each is a game to send the posts of. None stops the thread.
        self._requests = SimpleQueue[Path | None]()
        # The games that have been asked for, and not yet sent.
        self.sending: set[Path] = set()
        self._told: list[str] = []
        # How many messages wait in the inbox for the GM to place or to see.
        self._unplaced = 0
        app.run_worker(in_daemon_thread(self._run), group="sync", description="sync")

    def send(self, game: Path) -> None:
        self.sending.add(game)
        self._requests.put(game)

    def stop(self) -> None:
        self._requests.put(None)

    def _run(self) -> None:
        from saves.campaign.folder import Campaign
        from saves.discord.channels import channels_of
        from saves.discord.sync import Sync
        from saves.service import OpenCampaign

        campaign, asked = OpenCampaign(Campaign(self.folder)), set[Path]()
        while not asked:
            with suppress(GetawayError):
                if channels_of(campaign):
                    break
            if not self._wait(asked):
                return
        try:
            with connect() as discord:
                self._keep_syncing(Sync(campaign, discord), asked)
        except GetawayError as error:
            self._post(Synced(self, _failing(error), str(error), is_bad=True))
        self.can_send = False
        self.sending.clear()

    def _keep_syncing(self, sync: "Sync", asked: set[Path]) -> None:
        sync.to_post |= asked
        while True:
            asked_for = {*sync.to_post}
            report = sync.round()
            self.sending.difference_update(asked_for - sync.to_post)
            self._tell(report)
            if sync.is_stopped or not self._wait(sync.to_post):
                return

    def _wait(self, asked: set[Path]) -> bool:
        """Wait for the next round, or for a post to be asked for. False once stopped."""
        from saves.discord.sync import SECONDS_BETWEEN_ROUNDS

        with suppress(Empty):
            request = self._requests.get(timeout=SECONDS_BETWEEN_ROUNDS)
            while request is not None:
                asked.add(request)
                request = self._requests.get_nowait()
            return False
        return True

    def _tell(self, report: "Report") -> None:
        from saves.chat.record import read_record

        troubles = [*map(str, report.troubles)]
        news = [*(each for each in troubles if each not in self._told), *report.remarks]
        self._told, is_bad = troubles, bool(news)
        if report.sent:
            news.append(_("Sent: {title}", title="; ".join(game.title for game in report.sent)))
        status: Span = (_("synced {time}", time=f"{datetime.now():%H:%M}"), "good")
        with suppress(GetawayError):
            record = read_record(self.folder)
            self._unplaced = len(record.unplaced) + len(record.unseen)
        if unplaced := self._unplaced:
            status = (f"{status[0]} · {_('{n} in the inbox', n=unplaced)}", "accent")
        if report.troubles:
            status = _failing(report.troubles[0])
        has_changed = bool(report.moved or report.sent)
        self._post(Synced(self, status, "\n".join(news), is_bad, has_changed))


def _failing(error: GetawayError) -> Span:
    return f"✗ {error.brief if isinstance(error, Trouble) else _('not synced')}", "bad"
