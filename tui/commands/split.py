"""`getaway split`."""

from pathlib import Path

from core.errors import Refused
from saves.session import Session
from tui.commands.output import complain, show


def split(path: Path, names: tuple[str, ...], pursuers: int) -> None:
    session = Session.open(path)
    try:
        other = session.split(names, pursuers)
    except Refused as error:
        raise Refused(f"{path}: {error}") from None
    complain(*session.file.warnings, *session.remarks)
    show([str(other.path)])
