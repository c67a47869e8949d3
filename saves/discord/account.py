"""The bot's token, which is kept beside the settings and nowhere else, and signing in with it."""

import os
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from core.wording.language import _
from saves.discord.troubles import CannotConnect
from saves.files import disk
from saves.files.access import Access
from saves.settings import home

if TYPE_CHECKING:
    from saves.discord.client import Discord

_VARIABLE = "GETAWAY_DISCORD_TOKEN"
_LONGEST = 1000


def token_path() -> Path:
    return home() / "discord-token"


def has_token() -> bool:
    return bool(os.environ.get(_VARIABLE)) or disk.fingerprint(token_path()) is not None


def save_token(token: str) -> None:
    path = token_path()
    disk.make_folder(path.parent)
    with disk.locked(path):
        path.unlink(missing_ok=True)  # A file that is written over would keep its access.
        disk.write(path, f"{_tidied(token)}\n".encode(), over=None, access=Access(0o600))


def connect(token: str = "") -> "Discord":
    """A client to use in a `with`, by default with the saved token. Raises `CannotConnect`."""
    try:
        from saves.discord.client import Discord  # It loads hikari, which is slow.
    except ImportError:
        cure = _(
            "Install Getaway with its extra: in its folder, run pip install '.[discord]', "
            "or the same with uv tool or pipx."
        )
        raise CannotConnect(_("hikari is not installed"), cure) from None
    return Discord(_tidied(token or os.environ.get(_VARIABLE) or _saved_token()))


def _saved_token() -> str:
    if not has_token():
        cure = _("Connect Discord from the campaign's menu, or set {name}.", name=_VARIABLE)
        raise CannotConnect(_("there is no token"), cure)
    if sys.platform != "win32" and Access.of(token_path()).mode & 0o077:
        cure = _("Run: chmod 600 {path}", path=token_path())
        raise CannotConnect(_("others can read the token"), cure)
    return disk.read(token_path(), _LONGEST).decode("utf-8-sig", "replace")


def _tidied(token: str) -> str:
    token = token.strip().strip("\"'").removeprefix("Bot ")
    if not re.fullmatch(r"[!-~]+", token):
        raise CannotConnect(_("that is not a token"), _("Copy it again from the Developer Portal."))
    return token
