"""Setting a game up: a form, and under it what follows from the answers so far."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from textual import work
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Button

from core.contest.table_dice import die_name
from core.engine.events import Event, FollowsOn
from core.engine.game import AnyGame, Setup
from core.engine.history import History
from core.errors import GetawayError, Invalid
from core.games import KINDS, narrator_for, read_game
from core.library import ROSTER_KINDS, Library, Preset, RosterEntry
from core.wording.language import N_, _
from saves.campaign.folder import Campaign
from saves.campaign.summaries import summarise
from saves.campaign.titles import for_rematch, with_free_title
from saves.game.file import GameFile
from tui.forms.fields import Choice, Toggle
from tui.forms.form import More
from tui.forms.setup_form import SetupForm
from tui.games import KITS
from tui.keys import BACK, HELP, MEMBERS, MENU, QUIT, TABLES, TAKE_BACK, Key
from tui.lines import Line, paragraph
from tui.pictures.contest.fate_tables import draw_tables
from tui.pictures.drawing.view import View
from tui.pictures.status import draw_status
from tui.screens.common.base import BaseScreen
from tui.screens.common.dialogs import Ask, Menu
from tui.screens.common.odds import OddsScreen
from tui.screens.common.page import UndoablePage
from tui.screens.library.members import MembersDialog
from tui.screens.library.tables import TablesScreen, entry_rows
from tui.solving import tell_the_odds
from tui.widgets.drawing import Drawing
from tui.widgets.rows import POINTER, Row
from tui.workers import call_on_screen


def offer_new_game(screen: BaseScreen[Any], campaign: Campaign) -> None:
    """Ask which game, and open its setup."""

    def chosen(kind: str | None) -> None:
        if kind:
            screen.app.push_screen(SetupScreen(campaign, {"game": kind}))

    rows = [Row(kind, (_(of.narrator.name), _(of.narrator.blurb))) for kind, of in KINDS.items()]
    title = _("New game in: {campaign}", campaign=campaign.name)
    last = next(filter(None, (summarise(path).kind for path in campaign.game_files())), None)
    widest = max(len(row.cells[0]) for row in rows)
    screen.app.push_screen(Menu(title, rows, columns=(widest + 1, 0), start=last), chosen)


def _form_of(kind: str) -> type[SetupForm]:
    form: type[SetupForm] = resolve_name(KITS[kind].form)
    return form


class SetupScreen(UndoablePage):
    AUTO_FOCUS = ""
    KEYS = (
        Key("enter", "next", N_("Go to the next field that needs an answer"), N_("Next")),
        Key("enter", "tick", N_("Tick or untick this box"), N_("Tick")),
        Key("enter", "fold", N_("Show or hide the other fields"), N_("Show or hide")),
        Key("enter", "press_start", N_("Start the game"), N_("Start")),
        Key("right", "turn", N_("Change this choice; Space lists them all"), N_("Change")),
        Key("f5,ctrl+s", "start", N_("Start the game"), N_("Start")),
        HELP,
        MENU,
        Key("f3", "fill", N_("Fill in from the roster or a preset"), N_("Use a saved one")),
        Key("f4", "keep", N_("Save this side in the roster"), N_("Save in roster")),
        Key("f4", "keep_rules", N_("Save these rules as a preset"), N_("Save preset")),
        TABLES._replace(word=""),
        Key("", "odds", N_("Odds: see every chance in full")),
        Key("", "preview", N_("Look at the chosen fate tables")),
        MEMBERS._replace(word=""),
        TAKE_BACK,
        BACK,
        QUIT,
    )

    def __init__(
        self, campaign: Campaign, written: Mapping[str, Any], after: Path | None = None
    ) -> None:
        super().__init__()
        self._after = after
        self.campaign, self._written = campaign, for_rematch(written)
        library = Library()
        with self.refusals():
            library = campaign.library()
        self.form = _form_of(written["game"])(campaign, library).add_class("framed")
        self.summary = Drawing(self._paint_summary, id="summary", classes="panel")
        self.start_button = Button(self._start_label(), id="start", compact=True)
        self.picture = Drawing(self._paint_picture, id="picture", classes="panel")
        self.tables = Drawing(self._paint_tables, id="tables", classes="panel")
        self.game: AnyGame | None = None
        self._remarks: list[str] = []
        self._forecast = ""
        self._at_tables = False

    def body(self) -> ComposeResult:
        with Horizontal():
            with Vertical(id="filling"):
                yield from (self.form, self.summary, self.start_button)
            with Vertical(classes="beside"):
                yield from (self.picture, self.tables)

    def on_mount(self) -> None:
        self.form.begin(self._written)
        first = next(iter(self.form.unanswered() or self.form.fields.values()))
        self.set_focus(first.control)

    def _start_label(self, mark: str = " " * len(POINTER)) -> Content:
        return Content(f"{mark}[ {_('Start the game')} ]")

    def on_descendant_focus(self) -> None:
        is_on_start = self.start_button.has_focus
        self.start_button.label = self._start_label(POINTER) if is_on_start else self._start_label()
        self.key_bar.redraw()

    def on_form_changed(self) -> None:
        self.draw()

    def draw(self) -> None:
        if self._at_tables and self.is_active:
            self._at_tables = False
            with self.refusals():
                self.form.library = self.campaign.library()
                self.form.follow_library()
        try:
            self.game, _warnings = read_game(self.form.written())
        except Invalid as error:
            self.game = None
            unplaced = self.form.show_problems(error.problems)
            self._remarks = [*map(str, unplaced)] or [
                _("Correct the field marked ✗ before you start.")
            ]
        else:
            self.form.show_problems(())
            self._remarks = self.form.consequences(self.game)
        kind = self.game.setup.game if self.game else self._written["game"]
        self.title_bar.show(self.campaign.name, _(KINDS[kind].narrator.name))
        self.summary.border_title = _("With this setup")
        self.picture.border_title = _("The game to come")
        self.tables.border_title = _("Fate tables")
        self.form.border_title = _(KINDS[kind].narrator.name)
        self.tables.display = any(table.entries for table in self.form.tables().values())
        self._work_out_odds(self.game if self.host.settings.odds else None)
        for part in (self.summary, self.picture, self.tables):
            part.redraw()

    @work(thread=True, exclusive=True, group="odds")
    def _work_out_odds(self, game: AnyGame | None) -> None:
        if game is None or (state := game.start().state).outcome:
            call_on_screen(self._show_odds, "")
        else:
            tell_the_odds(narrator_for(game), state, self._show_odds)

    def _show_odds(self, text: str) -> None:
        self._forecast = text
        self.summary.redraw()

    def _paint_picture(self, width: int, height: int) -> list[Line]:
        if self.game is None:
            return []
        return draw_status(View.now(History.begin(self.game, 0)), width, height)

    def _paint_tables(self, width: int, height: int) -> list[Line]:
        return draw_tables(self.form.tables(), width, height)

    def _paint_summary(self, width: int, _height: int) -> list[Line]:
        first, *warnings = self._remarks or [""]
        lines = paragraph(first, width, most=3) + paragraph(
            self._forecast if self.game else "", width, "odds"
        )
        return lines + [line for text in warnings for line in paragraph(text, width, "bad")]

    def help_topic(self) -> str:
        return self.form.focused_key

    def action_next(self) -> None:
        self.form.complete_names()
        self.draw()
        if not (self.form.focused_field and self.form.focused_field.problem):
            field = self.form.next_unanswered()
            self.set_focus(field.control if field else self.start_button)

    def action_tick(self) -> None:
        if isinstance(field := self.form.focused_field, Toggle):
            field.toggle()

    def action_turn(self) -> None:
        if isinstance(field := self.form.focused_field, Choice):
            field.turn()

    def action_fold(self) -> None:
        more = self.form.query_one(More)
        more.collapsed = not more.collapsed

    def action_move(self, by: int) -> None:
        self.form.action_step(by)

    def action_press_start(self) -> None:
        self.action_start()

    def on_button_pressed(self) -> None:
        if self.is_active:
            self.action_start()

    def action_odds(self) -> None:
        if self.game:
            self.app.push_screen(OddsScreen(History.begin(self.game, 0)))

    def action_start(self) -> None:
        self.form.complete_names()
        self.draw()
        if self.game is None:
            self.form.focus_problem()
            return
        with self.refusals():
            self.host.play(self.start_game(self.game), instead=True)

    def start_game(self, game: AnyGame) -> GameFile:
        setup = with_free_title(game, self.campaign)
        events = [*self._name_each_other(setup), *self.form.opening_events()]
        return self.campaign.start(setup, events)

    def _name_each_other(self, setup: Setup) -> list[Event]:
        """Name the new game in the log of the one that it follows, and return the reverse."""
        if self._after is None:
            return []
        # The new game starts even if the old can no longer be written to.
        with suppress(GetawayError):
            earlier = self.host.session(GameFile.open(self._after))
            earlier.name_sequel(narrator_for(KINDS[setup.game].rules(setup)).title)
            return [FollowsOn(text=earlier.file.narrator.title)]
        return []

    def action_tables(self) -> None:
        self.app.push_screen(TablesScreen(self.campaign))
        self._at_tables = True

    def action_preview(self) -> None:
        rows = []
        for name, table in self.form.tables().items():
            kind = die_name(table.die) if table.entries else _("No table")
            rows.append(Row(None, (f"{name}: {kind}",), "heading"))
            if table.entries:
                rows += entry_rows(name, table)
        self.app.push_screen(Menu(_("Fate tables"), rows, columns=(0, 11, 3)))

    def action_fill(self) -> None:
        rows = [Row(kept, _described(kept)) for kept in self.form.candidates()]
        self.app.push_screen(
            Menu(_("Fill from"), rows, columns=(0, 9, 34), search=True), self._take
        )

    def _take(self, kept: RosterEntry | Preset | None) -> None:
        if kept:
            self.form.take(kept)
            self.say()
            self.draw()

    def action_members(self) -> None:
        if field := self.form.members_field():
            self.app.push_screen(MembersDialog(field, self.form.library.roster), field.edited)

    def action_keep(self) -> None:
        with self.refusals():
            self._keep(self.form.to_keep())

    def action_keep_rules(self) -> None:
        with self.refusals():
            preset = self.form.to_keep()
            ask = Ask(_("Name the preset"), partial(self._keep, preset), value=preset.name)
            self.app.push_screen(ask)

    def _keep(self, kept: RosterEntry | Preset, name: str | None = None) -> None:
        if name is not None:
            kept = kept.read(kept.written() | {"name": name})
        old, new = self.form.library.namesake(kept), kept
        self.form.library = self.change_library(
            self.campaign, partial(self.form.with_saved, kept=new)
        )
        if old in (None, new):
            self.say(_("Saved in the campaign: {name}.", name=new.name))
        else:
            self.say(
                _(
                    "Replaced in the campaign: {name}. {key} brings the old one back.",
                    key=TAKE_BACK.name,
                    name=new.name,
                )
            )

    def action_take_back(self) -> None:
        super().action_take_back()
        with self.refusals():
            self.form.library = self.campaign.library()

    def allows(self, action: str) -> bool:
        match action:
            case "next" | "tick" | "fold" | "press_start":
                return action == self._action_of_enter()
            case "turn":
                return isinstance(self.form.focused_field, Choice)
            case "fill":
                return bool(self.form.candidates())
            case "odds":
                return self.game is not None
            case "keep" | "keep_rules":
                return self.form.is_on_rules == (action == "keep_rules")
            case "take_back":
                return bool(self.undos)
            case "members":
                return self.form.members_field() is not None
            case "tables" | "preview":
                return bool(self.form.tables())
        return True

    def _action_of_enter(self) -> str:
        if self.start_button.has_focus:
            return "press_start"
        if self.form.focused_field is None:
            return "fold" if self.form.has_focus_within else "next"
        return "tick" if isinstance(self.form.focused_field, Toggle) else "next"

    def shows(self, action: str) -> bool:
        return action != "start" or not self.start_button.has_focus


class ChangeSetupScreen(SetupScreen):
    """The form of a game in which nothing has been rolled. Starting writes over that game."""

    def __init__(self, file: GameFile) -> None:
        history = file.history
        super().__init__(Campaign.of(file.path), history.game.setup_as_changed(history.state))
        self._file = file

    def on_mount(self) -> None:
        if self._file.history.last_played():
            self.say(_("Starting again keeps the game's notes, but not your other changes in it."))

    def start_game(self, game: AnyGame) -> GameFile:
        file = self._file.begun_again(with_free_title(game, self.campaign, self._file.path))
        earlier = (e for e in self._file.history.steps[0].events if isinstance(e, FollowsOn))
        file.history.open_with([*earlier, *self.form.opening_events()])
        file.save()
        self.host.session(file).name_file_after_title()
        return file

    def action_back(self) -> None:
        self.host.play(self._file, instead=True)


def _described(kept: RosterEntry | Preset) -> tuple[str, ...]:
    if isinstance(kept, Preset):
        return kept.name, _("Preset"), ""
    return kept.name, _(ROSTER_KINDS[kept.kind]), " · ".join(filter(None, kept.figures))
