"""Members as a GM types or pastes them."""

import pytest

from core.chase.member_lines import line_of, read_line, read_lines
from core.chase.sides import Member


@pytest.mark.parametrize(
    ("line", "member"),
    [
        ("Aldric 60", ("Aldric", 1, "60")),
        ("Aldric, 60", ("Aldric", 1, "60")),
        ("Aldric,60", ("Aldric", 1, "60")),
        ("Old Brom\t90' (30')", ("Old Brom", 1, "90' (30')")),
        ("Retainers ×2 90", ("Retainers", 2, "90")),
        ("Retainers x2 120", ("Retainers", 2, "120")),
        ("Retainers 90 x2", ("Retainers", 2, "90")),
        ("2 Retainers 90", ("Retainers", 2, "90")),
        ("Retainers\t2\t120", ("Retainers", 2, "120")),
        ("Слуги х2 27 м", ("Слуги", 2, "27 м")),
        ("Guard 2 120", ("Guard 2", 1, "120")),
        ("Rex 60", ("Rex", 1, "60")),
        ("Owl 10 / 240 flying", ("Owl", 1, "10 / 240 flying")),
    ],
)
def test_a_line_gives_a_name_a_count_and_a_speed_as_printed(line, member):
    read = read_line(line)
    assert (read.name, read.count, str(read.speed)) == member


def test_each_bad_line_is_named_and_the_others_are_read():
    members, mistakes = read_lines("Aldric 60\n\nBrom\naldric 90\nMule ×0 120\n60\nWren 90")
    assert [member.name for member in members] == ["Aldric", "Wren"]
    assert list(mistakes) == [3, 4, 5, 6]
    assert mistakes[3].startswith('Line 3, "Brom"')


@pytest.mark.parametrize("name", ["Aldric", "2 Brothers", "Golem x9", "Guard 2", "A, B: C"])
@pytest.mark.parametrize("speed", ["120", "fly 240"])
def test_a_member_reads_back_from_its_line(name, speed):
    member = Member(name=name, speed=speed)
    assert read_line(line_of(member)) == member
