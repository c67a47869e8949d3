"""A campaign's games: where each stands, what it waits for, and when it was last played."""

from bisect import bisect_right
from collections.abc import Callable
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import Any

from rich.cells import cell_len
from textual import events, work
from textual.app import ComposeResult

from core.errors import GetawayError
from core.games import narrator_for
from core.reading.text import matches
from core.reading.values import read_name
from core.wording.language import N_, _, ngettext
from saves.campaign.folder import Campaign
from saves.campaign.group import today, wants_pages
from saves.campaign.records import has_chase, has_chat
from saves.campaign.shelves import SHELVES, Shelf
from saves.campaign.summaries import Summary, summaries, summarise
from saves.chat.inbox import InboxResult
from saves.errors import BadFile
from saves.files import names
from saves.game.file import GameFile
from tui.game_status import waits_for
from tui.keys import (
    BACK,
    DELETE,
    FOR_CHAT,
    HELP,
    INBOX,
    MENU,
    NEW_GAME,
    POST,
    QUIT,
    SETTINGS,
    TABLES,
    TAKE_BACK,
    UNITS,
    WHO_PLAYS,
    Key,
)
from tui.lines import Line, paragraph
from tui.screens.campaign import table
from tui.screens.campaign.copies import settle_copy
from tui.screens.campaign.posts import copy_scores, post_next
from tui.screens.chat.discord import connect_campaign
from tui.screens.chat.inbox import InboxDialog, offer_paste, tell_result
from tui.screens.chat.players import WhoPlaysScreen
from tui.screens.common.dialogs import Ask
from tui.screens.common.listing import Listing
from tui.screens.common.renaming import ask_title
from tui.screens.library.roster import RosterScreen
from tui.screens.library.tables import TablesScreen
from tui.screens.review.screen import ReviewScreen
from tui.screens.setup.screen import SetupScreen, offer_new_game
from tui.widgets.drawing import Drawing
from tui.widgets.game_preview import GamePreview
from tui.widgets.rows import Row
from tui.widgets.standings import Standings
from tui.workers import READING, call_on_screen, progress_to

_SHELF_NAMES = {"": N_("Games"), "archive": N_("Archive"), "trash": N_("Trash")}
_ORDERS: dict[str, Callable[[Summary], Any]] = {
    N_("latest first"): lambda game: -game.waiting_since,
    N_("longest wait first"): lambda game: (not game.is_unfinished, game.waiting_since),
    N_("by title"): lambda game: game.title.casefold(),
    N_("by next step"): lambda game: (not game.is_unfinished, waits_for(game)),
}
_NEEDS_A_GAME = ("post", "rename", "again")
_ORDER = Key("ctrl+o", "next_order", N_("Change the order"))
_DATE_CHECK_SECONDS = 30


class CampaignScreen(Listing):
    COLUMNS = table.COLUMNS
    KEYS = (
        Key("enter", "choose", N_("Open the game"), N_("Open")),
        HELP,
        MENU,
        NEW_GAME,
        Key(
            "f4",
            "roster",
            N_("Roster: the campaign's saved parties, monsters and rule presets"),
            N_("Roster"),
        ),
        INBOX,
        POST._replace(does=N_("Post the next game that has something new")),
        Key("ctrl+s", "scores", N_("Copy the scores, as a post for the players"), N_("Scores")),
        TABLES,
        Key("ctrl+e", "review", N_("Review or share the whole campaign's log"), N_("Log")),
        Key("f8", "again", N_("Play again with the same setup")),
        Key("", "rename", N_("Rename this game")),
        Key("", "shelve('archive')", N_("Move this game to the archive")),
        DELETE._replace(action="shelve('trash')", does=N_("Delete this game, to the trash")),
        Key("ctrl+r", "shelve('')", N_("Restore this game to the campaign"), N_("Restore")),
        *(
            Key("tab", f"show({shelf!r})", N_("Show the games, the archive or the trash"), name)
            for shelf, name in _SHELF_NAMES.items()
        ),
        _ORDER,
        WHO_PLAYS,
        Key(
            "", "connect", N_("Connect Discord, so that a bot reads the rolls and sends the posts")
        ),
        Key("", "rename_campaign", N_("Rename the campaign")),
        Key("", "switch_pages(True)", N_("Switch on the players' web pages, kept in shared/")),
        Key("", "switch_pages(False)", N_("Switch off the players' web pages, kept in shared/")),
        Key("", "import", N_("Import monsters or roll tables")),
        TAKE_BACK,
        SETTINGS,
        BACK,
        QUIT,
    )

    FIRST_IN_MENU = (
        *("new_game", "again", "rename", "shelve('archive')", "shelve('trash')", "shelve('')"),
        *("roster", "tables", "review", "inbox", "post", "who_plays", "import", SETTINGS.action),
    )

    def __init__(self, campaign: Campaign) -> None:
        super().__init__(campaign)
        self._opened = self.host.open_campaign(campaign)
        self._shelf: Shelf = ""
        self._order = next(iter(_ORDERS))
        self._games: dict[Path, Summary] = {}
        # Each game's sort key when first listed. A GM working down the list finds it unmoved.
        self._ranks: dict[Path, Any] = {}
        # The games of this shelf's last complete listing, if there has been one.
        self._known: set[Path] | None = None
        self._title = ""
        self._today = today(campaign.folder)
        self.search.diverts = self._divert_paste
        self._has_pages = self._has_chat = self._has_contest = False
        self._previewed: Summary | None = None
        self.preview, self.standings = GamePreview(), Standings()
        self.legend = Drawing(self._paint_legend, id="legend")

    def beside(self) -> ComposeResult:
        yield self.preview

    def foot(self) -> ComposeResult:
        yield from (self.legend, self.standings)

    def _paint_legend(self, width: int, _height: int) -> list[Line]:
        legend = _(
            "{mark} marks a game with news that you have not posted to the players",
            mark=table.UNSENT,
        )
        is_marked = any(table.UNSENT in row.cells for row in self.rows.rows)
        return paragraph(legend, width, "dim", most=1) if is_marked else []

    def on_resize(self) -> None:
        if self._games:
            self.show_rows()

    def on_mount(self) -> None:
        # One timer set for midnight would be late after the machine has slept.
        self.set_interval(_DATE_CHECK_SECONDS, self._follow_the_date)

    def games_changed(self) -> None:
        self._read_games()

    def _follow_the_date(self) -> None:
        if self._today != today(self.campaign.folder):
            self._today = today(self.campaign.folder)
            self._read_games()

    def draw(self) -> None:
        self._title = self.campaign.name
        self._has_chat = has_chat(self.campaign.folder)
        self.title_bar.show(self._title)
        self._previewed = None
        self._read_games()
        self.host.publish(self.campaign.folder)
        self.host.sync(self.campaign.folder)
        try:
            self._has_pages = wants_pages(self.campaign.folder)
        except BadFile as error:
            if not self.notice.text:
                self.say(f"✗ {error}", "bad")

    @work(thread=True, exclusive=True, group=READING)
    def _read_games(self) -> None:
        paths = self.campaign.game_files(self._shelf)
        so_far: dict[Path, Summary] = {}
        progress = progress_to(partial(self._show_progress, so_far))
        for done, path in enumerate(paths):
            progress(done, len(paths))
            if not (game := summarise(path)).is_something_else:
                so_far[path] = game
        try:
            self.campaign.library()  # To tell of a mistake in it. An old one needs the games read.
            self._opened.catch_up()
        except GetawayError as error:
            call_on_screen(self.say, f"✗ {error}", "bad")
        games = self._opened.games()
        on_shelf = summaries(self.campaign, "trash") if self._shelf == "trash" else games
        listed = {
            g.path: g for g in on_shelf if g.path.parent == self.campaign.folder / self._shelf
        }
        call_on_screen(self._show_records, [game for game in games if not game.copy_of])
        call_on_screen(self._show_games, listed)

    def _show_records(self, games: list[Summary]) -> None:
        self.standings.games = games
        self._has_contest = any(game.kind == "contest" for game in games)

    def _show_progress(self, so_far: dict[Path, Summary], done: int, total: int) -> None:
        self._games = self._games | so_far
        # The latest are read first, so a list that fills the screen can wait for the rest.
        if len(self.rows.rows) < self.rows.size.height:
            self.show_rows()
        self.title_bar.show(
            self._title, badge=(_("Reading {done} of {total}…", done=done, total=total), "accent")
        )

    def _show_games(self, games: dict[Path, Summary], *, stay: bool = False) -> None:
        new = [] if self._known is None else list(games.keys() - self._known)
        self._games = games
        self.title_bar.show(self._title, badge=(ngettext("{n} game", "{n} games", len(games)), ""))
        self.show_rows(new[0] if len(new) == 1 else None, stay=stay)
        self._known = set(games)

    def show_rows(self, keep: Any = None, *, stay: bool = False) -> None:
        super().show_rows(keep, stay=stay)
        self.frame.border_title = _(_SHELF_NAMES[self._shelf])
        self.legend.redraw()

    def pointer_moved(self) -> None:
        game = self._games.get(self.rows.value)
        self.standings.show(narrator_for(game.game).sides if game and game.game else None)
        if self.is_wide and (game is None or game is not self._previewed):
            self._previewed = game
            self.preview.show(game.path if game else None)

    def headings(self) -> tuple[str, ...]:
        return table.headings(self.rows.columns)

    def aside_line(self) -> Line:
        shelves: Line = [
            (f"[{_(name)}]", "accent") if shelf == self._shelf else (f" {_(name)} ", "dim")
            for shelf, name in _SHELF_NAMES.items()
        ]
        return [*shelves, (f"  {_ORDER.shown} ", "accent"), (_(self._order), "dim")]

    def listed(self) -> list[Row]:
        rank = _ORDERS[self._order]
        for place, (path, game) in enumerate(self._games.items()):
            # Equals keep the order in which they were read, and one begun since goes before them.
            tie = len(self._ranks) if self._known is None else place - len(self._games)
            self._ranks.setdefault(path, (rank(game), tie))
        games = sorted(self._games.values(), key=lambda game: self._ranks[game.path])
        rows, self.rows.columns = table.table(games, self.size.width, marks_unsent=self._has_chat)
        return [
            row
            for row, game in zip(rows, games, strict=True)
            if game.path.parent == self.campaign.folder / self._shelf
            if matches(self.search.value, *waits_for(game), *row.cells, *_about(game))
        ]

    def allows(self, action: str) -> bool:
        game = self._games.get(self.rows.value)
        if action in _NEEDS_A_GAME:
            return bool(game and game.game)
        if action.startswith("show("):
            return action == f"show({SHELVES[(SHELVES.index(self._shelf) + 1) % len(SHELVES)]!r})"
        return {
            "switch_pages(True)": not self._has_pages,
            "switch_pages(False)": self._has_pages,
            "choose": game is not None,
            "shelve('archive')": game is not None and not self._shelf,
            "shelve('trash')": game is not None and self._shelf != "trash",
            "shelve('')": game is not None and bool(self._shelf),
        }.get(action, True)

    def shows(self, action: str) -> bool:
        if action == UNITS:
            return has_chase(self.campaign)
        if action in FOR_CHAT:
            return self._has_chat and (self._has_contest or action != INBOX.action)
        return self._has_contest or action != TABLES.action

    def help_topic(self) -> str:
        return "campaign"

    def action_choose(self) -> None:
        self.say()
        with self.refusals():
            if (game := self._games.get(self.rows.value)) and game.copy_of:
                settle_copy(self, game.path, game.copy_of, partial(self.action_shelve, "trash"))
            elif game:
                self.host.open(game.path)

    def action_new_game(self) -> None:
        offer_new_game(self, self.campaign)

    def action_again(self) -> None:
        if game := self._games[self.rows.value].game:
            self.app.push_screen(SetupScreen(self.campaign, game.setup.for_rematch()))

    def action_post(self) -> None:
        listed = [] if self._shelf else [row.value for row in self.rows.rows]
        others = (path for path in listed if not self._games[path].copy_of)
        with self.refusals():
            post_next(self, [*map(summarise, dict.fromkeys((self.rows.value, *others)))])

    def action_scores(self) -> None:
        with self.refusals():
            copy_scores(self, self.campaign)

    def _divert_paste(self, pasted: str) -> bool:
        if offer_paste(self, self._opened, None, pasted, self._show_inbox, or_one_line=True):
            return True
        if is_long := "\n" in pasted.strip():
            self.say(_("That text has no die roll or answer in it."))
        return is_long

    def action_inbox(self) -> None:
        self.app.push_screen(InboxDialog(self._opened), self._show_inbox)

    def _show_inbox(self, result: InboxResult | None) -> None:
        if result:
            tell_result(self, result)

    def action_connect(self) -> None:
        connect_campaign(self, self.campaign, self.action_who_plays)

    def action_who_plays(self) -> None:
        self.app.push_screen(WhoPlaysScreen(self.campaign))

    def action_switch_pages(self, on: bool) -> None:
        with self.refusals():
            self.campaign.change(lambda library: library.but(players_pages=on))
            self._has_pages, folder = on, self.campaign.folder / names.SHARED
            self.host.publish(self.campaign.folder)
            if on:
                self.say(
                    _(
                        "Each game that the players know of now has a web page in {folder}",
                        folder=folder,
                    )
                )
            else:
                self.say(_("The pages in {folder} are taken down.", folder=folder))

    def action_rename(self) -> None:
        with self.refusals():
            self.app.push_screen(ask_title(self.host.session(GameFile.open(self.rows.value))))

    def action_rename_campaign(self) -> None:
        def rename(name: str) -> object:
            return self.campaign.change(lambda library: library.but(name=read_name(name)))

        self.app.push_screen(Ask(_("Rename the campaign"), rename, value=self.campaign.name))

    def action_shelve(self, shelf: Shelf) -> None:
        game, before = self._games[self.rows.value], self._shelf
        with self.refusals():
            moved = self.campaign.shelve(game.path, shelf)
            self.host.publish(self.campaign.folder)
            self.undos.append(lambda: self.campaign.shelve(moved, before))
            del self._games[game.path], self._ranks[game.path]
            self._show_games(self._games, stay=True)
            self.say(
                _(
                    "{title}: moved to {shelf}. {key} brings it back.",
                    key=TAKE_BACK.name,
                    title=game.title,
                    shelf=_(_SHELF_NAMES[shelf]),
                )
            )

    def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self.aside) if event.widget is self.aside else None
        if at is not None:
            ends = list(accumulate(cell_len(text) for text, _tone in self.aside_line()))
            place = bisect_right(ends, at.x)
            if place < len(SHELVES):
                self.action_show(SHELVES[place])
            elif place < len(ends):
                self.action_next_order()

    def action_show(self, shelf: Shelf) -> None:
        self._shelf, self._ranks, self._known = shelf, {}, None
        self.say()
        self.show_rows()
        self.draw()

    def action_next_order(self) -> None:
        orders = list(_ORDERS)
        self._order = orders[(orders.index(self._order) + 1) % len(orders)]
        self._ranks = {}
        self.show_rows()

    def action_review(self) -> None:
        self.app.push_screen(ReviewScreen(self.campaign))

    def action_roster(self) -> None:
        self.app.push_screen(RosterScreen(self.campaign))

    def action_tables(self) -> None:
        self.app.push_screen(TablesScreen(self.campaign))

    def action_import(self) -> None:
        self.host.import_into(self.campaign)


def _about(game: Summary) -> tuple[str, ...]:
    """The kind of game and its sides, for a search."""
    narrator = narrator_for(game.game) if game.game else None
    return (_(narrator.name), *narrator.sides) if narrator else ()
