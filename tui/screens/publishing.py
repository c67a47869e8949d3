"""Keeping the players' page of a game up to date, without holding up a key."""

from threading import Lock

from textual.dom import DOMNode

from core.engine.history import History
from saves.exporting.players_page import refresh_page
from saves.game.file import GameFile


class Publisher:
    """Writes one page at a time, so that an older one never lands on top of a newer."""

    def __init__(self, screen: DOMNode) -> None:
        self._screen = screen
        self._waiting: dict[GameFile, History] = {}
        self._writing = Lock()

    def publish(self, file: GameFile) -> None:
        """Have a saved game's page written, once the screen is drawn."""
        if file.saved_steps and not file.unsaved:
            self._waiting[file] = file.history.draft()
            self._screen.call_after_refresh(self._start)

    def _start(self) -> None:
        self._screen.run_worker(self.finish, group="page", description="page", thread=True)

    def finish(self) -> None:
        """Write whatever still waits. A screen calls this as it closes."""
        with self._writing:
            while self._waiting:
                file = next(iter(self._waiting.copy()))
                refresh_page(file, self._waiting.pop(file))
