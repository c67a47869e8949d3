"""What is said after a bug of ours: where it was, and nothing that the game holds."""

import sys
import traceback
from pathlib import Path

from core.wording.language import _

CRASHED = 1
_ROOT = Path(__file__).parent.parent
_FRAMES = 8


def report(error: BaseException) -> list[str]:
    """Lines for the terminal. An error's own words may quote a secret note, so they are left out.

    Python's development mode (`PYTHONDEVMODE=1`) gives the usual traceback instead.
    """
    if sys.flags.dev_mode:
        return "".join(traceback.format_exception(error)).splitlines()
    places = [
        f"  {_short(Path(frame.f_code.co_filename))}:{line} {frame.f_code.co_name}"
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    return [
        _("Getaway has stopped because of a bug. Everything that was saved is safe."),
        _("If you report it, please include these lines. They contain nothing from your game."),
        *places[-_FRAMES:],
        f"  {type(error).__name__}",
    ]


def _short(path: Path) -> str:
    """A source file's name without the user's folders."""
    return (
        path.relative_to(_ROOT) if path.is_relative_to(_ROOT) else Path(*path.parts[-2:])
    ).as_posix()
