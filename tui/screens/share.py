"""Sharing a log: the whole of it in any format, or the latest day as a post."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from textual import work
from textual.app import ComposeResult

from core.engine.players import copy_for
from core.wording.language import N_, _
from saves.campaign.folder import Campaign
from saves.exporting import SUFFIXES, discord
from saves.exporting.chapters import Chapter, is_shown
from saves.exporting.formats import keep_post, latest_post, render
from saves.files import disk
from saves.files.names import free_path, safe_name
from saves.game.file import GameFile
from tui.forms.fields import Choice, TextField
from tui.forms.form import Form
from tui.keys import BACK, HELP, Key
from tui.screens.base import BaseScreen, Dialog
from tui.screens.files import typed_path
from tui.workers import WRITING, call_on_screen, progress_to


def copy_post(screen: BaseScreen[Any], file: GameFile) -> None:
    posts = latest_post(file.history)
    text = discord.joined(posts)
    copied = screen.host.copy(text)
    with screen.refusals():
        screen.say(copy_report(copied, keep_post(file.path, text)))


def copy_report(copied: bool, path: Path) -> str:
    """What is known of a copy. A terminal may drop one without a word, so there is a file too."""
    if copied:
        return _("Copied. It is also in {path}", path=path)
    return _("The terminal was asked to copy it. If it will not paste, it is in {path}", path=path)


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
        self._folder, self._files, self._campaign_name = campaign.folder / "shared", files, name
        formats = {
            "text": _("Text"),
            "markdown": "Markdown",
            "discord": "Discord",
            "html": _("Web page"),
            "json": "JSON",
        }
        readers = [(True, _("the players")), (False, _("the GM"))]
        self.form = Form(
            [
                Choice("form", _("Format"), list(formats.items()), _("Space or ← → changes it")),
                Choice("players", _("For"), readers, _("Players get no secrets")),
                TextField("file", _("File"), blank=_("in the campaign")),
            ]
        )

    def body(self) -> ComposeResult:
        yield self.form

    def help_topic(self) -> str:
        return "sharing"

    def action_share(self, copy: bool) -> None:
        self._write(self.form.written(), copy)

    @work(thread=True, exclusive=True, group=WRITING)
    def _write(self, asked: dict[str, Any], copy: bool) -> None:
        chapters, progress = [], progress_to(self._show_progress)
        for done, file in enumerate(self._files):
            progress(done, len(self._files))
            if not self._campaign_name or is_shown(file, players=asked["players"]):
                history = copy_for(file.history, players=asked["players"])
                chapters.append(Chapter.of(history, fold=asked["form"] != "json"))
        text = render(asked["form"], chapters, self._campaign_name)
        call_on_screen(self._deliver, text, self._path(asked), copy)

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

    def _deliver(self, text: str, path: Path, copy: bool) -> None:
        copied = copy and self.host.copy(text)
        with self.refusals():
            disk.check_free(path)
            disk.make_folder(path.parent)
            disk.write(path, f"{text}\n".encode(), over=None)
            # A long log may be ready while help is open, and that is not the dialog to close.
            screen: BaseScreen[Any] = self
            if self.is_active:
                self.close()
                screen = self.host.page
            screen.say(copy_report(copied, path) if copy else _("Written to {path}", path=path))
