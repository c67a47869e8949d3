"""One folder and one line give a new game the commands, saves, logs and odds."""

import json
from pkgutil import resolve_name

import pytest

from core.games import KINDS, Kind
from core.wording.log import recap
from saves.game.file import GameFile
from tests.fifth_game.game import Rope
from tui.commands.cli import main
from tui.games import KITS


@pytest.fixture
def climb(tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(KINDS, "climb", Kind("tests.fifth_game"))
    assert main(["new", "climb"]) == 0
    (path := tmp_path / "climb.toml").write_text(capsys.readouterr().out)
    return path


def printed(capsys, *arguments):
    assert main(list(map(str, arguments))) == 0
    return json.loads(capsys.readouterr().out)


def test_it_is_played_and_solved(climb, capsys):
    odds = printed(capsys, "odds", climb, "--json")["outcomes"]
    assert odds == pytest.approx({"on-top": 25 / 36, "fallen": 11 / 36})
    assert printed(capsys, "play", climb, "4", "5", "--json")["outcome"] == "on-top"
    assert recap(GameFile.open(climb).history)[1] == "Round 1. climb"


def test_its_secrets_are_kept(climb, capsys):
    log = printed(capsys, "play", climb, "4", "--json", "--players")["log"]
    assert [line["kind"] for line in log] == ["climb"]


def test_it_is_saved_in_the_latest_format_with_its_nested_models(climb, capsys):
    printed(capsys, "play", climb, "4", "--json")
    assert climb.read_text().count("format = 4") == 1
    assert GameFile.open(climb).history.state.ropes == (Rope(frays=1),)


@pytest.mark.parametrize("name", KINDS)
def test_every_registered_game_has_its_form_and_picture(name):
    assert [callable(resolve_name(part)) for part in KITS[name]] == [True] * 3
