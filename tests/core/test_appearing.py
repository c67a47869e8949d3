"""Number appearing, as books print it."""

import pytest

from core.chase.appearing import Appearing, read_appearing
from core.errors import Refused


@pytest.mark.parametrize(
    ("text", "figure"),
    [
        ("5", (0, 0, 5, 1)),
        ("1,000", (0, 0, 1000, 1)),
        ("2d4", (2, 4, 0, 1)),
        ("D6", (1, 6, 0, 1)),
        ("d%", (1, 100, 0, 1)),
        ("2к4", (2, 4, 0, 1)),
        ("1d4 − 1", (1, 4, -1, 1)),
        ("1d6 × 10", (1, 6, 0, 10)),
        ("1d6x10", (1, 6, 0, 10)),
        ("1d6+1 × 10", (1, 6, 1, 10)),
        ("(1d6+1) × 10", (1, 6, 1, 10)),
    ],
)
def test_a_figure_is_read_however_it_is_spelt(text, figure):
    assert read_appearing(text) == read_appearing(text, wilderness=True) == Appearing(*figure)


def test_the_bracketed_figure_is_for_the_wilderness():
    assert read_appearing("2d4 (6d10)") == Appearing(2, 4, 0, 1)
    assert read_appearing("2d4 (6d10)", wilderness=True) == Appearing(6, 10, 0, 1)


@pytest.mark.parametrize("text", ["0 (2d6)", "2d6 (0)"])
@pytest.mark.parametrize("wilderness", [False, True])
def test_a_figure_of_nothing_gives_way_to_the_other(text, wilderness):
    assert read_appearing(text, wilderness=wilderness) == Appearing(2, 6, 0, 1)


@pytest.mark.parametrize(
    ("text", "faces", "result"),
    [
        ("7", [], (7, "7")),
        ("1d6", [4], (4, "4")),
        ("2d4", [3, 4], (7, "3 + 4 = 7")),
        ("1d6 × 10", [4], (40, "4 × 10 = 40")),
        ("1d6+1 × 10", [4], (50, "(4 + 1) × 10 = 50")),
        ("1d4-1", [3], (2, "3 - 1 = 2")),
    ],
)
def test_a_roll_shows_its_working(text, faces, result):
    dice = iter(faces)
    assert read_appearing(text).roll(lambda sides: next(dice)) == result


def test_at_least_one_appears():
    assert read_appearing("1d4-2").roll(lambda sides: 1)[0] == 1


@pytest.mark.parametrize(
    "text",
    ["", "0", "many", "2d", "1 2", "0d6", "1d0", "1d6 × 0", "1d4-9", "101d6", "9" * 200, "2d4 (3"],
)
def test_anything_else_is_refused(text):
    with pytest.raises(Refused):
        read_appearing(text)
