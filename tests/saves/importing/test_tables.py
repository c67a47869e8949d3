import json

import pytest

from saves.errors import BadFile
from saves.importing import read_file
from tests.saves.importing.samples import FILES, SIX, entries, pasted, said, saved

SAMPLES = sorted(path for path in (FILES / "tables").iterdir() if path.name != "ranges.md")


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_each_sample_gives_the_same_six_entries_as_a_file_or_pasted(path):
    for found in (read_file(path), pasted(path.read_text("utf-8"))):
        assert entries(found) == SIX
        assert not found.remarks


def test_a_range_fills_each_section_that_it_covers():
    found = read_file(FILES / "tables" / "ranges.md")
    texts = ["Nothing [[1d8]] happens."] * 3 + ["Salt | pepper."] * 2 + ["A second shadow."]
    assert entries(found) == list(enumerate(texts, 1))


@pytest.mark.parametrize(
    ("file", "name"),
    [("plain.csv", "plain"), ("notes.md", "Mishaps"), ("excel-semicolons.csv", "Critical fails")],
)
def test_a_table_is_named_after_its_file_unless_the_file_names_it(file, name):
    assert list(read_file(FILES / "tables" / file).tables) == [name]


@pytest.mark.parametrize(
    ("above", "row"),
    [
        ("", "{n}. {text}"),
        ("", "({n}) {text}"),
        ("", "{n} – {text}"),
        ("", "{n}: {text}"),
        ("", "{n},{text}"),
        ("", "\t{n}.0\t{text}\t"),
        ("Mishaps\n\nd6 Result\n", "{n} {text}"),
        ("sep=;\nБросок;Результат\n", '{n} ; "{text}" '),
        ("d6,Mishap\n", '{n},"{text}"'),
        ("Roll\tEffect\n", "{n}\t{text}"),
        ("Number,Name\n", '{n},"{text}"'),
        ("", "{n}|\x1b[32m{text}\x1b[0m|A remark"),
        ("Wurf\tErgebnis\n", "{n}\t{text}"),
        ("Result\tRoll\n", "{text}\t{n}"),
        ("", "{text}"),
        ("", "• {text}"),
        ("Mishaps:\n", "{text}"),
    ],
)
def test_ways_of_typing_a_table(above, row):
    text = above + "\n".join(row.format(n=n, text=words) for n, words in SIX)
    assert entries(pasted(text)) == SIX


def test_effects_and_points_are_read_with_or_without_headings():
    rows = "1-5,Mud.,,\n6,Stone.,Senseless,−2"
    for text in (rows, f"Roll,Text,Effect,Points\n{rows}"):
        first, *_others, last = pasted(text).tables["Mishaps"].entries
        assert (first.effect, first.points, last.effect, last.points) == (None, 0, "senseless", -2)


def test_gaps_and_overlaps_are_warned_of():
    found = pasted("1-2 Mud.\n2 Fog.\n5+ Rain.")
    assert [section for section, _text in entries(found)] == [1, 2, 2, 5, 6]
    assert "no row for 3-4" in said(found)
    assert "more than one row for 2" in said(found)


def test_a_number_that_begins_a_sentence_is_kept():
    assert entries(pasted("3 frogs hop by.\nMud.\nFog."))[0] == (1, "3 frogs hop by.")


def test_the_first_entry_of_a_bare_list_is_not_taken_for_a_heading():
    assert entries(pasted("1d6 frogs\nMud."))[0] == (1, "1d6 frogs")
    assert entries(pasted("Swim\nSink"))[0] == (1, "Swim")
    assert entries(pasted("1d6 Result\nMud.")) == entries(pasted("d6 Slips\nMud."))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "From,To,Result\n1,,Mud.\n2,6,Fog."),
        ("a.csv", "Roll,Result,Remarks\n1,Mud.,\n2-6,Fog.,\n,,checked"),
        ("a.md", "1. Mud.\n2-6. Fog."),
        ("a.md", "# Slips\n| 1 | Mud. |\n| 2-6 | Fog. |"),
    ],
    ids=["two ends", "a stray remark", "a range in a list", "bars with no dashes"],
)
def test_ways_of_saving_ranges(tmp_path, name, text):
    assert entries(saved(tmp_path, name, text)) == list(enumerate(["Mud."] + ["Fog."] * 5, 1))


def test_a_number_with_no_heading_is_points_only_if_the_column_has_signs():
    found = pasted("1\tMud.\t4\n2\tFog.\t5")
    assert [fate.points for fate in found.tables["Mishaps"].entries] == [0, 0]
    assert '"4" is not an entry' in said(found)
    signed = pasted("1\tMud.\t-4\n2\tFog.\t5")
    assert [fate.points for fate in signed.tables["Mishaps"].entries] == [-4, 5]


def test_a_first_row_that_lost_its_number_is_not_the_title():
    found = pasted("\tMud.\n2\tFog.\n3\tRain.")
    assert list(found.tables) == ["Mishaps"]
    assert 'Line 1: "Mud." is not an entry' in said(found)


def test_a_wrapped_line_is_joined_to_its_row():
    found = pasted("1-3. A boot\nis lost.\n4-6. Fog.")
    assert entries(found)[0] == (1, "A boot is lost.")
    assert "Line 2" in said(found)


@pytest.mark.parametrize("date", ["3-Jan", "Jan-03", "01.мар", "1/3/2026", "2026-01-03", "46025"])
@pytest.mark.parametrize("form", ["Roll,Result\n{},Mud.\n4,Fog.", "\n{}\tMud.\n4\tFog.\n5\tRain."])
def test_a_range_that_became_a_date_is_refused(date, form):
    with pytest.raises(BadFile, match=r"line 2.*looks like a date"):
        pasted(form.format(date))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Roll,Result\n1,Mud.\n,Fog.", "line 3.*no number"),
        ("Roll,Result\n3-1,Mud.", "line 2.*Give a roll"),
        ("Roll,Result\n1/3,Mud.", "line 2.*Give a roll"),
        ('Roll,Result\n1,"Mud.\n2,Fog.', "line 2.*quote"),
        ("Roll,Result,Effect\n1,Mud.,sensless", "line 2.*senseless"),
        ("Roll,Result,Points\n1,Mud.,40", "line 2.*-12 to 12"),
        ("Roll,Result,Points\n1,Mud, and fog.,1", "line 2.*more cells"),
        ("| d6 | Result |\n|-|-|\n| 1 | Salt | pepper |", "line 3.*more cells"),
        ("Bog Hound,180,2d6\nWisp,60,1", "headings"),
        ("Bog Hound,180' (60'),2d6\nWisp,60,1", "headings"),
        ("Mud.\t1\nFog.\t2", "headings"),
        ("1\t3\tMud.\n4\t6\tFog.", "headings"),
        ("Movement,Number Appearing\n90,1d4", "headings"),
        ("Roll,Result\n", "No roll table"),
        ('{"name": "Mishaps",\n"results": [', "line 2.*JSON"),
        ('{"name": "A sword"}', "neither"),
    ],
)
def test_what_cannot_be_read_for_sure_is_refused(text, reason):
    with pytest.raises(BadFile, match=reason):
        pasted(text)


def test_a_note_gives_each_of_its_tables(tmp_path):
    table = "| d6 | Result |\n|-|-|\n| 1-6 | **{}** <br> [2*3*4](a.md) <prey> |\n\n"
    text = (
        f"---\ntags: marsh\n---\n# Day\n{table.format('Mud')}{table.format('Fog')}"
        f"## Prices\n| Boat | Cost |\n|-|-|\n| Punt | Dear |\n\n## Night\n{table.format('Owls')}"
    )
    found = saved(tmp_path, "marsh.md", text)
    assert list(found.tables) == ["Day", "Day (2)", "Night"]
    assert found.tables["Night"].entries[0].text == "Owls 2*3*4 <prey>"
    assert "left out" in said(found)


def test_a_note_with_no_table_gives_its_list(tmp_path):
    text = "# Slips\nSome words.\n\n" + "\n".join(f"1. {words}" for _n, words in SIX)
    assert entries(saved(tmp_path, "note.md", text)) == SIX


def test_a_foundry_result_keeps_its_name_and_the_words_of_its_description():
    result = {"name": "Mud", "description": "<p>A @UUID[a.b]{toad} &amp; <b>fog</b></p>"}
    found = pasted(json.dumps({"formula": "1d6", "results": [result | {"range": [1, 6]}]}))
    assert entries(found)[5] == (6, "Mud: A toad & fog")


def test_no_code_or_tag_is_left_raw_in_a_fate():
    text = "@UUID[Actor.abcdefgh12345678] @Embed[Compendium.a.Toad] [[/r 1d4[fire]]] <del>x</del>"
    for source in (json.dumps({"results": [text]}), f"Roll\tResult\n1-6\t{text}"):
        assert entries(pasted(source))[0] == (1, "… Toad 1d4 x")


def test_tables_one_below_another_come_in_apart():
    found = pasted("Day\nd4,Result\n1-3,Mud.\n4,Fog.\n\nNight\nd8,Result\n1-7,Owls.\n8,Bats.")
    assert {name: table.die for name, table in found.tables.items()} == {"Day": "d4", "Night": "d8"}


@pytest.mark.parametrize("delimiter", ";\t")
def test_the_commas_of_sentences_part_no_cells(tmp_path, delimiter):
    rows = [(1, "Туман, дождь."), (2, "It's the monster's turn, alas.")]
    text = "\n".join(f"{n}{delimiter}{words}" for n, words in rows)
    assert entries(saved(tmp_path, "a.csv", text)) == rows
