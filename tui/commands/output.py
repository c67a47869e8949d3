"""Writing to the terminal or a pipe, from a command."""

import json
import os
import sys
from collections.abc import Iterable

from core.text import clean

REFUSED = 2


def show(lines: Iterable[str]) -> None:
    try:
        sys.stdout.writelines(f"{line}\n" for line in lines)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has seen enough. Python would complain at exit of what is still unflushed.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def show_json(value: object) -> None:
    show([json.dumps(value, ensure_ascii=False)])


def complain(*messages: str) -> None:
    """Say something on standard error. A path in it may hold any character, so it is cleaned."""
    for message in messages:
        print(clean(message), file=sys.stderr)
