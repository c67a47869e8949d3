"""Importing from a file or from pasted text, with a look at the result first."""

from pathlib import Path

from textual.app import ComposeResult
from textual.content import Content

from core.contest.table_dice import die_name
from core.reading.text import clean
from core.wording.language import N_, _
from saves.campaign.folder import Campaign
from saves.importing import SUFFIXES, Found, clashing_tables, import_into, read_file, read_pasted
from tui.forms.fields import TextField
from tui.keys import BACK, HELP, MENU, QUIT, Key
from tui.lines import wrap
from tui.screens.common.dialogs import Menu
from tui.screens.common.files import FilePicker
from tui.screens.common.page import Page, UndoablePage
from tui.screens.library.tables import TablesScreen, entry_cells
from tui.widgets.rows import Row, Rows
from tui.widgets.text_editor import TextEditor

_PICK = Key("f3", "pick", N_("Choose a file"), N_("Choose a file"))


class ImportScreen(Page):
    AUTO_FOCUS = "TextArea"
    KEYS = (
        Key("ctrl+s", "import", N_("Import what the preview shows"), N_("Import")),
        HELP,
        MENU,
        _PICK,
        Key("pagedown", "move(10)", N_("Read on")),
        Key("pageup", "move(-10)", N_("Read back")),
        BACK,
        QUIT,
    )

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self.campaign = campaign
        self.pasted = TextEditor(
            id="pasted", classes="panel", soft_wrap=False, highlight_cursor_line=False
        )
        self.table_name = TextField(
            "name", _("Table name"), _("For a pasted table"), blank=_("Pasted table")
        )
        self.preview = Rows(*TablesScreen.COLUMNS, id="preview", classes="panel")
        self._file: Path | None = None
        self._found: Found | None = None

    def body(self) -> ComposeResult:
        yield self.pasted
        yield self.table_name
        yield self.preview

    def draw(self) -> None:
        self.title_bar.show(self.campaign.name, _("Import"))
        self.pasted.border_title = _(
            "Paste a roll table or a list of monsters, or press {key}", key=_PICK.name
        )
        source = f" · {clean(self._file.name)}" if self._file else ""
        self.preview.border_title = Content(_("Preview") + source)
        self._found = None
        self.say()
        with self.refusals():
            if self._file:
                self._found = read_file(self._file)
            elif self.pasted.text.strip():
                self._found = read_pasted(
                    self.pasted.text, self.table_name.value or _("Pasted table")
                )
        self.preview.show(self._previewed(self._found) if self._found else [])
        self.key_bar.redraw()

    def _previewed(self, found: Found) -> list[Row]:
        width = self.preview.size.width - 4
        rows = [
            Row(None, (line,), "accent")
            for remark in found.remarks
            for line in wrap(clean(remark), width)
        ]
        rows += [
            Row(None, (" · ".join(filter(None, (m.name, m.speed, m.size))),)) for m in found.members
        ]
        for name, table in found.tables.items():
            rows += [
                Row(None, (f"{name} · {die_name(table.die)}",), "heading"),
                *(Row(None, entry_cells(fate)) for fate in table.entries),
            ]
        return rows

    def allows(self, action: str) -> bool:
        return action != "import" or self._found is not None

    def help_topic(self) -> str:
        return "import"

    def action_move(self, by: int) -> None:
        self.preview.scroll_relative(y=by, animate=False)

    def on_text_area_changed(self) -> None:
        self._file = None
        self.draw()

    def on_field_changed(self) -> None:
        self.draw()

    def action_pick(self) -> None:
        def picked(path: Path | None) -> None:
            self._file = path or self._file
            self.draw()

        self.app.push_screen(FilePicker(_("Choose a file"), SUFFIXES), picked)

    def action_import(self) -> None:
        assert self._found
        with self.refusals():
            if not (clashing := clashing_tables(self.campaign.library(), self._found)):
                self._import([])
                return
            text = _(
                "You already have a different table with this name: {names}.",
                names=", ".join(clashing),
            )
            rows = [
                Row(clashing, (_("Replace it: games in play will use the new one"),)),
                Row([], (_("Keep mine, and add what is new"),)),
            ]
            self.app.push_screen(Menu(_("Replace the table?"), rows, text=text), self._import)

    def _import(self, replacing: list[str] | None) -> None:
        if replacing is None or not self._found:
            return
        with self.refusals():
            before, after, report = import_into(self.campaign, self._found, replacing)
            self.host.go_back()
            self.host.page.say("\n".join(report))
            if isinstance(self.host.page, UndoablePage) and after != before:
                self.host.page.undos.append(
                    lambda: self.campaign.change(lambda now: now.reverting(before, after))
                )
