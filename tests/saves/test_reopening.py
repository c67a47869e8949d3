"""A game that is saved and reopened is the game that was never closed."""

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from saves.game.file import GameFile
from tests.playing import go_on, lines, play
from tests.strategies import KINDS, chances, setups, wander


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=20)
@given(data=st.data(), chance=chances)
def test_saved_and_reopened_equals_unbroken_play(tmp_path, kind, data, chance):
    setup = data.draw(setups(kind)) | {"seed": 11}
    path = tmp_path / "game.toml"
    path.write_text(tomli_w.dumps(setup), encoding="utf-8")
    unbroken, file = play(setup, seed=11), GameFile.open(path)
    for count, answer in enumerate(wander(unbroken, chance, 32), 1):
        go_on(file.history, [answer])
        if count % 8 == 0:
            file.save()
            file = GameFile.open(path)
    assert file.warnings == []
    assert file.history.steps == unbroken.steps
    assert file.history.redoable == unbroken.redoable
    assert lines(file.history, undone=True) == lines(unbroken, undone=True)
