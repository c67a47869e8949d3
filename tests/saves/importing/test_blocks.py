import pytest

from saves.errors import BadFile
from tests.saves.importing.samples import entries, pasted, said, saved

FEN = ("Fen Skulker", "150' (50')", "1d4 (2d8)")
LAYOUTS = [
    "{0}\nArmour Class 6 [13]\nHit Dice 2* (9hp)\nMovement {1}\nMorale 7\nNumber Appearing {2}",
    "{0}\nShy, long-legged hunters that wade in\nthe reeds.\n\nAC 6 [13], HD 2, Att 1 × bite\n"
    "(1d6), THAC0 18, MV {1}, SV D12 W13, ML\n7, AL Neutral, NA {2}, TT C\n"
    "▶ Surprise: On a 1–4.\n▶ Led: ML 10 with an elder.",
    "## {0}\n\n*Small beast*\n\n**Armor Class:** 6\n**Move:** {1}\n**No. Appearing:** {2}",
    "# {0}\n\nIt wades.\n\n| Stat | Value |\n|-|-|\n"
    "| **AC** | 6 |\n| **Movement** | {1} |\n| NA | {2} |",
    "# {0}\n\n| AC | HD | MV | NA |\n|-|-|-|-|\n| 6 | 2 | {1} | {2} |",
    "{0}\nNo. Enc.: {2}\nAlignment: Neutral\nMovement: {1}\nArmor Class: 6\nHit Dice: 2",
    "{0}\nArmor Class: 6\tNo. Appearing: {2}\nHit Dice: 2\tSave As: F1\nMove: {1}\tMorale: 7",
    "{0}\nArmour Class\n6 [13]\nMovement\n{1}\nMorale\n7\nNumber Appearing\n{2}",
    "{0}. It wades. Armour Class 6 Movement {1} Morale 7 Number Appearing {2}. It is shy.",
    "- **{0}** (AC 6; HD 2; MV {1}; NA {2})",
    '"{0}: AC 6","HD 2","MV {1}","NA {2}"',
    "{0}: Armour class 6, hit dice 2, movement {1}, number appearing {2}",
    "Name: {0}\nSpeed: {1}\nNA: {2}",
    "{0}\nБродит в камышах.\nКласс брони 6\nХод {1}\nМораль 7\nКол-во {2}",
    "{0}: КБ 6, Скорость {1}, Численность {2}.",
]


def monsters(found):
    assert not found.tables
    return [(member.name, member.speed, member.size) for member in found.members]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_its_monsters_pasted_or_saved(tmp_path, layout):
    hawk = ("Камышовый ястреб", "90' (30') / 450' (150') flying", "0 (2d6)")
    text = f"{layout.format(*FEN)}\n\n{layout.format(*hawk)}\n"
    for found in (pasted(text), saved(tmp_path, "a.md", text), saved(tmp_path, "a.txt", text)):
        assert monsters(found) == [FEN, hawk]


@pytest.mark.parametrize(
    ("lines", "speed", "size"),
    [
        (
            "Move: 90' (30')\nFly: 180' (60')\nNA: 2-5 (2-12)",
            "90' (30') / 180' (60') fly",
            "1d4+1 (2d6)",
        ),
        (
            "Movement: 30' Swim 60'\nNo. Appearing: 1d4, Wild 2d4, Lair 3d4",
            "30' / Swim 60'",
            "1d4 (2d4)",
        ),
        ("MV 120'\n(40'), NA 1", "120' (40')", "1"),
        ("Скорость: 36 м (12 м)\nЧисленность: 1к6 (2к6)", "36 м (12 м)", "1к6 (2к6)"),
    ],
)
def test_ways_of_printing_the_figures(lines, speed, size):
    assert monsters(pasted(f"Wisp\n{lines}")) == [("Wisp", speed, size)]


@pytest.mark.parametrize(
    "text",
    [
        "1-3. Movement 60' (20') and Morale 5 for a day.\n4-6. Fog.",
        "Mud.\nA toad appears (AC 7, HD 1, MV 30' (10')).\nFog.\nRain.\nHail.\nSnow.",
        "1-3. A toad.\nAC 7, HD 1, MV 30' (10')\n4-6. Fog.",
        "Movement is halved.\nMorale 2 lower.\nMovement 10' slower.\nMud.\nFog.\nRain.",
        "| d6 | Result |\n|-|-|\n| 1-3 | A toad: AC 7, HD 1, MV 30' (10') |\n| 4-6 | Fog. |",
        "Roll,Result\n1-3,\"A toad: AC 7, HD 1, MV 30' (10')\"\n4-6,Fog.",
    ],
)
def test_a_table_that_speaks_of_movement_stays_a_table(text):
    found = pasted(text)
    assert (len(entries(found)), found.members) == (6, ())


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Wisp\nArmour Class 6\nHit Dice 2\nMovement as the wind\nMorale 7", "Wisp.*no speed"),
        ('WISP\nNO. APPEARING: 2-8\nMOVE: 12"', "WISP.*no speed"),
        ("AC 6, MV 90' (30'), NA 1d6", "no name"),
    ],
)
def test_a_block_with_no_name_or_no_speed_is_no_monster(text, reason):
    with pytest.raises(BadFile, match=reason):
        pasted(text)
    found = pasted(f"{text}\n\nElver: AC 5, MV 60' (20')")
    assert monsters(found) == [("Elver", "60' (20')", "")]
    assert "left out" in said(found)


@pytest.mark.parametrize(
    "prose",
    [
        "The eldest has AC 3, HD 5, MV 60' (20'), and a crown.",
        "They are shy.\nOne in ten is an elder with\nArmor Class 15, Hit Dice 4 and Movement 20'.",
        "Вожак имеет КБ 4, КЗ 3, Ход 60' (20').",
    ],
)
def test_figures_in_a_description_make_no_monster(prose):
    found = pasted(f"Wisp\nAC 6, HD 1, MV 90' (30')\n\n{prose}\n\nElver\nAC 5, HD 1, MV 30' (10')")
    assert monsters(found) == [("Wisp", "90' (30')", ""), ("Elver", "30' (10')", "")]


@pytest.mark.parametrize(
    ("speed", "size", "expected"),
    [
        ("30' Fly 80' (15')", "1d4. (2d8)", ("30' / Fly 80'", "1d4 (2d8)")),
        ("20' (10') Swim 50' (10')", "1 (1–4)", ("20' / Swim 50'", "1 (1d4)")),
        ("120' (40')", "1d6, Lair 2d6", ("120'", "1d6 (2d6)")),
    ],
)
def test_turning_distances_and_loose_numbers(speed, size, expected):
    text = f"Wisp\nArmor Class: 13\nMovement: {speed}\nNo. Appearing: {size}\nSave As: Fighter: 1"
    assert monsters(pasted(text)) == [("Wisp", *expected)]


def test_a_third_in_brackets_is_a_speed_where_armour_counts_down():
    text = "Wisp\nArmor Class: 6\nMove: 120' (40')\nNo. Appearing: 1d6\nSave As: Fighter: 1"
    assert monsters(pasted(text)) == [("Wisp", "120' (40')", "1d6")]


@pytest.mark.parametrize(
    "note",
    [
        "```statblock\nname: Wisp\nsize: Small\nspeed: 90' (30')\nnumber_appearing: 1-6\n```",
        "> ```statblock\n> name: Wisp\n> movement: 90' (30')\n> nbr: 1d6\n> ```\n- Shy\n- Pale",
        "---\nstatblock: true\nname: Wisp\nspeed: 90' (30')\nna: 1d6\n---\nIt drifts.",
    ],
)
def test_stat_blocks_in_yaml(tmp_path, note):
    for found in (pasted(note), saved(tmp_path, "a.md", note)):
        assert monsters(found) == [("Wisp", "90' (30')", "1d6")]


def test_a_note_keeps_the_roll_table_beside_its_block():
    found = pasted("# Wisp\nAC 6, MV 90' (30')\n\n## Moods\n| d6 | Mood |\n|-|-|\n| 1-6 | Shy |")
    assert ([member.name for member in found.members], list(found.tables)) == (["Wisp"], ["Moods"])


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Wisp\nMovement 150' (50')", "Wisp"),
        ("Wisp: AC 5, MV 120'", "Wisp"),
        ("Wisp\nShy things. Slow to anger. AC 5, MV 120'", "Wisp"),
        ("Wisp\nMovement: 120\nNumber Appearing: see below\nMorale: 7", "Wisp"),
        ("Wisp\narmour class 5, hit dice 2, movement 120'", "Wisp"),
        ("Drake (Marsh): AC 5, MV 120'", "Drake (Marsh)"),
        ("St. Elm's hound: AC 5, MV 120'", "St. Elm's hound"),
        ("AC 1, MV 30', TT C Reed Hawk AC 5, MV 120'", "Reed Hawk"),
    ],
)
def test_sparse_blocks_and_odd_names(text, name):
    assert monsters(pasted(text))[-1][0] == name
