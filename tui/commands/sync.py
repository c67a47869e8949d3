"""`getaway sync`."""

import signal
from contextlib import suppress
from pathlib import Path
from time import sleep

from core.wording.language import _
from saves.chat.contests import Scope
from saves.chat.discord.account import connect
from saves.chat.discord.sync import (
    SECONDS_BETWEEN_ROUNDS,
    Report,
    Sync,
    channels_of,
    forget_unused_channels,
)
from tui.commands.inbox import lines_of
from tui.commands.output import REFUSED, complain, show


def sync(path: Path, watch: bool) -> int:
    scope = Scope.at(path.absolute())
    if not channels_of(scope):
        forget_unused_channels(scope)
        complain(_("No Discord channel is set here, so there is nothing to sync."))
        return 0
    if not watch:
        return _sync(scope, watch=False)
    # A sync may be cut off anywhere, so a signal need only unwind it, as Ctrl+C does.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda *_signal: signal.raise_signal(signal.SIGINT))
    with suppress(KeyboardInterrupt):
        return _sync(scope, watch=True)
    return 0


def _sync(scope: Scope, *, watch: bool) -> int:
    with connect() as discord:
        syncing = Sync(scope, discord)
        syncing.ask_for_all_posts()
        _print(report := syncing.round(), None)
        while watch and not syncing.is_stopped:
            sleep(SECONDS_BETWEEN_ROUNDS)
            before, report = report, syncing.round()
            _print(report, before)
    return REFUSED if report.troubles else 0


def _print(report: Report, before: Report | None) -> None:
    """What still waits, and a trouble that goes on, are told only once."""
    waited = (
        [item.message.id for item in before.items if item.status == "waiting"] if before else []
    )
    told = [*map(str, before.troubles)] if before else []
    news = [i for i in report.items if i.status != "waiting" or i.message.id not in waited]
    show([*lines_of(news), *(_("Sent: {title}", title=game.title) for game in report.sent)])
    complain(*(str(each) for each in report.troubles if str(each) not in told), *report.remarks)
    if told and not report.troubles:
        complain(_("The sync works again."))
