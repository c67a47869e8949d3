"""Signals, bugs of ours and closed pipes."""

import os
import signal
import sys

import pytest

from tests.faults.support import SECRET, answers, app, game, getaway, posix_only, with_a_bug
from tests.terminal import ENTER, F3, QUIT

pytestmark = [posix_only, pytest.mark.slow]


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_signal_leaves_the_terminal_usable_and_the_game_saved(folder, name):
    path = game(folder, "run")
    with app(path) as terminal:
        terminal.wait_for("Round 2")
        terminal.send(ENTER)
        terminal.wait_for("Round 3")
        terminal.process.send_signal(getattr(signal, name))
        assert terminal.wait_for_exit() == 0
        assert (terminal.restored, terminal.last_words) == (True, "")
    assert answers(path) == ["run", "run"]


def test_a_signal_as_the_app_takes_the_terminal_gives_it_back(folder):
    with app(game(folder, "run")) as terminal:
        terminal.wait_until(lambda: b"\x1b[?1049h" in terminal.output)
        terminal.process.terminate()
        assert terminal.wait_for_exit() == 0
        assert (terminal.restored, terminal.last_words) == (True, "")


def test_closing_the_window_in_the_midst_of_play_ends_the_app(folder):
    path = game(folder, "run")
    with app(path) as terminal:
        terminal.wait_for("Round 2")
        terminal.send(ENTER * 100)
        terminal.wait_for("Round 5")
        terminal.hang_up()
        assert terminal.wait_for_exit() == 0
    assert len(answers(path)) >= 4


def test_garbage_is_collected_again_once_the_app_is_up(folder):
    script = "import gc; from tui.commands.cli import main; main(); print(gc.isenabled())"
    with app(game(folder, "run"), program=(sys.executable, "-c", script)) as terminal:
        terminal.wait_for("Round 2")
        terminal.send(QUIT)
        assert (terminal.wait_for_exit(), terminal.last_words) == (0, "True")


def assert_plain_report(said):
    assert "because of a bug" in said
    assert "KeyError" in said
    assert SECRET not in said
    assert len(said.splitlines()) < 15


@pytest.mark.parametrize(
    ("where", "name", "keys", "kept"),
    [
        ("tui.screens.play.screen:PlayScreen", "action_review", [ENTER, F3], 1),
        ("tui.widgets.log_view:LogView", "replace_last", [ENTER], 1),
        ("tui.solving", "short_forecast", [], 0),
        ("tui.screens.play.game", "draw_status", [], 0),
        ("tui.screens.play.screen:PlayScreen", "__init__", [], 0),
    ],
    ids=["in an action", "after a save", "in a thread", "in drawing", "at the start"],
)
def test_a_bug_in_the_app_gives_a_plain_report_and_no_secret(folder, where, name, keys, kept):
    path = game(folder, f"secret={SECRET}")
    with app(path, program=with_a_bug(where, name)) as terminal:
        if keys:
            terminal.wait_for("Round 1")
            terminal.send(*keys)
        assert terminal.wait_for_exit() == 1
        assert terminal.restored
        assert_plain_report(terminal.last_words)
    assert answers(path) == [SECRET, *["run"] * kept]


def test_a_step_taken_just_before_a_bug_is_saved_as_the_app_closes(folder):
    path = game(folder, "run")
    with app(
        path, program=with_a_bug("core.engine.referee", "answer", after_its_work=True)
    ) as terminal:
        terminal.wait_for("Round 2")
        terminal.send(ENTER)
        assert terminal.wait_for_exit() == 1
        assert_plain_report(terminal.last_words)
        assert "The game is saved in" in terminal.last_words
    assert answers(path) == ["run", "run"]


def test_a_bug_in_a_command_gives_a_plain_report_and_leaves_the_file(folder):
    path = game(folder, f"secret={SECRET}")
    before, bug = path.read_bytes(), with_a_bug("saves.game.record", "_inline")
    result = getaway("play", path, "run", program=bug)
    assert (result.returncode, result.stdout, path.read_bytes()) == (1, "", before)
    assert_plain_report(result.stderr)
    assert "  saves/game/record.py:" in result.stderr
    assert (
        "Traceback" in getaway("play", path, "run", program=bug, env={"PYTHONDEVMODE": "1"}).stderr
    )


@pytest.fixture
def closed_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    yield writing
    os.close(writing)


@pytest.mark.parametrize("words", ["log GAME", "play GAME run --json", "check GAME"])
def test_a_pipe_closed_early_is_quiet(folder, closed_pipe, words):
    path = game(folder, "run=300")
    result = getaway(*(path if w == "GAME" else w for w in words.split()), stdout=closed_pipe)
    assert (result.returncode, result.stderr) == (0, "")


def test_help_into_a_closed_pipe_is_quiet(closed_pipe):
    assert getaway("--help", stdout=closed_pipe).stderr == ""


def test_a_refusal_keeps_its_status_when_nobody_reads_it(folder, closed_pipe):
    assert getaway("play", game(folder), "dance", stderr=closed_pipe).returncode == 2


def test_a_command_works_with_no_output_at_all(folder):
    path = game(folder)
    result = getaway("play", path, "run", prepare=lambda: (os.close(1), os.close(2)))
    assert (result.returncode, answers(path)) == (0, ["run"])
