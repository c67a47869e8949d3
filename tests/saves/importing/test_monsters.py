import json
import unicodedata

import pytest

from core.chase.appearing import read_appearing
from core.chase.movement import read_modes
from saves.importing import read_file
from tests.saves.importing.samples import FILES, pasted, said


def figures(member):
    sizes = [tuple(read_appearing(member.size, wilderness=wild)) for wild in (False, True)]
    return [mode[:2] for mode in read_modes(member.speed)], *sizes


def actor(kind, **system):
    return pasted(json.dumps({"name": "Wren", "type": kind, "system": system}))


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("bog-hound.json", ([(180, 60)], (2, 6, 0, 1), (3, 6, 0, 1))),
        ("reed-drake.json", ([(90, 30), (240, 80)], (1, 6, 1, 10), (1, 6, 1, 10))),
        ("sheet.csv", ([(90, 30), (120, 40)], (1, 4, 1, 1), (1, 6, 0, 10))),
    ],
)
def test_samples_keep_every_mode_and_both_numbers(file, expected):
    found = read_file(FILES / "roster" / file)
    assert figures(found.members[-1]) == expected
    assert not found.remarks


def test_a_monster_with_no_speed_is_taken_with_a_warning():
    found = read_file(FILES / "roster" / "no-speed.json")
    assert (found.members[0].speed, found.members[0].size) == ("", "1d8")
    assert "no speed" in said(found)
    assert "see below" in said(found)


def test_a_player_characters_speed_is_said_to_be_before_encumbrance():
    found = actor("character", movement={"base": 120})
    assert (found.members[0].kind, found.members[0].speed) == ("party", "120' (40')")
    assert "encumbrance" in said(found)


def test_the_base_speed_stands_in_for_a_movement_in_words():
    found = actor("monster", movement={"base": 60}, details={"movement": "as a toad"})
    assert found.members[0].speed == "60' (20')"
    assert "as a toad" in said(found)


@pytest.mark.parametrize(
    "text",
    [
        "Marsh folk\n\nMonster\tHD\tMV\tFly\tDungeon\tLair\nWisp\t2\t90\t240\t1d4\t2d6",
        "Имя;Скорость (м);Полёт (м);Численность\nОгонёк;27;72;1к4 (2к6)",
        "Name,Speed,Fly,NA\nWisp,90,240' flying,1d4 (2d6)",
        "Size,No. Appearing,Name,Speed\nSmall,1d4 (2d6),Wisp,90' / 240' flying",
    ],
)
def test_ways_of_heading_a_sheet(text):
    (member,) = pasted(text).members
    assert figures(member) == ([(90, None), (240, None)], (1, 4, 0, 1), (2, 6, 0, 1))


@pytest.mark.parametrize("date", ["6-Jan", "46028"])
def test_a_date_is_not_a_number_appearing(date):
    found = pasted(f"Name,Speed,Number appearing\nWisp,90,{date}")
    assert found.members[0].size == ""
    assert "looks like a date" in said(found)


def test_flags_and_notes_are_read():
    (member,) = pasted("Name,Speed,Wants food,Needs sight,Notes\nWisp,90,yes,no,Shy").members
    assert (member.wants_food, member.needs_sight, member.note) == (True, False, "Shy")


def test_a_sheet_copied_from_a_chat_on_a_mac_reads_the_same():
    path = FILES / "roster" / "sheet.csv"
    text = unicodedata.normalize("NFD", path.read_text("utf-8")).replace(" ", "\xa0")
    assert pasted(f"```csv\n{text}```\n").members == read_file(path).members
