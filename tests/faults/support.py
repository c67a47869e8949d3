"""Games on disk, real commands, and the ways of making things go wrong for them."""

import ctypes
import os
import subprocess
import sys
from contextlib import suppress

import pytest

from core.engine import referee
from saves.files import disk
from saves.game.file import GameFile
from tests.terminal import GETAWAY, PATIENCE, Terminal

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals, limits and terminals")

SECRET = "the butler is a mimic"
# At equal speeds nothing ends it, and Enter always runs one more round.
CHASE = """\
# For the next evening
game = "dungeon"
title = "The long run"
seed = 7
distance = 100

[fleeing]
speed = 60
tires = false

[pursuing]
speed = 60
"""


def game(folder, *answers, name="game", setup=CHASE):
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{name}.toml"
    path.write_bytes(setup.encode())
    if answers:
        play(path, *answers)
    return path


def play(path, *answers):
    file = GameFile.open(path)
    for answer in answers:
        referee.answer(file.history, answer)
    file.save()


def answers(path):
    """The answer of each step in a file, or the text if it is a note."""
    steps = GameFile.open(path).history.steps[1:]
    return [step.events[0].text if step.kind == "note" else step.answer for step in steps]


def names(folder):
    return sorted(path.name for path in folder.iterdir() if path.name != disk.LOCK_NAME)


def _environment(prepare):
    # Under a cap on file size, Python would leave its own cache files cut short.
    return {"PYTHONDONTWRITEBYTECODE": "1"} if prepare else {}


def getaway(*arguments, prepare=None, program=GETAWAY, env=None, **streams):
    """Run a command to its end."""
    return subprocess.run(
        [*program, *map(str, arguments)],
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams,
        stdin=subprocess.DEVNULL,
        env=os.environ | _environment(prepare) | (env or {}),
        preexec_fn=prepare,
        encoding="utf-8",
        timeout=PATIENCE * 2,
        check=False,
    )


def refusal(result):
    """The one plain message of a command that was refused."""
    assert (result.returncode, result.stdout) == (2, ""), result.stderr
    (message,) = result.stderr.splitlines()
    return message


def app(*arguments, prepare=None, program=GETAWAY, size=(200, 30), cwd=None):
    """The app in a terminal, by default so wide that no message is broken over two rows."""
    return Terminal(
        *program, *arguments, size=size, env=_environment(prepare), prepare=prepare, cwd=cwd
    )


def with_a_bug(where, name, *, after_its_work=False):
    """The command, with one function made to fail as it handles a secret."""
    script = (
        "import pkgutil, sys\n"
        f"owner = pkgutil.resolve_name({where!r})\n"
        f"real = getattr(owner, {name!r})\n"
        "def bug(*arguments, **more):\n"
        f"    {after_its_work} and real(*arguments, **more)\n"
        f"    note = {SECRET!r}\n"
        "    raise KeyError(note)\n"
        f"setattr(owner, {name!r}, bug)\n"
        "from tui.commands.cli import main\n"
        "sys.exit(main())"
    )
    return sys.executable, "-c", script


# What follows is for `prepare`, and runs in the child.


def room_for(size):
    """A disk that is full once a file is this long."""
    import resource

    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def capped():
    """1 GiB, and enough of the processor for a slow machine, but not for work that runs away."""
    import resource

    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
    with suppress(ValueError):  # macOS takes no cap on memory.
        resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))


def unprivileged():
    """Make even root obey file modes."""
    if os.geteuid() == 0 and sys.platform == "linux":
        drop_capability, override_modes, read_anything = 24, 1, 2
        for capability in (override_modes, read_anything):
            ctypes.CDLL(None).prctl(drop_capability, capability, 0, 0, 0)
