"""`getaway import`, from the command line to `campaign.toml`."""

import pytest

from saves.campaign.folder import Campaign
from saves.importing import limits
from tests.faults.support import capped, getaway, posix_only, refusal
from tests.saves.importing.samples import FILES, SIX
from tui.commands.cli import main

TABLES, MONSTERS = (sorted((FILES / kind).iterdir()) for kind in ("tables", "roster"))
PLAIN = FILES / "tables" / "plain.csv"
RANGES = ["Nothing [[1d8]] happens."] * 3 + ["Salt | pepper."] * 2 + ["A second shadow."]


@pytest.fixture
def campaign(tmp_path):
    return Campaign(tmp_path / "new" / "marsh")


@pytest.fixture
def take(campaign, capsys):
    def run(*files):
        return main(["import", str(campaign.folder), *map(str, files)]), *capsys.readouterr()

    return run


@pytest.mark.parametrize("path", TABLES, ids=lambda path: path.name)
def test_each_table_sample_is_saved(take, campaign, path):
    status, out, err = take(path)
    ((name, table),) = campaign.library().roll_tables().items()
    expected = list(enumerate(RANGES, 1)) if path.name == "ranges.md" else SIX
    assert [(n, fate.text) for n, (fate,) in table.sections.items()] == expected
    added = f"Added a table: {name}, with {len(table.entries)} entries"
    assert (status, out, err) == (0, f"{path}:\n  {added}\n", "")


def test_each_monster_sample_is_saved(take, campaign):
    status, out, err = take(*MONSTERS)
    assert [(member.name, member.speed, member.size) for member in campaign.library().roster] == [
        ("Hound, Bog (3HD*)", "180’ (60’)", "2d6 (3d6)"),
        ("Grey Bloom", "", "1d8"),
        ("Reed Drake", "90’ (30’) / 240’ (80’) flying", "0 ((1d6+1)*10)"),
        ("Bog Hound", "180' (60')", "2d6 (3d6)"),
        ("Топляк", "90’ (30’)/120’ (40’) плавающий", "1к4+1 (1к6 × 10)"),
    ]
    assert "Grey Bloom: no speed is given" in out
    assert (status, err) == (0, "")


def test_importing_twice_changes_nothing(take, campaign):
    take(*TABLES, *MONSTERS)
    once = campaign.library_path.read_bytes()
    status, out, _err = take(*TABLES, *MONSTERS)
    assert (status, out.count("Already"), out.count("Added")) == (0, 13, 0)
    assert campaign.library_path.read_bytes() == once


def test_a_bad_file_is_named_with_its_reason_and_the_others_go_in(take, campaign, tmp_path):
    (tmp_path / "bad.csv").write_text("Roll,Result\n1,Mud.\n3-1,Fog.")
    status, _out, err = take(PLAIN, tmp_path / "bad.csv", tmp_path / "gone.csv", MONSTERS[0])
    bad, gone = err.splitlines()
    assert status == 2
    assert "bad.csv, line 3: Give a roll" in bad
    assert "gone.csv" in gone
    assert list(campaign.library().tables) == ["plain"]
    assert len(campaign.library().roster) == 1


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Asleep and dreaming of a café.", "Windows-1252"),
        ("Потерян сапог.", "Windows-1251"),
        ("Туман.", "UTF-16"),
    ],
)
def test_the_encoding_taken_is_said(take, campaign, tmp_path, text, encoding):
    (tmp_path / "old.csv").write_text(f"1-6;{text}\n", encoding=encoding)
    assert f"read as {encoding}" in take(tmp_path / "old.csv")[1]
    assert campaign.library().tables["old"][0].text == text


def test_what_the_gm_typed_in_the_campaign_stays(take, campaign):
    typed = [
        "# Tuesdays",
        'name   = "The marsh"  # for now',
        "# They are back",
        "[[roster]]",
        "name = 'Bog Hound'  # the big one",
        "# The end",
    ]
    campaign.folder.mkdir(parents=True)
    campaign.library_path.write_text("\n".join(typed), encoding="utf-8")
    assert take(PLAIN, FILES / "roster" / "sheet.csv")[0] == 0
    lines = campaign.library_path.read_text("utf-8").splitlines()
    assert [line for line in lines if line in typed and line != "[[roster]]"] == [
        line for line in typed if line != "[[roster]]"
    ]
    assert campaign.library().roster_entry("Bog Hound").speed == "180' (60')"


def test_a_spoilt_campaign_is_one_complaint_and_is_left_alone(take, campaign):
    campaign.folder.mkdir(parents=True)
    campaign.library_path.write_text("name = ")
    status, out, err = take(*TABLES)
    assert (status, out, err.count("campaign.toml")) == (2, "", 1)
    assert campaign.library_path.read_text() == "name = "


ALIASES = "".join(f"a{n + 1}: &a{n + 1} {{<<: [{f'*a{n}, ' * 9}]}}\n" for n in range(30))
LARGEST = {
    "aliases.md": (lambda: f"```statblock\na0: &a0 {{a: b}}\n{ALIASES}```", "too complex"),
    "wide.csv": (lambda: "Roll,Result\n" + ("1" + ",a" * 50 + "\n") * 19_000, "Too many entries"),
    "open.csv": (lambda: '1,Mud.\n2,"' + "a" * (limits.FILE - 20), "A quoted cell"),
    "deep.json": (lambda: "[" * limits.FILE, "nested"),
    "marks.md": (lambda: "[*" * (limits.FILE // 2), "too large to read"),
}


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize("name", LARGEST)
def test_an_absurd_file_is_refused_within_the_caps(campaign, tmp_path, name):
    text, reason = LARGEST[name]
    (path := tmp_path / name).write_text(text())
    message = refusal(getaway("import", campaign.folder, path, prepare=capped))
    assert message.startswith(str(path))
    assert reason in message
    assert not campaign.folder.exists()


@posix_only
def test_a_huge_file_is_not_read(campaign, tmp_path):
    with (path := tmp_path / "huge.txt").open("wb") as huge:
        huge.truncate(2**31)
    assert "over the limit" in refusal(getaway("import", campaign.folder, path, prepare=capped))
    assert not campaign.folder.exists()
