"""What the screens' thread workers share: their groups, and the way back to the screen."""

from collections.abc import Callable
from time import monotonic
from typing import TypeVarTuple

from textual.worker import WorkerCancelled, get_current_worker

from core.wording.language import _

Arguments = TypeVarTuple("Arguments")

# The groups whose results a key may need, and for which `Keyboard` therefore waits a moment.
READING, SEARCHING, WRITING = "reading", "searching", "writing"
_REPORT_SECONDS = 0.15


def stop_if_cancelled() -> None:
    """End this worker if its screen has closed, or has started a newer one in its group."""
    if get_current_worker().is_cancelled:
        raise WorkerCancelled


def call_on_screen(show: Callable[[*Arguments], object], *arguments: *Arguments) -> None:
    """Call `show` on the app's thread and wait for it, unless this worker is cancelled by then."""
    worker = get_current_worker()

    def show_if_wanted() -> None:
        if not worker.is_cancelled and worker.node.is_attached:
            show(*arguments)

    stop_if_cancelled()
    try:
        app = worker.node.app
    except RuntimeError:  # The screen has closed since that look, and has no app any more.
        return
    app.call_from_thread(show_if_wanted)


def working(done: int, total: int) -> str:
    return _("Working out best play: {percent}%…", percent=100 * done // total)


def progress_to(show: Callable[[int, int], object]) -> Callable[[int, int], None]:
    """What a long loop calls at each turn, to be stopped there and now and then to be shown."""
    shown_at = monotonic()

    def progress(done: int, total: int) -> None:
        nonlocal shown_at
        stop_if_cancelled()
        if monotonic() - shown_at > _REPORT_SECONDS:
            call_on_screen(show, done, total)
            shown_at = monotonic()

    return progress
