"""What large libraries and long second thoughts cost, in processor time. POSIX only.

python -m tests.benchmarks.cost [ROUNDS]
"""

import compileall
import os
import resource
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median
from time import process_time

import tomli_w

from core.engine import referee
from core.library import RosterEntry
from saves.campaign.folder import Campaign
from saves.game.file import GameFile
from saves.publishing.publisher import publish
from tests.benchmarks import samples
from tests.chat.chatting import avrae
from tests.playing import chase, contest
from tests.terminal import GETAWAY
from tests.tui.driving import saved, write_game

# What is measured, what it is measured against, and the ratio to stay under.
GOALS = (
    ("add to 1000", "play", 2),
    ("delete from 1000", "play", 2),
    ("check, 2000 undo/redo", "check, run=5000", 2),
    ("2000 rerolls", "200 rerolls", 11),
    ("step, 500 pages", "step, 50 pages", 1.5),
    ("inbox, 200 messages", "play", 2),
    ("inbox, 2000 messages", "inbox, 200 messages", 11),
)
ENTRY = '# Met in the fen\n[[roster]]\nname = "Monster {}"\nspeed = "120 (40)"\nsize = "2d4"\n\n'


def command(*arguments):
    """The seconds that a whole `getaway` process takes."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([*GETAWAY, *arguments], check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def change(folder, entries, edit):
    campaign = Campaign(folder)
    campaign.library_path.write_text("".join(map(ENTRY.format, range(entries))))
    started = process_time()
    campaign.change(edit)
    return process_time() - started


def play(path, setup, answers):
    """The seconds that it takes to give a new game some answers, and save it."""
    path.write_text(tomli_w.dumps({"seed": 7} | setup))
    file, started = GameFile.open(path), process_time()
    for answer in answers:
        referee.answer(file.history, answer)
    file.save()
    return process_time() - started


def inbox(folder, messages):
    """The seconds that a paste takes, of rolls for six games that the preds always win."""
    shutil.rmtree(folder, ignore_errors=True)
    for n in range(6):
        write_game(contest(pred=f"Pred {n}", prey=f"Prey {n}"), ["note=Go"], f"game-{n}", folder)
    rolls = (
        avrae(f"{'Prey' if n % 2 else 'Pred'} {n // 2 % 6}", 5 if n % 2 else 15, minute=n // 12)
        for n in range(messages)
    )
    (folder / "chat.txt").write_text("".join(rolls), encoding="utf-8")
    seconds = command("inbox", folder, folder / "chat.txt")
    assert sum(saved(path).rolls for path in folder.glob("*.toml")) == messages // 2
    return seconds


def measure(folder, rounds):
    game = samples.long_game(folder / "game.toml", 40)
    level = chase("dungeon", (90, 90), fleeing={"tires": False}, distance=60)
    play(folder / "run.toml", level, ["run=5000"])
    play(folder / "undone.toml", level, ["run=5000", *["undo", "redo"] * 2000])
    wisp, middle = RosterEntry(name="Wisp"), RosterEntry(name="Monster 500")
    for games in (50, 500):
        campaign = Campaign(samples.campaign(folder / str(games), games))
        campaign.library_path.write_text("players_pages = true")
        publish(campaign.folder)
    figures = defaultdict(list)
    for _round in range(rounds):
        taken = {
            "play": command("play", shutil.copy(game, folder / "played.toml"), "day"),
            "add to 1000": change(folder, 1000, lambda library: library.adding(wisp)),
            "delete from 1000": change(folder, 1000, lambda library: library.without(middle)),
            "check, run=5000": command("check", folder / "run.toml"),
            "check, 2000 undo/redo": command("check", folder / "undone.toml"),
        }
        for games in (50, 500):
            played = folder / str(games) / "game-1.toml"
            taken[f"step, {games} pages"] = command("play", played, "decision")
        for n in (200, 2000):
            taken[f"inbox, {n} messages"] = inbox(folder / "chat", n)
            taken[f"{n} rerolls"] = play(folder / "re.toml", contest(), ["roll", *["reroll"] * n])
        for name, seconds in taken.items():
            figures[name].append(seconds)
    return {name: median(each) for name, each in figures.items()}


def report(medians):
    print(f"{'Medians, in seconds':31}  {'against':27}{'ratio':>7}{'goal':>6}")
    for name, against, goal in GOALS:
        ratio = medians[name] / medians[against]
        figures = f"{name:24}{medians[name]:7.2f}  {against:20}{medians[against]:7.2f}"
        print(f"{figures}{ratio:7.2f}{goal:6}{'  MISSED' if ratio > goal else ''}")


if __name__ == "__main__":
    # An installed app has its bytecode, whatever this shell says about writing it.
    for package in ("core", "saves", "tui"):
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(GETAWAY_HOME=str(Path(scratch) / "home"), LANGUAGE="en")
        report(measure(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 5))
