"""Writing to the terminal or a pipe, from a command."""

import errno
import json
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import TextIO

from core.errors import GetawayError
from core.reading.text import clean
from core.wording.language import _
from saves.files.disk import explain

REFUSED = 2


class NotShown(GetawayError):
    """A command did its work, but could not print the result."""


def show(lines: Iterable[str]) -> bool:
    """Print lines, and say whether they were all taken."""
    try:
        _write(sys.stdout, lines)
    except OSError as error:
        # The reader has seen enough. Windows calls that an invalid argument.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise NotShown(
                _("The output could not be written. {cause}", cause=explain(error))
            ) from None
        return False
    return sys.stdout is not None


def show_json(value: object) -> bool:
    return show([json.dumps(value, ensure_ascii=False)])


def complain(*messages: str) -> None:
    """Say something on standard error. A path in it may hold any character, so it is cleaned."""
    with suppress(OSError):
        _write(sys.stderr, map(clean, messages))


def _write(stream: TextIO | None, lines: Iterable[str]) -> None:
    if stream is None:
        return
    try:
        stream.writelines(f"{line}\n" for line in lines)
        stream.flush()
    except OSError:
        # Python would complain at exit of what is still unflushed.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        raise
