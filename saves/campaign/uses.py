"""What a campaign has been used for, so that its screens can leave out the rest."""

import re
from pathlib import Path

from core.games import KINDS
from saves.campaign.folder import Campaign
from saves.campaign.group import group_or_nobody
from saves.files import disk
from saves.files.decoding import decode
from saves.files.names import POSTS

_KIND = re.compile(r"""^[ \t"']*+game[ \t"'=]++(\w+)""", re.IGNORECASE | re.MULTILINE)
_START_LENGTH = 2**14


def has_chat(folder: Path) -> bool:
    """Whether a campaign has players, a channel or a post."""
    group = group_or_nobody(folder)
    has_post = any(path.suffix == ".json" for path in disk.listing(folder / POSTS))
    return bool(group.players or group.discord_channel or has_post)


def kinds_played(campaign: Campaign) -> list[str]:
    """The kinds of its games, the one played last first. No game is opened to tell."""
    kinds = (_kind(path, disk.fingerprint(path)) for path in campaign.games("", "archive"))
    return list(dict.fromkeys(filter(None, kinds)))


def has_contest(campaign: Campaign) -> bool:
    return "contest" in kinds_played(campaign)


def has_chase(campaign: Campaign) -> bool:
    return any(kind != "contest" for kind in kinds_played(campaign))


@disk.until_changed
def _kind(path: Path, _fingerprint: object) -> str:
    found = _KIND.search(decode(disk.read_start(path, _START_LENGTH), "replace"))
    return found[1].lower() if found and found[1].lower() in KINDS else ""
