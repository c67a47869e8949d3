"""What large libraries and long second thoughts cost, in processor time. POSIX only.

python -m tests.benchmarks.cost [ROUNDS]
"""

import asyncio
import compileall
import os
import resource
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from datetime import datetime, timedelta
from pathlib import Path
from statistics import median
from time import process_time

import time_machine
import tomli_w

from core.engine import referee
from core.library import RosterEntry
from saves.campaign.folder import Campaign
from saves.game.file import GameFile
from saves.game.formats import FORMAT
from saves.publishing.publisher import publish
from tests.benchmarks import samples
from tests.chat.chatting import avrae, paste
from tests.playing import chase, contest
from tests.terminal import GETAWAY
from tests.tui.driving import press, running, saved, type_text, write_game

# What is measured, what it is measured against, and the ratio to stay under.
GOALS = (
    ("add to 1000", "play", 2),
    ("delete from 1000", "play", 2),
    ("check, 2000 undo/redo", "check, run=5000", 2),
    ("2000 rerolls", "200 rerolls", 11),
    ("step, 500 pages", "step, 50 pages", 1.5),
    ("inbox, 200 messages", "play", 2),
    ("inbox, 2000 messages", "inbox, 200 messages", 11),
    ("paste, after a year", "paste, first day", 1.25),
    ("die, played by chat", "die, at a table", 1.25),
)
A_DAY = "".join(avrae("Serpent", 15, minute=n) + avrae("Wren", 5, minute=n) for n in range(20))
ENTRY = '# Met in the fen\n[[roster]]\nname = "Monster {}"\nspeed = "120 (40)"\nsize = "2d4"\n\n'


def command(*arguments):
    """The seconds that a whole `getaway` process takes."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([*GETAWAY, *arguments], check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def change(folder, entries, edit):
    campaign = Campaign(folder)
    campaign.library_path.write_text(
        f"format = {FORMAT}\n" + "".join(map(ENTRY.format, range(entries)))
    )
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


def year_of_pastes(folder):
    """Leave a campaign whose inbox has read `A_DAY` on each day of the past year."""
    evening = datetime.now().replace(hour=20)
    for days_ago in range(365, 1, -1):
        with time_machine.travel((evening - timedelta(days=days_ago)).timestamp()):
            path = write_game(contest(), ["note=Go"], "game", folder)
            paste(f"{days_ago} days ago\n{A_DAY}", folder)
            path.unlink()


def days_paste(folder, record):
    """The seconds that one more day's paste takes, with the inbox record of another campaign."""
    shutil.rmtree(folder, ignore_errors=True)
    path = write_game(contest(), ["note=Go"], "game", folder)
    if record:
        shutil.copytree(record / "inbox", folder / "inbox")
    (folder / "chat.txt").write_text(A_DAY, encoding="utf-8")
    seconds = command("inbox", folder, folder / "chat.txt")
    assert saved(path).rolls == 20
    return seconds


def typed_die(folder, *, by_chat):
    """The seconds for which a typed `Wren 5` holds the app, in a campaign of twenty games."""
    shutil.rmtree(folder, ignore_errors=True)
    others = samples.campaign(folder, 20)
    players = [{"name": "tamsin", "plays": ["Wren"]}] if by_chat else []
    Campaign(others).library_path.write_text(tomli_w.dumps({"players": players}))
    path = write_game(contest(), ["note=Go"], "game", folder)

    async def type_dice():
        async with running(path) as pilot:
            seconds = []
            for die in ["Wren 5", "Serpent 15"] * 10:
                await type_text(pilot, die)
                started = process_time()
                await press(pilot, "enter")
                seconds.append(process_time() - started)
        assert saved(path).rolls == 10
        return median(seconds)

    return asyncio.run(type_dice())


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
    year_of_pastes(folder / "year")
    for _round in range(rounds):
        taken = {
            "play": command("play", shutil.copy(game, folder / "played.toml"), "day"),
            "add to 1000": change(folder, 1000, lambda library: library.adding(wisp)),
            "delete from 1000": change(folder, 1000, lambda library: library.without(middle)),
            "check, run=5000": command("check", folder / "run.toml"),
            "check, 2000 undo/redo": command("check", folder / "undone.toml"),
            "paste, first day": days_paste(folder / "day", None),
            "paste, after a year": days_paste(folder / "day", folder / "year"),
            "die, played by chat": typed_die(folder / "typed", by_chat=True),
            "die, at a table": typed_die(folder / "typed", by_chat=False),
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
