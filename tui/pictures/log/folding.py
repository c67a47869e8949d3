"""Folding like rounds in a log that grows."""

from itertools import takewhile
from operator import eq

from core.wording.log import LogLine, by_time, condensed

# A new line can fold its own round with the two before it, or take that round out of a fold.
_OPEN_ROUNDS = 3


class RoundFolder:
    """Folds runs of like rounds as a log grows. It keeps only the lines that could change."""

    def __init__(self) -> None:
        self._open: list[LogLine] = []

    def add(self, lines: list[LogLine]) -> tuple[int, list[LogLine]]:
        """How many lines to take off the end of the folded log, and those to put there."""
        stale = condensed(self._open)
        lines = self._open + lines
        fresh = condensed(lines)
        self._open = []
        for time, (first, *_rest) in by_time(fresh)[-_OPEN_ROUNDS:]:
            # A fold reads the same without the rounds in its middle.
            last = time if first.until is None else first.until
            kept = {time, *range(max(time, last - _OPEN_ROUNDS + 1), last + 1)}
            self._open += (line for line in lines if line.time in kept)
        same = len([*takewhile(bool, map(eq, stale, fresh))])
        return len(stale) - same, fresh[same:]
