"""A campaign's folder: its name, its games' file names, the archive and the trash."""

from pathlib import Path

import pytest

from core.games import read_game
from saves.campaign.folder import Campaign
from saves.campaign.games import NotAGame, open_game
from saves.campaign.summaries import read_games, summarise
from saves.errors import BadFile
from saves.game.file import GameFile
from saves.settings import remember_folder
from tests.playing import contest
from tests.tui.driving import play_elsewhere, write_game
from tui.commands.files import check
from tui.commands.sharing import log
from tui.game_status import last_played


def start(campaign, setup=None, **more):
    return campaign.start(read_game(setup or contest(**more))[0].setup)


@pytest.fixture
def campaign():
    return Campaign.create("The marsh")


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("a/b", "a-b"),
        ("../up", "up"),
        ("CON", "con-game"),
        ("Campaign", "campaign-game"),
        ('Bob "Red"', "bob-red"),
        ("???", "game"),
        ("Погоня", "погоня"),
        ("x" * 300, "x" * 50),
    ],
)
def test_a_title_gets_a_safe_file_name_and_keeps_its_spelling(campaign, title, name):
    path = start(campaign, title=title).path
    assert path == campaign.folder / f"{name}.toml"
    assert GameFile.open(path).narrator.title == title


def test_starting_a_game_never_touches_another(campaign):
    first = start(campaign, title="a/b").path
    before = first.read_bytes()
    others = [start(campaign, title=title).path for title in ("a/b", "A B")]
    assert set(campaign.game_files()) == {first, *others}
    assert (len({first, *others}), first.read_bytes()) == (3, before)


@pytest.mark.parametrize("name", ["The marsh", "a/b", "CON", "Trash", "settings", "…"])
def test_campaigns_of_one_name_get_folders_of_their_own(home, name):
    made = [Campaign.create(name), Campaign.create(name)]
    assert {campaign.folder.parent for campaign in made} == {home}
    assert sorted(Campaign.known()) == sorted(set(made))
    assert [campaign.name for campaign in made] == [name, name]
    assert Campaign.of(start(made[0]).path) == made[0]


def test_a_folder_opened_from_elsewhere_is_known_while_it_exists(tmp_path):
    folder = tmp_path / "Fens"
    folder.mkdir()
    remember_folder(folder)
    assert [campaign.name for campaign in Campaign.known()] == ["Fens"]
    folder.rmdir()
    assert Campaign.known() == []


@pytest.mark.parametrize("shelf", ["archive", "trash"])
def test_a_shelved_game_comes_back_whole(campaign, shelf):
    path = start(campaign).path
    before = path.read_bytes()
    moved = campaign.shelve(path, shelf)
    assert (campaign.game_files(), campaign.game_files(shelf), Campaign.of(moved)) == (
        [],
        [moved],
        campaign,
    )
    assert start(campaign).path != path
    assert (campaign.shelve(moved, ""), path.read_bytes()) == (path, before)


def test_restoring_writes_over_nothing(campaign):
    path = start(campaign).path
    moved = campaign.shelve(path, "trash")
    path.write_text("# Mine")
    assert campaign.shelve(moved, "") != path
    assert path.read_text() == "# Mine"


def test_a_campaign_may_lie_in_a_folder_called_archive(tmp_path):
    campaign = Campaign(tmp_path / "archive")
    campaign.change(lambda library: library.but(name="Old tales"))
    assert Campaign.of(start(campaign).path) == campaign


def test_the_campaigns_log_has_the_archive_but_not_the_trash_and_names_what_is_broken(campaign):
    start(campaign, title="Kept")
    campaign.shelve(start(campaign, title="Archived").path, "archive")
    campaign.shelve(start(campaign, title="Deleted").path, "trash")
    (campaign.folder / "torn.toml").write_text("game = ")
    refused = []
    files = list(read_games(campaign, refused.append))
    (problem,) = map(str, refused)
    assert {file.narrator.title for file in files} == {"Kept", "Archived"}
    assert "torn.toml" in problem


def test_a_broken_library_is_named_and_never_written_over(campaign):
    text = 'name = "The marsh"\n[[roster]]\nname = "Gnolls"\nspeed = "brisk"\n'
    campaign.library_path.write_text(text)
    with pytest.raises(BadFile, match=r"campaign\.toml.*speed"):
        campaign.change(lambda library: library.but(name="Fens"))
    assert (campaign.name, campaign.library_path.read_text()) == ("The marsh", text)


@pytest.mark.parametrize("shelf", ["archive", "trash"])
def test_a_relative_link_still_leads_to_its_game_when_shelved(campaign, shelf):
    game = start(Campaign.create("Elsewhere")).path
    link = campaign.folder / "link.toml"
    link.symlink_to(Path("..", "elsewhere", game.name))
    before = link.readlink()
    moved = campaign.shelve(link, shelf)
    assert (moved.resolve(), campaign.game_files()) == (game.resolve(), [])
    assert campaign.shelve(moved, "").readlink() == before


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("pyproject.toml", '[project]\nname = "maps"'),
        ("campaign (conflicted copy).toml", 'format = 1\nname = "Water"\n[[roster]]\nname = "A"'),
        ("site.toml", 'title = "Our tales"\ntheme = "ink"'),
    ],
)
def test_what_is_plainly_no_game_is_passed_over_unless_named(campaign, capsys, name, text):
    (campaign.folder / name).write_text(text)
    assert check(campaign.folder) == 0
    said = capsys.readouterr()
    assert said.out == "1 file read: it can be used.\n"
    assert f"{name}: This file is not a game" in said.err
    assert check(campaign.folder / name) == 2


@pytest.mark.parametrize(
    "text",
    [
        "",
        "game = ",
        'game = "chess"',
        'gaem = "contets"',
        'kind = "water"',
        'prey = "Wren"',
        "[[step]]",
    ],
)
def test_a_misspelt_or_damaged_game_is_not_passed_over(tmp_path, text):
    (tmp_path / "game.toml").write_text(text)
    with pytest.raises(BadFile) as refusal:
        open_game(tmp_path / "game.toml")
    assert not isinstance(refusal.value, NotAGame)


def test_check_names_a_table_that_a_preset_lacks(campaign, capsys):
    campaign.library_path.write_text('[[presets]]\nname = "Grim"\ntables.fatal = "Dooms"\n')
    assert check(campaign.folder) == 0
    assert "line 3: presets[1].tables.fatal: The campaign has no" in capsys.readouterr().err


@pytest.mark.parametrize("way", [".", "../my-campaign", "archive", "archive/.."])
@pytest.mark.parametrize(
    ("library", "name"),
    [(None, "My campaign"), ('name = "Fens"', "Fens"), ('name = "Fens"\n[[roster]\n', "Fens")],
)
def test_an_export_is_headed_by_the_campaigns_name(monkeypatch, capsys, way, library, name):
    campaign = Campaign.default()
    campaign.shelve(start(campaign).path, "archive")
    if library:
        campaign.library_path.write_text(library)
    monkeypatch.chdir(campaign.folder)
    log(Path(way), "text", players=False, gm=False, output=None, brief=False, since=None)
    assert capsys.readouterr().out.startswith(f"{name}\n")


def test_a_note_alone_is_no_play():
    path = write_game(contest(), "note=Rain")
    assert last_played(summarise(path)) == "not yet"
    play_elsewhere(path, "9,9")
    assert last_played(summarise(path)) == "today"
