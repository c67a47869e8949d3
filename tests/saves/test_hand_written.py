"""Files as a GM writes them, and edits them after the start."""

import shutil

import pytest

from saves.errors import BadFile
from saves.game.file import GameFile
from saves.session import Session
from tests.playing import CASES, assert_stands, go_on, lines

SETUP = """\
# For the next evening
game   = "contest"   # not a chase
title = "In the marsh"
pred = "Serpent"
prey = "Wren"
stay = 0

[rules]
pred_points = 0

[[fates.critical]]
section = 1
text = "A boot is lost."
"""


def played(path, answers):
    file = GameFile.open(path)
    go_on(file.history, answers)
    file.save()
    return file


def edit(path, old, new):
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode(), 1))
    return GameFile.open(path)


@pytest.fixture
def started(tmp_path):
    path = tmp_path / "marsh.toml"
    path.write_bytes(SETUP.encode())
    played(path, "1,20")
    return path


@pytest.mark.parametrize("text", [SETUP, SETUP.replace("\n", "\r\n"), SETUP + "# The end"])
def test_saving_only_adds_to_what_was_typed(tmp_path, text):
    path = tmp_path / "marsh.toml"
    path.write_bytes(before := text.encode())
    for answer in ("1,20", "undo", "redo"):
        played(path, answer)
        assert path.read_bytes().startswith(before)
        before = path.read_bytes()
    assert_stands(GameFile.open(path).history, points=1)


def test_a_game_with_no_seed_keeps_the_one_it_was_given(started):
    first, second = (go_on(GameFile.open(started).history, "day") for _ in range(2))
    assert first.seed == second.seed
    assert first.steps == second.steps


def test_names_and_the_title_may_be_edited(started):
    edit(started, "In the marsh", "In the fen")
    file = edit(started, '"Wren"', '"Robin"')
    assert (file.warnings, file.narrator.title) == ([], "In the fen")
    assert lines(file.history)[-1].startswith("Serpent 1, Robin 20")


@pytest.mark.parametrize(
    ("old", "new", "key"),
    [
        ("stay = 0", "stay = 4", "stay"),
        ("stay = 0", "stay = 0\nseed = 3", "seed"),
        ("stay = 0", "stay = -1", "stay"),
        ("pred_points = 0", "pred_points = 9", "rules.pred_points"),
        ("pred_points = 0", "fatal_rolls = true", "rules.fatal_rolls"),
        ("section = 1", "section = 2", "fates.critical"),
    ],
)
def test_any_other_edit_is_warned_of_by_key_and_changes_nothing(started, old, new, key):
    before = GameFile.open(started).history
    file = edit(started, old, new)
    (warning,) = file.warnings
    assert key in warning
    assert (file.history.game.setup, file.history.state) == (before.game.setup, before.state)


def test_a_key_typed_at_the_end_of_a_started_file_is_warned_of(started):
    started.write_bytes(started.read_bytes() + b"fatal_rolls = true\n")
    (warning,) = GameFile.open(started).warnings
    assert "fatal_rolls" in warning


def test_a_rename_is_kept_and_undo_passes_over_it(started):
    file = GameFile.open(started)
    file.rename(("prey",), "Robin")
    file.rename(("prey",), "Wren [/] [b")
    file.save()
    played(started, "undo")
    file = GameFile.open(started)
    assert (file.narrator.sides, file.warnings) == (("Wren [/] [b", "Serpent"), [])
    assert_stands(file.history, points=0)


def test_a_name_typed_after_a_rename_is_the_later_word(started):
    file = GameFile.open(started)
    file.rename(("prey",), "Robin")
    file.save()
    assert edit(started, '"Wren"', '"Lark"').narrator.sides[0] == "Lark"


@pytest.mark.parametrize("source", sorted(CASES.glob("files/same/*")), ids=lambda path: path.stem)
def test_a_file_from_any_editor_plays_the_same(tmp_path, source):
    path = tmp_path / source.name
    shutil.copyfile(source, path)
    played(path, "note=Rain")
    file = GameFile.open(path)
    assert_stands(file.history, chance=70)
    assert (file.narrator.sides, file.warnings) == (("Отряд", "Орки"), [])
    assert "# For the next evening" in path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "place", "cure"),
    [
        ("curly-quotes", "11", "quot"),
        ("empty", "game", 'game = "contest"'),
        ("misspelt-key", "pursuing.sped", "speed"),
        ("size-zero", "fleeing.size", "from 1"),
        ("speed-in-words", "fleeing.speed", "120"),
        ("windows-1251", "6", "UTF-8"),
    ],
)
def test_a_bad_file_is_explained_with_the_place_and_the_cure(name, place, cure):
    path = CASES / "files" / "explain" / f"{name}.toml"
    with pytest.raises(BadFile) as raised:
        GameFile.open(path)
    _before, named, message = str(raised.value).partition(path.name)
    assert named
    assert place in message
    assert cure in message


def test_a_new_title_does_not_start_a_game(tmp_path):
    (path := tmp_path / "game.toml").write_text('# Soon\ngame = "contest"\nTitle = "Old"\n')
    Session.open(path).rename(("title",), "New")
    assert path.with_stem("new").read_text() == '# Soon\ngame = "contest"\nTitle = "New"\n'


def test_a_lure_under_the_fleeing_side_is_sent_to_the_pursuers(tmp_path):
    sides = "[fleeing]\nspeed = 90\nwants_food = true\n[pursuing]\nspeed = 90\n"
    (path := tmp_path / "game.toml").write_text(f'game = "dungeon"\n{sides}')
    with pytest.raises(BadFile, match=r"line 4.*Did you mean pursuing\.wants_food"):
        GameFile.open(path)
