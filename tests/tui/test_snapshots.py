"""A picture of every screen. After a change that is meant: pytest --snapshot-update, and look."""

import pytest

from tests.tui.scenes import SCENES


@pytest.mark.parametrize("name", SCENES)
@pytest.mark.usefixtures("clock")
def test_screen(name, snap_compare, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    scene = SCENES[name]
    assert snap_compare(scene.app(), terminal_size=scene.size, run_before=scene.play)
