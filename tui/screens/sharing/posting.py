"""Copying what the players have not been sent, or an earlier post again."""

from pathlib import Path
from typing import Any

from core.errors import Refused
from core.wording.language import _
from saves.campaign.copies import describe_copy, spare_copies
from saves.campaign.folder import Campaign
from saves.campaign.shelves import shelf_of
from saves.campaign.summaries import summarise
from saves.game.file import GameFile
from saves.publishing.posts import earlier_posts, unsent_parts
from saves.publishing.public import is_public
from saves.publishing.sent import Sent, keep_text, posting, write_sent
from tui.keys import POST
from tui.screens.common.base import BaseScreen
from tui.screens.common.dialogs import Menu
from tui.screens.common.page import Page
from tui.widgets.rows import Row


def post(screen: Page, file: GameFile, *, opening: str = "") -> None:
    """Send what the players have not had to the game's Discord channel, or else copy it."""
    game = summarise(file.path)
    is_copy = file.path.absolute() in spare_copies(Campaign.of(file.path))
    is_in_play = not (is_copy or shelf_of(file.path.absolute()))
    with screen.refusals():
        if is_in_play and game.is_in_a_dated_stay and not (file.unsaved or is_public(file)):
            _announce(file)
        can_go = is_in_play and game.channel_in_force
        if can_go and unsent_parts(file) and screen.host.send_post(file.path):
            screen.say(f"{opening} {_('Sending to Discord…')}".strip())
        else:
            copy_post(screen, file, opening=opening)


def _announce(file: GameFile) -> None:
    """Make a game public, which lets its stay days pass, so that its first post has them."""
    from saves.chat.contests import Scope  # Slow to import.
    from saves.chat.inbox import Inbox

    write_sent(file, Sent())
    Inbox(Scope.at(file.path)).take()


def copy_post(screen: Page, file: GameFile, *, opening: str = "") -> None:
    """Copy the next part of what the players have not been sent."""
    with screen.refusals():
        with posting(file.path):
            # An older copy of the game would seem to take back what a command has since posted.
            if not file.unsaved and file.changed_on_disk():
                file = GameFile.open(file.path)
            if game := spare_copies(Campaign.of(file.path)).get(file.path.absolute()):
                raise Refused(describe_copy(Path(file.path.name), Path(game.name)))
            parts = unsent_parts(file)
            if parts:
                kept = keep_text(file.path, parts[0].text)
                write_sent(file, parts[0].sent)
        screen.host.publish(Campaign.of(file.path).folder)
        if not parts:
            screen.say(_("Nothing new to post."))
            offer_earlier_posts(screen, file, _("Nothing new to post."))
            return
        more = _("{key} copies the next.", key=POST.name) if parts[1:] else ""
        which = f"{_part(parts[0].number, parts[0].of)}. {more}" if parts[0].of > 1 else ""
        screen.draw()
        copy_and_tell(screen, parts[0].text, kept, f"{opening} {which}")


def offer_earlier_posts(screen: BaseScreen[Any], file: GameFile, remark: str = "") -> None:
    def copy(chosen: tuple[int, int] | None) -> None:
        if chosen:
            place, number = chosen
            with screen.refusals():
                text = posts[place].parts[number - 1]
                copy_and_tell(screen, text, keep_text(file.path, text))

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


def copy_and_tell(screen: BaseScreen[Any], text: str, path: Path, opening: str = "") -> None:
    """A terminal may drop a copy without a word, so the GM is told of a file that has it too."""
    asked = _("The terminal was asked to copy it. If it will not paste, it is in {path}", path=path)

    def say_copied() -> None:
        said = screen.notice.text
        screen.say(said.replace(asked, _("Copied. It is also in {path}", path=path)))

    screen.say(f"{opening.strip()} {asked}".strip())
    screen.host.copy(text, say_copied)
