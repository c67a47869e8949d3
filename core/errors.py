"""Errors whose messages are written for the GM."""

from typing import NamedTuple

from core.reading.text import clean, shorten

Location = tuple[str | int, ...]


class GetawayError(Exception):
    """Something went wrong that the GM can understand, and usually mend."""


class Refused(GetawayError, ValueError):
    """An answer or a value is not accepted, and nothing has changed.

    It is a ValueError so that the same readers serve as pydantic validators.
    """


class Problem(NamedTuple):
    """One mistake: where it is, and what to do about it."""

    location: Location
    message: str

    @property
    def key(self) -> str:
        """The place as a GM would count it: `fates.critical[2].text`."""
        parts = (
            f"[{p + 1}]" if isinstance(p, int) else f".{shorten(clean(p), 40)}"
            for p in self.location
        )
        return "".join(parts).removeprefix(".")

    def __str__(self) -> str:
        return f"{self.key}: {self.message}" if self.location else self.message


class Invalid(Refused):
    """Written data has one or more mistakes."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems
