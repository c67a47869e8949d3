"""The Discord channels that a campaign uses."""

from saves.campaign.group import read_group
from saves.chat.record import read_record, using_inbox, write_record
from saves.service import OpenCampaign


def channels_of(campaign: OpenCampaign) -> list[str]:
    """The channels to read. The campaign's own is read even with no game, to keep up with it."""
    games = (game for game in campaign.games() if game.is_live)
    own = (game.own_channel for game in games if game.is_unfinished or game.has_unsent)
    return list(dict.fromkeys(filter(None, (read_group(campaign.folder).discord_channel, *own))))


def forget_unused_channels(campaign: OpenCampaign) -> None:
    """Forget where unused channels were read to, so that using one again plays no old rolls."""
    unused = read_record(campaign.folder).channels.keys() - channels_of(campaign)
    # A game that cannot be read just now may be using any of them.
    if unused and not any(game.problem and game.is_in_play for game in campaign.games()):
        with using_inbox(campaign.folder):
            record = read_record(campaign.folder)
            record.channels = {c: last for c, last in record.channels.items() if c not in unused}
            record.held = {c: ids for c, ids in record.held.items() if c not in unused}
            write_record(campaign.folder, record)
