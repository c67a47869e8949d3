"""`getaway import`."""

from pathlib import Path

from saves.campaign.folder import Campaign
from saves.errors import BadFile, NotSaved
from saves.importing import import_into, read_file
from tui.commands.output import REFUSED, complain, show


def import_files(campaign: Path, files: tuple[Path, ...]) -> int:
    target, status = Campaign.open(campaign) or Campaign(campaign), 0
    # A spoilt campaign.toml is one complaint, not one for each file.
    target.library()
    for path in files:
        try:
            found = read_file(path)
        except BadFile as error:
            complain(*error.problems)
            status = REFUSED
            continue
        try:
            lines = import_into(target, found).lines
        except NotSaved as error:
            complain(f"{found.source}: {error}")
            status = REFUSED
        else:
            show([f"{found.source}:", *(f"  {line}" for line in (*lines, *found.remarks))])
    return status
