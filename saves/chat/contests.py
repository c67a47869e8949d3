"""A campaign's contests, as the inbox and a sync find them."""

from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from core.errors import Refused
from core.wording.language import _
from saves.campaign.copies import describe_copy, spare_copies
from saves.campaign.folder import Campaign
from saves.campaign.summaries import Summary, summarise
from saves.errors import BadFile
from saves.publishing.public import is_known_to_players


class Scope(NamedTuple):
    """The contests that take dice: a campaign's public ones, and any that the GM has named."""

    campaign: Campaign
    named: Path | None = None
    only_named: bool = False
    # For a sync: only the games in these channels.
    channels: Collection[str] | None = None

    @classmethod
    def at(cls, path: Path) -> "Scope":
        """A whole campaign, or one game of it."""
        campaign = Campaign.open(path)
        return cls(campaign) if campaign else cls(Campaign.of(path), path, only_named=True)

    def contests(self) -> list[Summary]:
        """All the campaign's contests, whether it `has` them or not, the longest wait first."""
        contests = (game for game in self._games() if game.is_played_by_chat)
        return sorted(contests, key=lambda game: (game.waiting_since, game.path))

    def unreadable(self) -> list[Summary]:
        games = () if self.only_named else self._games()
        return [game for game in games if game.problem and not game.is_something_else]

    def _games(self) -> list[Summary]:
        copies = spare_copies(self.campaign)
        paths = [path for path in self.campaign.games() if not self.is_named(path)]
        named = [self._named_game(self.named, copies)] if self.named else []
        return [*(summarise(path) for path in paths if path not in copies), *named]

    def is_named(self, path: Path) -> bool:
        named = self.named
        return named is not None and path.name == named.name and path.resolve() == named.resolve()

    def has(self, game: Summary) -> bool:
        """Whether a game is one of those meant, finished or not."""
        if self.channels is not None and game.channel_in_force not in self.channels:
            return False
        return self.is_named(game.path) or (not self.only_named and is_known_to_players(game))

    def _named_game(self, path: Path, copies: dict[Path, Path]) -> Summary:
        game = summarise(path)
        if game.problem:
            raise BadFile(game.problem)
        if original := copies.get(path.absolute()):
            raise Refused(describe_copy(path, original))
        if self.only_named and not game.is_played_by_chat:
            raise Refused(f"{path}: {_('Only a contest takes dice from a chat.')}")
        return game
