"""`getaway inbox`."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from core.chat import wording
from core.chat.draft import Item, Status
from core.errors import Refused
from core.wording.language import N_, _
from saves.chat.inbox import Delivery
from saves.files import disk
from saves.files.decoding import encoding_of
from saves.service import OpenCampaign
from tui.commands.output import REFUSED, complain, show, show_json

_HEADINGS: dict[Status, str] = {
    "taken": N_("Played"),
    "waiting": N_("Waiting"),
    "skipped": N_("Not played"),
}
# In any encoding, this is more than a paste may hold.
_MOST_BYTES = 4 * disk.MIB


def inbox(path: Path, file: Path | None, peek: bool, as_json: bool) -> int:
    campaign, named = OpenCampaign.at(path)
    if named and not named.is_played_by_chat:
        raise Refused(f"{path}: {_('Only a contest takes dice from a chat.')}")
    is_named = file is not None and str(file) != "-"
    data = disk.read(file, _MOST_BYTES) if file and is_named else sys.stdin.buffer.read(_MOST_BYTES)
    batch = campaign.read(data.decode(encoding_of(data) or "utf-8", "replace"))
    delivery = Delivery([batch], named=named and named.path, only_named=named is not None)
    result = campaign.preview(delivery) if peek else campaign.take(delivery)
    if as_json:
        show_json(
            {status: [*map(wording.for_json, _with(status, result.items))] for status in _HEADINGS}
        )
    else:
        show([*lines_of(result.items)] or [_("That text has no die roll or answer in it.")])
    complain(*result.remarks, *result.unread, *result.unsaved)
    return REFUSED if result.unsaved else 0


def lines_of(items: Sequence[Item]) -> Iterator[str]:
    for status, heading in _HEADINGS.items():
        if listed := _with(status, items):
            yield _(heading)
            yield from (f"  {wording.line(item)}" for item in listed)


def _with(status: Status, items: Sequence[Item]) -> list[Item]:
    return [item for item in items if item.status == status]
