"""Posting from a campaign's list: each game's post in turn, and the scores."""

from collections.abc import Sequence
from itertools import chain

from core.errors import Refused
from core.wording.language import _
from saves.campaign.folder import Campaign
from saves.campaign.sent import keep_text
from saves.campaign.summaries import Summary, public_games
from saves.exporting import discord
from saves.game.file import GameFile
from saves.publishing import posts
from tui.keys import POST
from tui.screens.common.dialogs import Menu
from tui.screens.common.listing import Listing
from tui.screens.sharing.posting import copy_and_tell, post
from tui.widgets.rows import Row


def post_next(screen: Listing, games: Sequence[Summary]) -> None:
    """Post the first of the games that has something new.

    With none, offer a prepared game that has a calendar, or else post the first anyway.
    """
    due = (game for game in games if game.has_unsent and not screen.host.is_sending(game.path))
    prepared = (g for g in games if g.game and g.game.first_day(g.state) and not g.is_public)
    game = next(chain(due, prepared), games[0])
    screen.show_rows(game.path)
    if game.is_public:
        more = _("{key} goes on to the next game.", key=POST.name) if next(due, None) else ""
        post(screen, game.path, opening=f"{game.title}. {more}")
        return
    # One press too many in a round of posts must not show the players a prepared game.
    rows = [Row(False, (_("Don't post it yet"),)), Row(True, (_("Post it"),))]
    menu = Menu(game.title, rows, text=_("The players do not know of this game yet."))
    screen.app.push_screen(menu, lambda is_meant: post(screen, game.path) if is_meant else None)


def copy_scores(screen: Listing, campaign: Campaign) -> None:
    files = (GameFile.open(game.path) for game in public_games(campaign) if game.is_in_play)
    if not (parts := posts.scores(line for file in files for line in posts.score_line(file))):
        raise Refused(_("The players know of no unfinished game."))
    text = discord.joined(parts)
    copy_and_tell(screen, text, keep_text(campaign.library_path, text), _("The scores."))
