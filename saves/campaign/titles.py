"""Telling a rematch from the game before it, by a number after its title."""

import re
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from core import limits
from core.engine.game import AnyGame, Setup
from core.errors import Invalid
from core.games import narrator_for, read_game
from core.reading.values import name_key
from saves.campaign.folder import Campaign
from saves.campaign.summaries import summaries

_NUMBER = re.compile(r" \([0-9]{1,3}\)$")


def split_number(title: str) -> tuple[str, str]:
    """A title less its number, and that ending, such as " (2)"."""
    stem = _NUMBER.sub("", title)
    return stem, title.removeprefix(stem)


def with_free_title(game: AnyGame, campaign: Campaign, replacing: Path | None = None) -> Setup:
    """A new game's setup, numbered if its title is that of a game in play or in the archive."""
    taken = {
        name_key(other.title)
        for other in summaries(campaign)
        if not (replacing and other.path.resolve() == replacing.resolve())
    }
    title = narrator_for(game).title
    setup: Setup = game.setup
    if name_key(title) not in taken:
        return setup
    stem, _number = split_number(title)
    endings = (f" ({n})" for n in count(2))
    titles = (stem[: limits.NAME - len(ending)].rstrip() + ending for ending in endings)
    return setup.but(title=next(each for each in titles if name_key(each) not in taken))


def for_rematch(written: Mapping[str, Any]) -> Mapping[str, Any]:
    """The setup without a title like "Wren and Serpent (2)", since the names may now change."""
    untitled = {key: value for key, value in written.items() if key != "title"}
    stem, number = split_number(written.get("title", ""))
    with suppress(Invalid):
        if number and stem == narrator_for(read_game(untitled)[0]).title:
            return untitled
    return written
