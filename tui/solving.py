"""Keeping the solving of best play, which can take seconds, off the keys' thread."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from textual.dom import DOMNode

from core.engine import progress
from core.engine.game import State
from core.errors import GetawayError, Refused
from core.odds.solver import solver_for
from core.odds.wording import short_forecast
from core.wording.narrator import AnyNarrator
from tui.workers import call_on_screen, progress_to, working


class Unsolved(GetawayError):
    """Something needs best play that has yet to be solved."""


@contextmanager
def only_if_solved() -> Iterator[None]:
    """Raise `Unsolved` where the block would have to wait for best play."""

    def refuse(_done: int, _total: int) -> None:
        raise Unsolved

    with progress.watched_by(refuse):
        yield


def solve_then(
    screen: DOMNode,
    say: Callable[[str], object],
    trial: Callable[[], object],
    then: Callable[[], object],
) -> None:
    """Run a trial in a worker, so that all it needs gets solved. A later one drops it."""

    def work() -> None:
        shown = progress_to(lambda done, total: say(working(done, total)))
        with progress.watched_by(shown), suppress(Refused):
            trial()
        call_on_screen(then)

    say(working(0, 1))
    screen.run_worker(work, group="solving", exclusive=True, thread=True)


def tell_the_odds(narrator: AnyNarrator, state: State, show: Callable[[str], object]) -> None:
    """From a worker, show the short forecast. Under a standing order, that takes solving."""
    with progress.watched_by(progress_to(lambda done, total: show(working(done, total)))):
        words = short_forecast(narrator, solver_for(narrator.game), state)
    call_on_screen(show, words)
