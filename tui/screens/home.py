"""The home screen: carry on, start something, or pick from the campaigns and their games."""

from pathlib import Path

from textual import work
from textual.app import ComposeResult

from core.wording.language import N_, _, ngettext
from saves.settings import load_recent
from tui.keys import HELP, MENU, QUIT, SETTINGS, Key
from tui.lines import Line, first_that_fits, paragraph
from tui.screens.dialogs import Ask
from tui.screens.files import FilePicker
from tui.screens.page import Page
from tui.widgets.drawing import Drawing
from tui.widgets.rows import Row, Rows
from tui.workers import call_on_screen, stop_if_cancelled

_GAMES_SHOWN = 5
_DETAIL_WIDTH = 40


class HomeScreen(Page):
    KEYS = (
        Key("enter", "choose", N_("Open the line marked ▸"), N_("Open")),
        HELP,
        MENU,
        Key("f3", "new_game", N_("New game"), N_("New game")),
        Key("f4", "new_campaign", N_("New campaign")),
        Key("f5", "open_folder", N_("Open a campaign folder or a game file")),
        Key("f6", "app.rulebook", N_("Browse the rulebook")),
        SETTINGS._replace(word=N_("Settings")),
        QUIT._replace(word=N_("Quit")),
    )

    def __init__(self) -> None:
        super().__init__()
        self.banner = Drawing(_paint_banner, id="banner")
        self.rows = Rows(0, _DETAIL_WIDTH)
        self._last: Path | None = None

    def body(self) -> ComposeResult:
        yield self.banner
        yield self.rows

    def draw(self) -> None:
        recent = load_recent()
        self._last = recent.game if recent.game and recent.game.is_file() else None
        rows = [_continue(recent.title)] if self._last else []
        rows += [
            Row("new_game", (_("New game"), _("A contest or a chase")), "strong"),
            Row("new_campaign", (_("New campaign"), _("A folder of games, with its own roster"))),
            Row("open_folder", (_("Open…"), _("A campaign or a game from anywhere"))),
        ]
        self.title_bar.show()
        self.banner.redraw()
        self.rows.show(rows)
        self.call_after_refresh(self._list_campaigns, rows)

    @work(thread=True, exclusive=True)
    def _list_campaigns(self, rows: list[Row]) -> None:
        # These load pydantic, which the first frame does not wait for.
        from saves.campaign.folder import Campaign
        from saves.campaign.games import is_something_else
        from saves.campaign.summaries import labels, summarise

        if self._last:
            # The remembered title may be from before a rename, or in another language.
            rows = [_continue(summarise(self._last).title), *rows[1:]]
        for campaign in Campaign.known():
            stop_if_cancelled()
            games = [path for path in campaign.games() if not is_something_else(path)]
            count = ngettext("{n} game", "{n} games", len(games))
            rows = [
                *rows,
                Row(None, ("",)),
                Row(campaign.folder, (campaign.name, count), "heading"),
            ]
            shown = [summarise(path) for path in games[:_GAMES_SHOWN]]
            titles = labels(shown)
            for summary in shown:
                details = [
                    " · ".join(filter(None, (summary.standing, wait)))
                    for wait in summary.wordings_of_wait
                ]
                cells = f"  {titles[summary.path]}", first_that_fits(details, _DETAIL_WIDTH)
                rows.append(Row(summary.path, cells, "bad" if summary.problem else ""))
        call_on_screen(self._show, rows)

    def _show(self, rows: list[Row]) -> None:
        self.rows.show(rows, keep=self.rows.value)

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


def _continue(title: str) -> Row:
    return Row("continue", (_("Continue"), title), "strong")


def _paint_banner(width: int, _height: int) -> list[Line]:
    trail: Line = [
        ("► ", "bad"),
        ("· · · · · · ", "dim"),
        ("● ", "good"),
        (" G E T A W A Y", "accent"),
    ]
    return [
        trail,
        *paragraph(
            _("Contests and chases for the game master, saved at every step."), width, "dim"
        ),
    ]
