"""The whole log of a game or a campaign, to search, to go back in, and to correct."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from textual import work
from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical

from core.engine.correcting import Fix
from core.engine.events import Role
from core.wording.fixes import who_may_read
from core.wording.language import N_, _
from core.wording.log import LogLine
from saves.campaign.folder import Campaign
from saves.campaign.games import NotAGame
from saves.campaign.summaries import read_games
from saves.errors import BadFile, Conflict
from saves.game.file import GameFile
from saves.session import Session
from tui.keys import BACK, HELP, MENU, QUIT, REDO, UNDO, Key
from tui.lines import Line, paragraph
from tui.log_search import LogSearch, Match, Query, Results
from tui.pictures.drawing.view import View
from tui.pictures.log.rows import LogRows
from tui.pictures.status import draw_status
from tui.screens.common.notes import AmendDialog
from tui.screens.common.page import Page
from tui.screens.review.fixing import FixDialog
from tui.screens.sharing.dialog import ShareDialog
from tui.widgets.drawing import Drawing
from tui.widgets.line_input import LineInput
from tui.widgets.log_view import LogView
from tui.widgets.rows import Row, Rows
from tui.workers import READING, SEARCHING, call_on_screen, progress_to

_FILTERS: dict[str, Callable[[LogLine], bool]] = {
    N_("everything"): lambda entry: True,
    N_("fates"): lambda entry: Role.FATE in entry.roles,
    N_("crit checks"): lambda entry: Role.CHECK in entry.roles,
    N_("notes"): lambda entry: entry.is_note,
    N_("GM changes"): lambda entry: entry.by_gm,
}


class ReviewScreen(Page):
    AUTO_FOCUS = "LineInput"
    KEYS = (
        HELP,
        MENU,
        Key("enter", "correct", N_("Correct this note"), N_("Change")),
        Key("enter", "fix(False)", N_("Change this roll, choice or action"), N_("Change")),
        Key("ctrl+d", "strike", N_("Remove this note"), N_("Remove")),
        Key("pageup", "jump(-1)", N_("The day or round before"), N_("Earlier")),
        Key("pagedown", "jump(1)", N_("The next day or round"), N_("Later")),
        Key(
            "ctrl+z", "go_back", N_("Go back to here: undo all that came after"), N_("Undo to here")
        ),
        Key("ctrl+n", "fix(True)", N_("Put a forgotten action before this"), N_("Insert")),
        Key("ctrl+t", "secret(True)", N_("Keep this note from the players"), N_("Make secret")),
        Key("ctrl+t", "secret(False)", N_("Let the players read this note"), N_("Make public")),
        Key(
            "f3",
            "next_filter",
            N_("Show everything, fates, checks, notes or GM changes"),
            N_("Filter"),
        ),
        Key("f4", "toggle_undone", N_("Show or hide the undone steps"), N_("Undone")),
        Key("f7", "share", N_("Share the whole log, as a file or by the clipboard"), N_("Share")),
        BACK,
        QUIT,
    )

    def __init__(self, subject: Session | Campaign) -> None:
        super().__init__()
        self._whole_campaign = isinstance(subject, Campaign)
        self.campaign = subject if isinstance(subject, Campaign) else Campaign.of(subject.file.path)
        self._files = [] if isinstance(subject, Campaign) else [subject.file]
        self._session = None if isinstance(subject, Campaign) else subject
        self._logs = LogSearch(with_titles=self._whole_campaign)
        self._found: list[Match] = []
        self._filter, self._undone = next(iter(_FILTERS)), False
        self.search = LineInput(placeholder=_("Type to search"))
        self.aside = Drawing(self._paint_aside)
        self.days = Rows(id="days", classes="panel")
        self.status = Drawing(self._paint_status, id="status", classes="panel")
        self.standing = Drawing(self._paint_standing, id="standing")
        self.log_view = LogView()

    def body(self) -> ComposeResult:
        with Horizontal(classes="search"):
            yield self.search
            yield self.aside
        with Container(id="table"):
            with Vertical(id="side", classes="-with-titles" if self._whole_campaign else ""):
                yield self.days
                yield self.status
            yield self.log_view

    def foot(self) -> ComposeResult:
        yield self.standing

    def on_mount(self) -> None:
        self.log_view.border_title = _("Log")
        self.days.border_title = _("Go to")
        self.status.border_title = _("Status after this line")
        self._trail = [self.campaign.name, *(file.narrator.title for file in self._files), _("Log")]
        self.title_bar.show(*self._trail)
        if self._whole_campaign:
            self._read_games()
        else:
            self._search()

    def help_topic(self) -> str:
        return "review"

    # Finding entries

    def _show_progress(self, done: int, total: int) -> None:
        self.title_bar.show(
            *self._trail, badge=(_("Reading {done} of {total}…", done=done, total=total), "accent")
        )

    @work(thread=True, group=READING)
    def _read_games(self) -> None:
        refused: list[BadFile] = []
        files = list(read_games(self.campaign, refused.append, progress_to(self._show_progress)))
        problems = [str(error) for error in refused if not isinstance(error, NotAGame)]
        call_on_screen(self._take_games, files, problems)

    def _take_games(self, files: list[GameFile], problems: list[str]) -> None:
        self._files = files
        self.say("\n".join(problems), "bad")
        self._search()

    def on_input_changed(self) -> None:
        self._search()

    def _search(self) -> None:
        self.aside.redraw()
        query = Query(self.search.value, _FILTERS[self._filter], self._undone)
        self._find(query, LogRows(self.log_view.room))

    @work(thread=True, exclusive=True, group=SEARCHING)
    def _find(self, query: Query, layout: LogRows) -> None:
        results, progress = Results([], layout, []), progress_to(self._show_progress)
        for done, file in enumerate(self._files):
            progress(done, len(self._files))
            results.add(self._logs.find(file, query))
        call_on_screen(self._show_results, results)

    def _show_results(self, results: Results) -> None:
        was, self._found = self._here, results.found
        same = (
            n
            for n, each in enumerate(self._found)
            if was and each.file.path == was.file.path and each.entry.step >= was.entry.step
        )
        self.title_bar.show(*self._trail)
        days = [Row(place, (day,)) for place, day in results.days]
        self.days.show(days or [Row(None, (_("No match"),), "dim")])
        self.log_view.show(results.layout)
        self._point(next(same, len(self._found) - 1))

    # Moving about

    @property
    def _here(self) -> Match | None:
        place = self.log_view.place
        return self._found[place] if place is not None and place < len(self._found) else None

    def _point(self, place: int, *, to_top: bool = False) -> None:
        place = max(min(place, len(self._found) - 1), 0)
        self.log_view.point(place, to_top=to_top)
        if self._found:
            self.days.point(bisect_right(self.days.rows, place, key=lambda row: row.value) - 1)
        for part in (self.status, self.standing, self.key_bar):
            part.redraw()

    def action_move(self, by: int) -> None:
        self._point((self.log_view.place or 0) + by)

    def action_jump(self, by: int) -> None:
        self.days.move(by)

    def on_rows_moved(self) -> None:
        self._point(self.days.value, to_top=True)

    def on_log_view_clicked(self, event: LogView.Clicked) -> None:
        self._point(event.place)

    def action_next_filter(self) -> None:
        filters = list(_FILTERS)
        self._filter = filters[(filters.index(self._filter) + 1) % len(filters)]
        self._search()

    def action_toggle_undone(self) -> None:
        self._undone = not self._undone
        self._search()

    def _paint_aside(self, _width: int, _height: int) -> list[Line]:
        undone = _("undone steps shown") if self._undone else _("undone steps hidden")
        return [
            [(_("Showing: {filter}", filter=_(self._filter)), "accent"), (f" · {undone}", "dim")]
        ]

    def _paint_status(self, width: int, height: int) -> list[Line]:
        here = self._here
        return draw_status(View(here.file.history, here.entry.step), width, height) if here else []

    def _paint_standing(self, width: int, _height: int) -> list[Line]:
        """In a narrow window, words take the place of the status panel."""
        if (here := self._here) is None:
            return []
        view = View(here.file.history, here.entry.step)
        status = here.file.narrator.summary(view.state, view.events())
        return paragraph(_("After this line: {status}", status=status), width, "dim", most=3)

    # Changing the past

    def allows(self, action: str) -> bool:
        if not action.startswith(("go_back", "correct", "strike", "fix(", "secret(")):
            return action != "share" or bool(self._files)
        if (here := self._here) is None or here.entry.is_second_thought:
            return False
        history, step = here.file.history, here.file.history.steps[here.entry.step]
        is_note = step.is_aside and not step.is_correction
        return {
            "go_back": True,
            "fix(False)": step.is_play,
            "fix(True)": step.is_play or (is_note and bool(history.game.prompt(step.state))),
            "secret(True)": here.entry.is_note and not here.entry.is_secret,
            "secret(False)": here.entry.is_note and here.entry.is_secret,
        }.get(action, here.entry.is_note)

    def _current(self, file: GameFile) -> GameFile:
        """A game as it now is. It may have been read again since one of its lines was picked."""
        return next(each for each in self._files if each.path == file.path)

    @contextmanager
    def _changing(self, file: GameFile) -> Iterator[Session]:
        """A game's session. If the game has moved on elsewhere, show it as it now is."""
        if self._session is None or self._session.file is not file:
            self._session = self.host.session(file)
        try:
            yield self._session
        except Conflict:
            if not file.unsaved:
                self._files[self._files.index(file)] = GameFile.open(file.path)
                self._search()
            raise

    def action_go_back(self) -> None:
        assert self._here
        file, day, entry = self._here.file, self._here.day, self._here.entry
        with self.refusals():
            with self._changing(file) as session:
                session.go_back(entry.step)
            self._land_in(
                file, _("Gone back to: {day}. Redo ({key}) returns.", day=day, key=REDO.name)
            )

    def _land_in(self, file: GameFile, words: str) -> None:
        self.host.go_back()
        if self._whole_campaign:
            self.host.play(file)
        assert self._session
        self.host.page.say(f"{words} {self._session.take_remarks()}".strip())

    def action_fix(self, before: bool) -> None:
        assert self._here
        current = partial(self._current, self._here.file)

        def save(fix: Fix) -> None:
            with self._changing(current()) as session:
                session.keep(fix.draft)

        def fixed(told: str | None) -> None:
            if told:
                self._land_in(
                    current(),
                    _(
                        "Corrected. {told} One undo ({key}) takes it back.",
                        told=told,
                        key=UNDO.name,
                    ),
                )

        self.app.push_screen(FixDialog(current, self._here.entry.step, save, before=before), fixed)

    def action_correct(self) -> None:
        assert self._here
        file, day, entry = self._here.file, self._here.day, self._here.entry
        note = file.history.note_at(entry.step)
        assert note
        amend, secret = partial(self._amend, self._here), entry.is_secret
        self.app.push_screen(AmendDialog(note.text, day, amend, secret=secret))

    def action_strike(self) -> None:
        assert self._here
        with self.refusals():
            self._amend(self._here, "")

    def action_secret(self, secret: bool) -> None:
        assert self._here
        with self.refusals():
            self._amend(self._here, "\n".join(self._here.entry.paragraphs), secret)
            self.say(who_may_read(secret))

    def _amend(self, note: Match, text: str, secret: bool | None = None) -> None:
        file = self._current(note.file)
        with self._changing(file) as session:
            session.amend(note.entry.step, text, secret=secret)
        self._logs.forget(file)
        self.say(
            _("A note was corrected.")
            if text.strip()
            else _("The note is removed. Undo, in the game, brings it back.")
        )
        self._search()

    def action_share(self) -> None:
        self.app.push_screen(
            ShareDialog(
                self.campaign, self._files, self.campaign.name if self._whole_campaign else None
            )
        )

    def action_back(self) -> None:
        if self.search.value:
            self.search.value = ""
        else:
            super().action_back()
