"""A campaign's roster, presets and tables, as values."""

import pytest

from core.contest.fates import Fate, RollTable
from core.errors import Invalid, Refused
from core.library import Library, Preset, RosterEntry

GNOLLS, WISP = RosterEntry(name="Gnolls", speed="90"), RosterEntry(name="Wisp")
BOOT, HAT = Fate(section=1, text="A boot is lost."), Fate(section=4, text="A hat is lost.")
LIBRARY = Library(roster=(GNOLLS, WISP), tables={"Mishaps": (BOOT, HAT)})


def test_speed_and_number_keep_the_books_spelling():
    member = RosterEntry.read(
        {"name": "Drake", "speed": "90’ (30’) / 240' flying", "size": "1к6 × 10"}
    )
    assert (member.speed, member.size) == ("90’ (30’) / 240' flying", "1к6 × 10")


@pytest.mark.parametrize(("key", "value"), [("name", " "), ("speed", "brisk"), ("size", "lots")])
def test_a_mistake_is_laid_at_its_key(key, value):
    with pytest.raises(Invalid) as refusal:
        RosterEntry.read({"name": "Drake", key: value})
    assert [problem.key for problem in refusal.value.problems] == [key]


def test_what_is_written_reads_back():
    library = LIBRARY.with_saved(Preset.read({"name": "Gentle", "rules": {"pred_points": 3}}))
    assert Library.read(library.written()) == library


def test_keeping_takes_the_place_of_a_namesake_in_any_letter_case():
    faster = RosterEntry(name="GNOLLS", speed="120")
    assert LIBRARY.with_saved(faster).roster == (faster, WISP)


def test_a_member_and_a_preset_may_share_a_name():
    library = LIBRARY.adding(Preset(name="Wisp"))
    assert (library.roster, library.presets) == (LIBRARY.roster, (Preset(name="Wisp"),))


@pytest.mark.parametrize(
    "edit",
    [
        lambda: LIBRARY.adding(RosterEntry(name="wisp")),
        lambda: LIBRARY.changing(GNOLLS, RosterEntry(name="wisp")),
        lambda: LIBRARY.with_new_table("mishaps", RollTable()),
    ],
)
def test_a_name_that_is_taken_is_refused(edit):
    with pytest.raises(Refused, match="is taken"):
        edit()


def test_of_two_with_one_name_only_the_one_meant_is_changed():
    ship, faster = (
        RosterEntry(name="Wisp", kind="ship"),
        RosterEntry(name="Wisp", kind="ship", speed="60"),
    )
    library = Library(roster=(WISP, ship, WISP))
    assert library.changing(ship, faster).roster == (WISP, faster, WISP)
    assert library.without(WISP).roster == (ship, WISP)


def test_an_entry_edited_elsewhere_meanwhile_is_still_found_by_its_name():
    assert LIBRARY.without(RosterEntry(name="Gnolls", speed="60")).roster == (WISP,)


def test_fates_are_kept_in_the_order_of_their_sections():
    moved = BOOT.but(section=6)
    assert LIBRARY.with_fate("Mishaps", BOOT, moved).tables == {"Mishaps": (HAT, moved)}
    assert LIBRARY.with_fate("Mishaps", BOOT, None).tables == {"Mishaps": (HAT,)}


def test_taking_an_import_back_spares_what_was_edited_since():
    hound, drake = RosterEntry(name="Hound"), RosterEntry(name="Drake")
    after = LIBRARY.with_saved(WISP.but(speed="60")).with_saved(hound).with_saved(drake)
    after = after.with_table("Omens", RollTable(entries=(BOOT,))).with_table(
        "Winds", RollTable(entries=(HAT,))
    )
    assert after.reverting(LIBRARY, after) == LIBRARY
    edited = after.with_saved(drake.but(speed="30")).with_fate("Winds", None, BOOT)
    assert edited.reverting(LIBRARY, after) == LIBRARY.with_saved(drake.but(speed="30")).with_table(
        "Winds", RollTable(entries=(BOOT, HAT))
    )


def test_presets_follow_a_renamed_table_and_miss_a_deleted_one():
    grim = Preset.read({"name": "Grim", "tables": {"normal": "MISHAPS", "fatal": ""}})
    library = LIBRARY.adding(grim).with_table_renamed("Mishaps", "Woes")
    assert library.presets[0].tables.written() == {"normal": "Woes", "fatal": ""}
    assert (library.tables, library.missing_tables()) == ({"Woes": (BOOT, HAT)}, [])
    (problem,) = library.with_table("Woes", None).missing_tables()
    assert problem.key == "presets[1].tables.normal"
