"""`getaway new`, `play` and `check`, as a script meets them."""

import json
import shutil
import subprocess
import sys

import pytest
import tomli_w

from tests.playing import CASES, chase, contest
from tests.strategies import KINDS
from tui.commands.cli import main


@pytest.fixture
def getaway(capsys):
    def run(*arguments):
        return main([str(argument) for argument in arguments]), *capsys.readouterr()

    return run


@pytest.fixture
def write(tmp_path):
    def write(setup, name="game.toml"):
        path = tmp_path / name
        path.write_text(tomli_w.dumps(setup | {"seed": 7}), encoding="utf-8")
        return path

    return write


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("contest", {"day", "points", "target", "pool", "sentience", "form", "deadline"}),
        ("dungeon", {"round", "gap", "exhausted"}),
        ("wilderness", {"day", "chance"}),
        ("water", {"round", "gap", "chance"}),
    ],
)
def test_a_new_setup_is_valid_and_plays_with_its_json_fields(getaway, tmp_path, kind, fields):
    path = tmp_path / "new.toml"
    status, template, _ = getaway("new", kind)
    assert (status, template[0]) == (0, "#")
    path.write_text(template, encoding="utf-8")
    assert getaway("check", path)[::2] == (0, "")
    report = json.loads(getaway("play", path, "end", "--json")[1])
    assert report.keys() >= fields | {"log"}
    assert (report["game"], report["outcome"], report["prompt"]) == (kind, "ended", None)


def test_play_prints_the_new_lines_the_status_and_the_question(getaway, write):
    path = write(contest())
    getaway("play", path, "12,12")
    status, out, err = getaway("play", path, "8,15")
    assert (status, err) == (0, "")
    assert out.startswith(
        "Day 2\n  Serpent 8, Wren 15: the prey wins a point, and has 1 of 3. (dice typed in)\n"
    )
    assert "tie goes" not in out
    assert "Answer roll" in out


def test_json_has_the_prompt_and_only_this_calls_log(getaway, write):
    path = write(contest(pool=4))
    getaway("play", path, "12,12")
    report = json.loads(getaway("play", path, "8,11", "--json")[1])
    prompt, (entry,) = report["prompt"], report["log"]
    assert (prompt["id"], prompt["dice"], prompt["options"]) == ("spend", [], ["pass", "block"])
    assert {"add", "subtract", "end"} <= set(prompt["actions"])
    assert all(number in prompt["text"] for number in ("8", "11", "3"))
    assert (entry["time"], entry["kind"], entry["dice"]) == (2, "seen", [8, 11])
    assert "Wren 11" in entry["text"]


def test_with_no_answer_nothing_is_written(getaway, write):
    path = write(contest())
    before = path.read_bytes(), sorted(path.parent.iterdir())
    assert json.loads(getaway("play", path, "--json")[1])["log"] == []
    assert (path.read_bytes(), sorted(path.parent.iterdir())) == before


def test_undo_and_redo_last_between_calls(getaway, write):
    path = write(contest())
    reports = [getaway("play", path, word, "--json")[1] for word in ("1,20", "undo", "redo")]
    assert [json.loads(report)["points"] for report in reports] == [1, 0, 1]


def test_auto_plays_to_the_end_after_the_answers(getaway, write):
    path = write(chase("water", (60, 90), distance=90))
    report = json.loads(getaway("play", path, "--auto", "100", "--json")[1])
    assert (report["outcome"], report["round"], report["gap"]) == ("caught", 3, 0)


def test_auto_says_on_standard_error_why_it_stopped_early(getaway, write):
    status, out, err = getaway("play", write(chase("dungeon", (60, 60))), "--auto", "--json")
    assert (status, json.loads(out)["round"]) == (0, 31)
    assert "every further round" in err


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_players_are_shown_no_secret_or_direction(getaway, write, flags):
    path = write(chase("wilderness", (60, 60)))
    out = getaway("play", path, "100", "3", "secret=Tunnel", "note=Rain", "--players", *flags)[1]
    assert "Rain" in out
    assert "Tunnel" not in out
    assert "east" not in out


@pytest.mark.parametrize("started", [False, True])
@pytest.mark.parametrize("answer", ["21,3", "5", "", "blok", "points=x", "redo", "note=", "day=2"])
def test_one_refused_answer_refuses_the_whole_call(getaway, write, started, answer):
    path = write(contest())
    if started:
        getaway("play", path, "12,12")
    before = path.read_bytes()
    status, out, err = getaway("play", path, "1,20", answer)
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert "Answer 2" in err
    assert path.read_bytes() == before


@pytest.mark.parametrize("bad", sorted(CASES.glob("files/explain/*")), ids=lambda path: path.stem)
def test_a_bad_file_gets_one_message_and_is_left_alone(getaway, tmp_path, bad):
    path = tmp_path / bad.name
    shutil.copyfile(bad, path)
    status, out, err = getaway("play", path, "roll")
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert bad.name in err
    assert getaway("check", path)[0] == 2
    assert path.read_bytes() == bad.read_bytes()


@pytest.mark.parametrize(
    "arguments", [["new", "chess"], ["new"], ["play", "absent.toml"], ["check", "absent.toml"]]
)
def test_a_bad_command_line_gets_one_message(getaway, arguments):
    status, out, err = getaway(*arguments)
    assert (status, out, len(err.splitlines())) == (2, "", 1)


def test_check_reports_each_problem_in_a_folder(getaway, write, tmp_path):
    write(contest(), "good.toml")
    write(contest("added_difficulty"), "first.toml")
    write(chase("water", (-1, 60), distance=0), "second.toml")
    status, _, err = getaway("check", tmp_path)
    assert (status, len(err.splitlines())) == (2, 3)
    assert all(word in err for word in ("first.toml", "re_imbibed", "fleeing.speed", "distance"))
    assert "good.toml" not in err


@pytest.mark.parametrize(("flag", "words"), [("--version", ["getaway"]), ("--help", ["play"])])
def test_version_and_help_work(getaway, flag, words):
    status, out, _ = getaway(flag)
    assert status == 0
    assert all(word in out for word in words)


def test_no_command_imports_textual(write):
    path = str(write(contest()))
    calls = [*(["new", kind] for kind in KINDS), ["play", path, "roll"], ["check", path], ["-h"]]
    script = (
        "import sys; from tui.commands.cli import main; "
        f"assert not any(main(call) for call in {calls!r}); "
        "assert 'textual' not in sys.modules"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    assert (result.returncode, result.stderr) == (0, b"")
