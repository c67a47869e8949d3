"""Files and fields as people type them: the clean result, or a message with the cure."""

import codecs

import pytest

from core.chase.movement import read_distance, read_modes, read_printed_speed
from core.engine.dice import read_faces
from core.errors import Refused
from saves.campaign.folder import Campaign
from saves.errors import BadFile
from saves.game.file import GameFile
from saves.settings import load_settings, save_settings
from tests.faults.support import answers, play

GAME = """\
# Вторник
game = "contest"
prey = "Крапивник"
stay = 2

[rules]
fatal_rolls = true
sentience = false
pred_points = 1000
"""
CAMPAIGN = """\
# Вторник
name = "Болото"

[[roster]]
name = "Гноллы"
kind = "party"
rounds_run = 2
wants_food = true
needs_sight = false
"""
SETTINGS = '# Вторник\ntheme = "light"\nodds = false\n'


def retyped(*pairs):
    def change(text):
        for old, new in pairs:
            text = text.replace(old, new)
        return text.encode()

    return change


WAYS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "two BOMs": lambda text: codecs.BOM_UTF8 + text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 BE": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-le"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "CR": retyped(("\n", "\r")),
    "mixed line ends": lambda text: text.replace("\n", "\r\n", 2).encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "padding": retyped(("\n", " \t\n  "), (' = "', '\t=  " ')),
    "capitals": retyped(*((w, w.upper()) for w in ("game", "contest", "ro", "party", "light"))),
    "spaces in keys": retyped(("fatal_rolls", '"Fatal rolls"'), ("wants_food", "wants-food")),
    "full-width words": retyped(("contest", "ｃｏｎｔｅｓｔ"), ("light", "ｌｉｇｈｔ")),
    "quoted": retyped(
        ("= 2", '= "2"'), ("1000", '"1\xa0000"'), ("true", '"Yes"'), ("false", '"нет"')
    ),
    "numbers for flags": retyped(("= 2", "= 2.0"), ("true", "1"), ("false", "0")),
}


def read_and_change(folder, home, change):
    """What each kind of file is read as after a save, once it has been written in some way."""
    home.mkdir(exist_ok=True)
    paths = folder / "game.toml", folder / "campaign.toml", home / "settings.toml"
    for path, text in zip(paths, (GAME, CAMPAIGN, SETTINGS), strict=True):
        path.write_bytes(change(text))
    play(paths[0], "note=Rain")
    library = Campaign(folder).change(lambda library: library.but(name=f"{library.name} 2"))
    save_settings(units="metres")
    assert all("# Вторник" in path.read_text("utf-8") for path in paths)
    file = GameFile.open(paths[0])
    return file.history.game.setup, file.warnings, library, load_settings()


@pytest.mark.parametrize("way", WAYS)
def test_every_kind_of_file_reads_as_the_clean_one_does(folder, home, way):
    assert read_and_change(folder, home, WAYS[way]) == read_and_change(folder, home, str.encode)


@pytest.mark.parametrize("way", ["BOM", "UTF-16", "CR", "mixed line ends", "no last line end"])
def test_a_started_game_saved_again_by_another_editor_plays_on(folder, way):
    (path := folder / "game.toml").write_bytes(GAME.encode())
    play(path, "note=Дождь")
    path.write_bytes(WAYS[way](path.read_text("utf-8")))
    play(path, "note=Rain")
    assert (answers(path), GameFile.open(path).warnings) == (["Дождь", "Rain"], [])


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("fatal_rolls = yes", "true or false"),
        ("fatal_rolls = True  # at last", "true or false"),
        ("fatal rolls = true", "with _ in place of spaces"),
        ("stay =\xa02", "invisible character"),
        ("\xa0", "invisible character"),
        ("\x1a", "invisible character"),
        ("```toml", "backticks"),
        ("prey = Wren", "straight quotes"),
        ("prey = «Крапивник»", "not curly"),
        ('title = "C:\\games"', "backslash"),
        ("stay: 2", "key = value"),
        ('game = "water"', "twice"),
        ('Game = "water"', "twice"),
    ],
)
def test_what_cannot_be_read_is_explained(folder, line, cure):
    (path := folder / "game.toml").write_bytes(f'game = "contest"\n{line}\n'.encode())
    with pytest.raises(BadFile, match=rf"game\.toml, line [12]: .*{cure}"):
        GameFile.open(path)


@pytest.mark.parametrize(
    ("text", "feet"),
    [
        ("36 (12) м", [(120, 40)]),
        ("36/12 m", [(120, 40)]),
        ("metres: 36", [(120, None)]),
        ("40 yd / 80 flying", [(120, None), (240, None)]),
        ("4,5 м", [(15, None)]),
        ("1,200", [(1200, None)]),
        ("30 ft., fly 60 ft.", [(30, None), (60, None)]),
        ("90 swimming", [(90, None)]),
        ("120 (40) mounted", [(120, 40)]),
    ],
)
def test_a_speed_is_read_in_the_unit_it_names(text, feet):
    assert [mode[:2] for mode in read_modes(text)] == feet


@pytest.mark.parametrize(
    "text",
    ["90 120", "60,120", ".5 m", "1½", "5²", "d6", "40 yrds", "36 metrs", "36 мтр", "1,200 m",
     "6 squares", "24 miles", '12"', "-90", "90-120", "9 m / 60 / 30 ft"],
)  # fmt: skip
def test_a_speed_that_could_mean_something_else_is_refused(text):
    with pytest.raises(Refused):
        read_printed_speed(text)


@pytest.mark.parametrize("text", ["1.200", "1,200 m", "2 miles", "60 90", "0", "1,5"])
def test_a_distance_that_could_mean_something_else_is_refused(text):
    with pytest.raises(Refused):
        read_distance(text)


@pytest.mark.parametrize("text", ["5 15", "5,15", "5/15", " 05 , 15 ", "５　１５", "5;15"])
def test_dice_may_be_parted_in_any_way(text):
    assert read_faces(text, (20, 20)) == (5, 15)
