"""`getaway sync`."""

import os
import signal
from pathlib import Path
from time import sleep

from core.wording.language import _
from saves.discord.account import connect
from saves.discord.channels import channels_of, forget_unused_channels
from saves.discord.sync import SECONDS_BETWEEN_ROUNDS, Report, Sync
from saves.service import OpenCampaign
from tui.commands.inbox import lines_of
from tui.commands.output import REFUSED, complain, show


def sync(path: Path, watch: bool) -> int:
    if watch:
        # A sync may be cut off anywhere. Unwinding it instead could land inside asyncio's own code.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_signal: os._exit(0))
    campaign, named = OpenCampaign.at(path.absolute())
    if not (named.channel if named else channels_of(campaign)):
        forget_unused_channels(campaign)
        complain(_("No Discord channel is set here, so there is nothing to sync."))
        return 0
    with connect() as discord:
        syncing = Sync(campaign, discord, named.channel if named else "")
        syncing.ask_for_all_posts()
        _print(report := syncing.round(), None)
        while watch and not syncing.is_stopped:
            sleep(SECONDS_BETWEEN_ROUNDS)
            before, report = report, syncing.round()
            _print(report, before)
    return REFUSED if report.troubles else 0


def _print(report: Report, before: Report | None) -> None:
    """Print a round's report. A waiting message, or a lasting error, is printed only once."""
    waited = (
        [item.message.id for item in before.items if item.status == "waiting"] if before else []
    )
    told = [*map(str, before.troubles)] if before else []
    news = [i for i in report.items if i.status != "waiting" or i.message.id not in waited]
    show([*lines_of(news), *(_("Sent: {title}", title=game.title) for game in report.sent)])
    complain(*(str(each) for each in report.troubles if str(each) not in told), *report.remarks)
    if told and not report.troubles:
        complain(_("The sync works again."))
