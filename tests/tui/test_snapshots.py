"""A picture of every screen. After a change that is meant: pytest --snapshot-update, and look."""

import pytest

from tests.tui.scenes import EXTREMES, SCENES


def in_its_tier(name):
    """The quick tier has each screen once. Other sizes, Russian and the extremes are slow."""
    is_variant = name in EXTREMES or name.endswith(("-ru", "-large", "-vast"))
    return pytest.param(name, marks=pytest.mark.slow if is_variant else ())


@pytest.mark.parametrize("name", map(in_its_tier, SCENES))
@pytest.mark.usefixtures("clock")
def test_screen(name, snap_compare, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    scene = SCENES[name]
    assert snap_compare(scene.app(), terminal_size=scene.size, run_before=scene.play)
