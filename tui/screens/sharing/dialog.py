"""Writing a whole log to a file, in any format."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from textual import work
from textual.app import ComposeResult

from core.reading.values import read_date
from core.wording.language import N_, _
from saves.campaign.folder import Campaign
from saves.campaign.summaries import public_games
from saves.exporting import SUFFIXES
from saves.exporting.chapters import Selection
from saves.exporting.formats import render
from saves.exporting.output import check_not_shared
from saves.files import disk
from saves.files.access import Access
from saves.files.names import EXPORTS, free_path, safe_name
from saves.game.file import GameFile
from tui.forms.fields import Choice, TextField
from tui.forms.form import Form
from tui.keys import BACK, HELP, Key
from tui.screens.common.base import BaseScreen, Dialog
from tui.screens.common.files import typed_path
from tui.screens.sharing.posting import copy_and_tell
from tui.workers import WRITING, call_on_screen, progress_to


class ShareDialog(Dialog[None]):
    KEYS = (
        Key("enter", "share(False)", N_("Write the log to the file"), N_("Write the file")),
        Key("f7,ctrl+s", "share(True)", N_("Copy the log, and write the file too"), N_("Copy too")),
        HELP,
        BACK,
    )

    def __init__(
        self, campaign: Campaign, files: Sequence[GameFile], name: str | None = None
    ) -> None:
        """Share one game, or with a `name`, a campaign's games."""
        super().__init__(_("Share the log"))
        self._campaign, self._files, self._campaign_name = campaign, files, name
        self._folder = campaign.folder / EXPORTS
        formats = {
            "text": _("Text"),
            "markdown": "Markdown",
            "discord": "Discord",
            "html": _("Web page"),
            "json": "JSON",
        }
        readers = [(True, _("the players")), (False, _("the GM alone"))]
        lengths = [(False, _("the whole log")), (True, _("a brief recap"))]
        self.form = Form(
            [
                Choice("form", _("Format"), list(formats.items()), _("Space or ← → changes it")),
                Choice("players", _("For"), readers, _("Players get no secrets")),
                Choice("brief", _("Length"), lengths),
                TextField("since", _("Since"), _("YYYY-MM-DD"), blank=_("the start")),
                TextField("file", _("File"), blank=_("in the campaign")),
            ]
        )

    def body(self) -> ComposeResult:
        yield self.form

    def help_topic(self) -> str:
        return "sharing"

    def action_share(self, copy: bool) -> None:
        asked = self.form.written()
        with self.refusals():
            since = read_date(asked["since"]) if "since" in asked else None
            self._write(asked, Selection(asked["players"], asked["brief"], since), copy)

    @work(thread=True, exclusive=True, group=WRITING)
    def _write(self, asked: dict[str, Any], selection: Selection, copy: bool) -> None:
        chapters, progress = [], progress_to(self._show_progress)
        files: Iterable[GameFile] = self._files
        if self._campaign_name and selection.players:
            public = {game.path for game in public_games(self._campaign)}
            files = (file for file in files if file.path in public)
        for done, file in enumerate(files):
            progress(done, len(self._files))
            chapter = selection.chapter(file, asked["form"])
            if not self._campaign_name or selection.takes(file, chapter):
                chapters.append(chapter)
        if not any(chapter.days or not selection.since for chapter in chapters):
            call_on_screen(self.say, selection.why_empty(), "bad")
            return
        text = render(asked["form"], chapters, self._campaign_name)
        call_on_screen(self._deliver, text, self._path(asked), selection.players, copy)

    def _show_progress(self, done: int, total: int) -> None:
        self.say(_("Writing {done} of {total}…", done=done, total=total))

    def _path(self, asked: dict[str, Any]) -> Path:
        path = self._folder / typed_path(asked.get("file", ""))
        if path == self._folder or disk.is_folder(path):
            name = safe_name(self._campaign_name or self._files[0].narrator.title)
            return free_path(
                path, name if asked["players"] else f"{name}-gm", SUFFIXES[asked["form"]]
            )
        # "Part 1.2" has no ending, whatever its full stop suggests.
        has_ending = path.suffix[1:].isalpha()
        return path if has_ending else path.with_name(path.name + SUFFIXES[asked["form"]])

    def _deliver(self, text: str, path: Path, for_players: bool, copy: bool) -> None:
        with self.refusals():
            access = None
            if not for_players:
                check_not_shared(path, self._campaign)
                access = Access.narrowest(file.path for file in self._files)
            disk.check_free(path)
            disk.make_folder(path.parent)
            disk.write(path, f"{text}\n".encode(), over=None, access=access)
            # A long log may be ready while help is open, and that is not the dialog to close.
            screen: BaseScreen[Any] = self
            if self.is_active:
                self.close()
                screen = self.host.page
            if copy:
                copy_and_tell(screen, text, path)
            else:
                screen.say(_("Written to {path}", path=path))
