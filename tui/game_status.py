"""A game in a few words, for the lists of games."""

from collections import Counter
from collections.abc import Collection
from pathlib import Path

from core.engine.events import SideRole
from core.games import narrator_for
from core.reading.text import clean
from core.wording.language import _, ngettext
from saves.campaign.calendar import days_behind, next_roll
from saves.campaign.group import day_in, today
from saves.campaign.summaries import Summary


def standing(game: Summary) -> str:
    """Such as `Day 3 · 1 of 3 points`."""
    if game.game is None or game.state is None:
        return _("Cannot be opened")
    return narrator_for(game.game).headline(game.state)


def winner(game: Summary) -> SideRole | None:
    outcome = game.state.outcome if game.state else None
    return narrator_for(game.game).winner(outcome) if game.game and outcome else None


def waits_for(game: Summary) -> list[str]:
    """What a game waits for, in ever fewer words, for a list to take the first that fits."""
    if game.game is None or not game.is_unfinished:
        return [""]
    narrator, prompt = narrator_for(game.game), game.game.waiting(game.state)
    what, who = _(narrator.prompt_names[prompt.id]), narrator.waiting_on(prompt)
    short = _("both sides to roll") if len(prompt.who) > 1 else who
    behind = days_behind(game) or 0
    if behind == -1:
        return [_("next roll tomorrow"), _("tomorrow")]
    if behind < 0:
        return [_("next roll {date}", date=next_roll(game)), str(next_roll(game))]
    if behind > 0:
        late = ngettext("{n} day late", "{n} days late", behind)
        return [f"{who}, {late}", late]
    if not prompt.who:
        return [what, short]
    return [who] if any(prompt.held) else [f"{what}: {who}", short]


def last_played(game: Summary) -> str:
    if game.played_at is None:
        return _("not yet") if game.started_at else _("not started") if game.game else ""
    day = day_in(game.folder, game.played_at)
    ago = (today(game.folder) - day).days
    if ago in (0, 1):
        return _("yesterday") if ago else _("today")
    return ngettext("{n} day ago", "{n} days ago", ago) if 0 < ago < 100 else day.isoformat()


def labels(games: Collection[Summary]) -> dict[Path, str]:
    """Each game's title. A shared one follows the file's name, so that no list cuts that off."""
    titles = {game.path: game.title for game in games}
    uses = Counter(titles.values())
    return {
        path: f"{clean(path.name)} · {title}" if uses[title] > 1 else title
        for path, title in titles.items()
    }
