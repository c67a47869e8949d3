"""Copying what the players have not been sent, or an earlier post again."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from core.errors import Refused
from core.wording.language import _
from saves.campaign.calendar import has_days_to_pass
from saves.campaign.folder import Campaign
from saves.campaign.sent import keep_text, text_path
from saves.game.file import GameFile
from saves.publishing.posts import PostPart, earlier_posts
from tui.keys import POST
from tui.screens.common.base import BaseScreen
from tui.screens.common.dialogs import Menu
from tui.screens.common.page import Page
from tui.widgets.rows import Row


def post(screen: Page, path: Path, *, opening: str = "") -> None:
    """Send what the players have not had to the game's Discord channel, or else copy it."""
    with screen.refusals():
        game = screen.host.open_campaign(Campaign.of(path)).game(path)
        has_news = game.has_unsent or not game.is_public or has_days_to_pass(game)
        if game.is_in_play and game.channel and has_news and screen.host.send_post(path):
            screen.say(f"{opening} {_('Sending to Discord…')}".strip())
        else:
            copy_post(screen, path, opening=opening)


def copy_post(screen: Page, path: Path, *, opening: str = "") -> None:
    """Copy the next part of what the players have not been sent."""
    due: list[PostPart] = []

    def clipboard(parts: Sequence[PostPart]) -> int:
        for part in parts[:1]:
            keep_text(path, part.text)
        due.extend(parts)
        return len(parts[:1])

    with screen.refusals():
        screen.host.open_campaign(Campaign.of(path)).post([path], clipboard)
        screen.draw()
        if not due:
            screen.say(_("Nothing new to post."))
            offer_earlier_posts(screen, GameFile.open(path), _("Nothing new to post."))
            return
        more = _("{key} copies the next.", key=POST.name) if due[1:] else ""
        which = f"{_part(due[0].number, due[0].of)}. {more}" if due[0].of > 1 else ""
        copy_and_tell(screen, due[0].text, text_path(path), f"{opening} {which}")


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
