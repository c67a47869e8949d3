"""Long work off the UI thread, so that keys are answered meanwhile."""

from collections.abc import Callable
from contextlib import suppress
from time import monotonic, sleep
from typing import Any, TypeVar

from textual.screen import Screen

T = TypeVar("T")
Progress = Callable[[int, int], None]
_REPORT_SECONDS = 0.15
_HEAD_START_SECONDS = 0.005
# Work on no more than this takes about a tenth of a second.
FEW_BYTES, FEW_STEPS = 256 * 1024, 2000


class _Superseded(Exception):
    """The screen has closed, or has asked for newer work."""


class Errand:
    """One kind of background work for a screen. Starting it again abandons the run before."""

    def __init__(self, screen: Screen[Any], report: Progress | None = None) -> None:
        self._screen, self._report = screen, report
        self._runs = 0

    def start(
        self, work: Callable[[Progress], T], done: Callable[[T], object], *, small: bool = False
    ) -> None:
        """`work` calls its argument now and then, which both reports and lets it be stopped.

        `small` work is done at once instead, so that the next key can act on its result.
        """
        self._runs += 1
        if small:
            done(work(lambda _count, _total: None))
            return
        run, reported = self._runs, monotonic()

        def wanted() -> bool:
            return run == self._runs and self._screen.is_attached

        def progress(count: int, total: int) -> None:
            nonlocal reported
            if not wanted():
                raise _Superseded
            if self._report and monotonic() - reported > _REPORT_SECONDS:
                reported = monotonic()
                self._screen.call_later(self._report, count, total)

        def in_thread() -> None:
            # Textual writes frames from a thread too, and the one just drawn should go out first.
            sleep(_HEAD_START_SECONDS)
            with suppress(_Superseded):
                progress(0, 1)
                result = work(progress)
                self._screen.call_later(lambda: wanted() and done(result))

        self._screen.run_worker(in_thread, thread=True)
