"""A round step for a picture's scale."""

from itertools import count


def round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20, 50 and so on that is at least so large."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if step >= least))
