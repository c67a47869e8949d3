"""What a campaign's earlier games tell: how two sides have done, and the rules last used."""

from collections import Counter
from collections.abc import Iterable

from core.contest.setup import ContestSetup
from core.games import narrator_for
from core.reading.values import name_key
from core.wording.language import _
from saves.campaign.folder import Campaign
from saves.campaign.games import beginning_of
from saves.campaign.summaries import Summary, summarise


def last_contest(campaign: Campaign) -> ContestSetup | None:
    """The setup of the contest that was begun last."""
    begun = [path for path in campaign.games("", "archive") if beginning_of(path)[1]]
    begun.sort(key=lambda path: -beginning_of(path)[0])
    setups = (game.game.setup for game in map(summarise, begun) if game.game)
    return next((setup for setup in setups if isinstance(setup, ContestSetup)), None)


def record_of(sides: tuple[str, str], games: Iterable[Summary]) -> Counter[str]:
    """How many of their games have each outcome, by its word. Swapped roles are another pair."""
    pair = [*map(name_key, sides)]
    record: Counter[str] = Counter()
    for summary in games:
        if summary.game and summary.state:
            narrator, outcome = narrator_for(summary.game), summary.state.outcome
            if [*map(name_key, narrator.sides)] == pair:
                record[narrator.outcome(outcome) if outcome else _("unfinished")] += 1
    return record
