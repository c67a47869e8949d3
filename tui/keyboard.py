"""Keys, taken one at a time and in the order they were typed."""

import asyncio
from collections.abc import Awaitable, Callable
from time import monotonic
from typing import Any

from textual import events
from textual.app import App
from textual.dom import DOMNode
from textual.worker import Worker

from core.reading.text import clean
from tui.workers import READING, SEARCHING, WRITING

Typed = events.Key | events.Paste

# Under a Russian layout some terminals send Ctrl with the Cyrillic letter on the same key.
_SAME_KEY = dict(zip("йцукенгшщзфывапролдячсмить", "qwertyuiopasdfghjklzxcvbnm", strict=True))
_PATIENCE_SECONDS = 2
_WORKER_SECONDS = 0.3
_POLL_SECONDS = 0.005


class Keyboard:
    """Holds each key back until the one before has had its whole effect.

    Textual passes a letter straight to the focused widget, while Enter travels
    up to the app and back, and a new screen takes no keys until it is built. So
    a burst of typing would be reordered, or partly lost. For the same reason a
    key waits a moment for a list that a worker is still filling.
    """

    def __init__(self, app: App[Any], deliver: Callable[[Typed], Awaitable[None]]) -> None:
        self._app = app
        self._deliver = deliver
        self.waiting: asyncio.Queue[Typed] = asyncio.Queue()
        self._slow_workers: set[Worker[Any]] = set()

    async def run(self) -> None:
        await self._settle()
        while True:
            event = await self.waiting.get()
            # Text typed into a search line has no need of the list under it.
            await self._wait_for({WRITING} if _is_text(event) else {READING, SEARCHING, WRITING})
            await self._deliver(self._mended(event))
            await self._settle()
            self.waiting.task_done()

    async def _wait_for(self, groups: set[str]) -> None:
        """Give workers a moment to finish. One that needs longer holds up no further key."""
        deadline = monotonic() + _WORKER_SECONDS
        while busy := {each for each in self._app.workers if each.group in groups}:
            if busy <= self._slow_workers or monotonic() >= deadline:
                self._slow_workers = busy
                return
            await asyncio.sleep(_POLL_SECONDS)
            await self._settle()

    def _mended(self, event: Typed) -> Typed:
        if isinstance(event, events.Paste):
            rows = (map(clean, line.split("\t")) for line in event.text.splitlines())
            return events.Paste("\n".join("\t".join(cells) for cells in rows))
        held, _plus, letter = event.key.rpartition("+")
        if held == "ctrl" and letter.lower() in _SAME_KEY:
            return events.Key(f"ctrl+{_SAME_KEY[letter.lower()]}", None)
        return event

    async def _settle(self) -> None:
        """Follow messages from the focus up to the app, until two passes find nothing moved."""
        quiet, path = 0, self._path()
        while quiet < 2:
            for node in path:
                await _drained(node)
            before, path = path, self._path()
            quiet = quiet + 1 if path == before else 0

    def _path(self) -> list[DOMNode]:
        if not self._app.screen_stack:
            return []
        return (self._app.focused or self._app.screen).ancestors_with_self


def _is_text(event: Typed) -> bool:
    return isinstance(event, events.Paste) or event.is_printable or event.key == "backspace"


async def _drained(node: DOMNode) -> None:
    """Wait until a node has handled what was sent to it so far, or has closed."""
    reached = asyncio.get_running_loop().create_future()
    if node.call_later(lambda: reached.set_result(None)):
        either = [reached] if isinstance(node, App) or not node.is_running else [reached, node.task]
        await asyncio.wait(either, timeout=_PATIENCE_SECONDS, return_when=asyncio.FIRST_COMPLETED)
