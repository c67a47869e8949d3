"""Games at a glance, for lists. A file is read again only once it has changed."""

from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from core.game import AnyGame, State
from core.games import narrator_for
from core.language import _
from core.text import clean
from saves import disk
from saves.errors import BadFile
from saves.gamefile import GameFile


class Summary(NamedTuple):
    """Where a game stands. A file that cannot be opened has a `problem`, and no game."""

    path: Path
    game: AnyGame | None = None
    state: State | None = None
    played_at: datetime | None = None
    problem: str = ""

    @property
    def title(self) -> str:
        return narrator_for(self.game).title if self.game else clean(self.path.name)

    @property
    def standing(self) -> str:
        if self.game is None or self.state is None:
            return _("Cannot be opened")
        narrator = narrator_for(self.game)
        if self.state.outcome:
            return narrator.standing(self.state)
        return f"{narrator.standing(self.state)} · {narrator.status(self.state)[0]}"

    @property
    def waits_for(self) -> str:
        """The waiting prompt in a word or two, or nothing if the game is over."""
        prompt = self.game and self.game.prompt(self.state)
        return _(narrator_for(self.game).prompt_names[prompt.id]) if self.game and prompt else ""


def summarise(path: Path) -> Summary:
    return _summarise(path, disk.fingerprint(path))


@lru_cache(maxsize=5000)
def _summarise(path: Path, _fingerprint: object) -> Summary:
    try:
        file = GameFile.open(path)
    except BadFile as error:
        return Summary(path, problem=clean(str(error)))
    return Summary(path, file.history.game, file.history.state, file.played_at)
