"""A setup that names one of its campaign's presets."""

import pytest

from core.contest.fates import shipped_fates
from saves.campaign.summaries import summarise
from saves.errors import BadFile
from saves.game.file import GameFile

LIBRARY = """
[[presets]]
name = "House rules"
rules = { fatal_rolls = true, sentience = true }
rulings = { any_loss_is_a_fail = true }
tables = { critical = "marsh", fatal = "" }

[[tables.Marsh]]
section = 1
text = "A sneeze."
"""


def write(folder, more="", library=LIBRARY, preset="house rules"):
    if library:
        (folder / "campaign.toml").write_text(library)
    path = folder / "game.toml"
    path.write_text(f'game = "contest"\npreset = "{preset}"\n{more}')
    return path


def test_the_files_own_keys_win_one_by_one(tmp_path):
    setup = GameFile.open(write(tmp_path, "[Rules]\nFatal-Rolls = false")).history.game.setup
    assert setup.rules.written() == {"sentience": True}
    assert setup.rulings.any_loss_is_a_fail
    assert setup.fates.written() == {"critical": [{"section": 1, "text": "A sneeze."}]}


def test_its_own_fates_replace_the_whole_set(tmp_path):
    path = write(tmp_path, '[[fates.normal]]\nsection = 2\ntext = "Oh."')
    assert [*GameFile.open(path).history.game.setup.fates.written()] == ["normal"]


def test_a_preset_with_no_tables_has_the_shipped_ones(tmp_path):
    path = write(tmp_path, library='[[presets]]\nname = "House rules"')
    assert GameFile.open(path).history.game.setup.fates == shipped_fates()


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"preset": "Hose rules"}, "Did you mean House rules"),
        ({"library": LIBRARY.replace('"marsh"', '"mars"')}, "named mars. Did you mean Marsh"),
        ({"library": ""}, "no campaign.toml"),
        ({"library": "presets = 3"}, "campaign.toml"),
    ],
)
def test_what_is_missing_is_refused_with_the_line(tmp_path, changes, said):
    with pytest.raises(BadFile, match=rf"game\.toml\D*2\b.*{said}"):
        GameFile.open(write(tmp_path, **changes))


def test_a_list_sees_that_a_missing_preset_has_been_added(tmp_path):
    path = write(tmp_path, library="")
    assert summarise(path).problem
    (tmp_path / "campaign.toml").write_text(LIBRARY)
    assert not summarise(path).problem


def test_a_started_game_no_longer_depends_on_the_campaign(tmp_path):
    file = GameFile.open(path := write(tmp_path, "[rules]\nsentience = false\n"))
    file.save()
    (tmp_path / "campaign.toml").unlink()
    again = GameFile.open(path)
    assert (again.history.game.setup, again.warnings) == (file.history.game.setup, [])
    assert "format = 4" in path.read_text()
    path.write_text(path.read_text().replace("sentience = false", "sentience = true"))
    assert ["rules.sentience" in each for each in GameFile.open(path).warnings] == [True]
