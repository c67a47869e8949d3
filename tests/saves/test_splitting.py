"""One chase made two, and members' names in a file."""

import json
from pathlib import Path

import pytest

from saves.campaign.folder import Campaign
from saves.campaign.splitting import games_of_split
from saves.errors import Conflict
from saves.files import disk
from saves.game.file import GameFile
from tests.playing import assert_stands, lines, party, view
from tests.tui.driving import play_elsewhere, saved, split_game, write_game
from tui.commands.cli import main

GNOLLS = {"members": [{"name": "Chief", "speed": 120}, {"name": "Pack", "speed": 90, "count": 3}]}


def split(capsys, path, *arguments):
    assert main(["split", str(path), *arguments]) == 0
    return Path(capsys.readouterr().out.removesuffix("\n"))


def sides(path):
    return [tuple(side.values()) for side in view(saved(path))["sides"].values()]


def test_both_games_wait_alike_with_their_own_sides_and_dice(capsys):
    first = write_game(party(), "obstacle=2 run halt=1 delay=1 drop-food")
    before = view(saved(first)) | {"sides": None}
    second = split(capsys, first, "aldric", "--pursuers", "1")
    assert second.parent == first.parent
    assert [view(saved(path)) | {"sides": None} for path in (first, second)] == [before, before]
    assert sides(first) == [(4, 90, ["Brom", "Retainers"]), (3, 90, [])]
    assert sides(second) == [(1, 60, ["Aldric"]), (1, 90, [])]
    assert saved(first).seed != saved(second).seed
    assert GameFile.open(second).warnings == []


def test_the_place_goes_with_those_who_split_off(capsys):
    first = write_game(party("wilderness", terrain="swamp", start_hex="0507"), "99 3 99")
    second = split(capsys, first, "Brom", "--pursuers", "2")
    assert view(saved(second))["place"] == view(saved(first))["place"]
    play_elsewhere(second, "flee 100 3")
    assert view(saved(second))["place"] == {"east": 15.0, "north": 0.0, "hex": [8, 7]}
    assert "east" not in " ".join(lines(saved(second), players=True))


def test_if_every_pursuer_follows_those_who_stay_have_escaped(capsys):
    first = write_game(party(pursuing=GNOLLS))
    second = split(capsys, first, "Aldric", "Chief", "Pack")
    assert_stands(saved(first), outcome="escaped")
    assert sides(second)[1] == (4, 90, ["Chief", "Pack"])


@pytest.mark.parametrize(
    ("setup", "answers", "arguments"),
    [
        (party(), "", "Aldric"),
        (party(), "", "Aldric --pursuers 5"),
        (party(), "", "Aldric --pursuers x"),
        (party(), "", "Aldric Brom Retainers --pursuers 1"),
        (party(), "leave=Aldric", "Aldric --pursuers 1"),
        (party(), "stand", "Aldric --pursuers 1"),
        (party(pursuing=GNOLLS), "", "Aldric --pursuers 1"),
        (party(pursuing=GNOLLS), "", "Chief"),
        (party("water"), "", "Aldric --pursuers 1"),
        (party("wilderness"), "100 1", "Aldric --pursuers 1"),
        ({"game": "contest"}, "", "Aldric --pursuers 1"),
    ],
)
def test_a_refused_split_changes_no_file(setup, answers, arguments):
    path = write_game(setup, answers)
    before = path.read_bytes()
    assert main(["split", str(path), *arguments.split()]) == 2
    assert (Campaign.default().game_files(), path.read_bytes()) == ([path], before)


def test_a_kill_between_the_two_writes_loses_nobody(monkeypatch):
    class Killed(BaseException):
        pass

    def write_only_new_files(path, data, *, over, **more):
        if over is not None:
            raise Killed
        write(path, data, over=over, **more)

    first, write = write_game(party(), "run"), disk.write
    monkeypatch.setattr(disk, "write", write_only_new_files)
    with pytest.raises(Killed):
        split_game(GameFile.open(first), ["Aldric"], 1)
    assert sorted(sides(path)[0][0] for path in Campaign.default().game_files()) == [1, 5]


def test_a_split_that_meets_play_from_elsewhere_leaves_no_second_game():
    file = GameFile.open(path := write_game(party(), "run"))
    play_elsewhere(path, "run")
    with pytest.raises(Conflict):
        split_game(file, ["Aldric"], 1)
    assert Campaign.default().game_files() == [path]


def test_each_finds_the_other_after_renaming_and_archiving(capsys):
    first = write_game(party())
    second = Campaign.default().shelve(split(capsys, first, "Brom", "--pursuers", "1"), "archive")
    first = first.rename(first.with_stem("moved"))
    for one, other in ((first, second), (second, first)):
        assert [half.path for half in games_of_split(one)] == [other]


def test_an_undo_says_that_the_other_game_is_in_the_trash(capsys):
    first = write_game(party())
    second = split(capsys, first, "Brom", "--pursuers", "1")
    assert main(["play", str(first), "undo", "--json"]) == 0
    printed, told = capsys.readouterr()
    assert (json.loads(printed)["sides"]["fleeing"]["size"], second.exists()) == (5, False)
    assert "in the trash" in told


@pytest.mark.parametrize("count", [1, -1], ids=["in the setup", "throughout"])
def test_a_members_name_can_be_respelt(count):
    path = write_game(party(), "speed=Aldric:30 leave=Aldric")
    path.write_text(path.read_text("utf-8").replace("Aldric", "Aldrich", count), "utf-8")
    file = GameFile.open(path)
    assert (file.warnings, "Aldrich" in lines(file.history)[-1]) == ([], True)


def test_members_put_in_another_order_keep_their_own_names():
    path = write_game(party(), "leave=Aldric")
    typed, heading, record = path.read_text("utf-8").partition("[started]")
    swapped = typed.replace('"Aldric", speed = 60', "@").replace(
        '"Brom", speed = 90', '"Aldric", speed = 60'
    )
    path.write_text(swapped.replace("@", '"Brom", speed = 90') + heading + record, "utf-8")
    file = GameFile.open(path)
    assert (len(file.warnings), sides(path)[0][2]) == (1, ["Brom", "Retainers"])
