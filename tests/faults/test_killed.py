"""`kill -9` at any instant: a file holds the step before or the step after."""

import os
import random
import re
import signal
import sys
import time
from itertools import count

import pytest

from saves.campaign.folder import Campaign
from saves.errors import Damaged
from saves.files import disk
from saves.game.file import GameFile
from saves.game.recovery import plan_recovery
from saves.settings import load_settings, save_settings
from tests.faults.support import answers, app, game, names, play, posix_only
from tests.terminal import ENTER

pytestmark = [
    posix_only,
    pytest.mark.slow,
    pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning"),
]

LANGUAGES_AND_THEMES = [("en", "light"), ("auto", "dark"), ("en", "dark"), ("auto", "light")]


class Game:
    """Each of these three keeps a count in one kind of file."""

    def __init__(self, folder, _home):
        self.path = game(folder, "note=0")

    def save(self, number):
        play(self.path, f"note={number}")

    def holds(self, number):
        return answers(self.path) == [str(n) for n in range(number + 1)]

    def restart(self):
        game(self.path.parent, "note=0")


class Library:
    def __init__(self, folder, _home):
        self.campaign = Campaign(folder)
        self.path = self.campaign.library_path
        self.restart()

    def save(self, number):
        self.campaign.change(lambda library: library.but(name=f"Night {number}"))

    def holds(self, number):
        kept = self.path.read_text().startswith("# Tuesdays")
        return kept and self.campaign.library().name == f"Night {number}"

    def restart(self):
        self.path.write_text("# Tuesdays\n")
        self.save(0)


class Settings:
    def __init__(self, _folder, home):
        self.path = home / "settings.toml"
        self.restart()

    def save(self, number):
        language, theme = LANGUAGES_AND_THEMES[number % 4]
        save_settings(language=language, theme=theme)

    def holds(self, number):
        settings, problems = load_settings()
        return not problems and settings[:2] == LANGUAGES_AND_THEMES[number % 4]

    def restart(self):
        self.save(0)


def forked(work):
    """A new process, without the cost of starting Python."""
    if child := os.fork():
        return child
    try:
        disk._lock_for.cache_clear()  # A lock may not be used across a fork.
        work()
        os._exit(0)
    finally:
        os._exit(1)


def killed_at_call(number, work):
    """Do some work in a process that is killed just before one of its calls to the system.

    Returns False if the work was over by then.
    """
    calls = count()

    def watch(_frame, event, function):
        owner = getattr(function, "__self__", None)
        module = getattr(owner, "__name__", type(owner).__module__)
        pure = getattr(function, "__name__", "") == "fspath"
        system = event == "c_call" and module in ("posix", "fcntl", "io", "_io") and not pure
        if system and next(calls) == number:
            os.kill(os.getpid(), signal.SIGKILL)

    def watched():
        sys.setprofile(watch)
        work()

    status = os.waitstatus_to_exitcode(os.waitpid(forked(watched), 0)[1])
    assert status in (0, -signal.SIGKILL)
    return bool(status)


def assert_no_strays(path):
    assert set(names(path.parent)) <= {path.name, disk.TEMPORARY_NAME}


@pytest.mark.parametrize(("kind", "stride"), [(Game, 1), (Library, 4), (Settings, 4)])
def test_a_kill_before_any_system_call_leaves_the_old_or_the_new(folder, home, kind, stride):
    kept, found = kind(folder, home), []
    while killed_at_call(len(found) * stride, lambda: kept.save(1)):
        found.append(kept.holds(1))
        assert kept.holds(0) or kept.holds(1)
        assert_no_strays(kept.path)
        kept.restart()
    assert (found[0], found[-1], sorted(found)) == (False, True, found)
    assert names(kept.path.parent) == [kept.path.name]


@pytest.mark.parametrize(("kind", "tries"), [(Game, 140), (Library, 30), (Settings, 30)])
def test_a_kill_at_a_random_instant_keeps_every_step_that_was_shown(folder, home, kind, tries):
    kept, chance = kind(folder, home), random.Random(7)
    for _ in range(tries):
        reading, writing = os.pipe()

        def save_and_show(writing=writing):
            for number in count(1):
                kept.save(number)
                os.write(writing, b".")

        child = forked(save_and_show)
        os.close(writing)
        with open(reading, "rb") as shown:  # noqa: PTH123 - a pipe has no path
            assert shown.read(1)
            time.sleep(chance.uniform(0, 0.006))
            os.kill(child, signal.SIGKILL)
            last = 1 + len(shown.read())
        os.waitpid(child, 0)
        assert kept.holds(last) or kept.holds(last + 1)
        assert_no_strays(kept.path)
        kept.restart()


def test_a_kill_during_recovery_never_loses_the_original(folder):
    path = game(folder, "run", "run")
    cut = path.read_bytes()[:-20]
    for call in count():
        (copy := folder / "game.toml.damaged").unlink(missing_ok=True)
        path.write_bytes(cut)
        if not killed_at_call(call * 5, plan_recovery(path).keep):
            break
        try:
            GameFile.open(path)
        except Damaged:
            assert path.read_bytes() == cut
        else:
            assert (answers(path), copy.read_bytes()) == (["run"], cut)
    assert call > 5


def shown_round(terminal):
    return max(map(int, re.findall(r"Round (\d+)", terminal.text)), default=0)


def test_the_app_killed_in_the_midst_of_play_has_kept_every_round_it_showed(folder):
    path = game(folder, "run")
    for more in (1, 5):
        start = len(answers(path)) + 1
        with app(path, size=(80, 24)) as terminal:
            terminal.wait_for(f"Round {start}")
            terminal.send(ENTER * 50)
            terminal.wait_until(lambda goal=start + more: shown_round(terminal) >= goal)
            terminal.process.kill()
            terminal.wait_for_exit()
        assert len(answers(path)) + 1 >= shown_round(terminal)
        assert_no_strays(path)
