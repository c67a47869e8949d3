"""Work whose result the next key acts on, such as a search or a list."""

from collections.abc import Callable

from tui.errands import Errand, Progress, T

# Each is about a tenth of a second of reading.
FEW_BYTES = 256 * 1024
FEW_STEPS = 2000


class Chore(Errand):
    def do(
        self, work: Callable[[Progress], T], done: Callable[[T], object], *, small: bool
    ) -> None:
        """Small work is finished before the next key, which would otherwise overtake it."""
        if small:
            self._runs += 1
            done(work(lambda _count, _total: None))
        else:
            self.start(work, done)
