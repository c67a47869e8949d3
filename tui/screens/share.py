"""Sharing a log: the whole of it in any format, or what is new as a post."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Any

from textual import work
from textual.app import ComposeResult

from core.errors import Refused
from core.wording.language import N_, _
from saves.campaign.folder import Campaign
from saves.exporting import SUFFIXES
from saves.exporting.chapters import Selection
from saves.exporting.formats import render
from saves.exporting.posts import earlier_posts, unsent_parts
from saves.exporting.sent import keep_text, posting, write_sent
from saves.files import disk
from saves.files.names import free_path, safe_name
from saves.game.file import GameFile
from tui.forms.fields import Choice, TextField
from tui.forms.form import Form
from tui.keys import BACK, HELP, Key
from tui.screens.base import BaseScreen, Dialog
from tui.screens.dialogs import Menu
from tui.screens.files import typed_path
from tui.screens.page import Page
from tui.widgets.rows import Row
from tui.workers import WRITING, call_on_screen, progress_to


def copy_post(screen: Page, file: GameFile) -> None:
    """Copy the next part of what the players have not been sent."""
    with screen.refusals():
        with posting(file.path):
            # An older copy of the game would seem to take back what a command has since posted.
            if not file.unsaved and file.changed_on_disk():
                file = GameFile.open(file.path)
            parts = unsent_parts(file)
            if parts:
                report = _copy(screen, file, parts[0].text)
                write_sent(file, parts[0].sent)
        if not parts:
            screen.say(_("Nothing new to post."))
            offer_earlier_posts(screen, file, _("Nothing new to post."))
            return
        if parts[0].of > 1:
            more = [_("F7 copies the next.")] if parts[1:] else []
            report = " ".join((f"{_part(parts[0].number, parts[0].of)}.", *more, report))
        screen.draw()
        screen.say(report)


def offer_earlier_posts(screen: BaseScreen[Any], file: GameFile, remark: str = "") -> None:
    def copy(chosen: tuple[int, int] | None) -> None:
        if chosen:
            place, number = chosen
            with screen.refusals():
                screen.say(_copy(screen, file, posts[place].parts[number - 1]))

    with screen.refusals():
        posts, rows = earlier_posts(file), []
        for place, post in enumerate(posts):
            at, total = f"{post.at.astimezone():%Y-%m-%d %H:%M}", len(post.parts)
            for n in range(1, total + 1):
                about = f"{post.about} · {_part(n, total)}" if total > 1 else post.about
                rows.append(Row((place, n), (at, about)))
        if not rows:
            raise Refused(_("Nothing has been posted yet."))
        text = f"{remark} {_('Enter copies one again.')}".strip()
        screen.app.push_screen(Menu(_("Earlier posts"), rows, text=text, columns=(16, 0)), copy)


def _part(number: int, of: int) -> str:
    return _("Part {n} of {total}", n=number, total=of)


def _copy(screen: BaseScreen[Any], file: GameFile, text: str) -> str:
    return copy_report(screen.host.copy(text), keep_text(file.path, text))


def _read_date(text: str) -> date | None:
    try:
        return date.fromisoformat(text.strip()) if text.strip() else None
    except ValueError:
        raise Refused(_("Write the date like this: {date}", date=date.today())) from None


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
            since = _read_date(asked.get("since", ""))
            self._write(asked, Selection(asked["players"], asked["brief"], since), copy)

    @work(thread=True, exclusive=True, group=WRITING)
    def _write(self, asked: dict[str, Any], selection: Selection, copy: bool) -> None:
        chapters, progress = [], progress_to(self._show_progress)
        for done, file in enumerate(self._files):
            progress(done, len(self._files))
            chapter = selection.chapter(file, fold=asked["form"] != "json")
            if not self._campaign_name or selection.takes(file, chapter):
                chapters.append(chapter)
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
