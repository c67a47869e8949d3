"""The home screen: carry on, start something, or pick from the campaigns and their games."""

from pathlib import Path

from textual import work
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from core.wording.language import N_, _, ngettext
from saves.settings import load_recent
from tui.keys import HELP, MENU, NEW_GAME, QUIT, SETTINGS, Key
from tui.lines import Line, first_that_fits, paragraph
from tui.screens.common.dialogs import Ask
from tui.screens.common.files import FilePicker
from tui.screens.common.page import Page
from tui.themes import Tone
from tui.widgets.drawing import Drawing
from tui.widgets.game_preview import GamePreview
from tui.widgets.rows import Row, Rows
from tui.workers import call_on_screen, stop_if_cancelled

_FEWEST_GAMES = 5
# The rows that are not a campaign's games, in a large window.
_OTHER_ROWS = 16
_DETAIL_WIDTH = 44


class HomeScreen(Page):
    KEYS = (
        Key("enter", "choose", N_("Open the line marked ▸"), N_("Open")),
        HELP,
        MENU,
        NEW_GAME,
        Key("f4", "new_campaign", N_("New campaign")),
        Key("ctrl+o", "open_folder", N_("Open a campaign folder or a game file")),
        Key("", "app.rulebook", N_("Browse the rulebook")),
        SETTINGS._replace(word=N_("Settings")),
        QUIT._replace(word=N_("Quit")),
    )

    def __init__(self) -> None:
        super().__init__()
        self.banner = Drawing(self._paint_banner, id="banner")
        self.rows = Rows(0, _DETAIL_WIDTH, classes="framed")
        self.preview = GamePreview()
        self._last: Path | None = None
        # The latest game of each campaign, by its folder, once they have been listed.
        self._latest: dict[Path, Path | None] | None = None

    def body(self) -> ComposeResult:
        with Horizontal():
            with Vertical(id="choices"):
                yield from (self.banner, self.rows)
            yield self.preview

    def _paint_banner(self, width: int, _height: int) -> list[Line]:
        blurb = _("Contests and chases for the game master, saved at every step.")
        return [[("GETAWAY", "accent")], *paragraph(blurb, width, "dim")]

    def draw(self) -> None:
        self.host.sync(None)
        recent = load_recent()
        self._last = recent.game if recent.game and recent.game.is_file() else None
        rows = [_continue(recent.title)] if self._last else []
        rows += [
            Row("new_game", (_("New game"), _("A contest or a chase")), "strong"),
            Row("new_campaign", (_("New campaign"), _("A folder for one group's games"))),
            Row("open_folder", (_("Open…"), _("A campaign or a game from anywhere"))),
        ]
        self.title_bar.show()
        self.banner.redraw()
        self.rows.border_title = _("Campaigns and games")
        self.rows.show(rows)
        self.call_after_refresh(self._list_campaigns, rows, self.app.size.height - _OTHER_ROWS)

    @work(thread=True, exclusive=True)
    def _list_campaigns(self, rows: list[Row], room: int) -> None:
        # These load pydantic, which the first frame does not wait for.
        from saves.campaign.folder import Campaign
        from saves.campaign.games import is_something_else
        from saves.campaign.summaries import summarise
        from tui.game_status import labels, standing, waits_for, winner

        if self._last:
            # The remembered title may be from before a rename, or in another language.
            last = summarise(self._last)
            rows = [_continue(last.title, is_over=not last.is_unfinished), *rows[1:]]
        campaigns, latest = Campaign.known(), {}
        for campaign in campaigns:
            stop_if_cancelled()
            games = [path for path in campaign.game_files() if not is_something_else(path)]
            shown = [
                summarise(path) for path in games[: max(room // len(campaigns), _FEWEST_GAMES)]
            ]
            count = ngettext("{n} game", "{n} games", len(games))
            if len(shown) < len(games):
                count = _("{games}, {more} not shown", games=count, more=len(games) - len(shown))
            rows = [
                *rows,
                Row(None, ("",)),
                Row(campaign.folder, (campaign.name, count), "heading"),
            ]
            latest[campaign.folder] = games[0] if games else None
            titles = labels(shown)
            for summary in shown:
                details = [
                    " · ".join(filter(None, (standing(summary), wait)))
                    for wait in waits_for(summary)
                ]
                cells = f"  {titles[summary.path]}", first_that_fits(details, _DETAIL_WIDTH)
                tone: Tone = "bad" if summary.problem else ""
                rows.append(Row(summary.path, cells, tone, {1: winner(summary) or tone or "dim"}))
        call_on_screen(self._show, rows, latest)

    def _show(self, rows: list[Row], latest: dict[Path, Path | None]) -> None:
        self._latest = latest
        self.rows.show(rows, keep=self.rows.value)
        self.on_rows_moved()

    def on_resize(self) -> None:
        self.on_rows_moved()

    def on_rows_moved(self) -> None:
        if self.is_wide and self._latest is not None:
            pointed = self._last if self.rows.value == "continue" else self.rows.value
            game = self._latest.get(pointed, pointed) if isinstance(pointed, Path) else None
            self.preview.show(game)

    def action_choose(self) -> None:
        self.rows.choose()

    async def on_rows_chosen(self, event: Rows.Chosen) -> None:
        self.say()
        if isinstance(event.value, Path):
            self._open(event.value)
        else:
            await self.run_action(event.value)

    def _open(self, path: Path | None) -> None:
        with self.refusals():
            if path:
                self.host.open(path)

    def action_continue(self) -> None:
        self._open(self._last)

    def action_new_game(self) -> None:
        self.host.new_game(beside=self._last)

    def action_new_campaign(self) -> None:
        self.app.push_screen(Ask(_("Name the new campaign"), self.host.create_campaign), self._open)

    def action_open_folder(self) -> None:
        self.app.push_screen(
            FilePicker(_("Open a campaign folder or a game file"), (".toml",), folders=True),
            self._open,
        )


def _continue(title: str, *, is_over: bool = False) -> Row:
    return Row("continue", (_("Open the last game") if is_over else _("Continue"), title), "strong")
