from core.library import Library, RosterEntry
from saves.campaign.folder import Campaign
from saves.importing import import_into, merge
from tests.saves.importing.samples import pasted

MUD, FOG = "1-6. Mud.", "1-6. Fog."


def test_a_different_table_under_a_taken_name_is_added_beside_it_once():
    library = Library()
    for text in (MUD, FOG, FOG, MUD):
        library, lines = merge(library, pasted(text))
    assert {name: table[0].text for name, table in library.tables.items()} == {
        "Mishaps": "Mud.",
        "Mishaps (2)": "Fog.",
    }
    assert lines == ["Already among the tables: Mishaps"]


def test_effects_that_the_gm_has_set_stay():
    library, _lines = merge(Library(), pasted("\n".join(f"{n}. Mud." for n in range(1, 7))))
    first = library.tables["Mishaps"][0]
    library = library.with_fate("Mishaps", first, first.but(effect="senseless"))
    assert merge(library, pasted(MUD))[0] == library
    library, lines = merge(library, pasted("Roll,Text,Effect\n1-6,Mud.,destroyed"))
    assert [fate.effect for fate in library.tables["Mishaps"][:2]] == ["senseless", "destroyed"]
    assert "yours were kept" in lines[-1]


def test_a_member_has_its_blanks_filled_and_keeps_the_rest():
    wisp = RosterEntry(name="Wisp", speed="60", wants_food=True)
    found = pasted("Name,Speed,NA,Wants food\nWISP,90,1d4,no")
    library, lines = merge(Library(roster=(wisp,)), found)
    assert library.roster == (wisp.but(size="1d4"),)
    assert "Filled in: number appearing" in lines[0]
    assert "than yours for speed, wants food" in lines[1]


def test_a_party_with_members_has_no_blank_speed_or_number_to_fill(tmp_path):
    greys = RosterEntry.read({"name": "Greys", "members": [{"name": "Wren", "speed": 90}]})
    campaign = Campaign(tmp_path / "marsh")
    campaign.change(lambda library: library.with_saved(greys))
    imported = import_into(campaign, pasted("Name,Speed,NA,Note\nGreys,60,5,Owed\nWisp,90,1,"))
    assert imported.after.roster[0] == greys.but(note="Owed")
    assert imported.after.roster[1].name == "Wisp"
    assert "than yours for speed, number appearing" in imported.lines[1]
