"""Keeping in the roster what a chase has done to the party."""

from functools import reduce

from core.chase.member_lines import line_of
from core.chase.party import parties_in, party_after
from core.library import Library, RosterEntry
from core.reading.values import name_key
from core.wording.language import _
from saves.campaign.splitting import games_of_split
from tui.screens.common.dialogs import Menu
from tui.screens.play.live_game import LiveGame
from tui.widgets.rows import Row


def changed_parties(game: LiveGame, library: Library) -> list[RosterEntry]:
    """Each party as a finished chase leaves it, where that differs from its roster entry."""
    history, changed = game.file.history, []
    others = games_of_split(game.file.path) if history.split_ids() else []
    for party in parties_in(history.game.setup, history.state) if history.state.outcome else ():
        halves = [
            each
            for other in others
            for each in parties_in(other.game and other.game.setup, other.state)
        ]
        after = party_after([party, *(half for half in halves if half.side == party.side)])
        at_start = party_after([party._replace(state=history.game.start().state)])
        kept = library.roster_entry(party.name) or RosterEntry(name=party.name, kind="party")
        is_changed = any(
            at_start.get(key, kept.rounds_run) != value for key, value in after.items()
        )
        if is_changed and kept.but(**after) != kept:
            changed.append(kept.but(**after))
    return changed


def offer_to_keep(game: LiveGame) -> None:
    screen, library = game.screen, game.screen.campaign.library()
    parties = changed_parties(game, library)

    def chosen(is_kept: bool | None) -> None:
        with screen.refusals():
            if is_kept:
                screen.campaign.change(lambda now: reduce(Library.with_saved, parties, now))
                screen.show_game()
                screen.say(_("The roster now has the party as this chase left it."))

    text = "\n".join(_describe(party, library.roster_entry(party.name)) for party in parties)
    rows = [
        Row(True, (_("Keep these changes in the roster"),)),
        Row(False, (_("Leave the roster as it is"),)),
    ]
    screen.app.push_screen(Menu(_("The party after this chase"), rows, text=text), chosen)


def _describe(party: RosterEntry, before: RosterEntry | None) -> str:
    speed, size = party.figures
    members = ", ".join(map(line_of, party.members))
    lines = [f"{party.name}: {members or _('{size} in all, at {speed}.', size=size, speed=speed)}"]
    names = {name_key(member.name) for member in party.members}
    if gone := [
        each.name for each in (before.members if before else ()) if name_key(each.name) not in names
    ]:
        lines.append(_("No longer with them: {names}.", names=", ".join(gone)))
    return "\n".join([*lines, f"{_('Rounds run')}: {party.rounds_run}"])
