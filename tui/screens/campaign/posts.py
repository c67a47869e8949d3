"""Posting from a campaign's list: each game's post in turn, and the scores."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from core.errors import Refused
from core.wording.language import _
from saves.campaign.folder import Campaign
from saves.campaign.games import read_games
from saves.campaign.summaries import Summary, summarise
from saves.exporting import discord
from saves.game.file import GameFile
from saves.publishing import posts
from saves.publishing.public import is_known_to_players, is_public, only_public
from saves.publishing.sent import keep_text
from tui.keys import POST
from tui.screens.common.dialogs import Menu
from tui.screens.common.listing import Listing
from tui.screens.sharing.posting import copy_and_tell, post
from tui.widgets.rows import Row


def post_next(screen: Listing, games: Sequence[Path]) -> None:
    """Post the first of the games that has something new.

    With none, offer a prepared game that has a calendar, or else post the first anyway.
    """
    due = (path for path in games if posts.has_unsent(path) and not screen.host.is_sending(path))
    prepared = (game.path for game in map(summarise, games) if _is_prepared_for_chat(game))
    file = GameFile.open(path := next(chain(due, prepared), games[0]))
    screen.show_rows(path)
    if is_public(file):
        more = _("{key} goes on to the next game.", key=POST.name) if next(due, None) else ""
        post(screen, file, opening=f"{file.narrator.title}. {more}")
        return
    # One press too many in a round of posts must not show the players a prepared game.
    rows = [Row(False, (_("Don't post it yet"),)), Row(True, (_("Post it"),))]
    menu = Menu(file.narrator.title, rows, text=_("The players do not know of this game yet."))
    screen.app.push_screen(menu, lambda is_meant: post(screen, file) if is_meant else None)


def _is_prepared_for_chat(game: Summary) -> bool:
    return bool(game.game and game.game.first_day(game.state)) and not is_known_to_players(game)


def copy_scores(screen: Listing, campaign: Campaign) -> None:
    files = only_public(campaign, read_games(campaign, lambda _error: None))
    if not (parts := posts.scores(line for file in files for line in posts.score_line(file))):
        raise Refused(_("The players know of no unfinished game."))
    text = discord.joined(parts)
    copy_and_tell(screen, text, keep_text(campaign.library_path, text), _("The scores."))
