import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from core.contest.fates import Fate, RollTable
from core.contest.setup import Rules
from core.library import Preset, RosterEntry
from saves.campaign.folder import Campaign
from saves.errors import BadFile, NotSaved
from saves.files import config

TIDY = """\
# Our Tuesday game
name = "The marsh"   # for now

# Who lives here
[[roster]]
name  = 'Bog Hound'   # barks
speed = 180

# The big one
[[roster]]
name = "Reed Drake"
wants_food = false

# What can go wrong
[[tables.mishaps]]
section = 1
text = "A boot is lost."

[[tables.mishaps]]
section = 4
text = "Hiccups."

# Worse
[[tables.dooms]]
section = 2
text = "Turned to mist."
# The end
"""
INLINE = """\
# Our Tuesday game
roster = [
  { name = "Bog Hound", speed = 180 },  # barks
  { name = "Reed Drake" },
]
presets = [{ name = "Gentle", rules = { sentience = true } }]

[tables]
mishaps = [{ section = 1, text = "A boot is lost." }, { section = 4, text = "Hiccups." }]
dooms = []
"""
LAYOUTS = {
    "tidy": TIDY,
    "inline": INLINE,
    "crlf": TIDY.replace("\n", "\r\n"),
    "bom": "\ufeff" + TIDY,
    "no last newline": TIDY.removesuffix("\n# The end\n"),
    "capitals": TIDY.replace("roster", "Roster")
    .replace("tables.", "TABLES.")
    .replace("speed", "Speed")
    .replace("wants_food", '"Wants food"'),
    "interleaved": TIDY
    + '[[roster]]\nname = "Toad"\n[[tables.mishaps]]\nsection = 5\ntext = "Mud."\n'
    + '[[presets]]\nname = "Gentle"\n[presets.rules]\nsentience = true\n',
    "dotted": '# Our Tuesday game\ntables.mishaps = [{ section = 1, text = "Mud." }]\n'
    'roster = []\n[[presets]]\nname = "Gentle"\nrules.sentience = true\n',
    "all inline": '# Our Tuesday game\ntables = { mishaps = [{ section = 1, text = "Mud." }] }\n',
    "padded name": TIDY.replace("tables.mishaps", 'tables." mishaps "'),
    "only a comment": "# Our Tuesday game",
}
GLOW = Fate(section=3, text='A "glow" \\ é', points=-1)


def _first_mishap(library):
    return next(iter(library.tables.get("mishaps", ())), None)


EDITS = {
    "name": lambda library: library.but(name="The fen"),
    "no name": lambda library: library.but(name=""),
    "add member": lambda library: library.with_saved(RosterEntry(name="Wisp", speed="60")),
    "change member": lambda library: library.with_saved(
        RosterEntry(name="Reed Drake", wants_food=True)
    ),
    "clear a field": lambda library: library.with_saved(RosterEntry(name="Bog Hound")),
    "rename member": lambda library: library.but(
        roster=tuple(m.but(name=m.name + "s") for m in library.roster)
    ),
    "drop first": lambda library: library.but(roster=library.roster[1:]),
    "drop last": lambda library: library.but(roster=library.roster[:-1]),
    "drop all": lambda library: library.but(roster=()),
    "preset": lambda library: library.with_saved(Preset(name="Gentle", rules=Rules(pred_points=3))),
    "bare preset": lambda library: library.with_saved(Preset(name="Gentle")),
    "add fate": lambda library: library.with_fate("mishaps", None, GLOW),
    "drop fate": lambda library: library.with_fate("mishaps", _first_mishap(library), None),
    "empty table": lambda library: library.with_table("mishaps", RollTable()),
    "add table": lambda library: library.with_table("Беды. 2", RollTable(entries=(GLOW,))),
    "add lookalike": lambda library: library.with_table("mishaps_", RollTable(entries=(GLOW,))),
    "drop table": lambda library: library.with_table("mishaps", None),
    "drop tables": lambda library: library.but(tables={}),
    "rename table": lambda library: library.but(
        tables={name.replace("mishaps", "slips"): t for name, t in library.tables.items()}
    ),
    "recase table": lambda library: library.but(
        tables={name.upper(): table for name, table in library.tables.items()}
    ),
}


def campaign_of(folder, text):
    campaign = Campaign(folder)
    campaign.library_path.write_bytes(text.encode())
    return campaign


def written(campaign):
    return campaign.library_path.read_bytes().decode()


@pytest.mark.slow
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_edit_is_saved_as_meant_in_every_layout(tmp_path, layout):
    for name, edit in EDITS.items():
        campaign = campaign_of(tmp_path, LAYOUTS[layout])
        meant = edit(campaign.library())
        assert campaign.change(edit).written() == meant.written(), name
        for comment in ("# Our Tuesday game", "# What can go wrong", "# Worse", "# The end"):
            assert (comment in written(campaign)) == (comment in LAYOUTS[layout]), name


@pytest.mark.slow
@given(
    st.sampled_from(sorted(LAYOUTS)),
    st.lists(st.sampled_from(sorted(EDITS)), min_size=2, max_size=4),
)
def test_edits_in_a_row_are_saved_as_meant(tmp_path, layout, names):
    campaign = campaign_of(tmp_path, LAYOUTS[layout])
    for name in names:
        meant = EDITS[name](campaign.library())
        assert campaign.change(EDITS[name]).written() == meant.written()


@pytest.mark.parametrize("edit", ["add member", "add fate", "add table", "preset"])
def test_adding_leaves_every_line_and_each_comment_above_its_entry(tmp_path, edit):
    campaign = campaign_of(tmp_path, TIDY)
    campaign.change(EDITS[edit])
    lines = iter(written(campaign).splitlines())
    assert all(line in lines for line in TIDY.splitlines())
    assert written(campaign).startswith("# Our Tuesday game")
    for heading in ("# Who lives here\n[[roster]]", "wrong\n[[tables.mis", "Worse\n[[tables.doo"):
        assert heading in written(campaign)


def test_removing_an_entry_leaves_the_comment_of_the_next(tmp_path):
    campaign = campaign_of(tmp_path, TIDY)
    campaign.change(EDITS["drop first"])
    assert '# The big one\n[[roster]]\nname = "Reed Drake"' in written(campaign)


def test_a_renamed_table_keeps_its_comments(tmp_path):
    campaign = campaign_of(tmp_path, TIDY.replace('"Hiccups."', '"Hiccups."  # loud'))
    campaign.change(EDITS["rename table"])
    assert '"Hiccups."  # loud' in written(campaign)


def test_windows_line_ends_stay(tmp_path):
    campaign = campaign_of(tmp_path, LAYOUTS["crlf"])
    campaign.change(EDITS["add member"])
    assert "\n" not in written(campaign).replace("\r\n", "")


def test_no_change_writes_nothing(tmp_path):
    campaign = campaign_of(tmp_path, LAYOUTS["bom"])
    campaign.change(lambda library: library)
    assert written(campaign) == LAYOUTS["bom"]


def test_a_spoilt_file_is_left_alone(tmp_path):
    campaign = campaign_of(tmp_path, "name = The marsh")
    with pytest.raises(BadFile, match="line 1"):
        campaign.change(EDITS["name"])
    assert written(campaign) == "name = The marsh"


def test_a_file_too_large_to_open_is_not_written(tmp_path, monkeypatch):
    monkeypatch.setattr(config, "LARGEST_FILE", len(TIDY) + 5)
    campaign = campaign_of(tmp_path, TIDY)
    with pytest.raises(NotSaved):
        campaign.change(EDITS["add member"])
    assert written(campaign) == TIDY


def hound(number):
    return f"# Hound {number}\n[[roster]]\nname  = 'Hound {number}'  # barks\n\n"


@pytest.mark.parametrize("place", [0, 1, 24, 25, 48, 49])
def test_one_entry_of_many_is_changed_and_the_rest_stay_as_typed(tmp_path, place):
    # A heading inside a string is no entry.
    odd = '[[tables.odd]]\nsection = 1\ntext = """\n[[roster]]\n"""\n\n'
    hounds = [hound(number) for number in range(50)]
    text = "format = 4\n\n" + "".join([*hounds, odd])
    old = RosterEntry(name=f"Hound {place}")
    campaign = campaign_of(tmp_path, text)
    campaign.change(lambda library: library.changing(old, old.but(name="Wisp")))
    assert written(campaign) == text.replace(f"'Hound {place}'", "'Wisp'")
    campaign = campaign_of(tmp_path, text)
    campaign.change(lambda library: library.without(old))
    gone = f"[[roster]]\nname  = 'Hound {place}'  # barks\n"
    assert written(campaign).split() == text.replace(gone, "").split()


@given(st.lists(st.sampled_from("aab"), max_size=8), st.lists(st.sampled_from("aab"), max_size=8))
@example(["b", "a"], ["a", "b", "a"])
def test_any_change_among_entries_that_repeat_keeps_the_layout(tmp_path, old, new):
    text = "name  = 'Fen'\n" + "".join(map(hound, old))
    campaign = campaign_of(tmp_path, text)
    roster = tuple(RosterEntry(name=f"Hound {letter}") for letter in new)
    assert campaign.change(lambda library: library.but(roster=roster)).roster == roster
    assert written(campaign).startswith("name  = 'Fen'\n")
    assert written(campaign).count("# Hound") == len(old)
