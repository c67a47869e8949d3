"""Times the real app in a terminal, turn about with a bare Textual app. POSIX only.

python -m tests.benchmarks.speed [ROUNDS]
"""

import compileall
import os
import select
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median
from time import perf_counter

import tomli_w

from core.contest.setup import SWITCHES
from tests.benchmarks import samples
from tests.playing import contest
from tests.terminal import ENTER, GETAWAY, PATIENCE, Terminal

BARE = (sys.executable, Path(__file__).with_name("bare.py"))
CTRL_E, F7 = "\x05", "\x1b[18~"
ENTERS = 12
# What is measured, what it is measured against, and the ratio to stay under.
GOALS = (
    ("home", "bare launch", 1.5),
    ("home, 500 games", "bare launch", 1.5),
    ("launch, 200 steps", "bare launch", 1.8),
    ("launch, 2000 steps", "bare launch", 2.7),
    ("Enter, 200 steps", "bare Enter", 4),
    ("Enter, 2000 steps", "Enter, 200 steps", 1.25),
    ("play, one answer", "bare launch", 1),
    ("MiB, 2000 steps", "bare MiB", 2),
    ("list 500", "list 50", 11),
    ("search 500", "search 50", 11),
    ("export 500", "export 50", 11),
    ("odds", "play, no answer", 1.5),
    ("first rows, 500", "first rows, 50", 1.5),
    ("best play, fatal rolls, 25", "play, no answer", 2),
    ("best play, every rule, 25", "play, no answer", 4),
    ("best play, every rule, 100", "play, no answer", 40),
)


class Stopwatch(Terminal):
    """Times by the raw output, since emulating a screen would take longer than drawing it."""

    def __init__(self, *command):
        self.started = perf_counter()
        super().__init__(*command)

    def press(self, *keys):
        self.output.clear()
        self.started = perf_counter()
        self.send(*keys)

    def until(self, text):
        """Milliseconds from the launch, or the last key, until some text is written."""
        while text.encode() not in self.output:
            assert self.read(PATIENCE), f"{text!r} never came"
        return 1000 * (perf_counter() - self.started)

    def rest(self, quiet=0.15):
        while self.read(quiet):
            pass

    def read(self, seconds=0):
        if came := bool(select.select([self._keyboard], [], [], seconds)[0]):
            self.output += os.read(self._keyboard, 1 << 16)
        return came

    def mebibytes(self):
        return (
            int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.process.pid)])) / 1024
        )


def bare():
    with Stopwatch(*BARE) as app:
        yield "bare launch", app.until("Ready")
        for count in range(1, ENTERS + 1):
            app.rest()
            app.press(ENTER)
            yield "bare Enter", app.until(f"Count {count}")
        yield "bare MiB", app.mebibytes()


def home(name):
    with Stopwatch(*GETAWAY) as app:
        yield name, app.until("New campaign")


def game(sample, steps):
    path = Path(shutil.copy(sample, sample.with_name("played.toml")))
    coming = list(samples.coming_words(path, ENTERS))
    with Stopwatch(*GETAWAY, path) as app:
        yield f"launch, {steps} steps", app.until("▸ ")
        app.rest(1)
        for words in coming:
            app.rest()
            app.press(ENTER)
            yield f"Enter, {steps} steps", max(map(app.until, words))
        yield f"MiB, {steps} steps", app.mebibytes()


def command(name, verb, sample, *arguments):
    path = shutil.copy(sample, sample.with_name("played.toml"))
    started = perf_counter()
    process = subprocess.Popen([*GETAWAY, verb, path, *arguments], stdout=subprocess.DEVNULL)
    _pid, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    yield name, 1000 * (perf_counter() - started)
    if name.endswith("100"):
        yield f"MiB, {name}", usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def best_play(folder):
    for name, rules, pool in (
        ("fatal rolls", ["fatal_rolls"], 25),
        ("every rule", SWITCHES, 25),
        ("every rule", SWITCHES, 100),
    ):
        (path := folder / "pool.toml").write_text(tomli_w.dumps(contest(*rules, pool=pool)))
        yield from command(f"best play, {name}, {pool}", "odds", path, "--pred", "finish")


def campaign(folder, games):
    """The list of games, then the log of them all searched for a word, then that log as a file."""
    with Stopwatch(*GETAWAY, folder) as app:
        drawn = app.until("Waits for")
        yield f"first rows, {games}", app.until("today")
        yield f"list {games}", app.until(f"{games} games") - drawn
        app.press(CTRL_E)
        app.until("to search")
        opened = app.started
        app.rest(0)
        app.press("wins")
        yield f"typing while reading {games}", app.until("wins")
        app.until("Day ")
        yield f"search {games}", 1000 * (perf_counter() - opened)
        app.press(F7)
        app.until("Format")
        app.rest()
        app.press(ENTER)
        yield f"export {games}", app.until("Written")


def measure(folder, rounds):
    games = {n: samples.long_game(folder / str(n) / "game.toml", n) for n in (40, 200, 2000)}
    homes = {n: samples.campaign(folder / f"home-{n}" / "marsh", n).parent for n in (50, 500)}
    empty = folder / "home"
    figures = defaultdict(list)
    for _round in range(rounds):
        for where, run in (
            (empty, bare()),
            (folder / "nothing", home("home")),
            (homes[500], home("home, 500 games")),
            (empty, game(games[200], 200)),
            (empty, bare()),
            (empty, game(games[2000], 2000)),
            (empty, command("play, one answer", "play", games[40], "day")),
            (empty, command("play, no answer", "play", games[40])),
            (empty, command("odds", "odds", games[40])),
            (empty, best_play(folder)),
            *((homes[n], campaign(homes[n] / "marsh", n)) for n in homes),
        ):
            os.environ.update(GETAWAY_HOME=str(where), LANGUAGE="en")
            for name, figure in run:
                figures[name].append(figure)
    return {name: median(each) for name, each in figures.items()}


def report(medians):
    print(f"{'Medians, in ms':28}{'':7}  {'against':18}{'':7}{'ratio':>7}{'goal':>6}")
    for name, against, goal in GOALS:
        ratio = medians[name] / medians[against]
        figures = f"{name:28}{medians[name]:7.1f}  {against:18}{medians[against]:7.1f}"
        print(f"{figures}{ratio:7.2f}{goal:6}{'  MISSED' * (ratio > goal)}")
    for name in sorted(medians.keys() - {name for goal in GOALS for name in goal}):
        print(f"{name:28}{medians[name]:7.1f}")


if __name__ == "__main__":
    # An installed app has its bytecode, whatever this shell says about writing it.
    for package in ("core", "saves", "tui"):
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        report(measure(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 15))
