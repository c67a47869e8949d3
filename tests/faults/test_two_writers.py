"""Two apps, an app and a command, or an editor, on one file."""

import os
import subprocess
import sys

import pytest

from core.engine import referee
from saves.campaign.folder import Campaign
from saves.errors import Conflict
from saves.files import disk
from saves.game.file import GameFile
from saves.settings import load_settings
from tests.faults.support import (
    CHASE,
    SECRET,
    answers,
    app,
    game,
    getaway,
    play,
    posix_only,
    refusal,
)
from tests.terminal import ENTER, F2, PATIENCE, QUIT

pytestmark = [posix_only, pytest.mark.slow]

RACER = """\
import sys
from pathlib import Path
from core.library import RosterEntry
from saves.files import disk
from saves.campaign.folder import Campaign
from saves.settings import save_settings
from tui.commands.cli import main

disk._LOCK_SECONDS = 60
me, path = sys.argv[1], Path(sys.argv[2])
print(file=sys.stderr, flush=True)
input()
"""


def race(path, work, racers=("a", "b", "c")):
    """Run some lines in several processes at once. Returns what each put on standard error."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    processes = [
        subprocess.Popen([sys.executable, "-c", RACER + work, me, path], text=True, **pipes)
        for me in racers
    ]
    for process in processes:
        process.stderr.readline()
    for process in processes:
        print(file=process.stdin, flush=True)
    said = [process.communicate(timeout=PATIENCE)[1] for process in processes]
    assert not any(process.returncode for process in processes), said
    return said


def test_racing_commands_keep_each_step_that_was_accepted_and_no_other(folder):
    path = game(folder)
    work = """\
for n in range(15):
    main(["play", str(path), f"note={me}{n}"])
    if main(["play", str(path), "run", f"note=ran {me}{n}"]) == 0:
        print(f"ran {me}{n}", file=sys.stderr)
"""
    said, kept = "".join(race(path, work)).splitlines(), answers(path)
    accepted = [line for line in said if line.startswith("ran ")]
    notes = [f"{me}{n}" for me in "abc" for n in range(15)]
    assert sorted(kept) == sorted([*notes, *accepted, *["run"] * len(accepted)])
    assert all("just changed it" in line for line in said if line not in accepted)


def test_racing_changes_to_a_campaign_and_the_settings_are_all_kept(folder):
    work = """\
for n in range(8):
    Campaign(path).change(lambda library: library.with_saved(RosterEntry(name=f"{me}{n}")))
save_settings(**{"a": {"theme": "light"}, "b": {"odds": False}, "c": {"units": "metres"}}[me])
"""
    race(folder, work)
    assert len(Campaign(folder).library().roster) == 24
    assert load_settings() == (("auto", "light", False, "metres"), [])


def test_an_edit_that_keeps_the_size_and_the_time_is_still_noticed(folder):
    path = game(folder, "run")
    file, before = GameFile.open(path), path.stat()
    path.write_bytes(edited := path.read_bytes().replace(b"long run", b"last run", 1))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    referee.answer(file.history, "run")
    with pytest.raises(Conflict):
        file.save()
    assert path.read_bytes() == edited


def test_a_folder_held_by_a_stuck_writer_is_given_up_on(folder):
    path = game(folder, "run")
    script = (
        "import sys, saves.files.disk as d, tui.commands.cli as c; "
        "d._LOCK_SECONDS = 0; sys.exit(c.main())"
    )
    with disk.locked(path):
        result = getaway("play", path, "run", program=(sys.executable, "-c", script))
    assert "Another copy of Getaway is saving" in refusal(result)
    assert answers(path) == ["run"]


def test_two_apps_and_the_players_follow_each_other(folder):
    path = game(folder, "run")
    with app(path) as one, app(path) as other, app(path, "--players") as players:
        for terminal in (one, other, players):
            terminal.wait_for("Round 2")
        one.send(ENTER, f"secret={SECRET}", ENTER)
        other.wait_for(SECRET)
        other.wait_for("changed elsewhere")
        other.send("note=Rain", ENTER)
        for terminal in (one, players):
            terminal.wait_for("Rain")
        assert SECRET.encode() not in players.output
    assert answers(path) == ["run", "run", SECRET, "Rain"]


def test_an_answer_half_typed_before_a_command_played_is_not_applied(folder):
    path = game(folder, "run")
    with app(path) as terminal:
        terminal.wait_for("Round 2")
        terminal.send("halt=2")
        terminal.wait_for("halt=2")
        assert getaway("play", path, "run").returncode == 0
        terminal.wait_for("Round 3")
        terminal.send(ENTER)
        terminal.wait_for("was not played")
        assert answers(path) == ["run", "run"]
        terminal.send(ENTER)
        terminal.wait_until(lambda: answers(path) == ["run", "run", "halt=2"])


def test_an_answer_from_a_menu_opened_on_an_older_prompt_is_not_applied(folder):
    path = game(folder, "run")
    with app(path) as terminal, app(path, "--players") as players:
        terminal.wait_for("Round 2")
        terminal.send(F2, "keep running")
        terminal.wait_for("Keep running, round after")
        # Following five changes takes a watcher longer than any allowance for reaction time.
        for number in range(3, 8):
            play(path, "run")
            players.wait_for(f"Round {number}")
        terminal.send(ENTER)
        terminal.wait_for("was not played")
        terminal.wait_for("Round 7")
    assert answers(path) == ["run"] * 6


def test_an_editors_changes_are_shown_and_kept(folder):
    path = game(folder, "run")
    with app(path) as terminal:
        terminal.wait_for("Round 2")
        text = path.read_text()
        replace(path, text.replace('"The long run"', "The last run", 1))
        terminal.wait_for("line 3")
        replace(path, "# Mended\n" + text.replace("long run", "last run", 1))
        terminal.wait_for("The last run ")
        terminal.wait_for("changed elsewhere")
        terminal.send(ENTER)
        terminal.wait_for("Round 3")
    assert path.read_text().startswith("# Mended\n")
    assert answers(path) == ["run", "run"]


def replace(path, text):
    """Save as most editors do, so that the app never sees half of it."""
    (new := path.with_name("swap")).write_text(text)
    new.replace(path)


def test_steps_that_an_editors_stale_copy_wipes_out_are_kept_beside_the_file(folder):
    path = game(folder, "run")
    in_the_editor = path.read_text()
    with app(path) as terminal:
        terminal.wait_for("Round 2")
        terminal.send(ENTER, ENTER)
        terminal.wait_for("Round 4")
        replace(path, in_the_editor)
        terminal.wait_for("game.toml.overwritten")
    assert (answers(path), answers(folder / "game.toml.overwritten")) == (["run"], ["run"] * 3)


def test_a_game_whose_file_is_emptied_is_kept_beside_it_on_leaving(folder):
    path = game(folder, "run")
    with app(path) as terminal:
        terminal.wait_for("Round 2")
        path.write_bytes(b"")
        terminal.wait_for("Say which game this is")
        terminal.send(QUIT)
        terminal.wait_for_exit()
        assert "game.toml.overwritten" in terminal.last_words
    assert answers(folder / "game.toml.overwritten") == ["run"]


def test_an_answer_to_a_setup_that_has_since_been_edited_is_not_applied(folder):
    path = game(folder)
    with app(path) as terminal:
        terminal.wait_for("Round 1")
        terminal.send("stand")
        terminal.wait_until(lambda: "Enter takes" not in terminal.text)
        replace(path, CHASE.replace("distance = 100", "distance = 10"))
        terminal.wait_for("changed elsewhere")
        terminal.send(ENTER)
        terminal.wait_for("was not played")
    assert answers(path) == []
