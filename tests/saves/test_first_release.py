"""A game that uses nothing new opens in the release that knew only format 1."""

import io
import json
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from tests.playing import CASES, chase
from tests.tui.driving import write_game

RELEASE = "3304a80d3704a8d51d7578682d723b89748b8250"


@pytest.fixture
def released(tmp_path):
    """Runs that release's command, taken from the repository's history."""
    command = ["git", "archive", RELEASE, "core", "saves", "tui"]
    archive = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True)
    if archive.returncode:
        pytest.skip("This copy has no history.")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(tmp_path / "release", filter="data")

    def run(*arguments):
        command = [sys.executable, "-m", "tui", *arguments]
        return subprocess.run(command, cwd=tmp_path / "release", capture_output=True, text=True)

    return run


def test_every_worked_game_opens_and_is_read_out_there(released):
    for number, line in enumerate((CASES / "games.jsonl").read_text("utf-8").splitlines()):
        case = json.loads(line)
        folder = write_game(case["setup"], [*case["answers"], "note=Rain"], str(number)).parent
    done = released("log", folder)
    assert (done.returncode, done.stderr, done.stdout.count("Rain")) == (0, "", number + 1)


@pytest.mark.parametrize("answer", ["obstacle=2", "dice=2d6"])
def test_a_game_that_has_come_to_use_something_new_is_refused_there_as_newer(released, answer):
    path = write_game(chase("dungeon", (60, 90)), ["7", "run", answer])
    assert "format 2, from a newer Getaway" in released("play", path).stderr
