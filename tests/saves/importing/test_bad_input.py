import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.library import Library
from saves.campaign.folder import Campaign
from saves.errors import BadFile
from saves.importing import SUFFIXES, limits, merge, read_file, read_pasted
from tests.saves.importing.samples import FILES, entries, pasted, said, saved


@pytest.mark.parametrize(
    ("words", "encoding", "named"),
    [
        ("Un café à Noël, “déjà” été…", "cp1252", "Windows-1252"),
        ("Süße Grüße", "cp1252", "Windows-1252"),
        ("It’s 2 × 3", "cp1252", "Windows-1252"),
        ("Потерян сапог и «Ёж» — Wren", "cp1251", "Windows-1251"),
        ("Потерян café", "utf-16", "UTF-16"),
        ("Потерян сапог", "utf-16-be", "UTF-16"),
    ],
)
def test_the_encoding_is_found_and_named(tmp_path, words, encoding, named):
    found = saved(tmp_path, "a.txt", f"1-6\t{words}\n".encode(encoding))
    assert entries(found)[0] == (1, words)
    assert named in said(found)


@pytest.mark.parametrize(
    ("name", "contents", "reason"),
    [
        ("a.csv", b"", "nothing"),
        ("a.xlsx", b"PK\x03\x04", "damaged"),
        ("a.csv", b"SQLite format 3\0\x10\0\x01\x01", "Save it as CSV"),
        ("a.toml", 'game = "water"', "Save it as CSV"),
        ("a.txt", "a" * (limits.FILE + 1), "2 MiB"),
        ("a.txt", "a\n" * (limits.LINES + 1), "Too many lines"),
        ("a.txt", "a\n" * 1001, "limit is 1000"),
        ("a.txt", "a" * 10_001, "Too long"),
        ("a.csv", "Roll,Result\n1" + ",a" * 300, "Too many columns"),
        ("a.csv", "Name,Speed\n" + "a,1\n" * (limits.ENTRIES + 1), "Too many entries"),
        ("a.json", "[" * 100_000, "nested"),
        ("a.json", "9" * 5000, "far too long"),
        ("a.md", ">" * 100, "nested"),
        ("a.md", "*a" * 200_000, "too large"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_limits_and_wrong_kinds_of_file(tmp_path, name, contents, reason):
    with pytest.raises(BadFile, match=f"{name}.*{reason}"):
        saved(tmp_path, name, contents)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(BadFile, match=r"gone\.csv.*no such file"):
        read_file(tmp_path / "gone.csv")


def test_control_characters_and_surrogates_do_not_get_through():
    spoilt = "a\x1b\x9b\u202e\ud800"
    found = pasted(json.dumps({"name": spoilt, "results": [{"text": spoilt + "&#27;"}]}))
    assert list(found.tables) == ["a\ufffd"]
    assert entries(found)[0] == (1, "a\ufffd")


UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\ud800-\udfff]")
SAMPLES = [
    p.read_text("utf-8") for kind in ("tables", "roster") for p in sorted((FILES / kind).iterdir())
]
PIECES = st.sampled_from(
    [
        *'\n\n\n\t,,;|"-–+ 01369#*>[]{}\\:.²\x00\x1b\x85\r\ud800\u202eяé',
        *("Roll", "Text", "Name", "Speed", "Effect", "Points", "Lair", "Fly", "senseless", "d6"),
        *("0d0", "3-Jan", "00", "|-|-|\n", "1. ", "- ", "```", "<br>", "&#27;", "sep=", "null"),
        *("From", "To", "Weight", "Roll,Text\n", "Name,Speed,Fly,NA\n", "\n1,", "\n2\t", "\n| 3 |"),
    ]
)
SOUP = st.lists(PIECES, max_size=30).map("".join)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 7) | st.floats() | SOUP,
    lambda inner: st.lists(inner, max_size=2),
    max_leaves=3,
)
DOCUMENTS = st.builds(
    lambda a, b, c: json.dumps(
        [
            {"name": a, "formula": b, "results": [{"text": b, "range": c}]},
            {"name": a, "type": "monster", "system": {"movement": {"base": b, "value": c}}},
        ]
    ),
    JSON,
    JSON,
    JSON,
)


@st.composite
def spoilt_samples(draw):
    text = draw(st.sampled_from(SAMPLES))
    for piece in draw(st.lists(PIECES, max_size=4)):
        place = draw(st.integers(0, len(text)))
        text = text[:place] + piece + text[place + draw(st.integers(0, 3)) :]
    return text


TEXTS = SOUP | spoilt_samples() | DOCUMENTS


def assert_harmless(read):
    """Anything but a result or a BadFile escapes from here, and fails the test."""
    try:
        found = read()
    except BadFile as error:
        shown = [str(error)]
    else:
        assert found.members or found.tables
        shown = [*found.remarks, *found.tables, *merge(Library(), found)[1]]
        shown += [fate.text for table in found.tables.values() for fate in table.entries]
        shown += [text for m in found.members for text in (m.name, m.speed, m.size, m.note)]
    assert not UNSAFE.search("".join(shown))


@pytest.mark.slow
@settings(max_examples=250)
@given(TEXTS, st.sampled_from(SUFFIXES), st.sampled_from(["utf-8", "utf-16", "cp1251", "cp1252"]))
def test_any_file_is_read_or_plainly_refused(tmp_path, text, suffix, encoding):
    assert_harmless(lambda: saved(tmp_path, f"a{suffix}", text.encode(encoding, "replace")))


@given(st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", b"1,"]), st.binary(max_size=40))
def test_any_bytes_are_read_or_plainly_refused(tmp_path, start, data):
    assert_harmless(lambda: saved(tmp_path, "a.csv", start + data))


@settings(max_examples=150)
@given(TEXTS, SOUP)
def test_any_paste_is_read_or_plainly_refused(text, name):
    assert_harmless(lambda: read_pasted(text, name))


@given(TEXTS)
def test_what_merges_is_saved_read_back_and_not_taken_twice(tmp_path, text):
    try:
        found = pasted(text)
    except BadFile:
        return
    campaign = Campaign(tmp_path)
    campaign.library_path.unlink(missing_ok=True)
    library = campaign.change(lambda library: merge(library, found)[0])
    assert library.written() == merge(Library(), found)[0].written()
    assert merge(library, found)[0].written() == library.written()
