"""Each party as its latest chase left it.

This is read from the games themselves, so it follows any undo or later play in them.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple, Self

from core.chase.dungeon.state import DungeonState
from core.chase.game import Chase
from core.chase.movement import read_modes
from core.chase.sides import SIDES, ChaseSetup, Member, Mover, SideName, headcount, slowest
from core.chase.state import ChaseState
from core.chase.wilderness.state import WildernessState
from core.contest.setup import ContestSetup
from core.engine.progress import Watcher
from core.library import Library, RosterEntry
from core.reading.values import name_key, same_name
from saves.campaign.folder import Campaign
from saves.campaign.summaries import Summary, summarise


class Party(NamedTuple):
    """Speeds are as the roster prints them, unless the chase changed them."""

    name: str
    # It is 0 if nobody is left.
    size: int
    speed: str
    mode: str
    members: tuple[Member, ...]
    # The members of that chase, or of the roster's party, who are not with it.
    out: tuple[str, ...]
    rounds_run: int
    left_in: Summary


class _Chased(NamedTuple):
    """A chase, and the side in it that is the party."""

    summary: Summary
    setup: ChaseSetup
    state: ChaseState
    side: SideName
    on_water: bool
    # How many of the campaign's games were begun after it.
    age: int

    @property
    def was_caught(self) -> bool:
        return self.side == "fleeing" and self.state.outcome == "caught"

    @property
    def tires(self) -> bool:
        return isinstance(self.state, DungeonState) and self.side in self.state.tiring

    @property
    def names(self) -> list[str]:
        places = (n for n, member in enumerate(self.state.members) if member.side == self.side)
        return [self.state.name_of(place, self.setup) for place in places]

    @property
    def has_free(self) -> bool:
        return not self.was_caught or bool(self.state.with_fate("escaped"))

    @property
    def begun_at(self) -> float:
        return self.summary.started_at.timestamp() if self.summary.started_at else 0


class _Contest(NamedTuple):
    setup: ContestSetup
    got_away: bool


class Parties(NamedTuple):
    """A campaign's games, the latest begun first. Once they are read, each question is quick."""

    games: tuple[Summary, ...] = ()

    @classmethod
    def read(cls, campaign: Campaign, progress: Watcher = lambda _done, _total: None) -> Self:
        paths, games = campaign.game_files("", "archive"), list[Summary]()
        for path in paths:
            progress(len(games), len(paths))
            games.append(summarise(path))
        # A split that was undone, or cut short, leaves a game whose members never really went.
        splits = {id_ for game in games for id_ in game.split_ids - {game.split_from}}
        begun = [
            (game.started_at, game)
            for game in games
            if game.started_at and (not game.split_from or game.split_from in splits)
        ]
        return cls(tuple(game for _at, game in sorted(begun, key=lambda g: g[0], reverse=True)))

    def latest_name(self, library: Library) -> str:
        """Of the party with members that was in a chase last, or "" if there is none."""
        for age, each in enumerate(self.games):
            for chase in _sides_of(each, age):
                name = chase.setup.side(chase.side).name
                if chase.names and _is_a_party(chase, library.roster_entry(name)):
                    return name
        return ""

    def standing(self, name: str, library: Library, *, on_water: bool = False) -> Party | None:
        """The party of this name, with its speeds fit for a next chase on land or on water."""
        kept = library.roster_entry(name)
        if not (chases := list(self._chases(name, kept))):
            return None
        halves, latest = _halves(chases[0], chases), chases[0]
        roster = {name_key(each.name): each for each in kept.members} if kept else {}

        def as_printed(speed: int, *known: Mover | None) -> dict[str, Any]:
            """A printed speed stays, with all its modes, unless the chase has changed it."""
            laden = [each for each in known[-1:] if each and each.moving().load is not None]
            for each in filter(None, laden or known):
                modes = read_modes(str(each.speed))
                same = [mode for mode in modes if mode.speed(on_water=latest.on_water) == speed]
                if latest.on_water != on_water:
                    return {"speed": each.speed}
                if same:
                    is_usual = each.feet(on_water=on_water) == speed
                    return {"speed": each.speed, "mode": each.mode if is_usual else same[0].name}
            return {"speed": speed}

        members = tuple(
            Member(name=m.name, count=n, **as_printed(speed, roster.get(name_key(m.name)), m))
            for m, speed, n in self._remaining(halves)
        )
        if latest.names:
            size = headcount(members)
            moving = slowest(members, on_water=on_water) if members else Mover()
        else:
            size = latest.state.size(latest.side)
            known = Mover(speed=kept.speed) if kept and kept.speed else None
            side = latest.setup.side(latest.side)
            moving = Mover(**as_printed(latest.state.speed(latest.side), known, side))
        listed = [each.name for each in kept.members] if kept and latest.names else []
        everyone = {name_key(who): who for who in listed + latest.names}
        present = {name_key(member.name) for member in members}
        return Party(
            latest.setup.side(latest.side).name,
            size,
            "" if moving.speed is None else str(moving.speed),
            moving.mode,
            members,
            out=tuple(who for key, who in everyone.items() if key not in present),
            rounds_run=self._rounds_run(name, chases, kept),
            left_in=next((half for half in halves if not half.summary.split_from), latest).summary,
        )

    def _chases(self, name: str, kept: RosterEntry | None) -> Iterator[_Chased]:
        for age, each in enumerate(self.games):
            for chase in _sides_of(each, age):
                called = chase.setup.side(chase.side).name
                if name and same_name(called, name) and _is_a_party(chase, kept):
                    yield chase
                    break

    def _contests_after(self, chase: _Chased) -> Iterator[_Contest]:
        for each in self.games[: chase.age]:
            if each.game and each.state and isinstance(each.game.setup, ContestSetup):
                outcome = each.state.outcome
                got_away = outcome is not None and each.game.outcomes[outcome].got_away
                yield _Contest(each.game.setup, got_away)

    def _remaining(self, halves: list[_Chased]) -> list[tuple[Member, int, int]]:
        """Each member who is still with the party, with its speed and count as they now are."""
        contests = list(self._contests_after(halves[-1]))
        some_are_free = any(half.has_free for half in halves)
        found = {}
        for half in halves:
            for place, member in enumerate(half.state.members):
                if member.side != half.side or member.away:
                    continue
                listed, count = half.state.as_it_stands(place, half.setup), member.count
                if member.fate == "caught" or (half.was_caught and member.fate is None):
                    ends = [c.got_away for c in contests if same_name(c.setup.prey, listed.name)]
                    count = min(count, sum(ends)) if some_are_free else count - ends.count(False)
                if count > 0:
                    found[place, listed.name] = listed, member.speed, count
        return [found[place] for place in sorted(found)]

    def _rounds_run(self, name: str, chases: list[_Chased], kept: RosterEntry | None) -> int:
        last = next((chase for chase in chases if chase.tires), None)
        if last is None or (kept and last.begun_at <= kept.rested_at):
            return kept.rounds_run if kept else 0
        names = {name_key(who) for who in (name, *last.names)}
        in_a_contest = any(
            names & {name_key(each.setup.prey), name_key(each.setup.pred)}
            for each in self._contests_after(last)
        )
        fled_for_days = any(
            isinstance(chase.state, WildernessState) and chase.state.day > 0
            for chase in chases
            if chase.age < last.age
        )
        if in_a_contest or fled_for_days:
            return 0
        # Those who were caught while others got away are not with the party that runs next.
        halves = _halves(last, chases)
        states = [half.state for half in halves if half.has_free] or [h.state for h in halves]
        return max(each.rounds_run(last.side) for each in states if isinstance(each, DungeonState))


def _sides_of(summary: Summary, age: int) -> Iterator[_Chased]:
    """Both sides of a chase, and nothing of any other game."""
    if isinstance(game := summary.game, Chase) and isinstance(summary.state, ChaseState):
        for side in SIDES:
            yield _Chased(summary, game.setup, summary.state, side, game.setup.ON_WATER, age)


def _is_a_party(chase: _Chased, kept: RosterEntry | None) -> bool:
    """Monsters are met afresh each time, so only the characters' side carries on."""
    if chase.tires or (kept and kept.is_characters):
        return True
    if isinstance(chase.state, DungeonState) or (kept and kept.kind == "monster"):
        return False
    return chase.side == chase.setup.characters


def _halves(of: _Chased, chases: list[_Chased]) -> list[_Chased]:
    """A chase and all that splits join it to, the latest first."""
    ids = of.summary.split_ids
    while True:
        halves = [each for each in chases if each is of or ids & each.summary.split_ids]
        if (reached := ids.union(*(half.summary.split_ids for half in halves))) == ids:
            return halves
        ids = reached
