"""The app in a real terminal, which it hands back in good order however it ends."""

import asyncio
import codecs
import gc
import io
import signal
import sys
from functools import partial
from typing import Any, TextIO

from textual.css.query import NoMatches
from textual.dom import NoScreen
from textual.worker import WorkerFailed

from tui import crash
from tui.app import GetawayApp


class TerminalApp(GetawayApp):
    """The app with a crash report of its own: Textual's would print secret notes."""

    _bug: BaseException | None = None

    def on_ready(self) -> None:
        """Start the garbage collector, but exempt what launch made: it is nearly all kept."""
        gc.freeze()
        gc.enable()

    def _handle_exception(self, error: Exception) -> None:
        if self.return_code == 0 and isinstance(error, NoScreen | NoMatches):
            return  # A signal came as a screen was being built, and a closing app mounts nothing.
        self._bug = self._bug or (error.error if isinstance(error, WorkerFailed) else error)
        self.panic()

    def panic(self, *_renderables: Any) -> None:
        self._bug = self._bug or RuntimeError()
        super().panic()

    def run_to_the_end(self, display: TextIO) -> tuple[int, list[str]]:
        """The exit status, and what is to be said in the shell."""
        try:
            asyncio.run(self._run(display))
        except Exception as error:
            self._bug = self._bug or error
        if self._bug:
            return crash.CRASHED, [*crash.report(self._bug), *self.last_words]
        return 0, self.last_words

    async def _run(self, display: TextIO) -> None:
        if sys.platform != "win32":
            _forgive_the_terminal(display)
            # Left to their default, these would end the process with the terminal still garbled.
            for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGQUIT):
                asyncio.get_running_loop().add_signal_handler(number, self.exit)
        await self.run_async()


class _Display(io.FileIO):
    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError:
            return len(data)


def _forgive_the_terminal(display: TextIO) -> None:
    """Mend two ways in which Textual's threads die, neither of which has a setting.

    Writing to a closed window kills the one that draws, and the app then waits on it for ever.
    A byte that is not UTF-8 kills the one that reads keys.
    """
    from textual.drivers import linux_driver

    buffer = io.BufferedWriter(_Display(display.fileno(), "w", closefd=False))
    # Textual draws on whatever has this name.
    vars(sys)["__stderr__"] = io.TextIOWrapper(buffer, display.encoding, "replace")
    vars(linux_driver)["getincrementaldecoder"] = lambda encoding: partial(
        codecs.getincrementaldecoder(encoding), "ignore"
    )
