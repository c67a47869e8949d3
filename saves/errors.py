"""What can go wrong with a file."""

from pathlib import Path

from core.errors import GetawayError
from core.wording.language import _, ngettext


class BadFile(GetawayError):
    """A file cannot be used. Each problem names the file, the line or key, and the cure."""

    def __init__(self, *problems: str) -> None:
        first, more = problems[0], len(problems) - 1
        if more:
            first += " " + ngettext(
                "(There is {n} more problem: getaway check lists them all.)",
                "(There are {n} more problems: getaway check lists them all.)",
                more,
            )
        super().__init__(first)
        self.problems = problems

    @property
    def may_quote(self) -> bool:
        """Whether it may tell of what is in the file: a line, a key or a value."""
        return not isinstance(self, OutOfReach | Unreadable | NoSuchFile)


class NoSuchFile(BadFile):
    pass


class OutOfReach(BadFile):
    """A file may well be whole, but is past a limit or from a newer Getaway. It is left alone."""


class Unreadable(BadFile):
    """A file is there, but the system would not read it. That tells nothing of what it holds."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"{path}: {cause}")
        self.cause = cause


class Damaged(BadFile):
    """What Getaway wrote in a game file has been cut or changed. Recovery can be offered."""

    def __init__(self, reason: str) -> None:
        cure = _(
            "Run getaway recover to rescue every step before the damage. It keeps the "
            "original file too."
        )
        super().__init__(f"{reason} {cure}")
        self.reason = reason


class NotSaved(GetawayError):
    """A write failed. The file is as it was."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(_("{path}: not saved. {cause}", path=path, cause=cause))


class Conflict(NotSaved):
    """Someone else has written the file since it was read."""

    def __init__(self, path: Path) -> None:
        super().__init__(
            path, _("Another program has just changed it. Look at the game, and answer again.")
        )
