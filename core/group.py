"""The people of a campaign: who plays whom, when their day begins, and where they talk."""

from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from typing import Annotated, Self

from core.errors import Invalid, Problem, Refused
from core.reading.models import GivenName, Written, read_by
from core.reading.values import name_key, read_clock, read_discord_id, same_name
from core.wording.language import _

DiscordId = Annotated[str, read_by(read_discord_id)]


def _as_list(names: object) -> object:
    return [names] if isinstance(names, str) else names


class Player(Written):
    # As the chat shows it.
    name: GivenName
    discord: DiscordId = ""
    # Names of sides, in any of the campaign's games.
    plays: Annotated[tuple[GivenName, ...], read_by(_as_list)] = ()

    def has_side(self, name: str) -> bool:
        return any(same_name(name, side) for side in self.plays)


class Group(Written):
    """The keys of `campaign.toml` that play by chat needs."""

    day_begins: Annotated[str, read_by(read_clock)] = "00:00"
    discord_channel: DiscordId = ""
    players: tuple[Player, ...] = ()

    def check(self) -> None:
        known = set[tuple[str, str]]()
        for place, player in enumerate(self.players):
            for key, value in (("name", name_key(player.name)), ("discord", player.discord)):
                if value and (key, value) in known:
                    cure = _("Another player has this too. List each player once.")
                    raise Invalid(Problem(("players", place, key), cure))
                known.add((key, value))

    def day_of(self, local_time: datetime) -> date:
        """The day that a moment counts in: the one before, until the group's day begins."""
        is_early = local_time.time() < time.fromisoformat(self.day_begins)
        return local_time.date() - timedelta(days=is_early)

    def player(self, name: str) -> Player | None:
        return next((each for each in self.players if same_name(each.name, name)), None)

    def player_with_id(self, discord: str) -> Player | None:
        return next((each for each in self.players if each.discord == discord), None)

    def players_of(self, sides: Iterable[str]) -> list[Player]:
        """Those who play any of the sides with these names."""
        names = list(sides)
        return [each for each in self.players if any(map(each.has_side, names))]

    def with_player(self, name: str, discord: str = "", side: str = "") -> Self:
        """With a player added, or given an id or one more side. Raises `Refused`."""
        old = (self.player_with_id(discord) if discord else None) or self.player(name)
        if old and discord and old.discord not in ("", discord):
            raise Refused(_("The name {name} is taken.", name=name))
        new = old or Player.read({"name": name})
        sides = (side,) if side and not new.has_side(side) else ()
        new = new.but(discord=discord or new.discord, plays=(*new.plays, *sides))
        return self.with_player_as(old, new)

    def with_player_as(self, old: Player | None, new: Player | None) -> Self:
        """With `new` in place of `old`. Either may be None. Raises `Invalid` if it is a double."""
        players = list(self.players)
        place = players.index(old) if old and old in players else len(players)
        players[place : place + 1] = [new] if new else []
        Group.check(changed := self.but(players=tuple(players)))
        return changed

    def without_side(self, side: str) -> Self:
        """With nobody playing a side."""
        players = (
            player.but(plays=tuple(each for each in player.plays if not same_name(each, side)))
            for player in self.players
        )
        return self.but(players=tuple(players))
