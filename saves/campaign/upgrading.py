"""Bringing a roster of format 3 or earlier up to date.

Until format 4, a party's changes were never saved: they were read from its chases each time.
"""

from core.chase.party import PartyInChase, parties_in, party_after
from core.contest.setup import ContestSetup
from core.library import Library, RosterEntry
from core.reading.values import same_name
from saves.campaign.folder import Campaign
from saves.campaign.summaries import Summary, in_order_begun, summaries


def with_parties_as_they_stood(campaign: Campaign, library: Library) -> Library:
    """The library as if the changes of each chase begun before format 4 had been kept."""
    games = [game for game in in_order_begun(summaries(campaign)) if 0 < game.first_format < 4]
    # A split that was undone leaves a game whose members never really went.
    splits = {id_ for game in games for id_ in game.split_ids - {game.split_from}}
    games = [game for game in games if not game.split_from or game.split_from in splits]
    for place, game in enumerate(games):
        for party in _parties(game) if not game.split_from else ():
            kept = library.roster_entry(party.name)
            if kept is None or kept.kind not in ("monster", "ship"):
                entry = kept or RosterEntry(name=party.name, kind="party")
                library = library.with_saved(_after(entry, party, game, games[place + 1 :]))
    return library


def _parties(game: Summary) -> list[PartyInChase]:
    return parties_in(game.game and game.game.setup, game.state)


def _after(
    entry: RosterEntry, party: PartyInChase, game: Summary, later: list[Summary]
) -> RosterEntry:
    halves, ids, contests = [party], game.split_ids, list[tuple[ContestSetup, bool]]()
    for other in later:
        if ids & other.split_ids:
            halves += (half for half in _parties(other) if half.side == party.side)
            ids |= other.split_ids
        elif other.game and other.state and isinstance(other.game.setup, ContestSetup):
            outcome = other.state.outcome
            contests.append(
                (other.game.setup, bool(outcome and other.game.outcomes[outcome].got_away))
            )
    changes = party_after(
        halves, lambda name: [got_out for setup, got_out in contests if same_name(setup.prey, name)]
    )
    names = [party.name, *(member.name for member in party.setup.side(party.side).members)]
    has_had_a_contest = any(
        same_name(name, side)
        for setup, _got_out in contests
        for side in (setup.pred, setup.prey)
        for name in names
    )
    if game.started_at and game.started_at.timestamp() <= entry.rested_at:
        changes.pop("rounds_run", None)
    elif has_had_a_contest and "rounds_run" in changes:
        changes["rounds_run"] = 0
    return entry.but(**changes)
