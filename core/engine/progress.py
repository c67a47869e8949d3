"""A way for long work deep in the rules to be watched, and stopped, by whoever asked for it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Watcher = Callable[[int, int], object]
_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def report(done: int, total: int) -> None:
    """Called before each part of the work. The watcher may raise, to stop it there."""
    if watcher := _watcher.get():
        watcher(done, total)


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)
