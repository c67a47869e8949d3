"""`getaway fix`, and refusals in JSON."""

import json
import re
from datetime import UTC, datetime

from saves.game.file import GameFile
from tests.playing import contest, lines
from tests.tui.driving import saved, write_game
from tui.commands.cli import main


def test_a_fix_is_saved_says_what_it_dropped_and_is_undone_at_once(capsys):
    path = write_game(contest(), ["9,1", "15,5", "2", "note=Rain\nMore", "3,9"])
    before = lines(saved(path))
    assert main(["fix", str(path), "1", "9,7", "--json"]) == 0
    printed, told = capsys.readouterr()
    report = json.loads(printed)
    assert (report["day"], report["points"], report["log"][0]["kind"]) == (2, 1, "fix")
    assert report["log"][2]["paragraphs"] == ["Rain", "More"]
    assert "1 later answer is kept, and 2 no longer fit" in told
    assert main(["play", str(path), "undo"]) == 0
    assert lines(saved(path)) == before


def test_kept_answers_keep_their_dates(monkeypatch):
    class LongAgo(datetime):
        @classmethod
        def now(cls, zone):
            return datetime(2020, 1, 1, tzinfo=zone)

    with monkeypatch.context() as then:
        then.setattr("saves.game.file.datetime", LongAgo)
        path = write_game(contest(), "9,9 8,8")
    assert main(["fix", str(path), "1", "9,7"]) == 0
    assert GameFile.open(path).played_at == datetime(2020, 1, 1, tzinfo=UTC)


def test_a_fix_that_changes_nothing_or_is_refused_writes_nothing(capsys):
    path = write_game(contest(), "9,7 3,9")
    before = path.read_bytes()
    assert main(["fix", str(path), "1", "9 7"]) == 0
    capsys.readouterr()
    assert main(["fix", str(path), "1", "9,1", "--json"]) == 2
    printed, told = capsys.readouterr()
    assert json.loads(printed) == {"error": told.strip()}
    assert re.search("check-roll", told)
    assert path.read_bytes() == before
