import json

import pytest

from saves.errors import BadFile
from saves.importing import read_file
from tests.saves.importing.samples import FILES, entries, pasted, said

FEN = ("Fen Skulker", "150’ (50’)", "1d4 (2d8)")


def case(number, folder="imports"):
    (path,) = (FILES.parent / folder).glob(f"{number:02}-*")
    return read_file(path)


@pytest.mark.parametrize(
    ("number", "expected"),
    [
        (1, [("Tide Lurker", "120' (40')", "1d4 (2d4)")]),
        (2, [FEN]),
        (6, [("Ash Kite", "60' (20') / 210' (70') flying", "1d4 (2d4)")]),
        (7, [("Dusk Moth", "30' (10') / 150' (50') flying", "1d4 (2d4)")]),
        (9, [FEN]),
        (
            10,
            [
                ("Eel punt", "90’ (30’) rowing", ""),
                ("Salt cog", "300’ (100’) sailing", ""),
                ("Fen galley", "120’ (60’) rowing / 330’ (110’) sailing", ""),
            ],
        ),
        (
            15,
            [
                ("Marsh wight", "90' (30')", "1d6 (2d8)"),
                ("Reed hawk", "450' (150') flying", "0 (1d4)"),
            ],
        ),
    ],
)
def test_monsters_and_ships(number, expected):
    found = case(number)
    assert [(member.name, member.speed, member.size) for member in found.members] == expected
    assert not found.tables


@pytest.mark.parametrize(
    ("number", "name", "texts"),
    [
        (3, "Visitors", ["Mud heron (1d4)", "Reed imp"]),
        (
            4,
            "d6 The cellar smells of...",
            ["Tar.", "Plums.", "Wet dog.", "Smoke.", "Vinegar.", "Nothing at all."],
        ),
        (5, "Marsh Brews", ["Bitter", "Sweet"]),
        (11, "11-or-less", ["The ferryman spits", "He haggles", "He rows for free"]),
        (13, "Flotsam", ["An oar", "A hat", "A cask", "A net", "A doll", "A door"]),
        (14, "Omens", ["A bell rings.", "1d4 crows follow you."]),
    ],
)
def test_tables(number, name, texts):
    assert list(dict.fromkeys(fate.text for fate in case(number).tables[name].entries)) == texts


@pytest.mark.parametrize(("number", "cause"), [(8, "two dice"), (12, "several columns of rolls")])
def test_a_table_of_more_than_one_roll_is_refused(number, cause):
    with pytest.raises(BadFile, match=cause):
        case(number)


@pytest.mark.parametrize(
    "secret",
    [
        '<section id="s" class="secret"><section>Hush</section>hush</section>',
        "<div class='gm secret'>Hush</div><section class=secret>Hush",
    ],
)
def test_no_word_of_a_secret_is_kept(secret):
    found = pasted(json.dumps({"results": [{"text": f"A bell.{secret}"}]}))
    assert entries(found)[0] == (1, "A bell.")
    assert "secret section was left out" in said(found)


@pytest.mark.parametrize(
    "headings",
    ["Название\tСкорость (гребля)\tСкорость (паруса)", "Ship\tRowing speed\tSailing"],
)
def test_ships_under_one_row_of_headings(headings):
    (ship,) = pasted(f"{headings}\nPunt\t90\t120").members
    assert (ship.kind, ship.speed.split()[::3]) == ("ship", ["90'", "120'"])


@pytest.mark.parametrize("slip", ["30' (10') 150' (50') flying", "30' (10')./150'' (50')flying."])
def test_a_slip_in_a_speed_loses_nothing(slip):
    assert pasted(f"Name,Speed\nMoth,{slip}").members[0].speed == "30' (10') / 150' (50') flying"


def test_front_matter_names_a_notes_one_table():
    note = "---\nname: Brews\n---\n# A\n|d6|Brew|\n|-|-|\n| 3 or lower | A |\n| 4 or higher | B |"
    assert [fate.span for fate in pasted(note).tables["Brews"].entries] == ["1–3", "4–6"]


@pytest.mark.parametrize(
    ("number", "expected"),
    [
        (1, [("Тинник", "90’ (30’)", "1к4 (2к6)"), ("Золотуха", "150’ (50’)", "2к4 (3к6)")]),
        (2, [("Knot Eel", "90' (30')", "1d2 (1d4)")]),
        (3, [("Slate Imp", "30'", "2d4")]),
        (4, [("Weir Pike", "Swim 70'", "(1d4)")]),
        (5, [("Ditch Reaver", "30' / Unarmored 50'", "2d4 (4d6)")]),
        (6, [("Lantern Gnat", "Fly 50'", "2d6")]),
        (13, [("Mud Lark", "90", "4"), ("Fen Goat", "120", "6")]),
        (16, [("Marsh Gnat", "30' (10') / 210' (70') flying", "1d8 (2d6)")]),
        (18, [("Aldric", "60' (20')", "")]),
        (19, [("Cinder Dog", "120' (40')", "2d4 (2d4)")]),
        (20, [("Barrow toad", "60' (20')", "1d4 (1d6)"), ("Reed toad", "90' (30')", "2d4 (3d6)")]),
        (21, [("Латунный страж", "60’ (20’)", "1 (1к2)")]),
        (23, [("Fen Stalker", "40'", "1d4 (2d4)")]),
        (24, [("Weir Pike", "Swim 45'", "(1d4)")]),
        (28, [("No", "060", "1d6")]),
        (30, [("Flue Drake", "120' (40')", "1d2 (1d4)")]),
    ],
)
def test_kinds_of_monster(number, expected):
    found = case(number, "imports/kinds")
    assert [(member.name, member.speed, member.size) for member in found.members] == expected
    assert not found.tables


@pytest.mark.parametrize(
    ("number", "expected"),
    [
        (
            7,
            [
                "Tallow stub: Burns for one turn, and stinks."
                "|Bent key: Opens a lock once, then snaps."
            ],
        ),
        (8, ["Tar|Brine|Mint|Yeast|Smoke|Rust"]),
        (9, ["Sour|Dull|Merry", "Ink.|Soup."]),
        (10, ["Bog Piper on a stump|1d4 reed cats"]),
        (12, ["A lamp dies.|A strap snaps."]),
        (14, ["Bruised.|Turned to mist."]),
        (
            15,
            [
                "A stumble.|A sneeze.",
                "A lost hat.|A lost voice.",
                "A puff of smoke.|A shower of petals.",
            ],
        ),
        (17, ["Owls.|Fog."]),
        (25, ["dice: Skies (calm)|dice: Skies (storm)"]),
        (29, ["Fog.|Fog.|Fog.|Rain.|Rain.|Sun."]),
    ],
)
def test_kinds_of_table(number, expected):
    tables = case(number, "imports/kinds").tables.values()
    assert ["|".join(fate.text for fate in table.entries) for table in tables] == expected


def test_a_trailing_minus_is_not_dropped():
    with pytest.raises(BadFile, match="2-"):
        case(11, "imports/kinds")


def test_a_table_of_separate_chances_is_refused():
    with pytest.raises(BadFile, match="own chance"):
        case(22, "imports/kinds")


def test_a_roll_may_stand_on_a_line_of_its_own():
    (table,) = case(26, "imports/kinds").tables.values()
    assert (table.die, [fate.span for fate in table.entries]) == (
        "d100",
        ["1–50", "51–90", "91–100"],
    )


def test_empty_rows_do_not_hide_the_gap_that_they_leave():
    empty, gap = case(27, "imports/kinds").remarks
    assert ("70 rows" in empty, "31-100" in gap) == (True, True)


@pytest.mark.parametrize("armour", ["-2", "−2 [21]", "None", "no hit roll needed"])
@pytest.mark.parametrize("between", [", ", "\n"])
def test_any_armour_starts_a_block(armour, between):
    block = between.join([f"AC {armour}", "HD 2", "MV 80' (10')'", "NA 1d4"])
    found = pasted(
        f"Moths\nThey fly by night.\nGrey moth\n{block}\n\nGold moth\nSmall and shy\n{block}"
    )
    assert [(each.name, each.speed) for each in found.members] == [
        ("Grey moth", "80' (10')"),
        ("Gold moth", "80' (10')"),
    ]
