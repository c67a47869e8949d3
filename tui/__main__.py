"""The process: `getaway`, or `python -m tui`."""

import gc
import sys

# Starting up makes many objects and little garbage. Collecting as often as Python would, and
# again at the exit, takes over a tenth of a command's time.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def run() -> int:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    from tui.commands.cli import main

    status = main()
    gc.freeze()
    return status


if __name__ == "__main__":
    sys.exit(run())
