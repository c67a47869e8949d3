"""Work that must outlive any one screen and hold up no key: publishing, and the clipboard."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from threading import Lock, Thread
from typing import Any, TypeVar

from textual.app import App

T = TypeVar("T")
_CLIPBOARD_SECONDS = 3


class PublishingQueue:
    """Rewrites the players' pages in a thread after the screen is drawn. Steps may share a run."""

    def __init__(self, app: App[Any], tell: Callable[[list[str]], object]) -> None:
        self._app, self._tell = app, tell
        self._waiting: dict[Path, Path | None] = {}
        self._running = Lock()

    def add(self, folder: Path, unsaved: Path | None = None) -> list[str]:
        self._waiting[folder] = unsaved
        if self._app.is_running and self._app.screen_stack:
            # The step has yet to ask for its redrawing, which must come first.
            self._app.call_later(self._app.screen.call_after_refresh, self._start)
        return []

    def _start(self) -> None:
        self._app.run_worker(self._work, group="publishing", description="publishing", thread=True)

    def _work(self) -> None:
        if remarks := self.finish():
            self._app.call_later(self._tell, remarks)

    def finish(self) -> list[str]:
        """Publish whatever still waits, and return what the GM should be told."""
        remarks = []
        with self._running:
            while self._waiting:
                from saves.session import publish_now  # It loads pydantic.

                folder = next(iter(self._waiting.copy()))
                remarks += publish_now(folder, self._waiting.pop(folder))
        return remarks


async def in_daemon_thread(work: Callable[[], T]) -> T:
    """Wait for work that may hang. Unlike a worker's thread, it cannot keep the app open."""
    result = Future[T]()

    def run() -> None:
        if result.set_running_or_notify_cancel():
            try:
                result.set_result(work())
            except Exception as error:
                result.set_exception(error)

    Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(result)


async def copy_to_system_clipboard(text: str) -> bool:
    """Whether the system took the text. A helper program that hangs is left behind."""

    def copy() -> bool:
        import pyperclip

        pyperclip.copy(text)
        return pyperclip.paste().splitlines() == text.splitlines()

    # Under WSL, pyperclip raises a bare Exception.
    with suppress(Exception):
        return await asyncio.wait_for(in_daemon_thread(copy), _CLIPBOARD_SECONDS)
    return False
