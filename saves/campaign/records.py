"""What a campaign's games tell: its latest games, what it is used for, who has won."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from core.games import narrator_for
from core.reading.values import name_key
from core.wording.language import _
from saves.campaign.folder import Campaign
from saves.campaign.group import group_or_nobody
from saves.campaign.summaries import Summary, in_order_begun, summaries
from saves.files import disk
from saves.files.names import POSTS


def begun(campaign: Campaign, kind: str) -> list[Summary]:
    """The games of one kind that have been started, the latest first."""
    games = reversed(in_order_begun(summaries(campaign)))
    return [game for game in games if game.kind == kind and game.started_at]


def last_shown(campaign: Campaign) -> Path | None:
    """The public game that last gave the players something to see. A secret does not count."""

    def when(game: Summary) -> tuple[float, bool, int]:
        # Steps are dated to the second. Within one, a file's time tells, unless a secret set it.
        seen = game.seen_at.timestamp() if game.seen_at else 0
        return seen, game.ends_in_view, (disk.fingerprint(game.path) or (0, 0, 0))[2]

    games = [game for game in summaries(campaign) if game.is_live]
    return max(games, key=when).path if games else None


def has_chat(folder: Path) -> bool:
    """Whether a campaign has players, a channel or a post."""
    group = group_or_nobody(folder)
    return bool(group.players or group.discord_channel) or any(
        path.suffix == ".json" for path in disk.listing(folder / POSTS)
    )


def has_contest(campaign: Campaign) -> bool:
    return any(game.kind == "contest" for game in summaries(campaign))


def has_chase(campaign: Campaign) -> bool:
    return any(game.kind not in ("", "contest") for game in summaries(campaign))


def record_of(sides: tuple[str, str], games: Iterable[Summary]) -> Counter[str]:
    """Count the outcomes of the games between the same two sides in the same roles."""
    pair = [*map(name_key, sides)]
    record: Counter[str] = Counter()
    for summary in games:
        if summary.game and summary.state:
            narrator, outcome = narrator_for(summary.game), summary.state.outcome
            if [*map(name_key, narrator.sides)] == pair:
                record[narrator.outcome(outcome) if outcome else _("unfinished")] += 1
    return record
