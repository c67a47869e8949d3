"""How two sides have done against each other."""

from collections import Counter
from collections.abc import Iterable

from core.games import narrator_for
from core.reading.values import name_key
from core.wording.language import _
from saves.campaign.summaries import Summary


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
