"""Importing in the app: pasted text or a picked file, seen first."""

import os
import shutil
import sys

import pytest

from tests.playing import CASES
from tests.tui.driving import (
    enter,
    in_a_loop,
    paste,
    press,
    running,
    screen_text,
    screen_words,
    showing,
    write_campaign,
)

SHEET = CASES / "files" / "roster" / "sheet.csv"
PASTED = "section\ttext\teffect\tpoints\r\n1\tA boot is lost.\t\t\r\n2\tAsleep.\tsenseless\t-1\r\n"


@pytest.fixture
def campaign():
    return write_campaign(roster=[{"name": "Bog Hound"}])


@in_a_loop
async def test_pasted_text_is_previewed_named_and_only_then_imported(campaign):
    async with running(campaign.folder) as pilot:
        await press(pilot, "ctrl+f", "ctrl+o")
        await paste(pilot, PASTED)
        await press(pilot, "tab", *"Woes")
        assert "Woes · d2 1 A boot is lost. 2 Asleep. senseless -1" in screen_words(
            pilot.app, "#preview"
        )
        assert campaign.library().tables == {}
        await press(pilot, "ctrl+s")
        assert "Added a table: Woes" in screen_words(pilot.app)
        assert "Asleep." in screen_words(pilot.app, "#list")


@in_a_loop
async def test_importing_a_file_twice_makes_no_duplicates_and_one_undo_takes_it_back(campaign):
    before = campaign.library()
    async with running(campaign.folder) as pilot:
        await press(pilot, "f4")
        for _time in range(2):
            await press(pilot, "ctrl+o", "f3")
            await enter(pilot, str(SHEET))
            await press(pilot, "ctrl+s")
        assert "Already in the roster: Bog Hound" in screen_words(pilot.app)
        assert [member.name for member in campaign.library().roster] == ["Bog Hound", "Топляк"]
        await press(pilot, "ctrl+z")
    assert campaign.library() == before


@in_a_loop
async def test_a_file_that_cannot_be_used_is_named_with_the_reason(campaign, tmp_path):
    (tmp_path / "torn.json").write_text("{")
    async with running(campaign.folder) as pilot:
        await press(pilot, "f4", "ctrl+o", "f3")
        await enter(pilot, str(tmp_path / "torn.json"))
        await press(pilot, "ctrl+s")
        assert showing(pilot.app) == "ImportScreen"
        assert "torn.json" in pilot.app.page.notice.text


@in_a_loop
async def test_a_long_preview_is_read_with_the_page_keys(campaign):
    async with running(campaign.folder) as pilot:
        await press(pilot, "ctrl+f", "ctrl+o")
        await paste(pilot, "\n".join(f"{n}. Omen number {n}." for n in range(1, 21)))
        assert "number 18" not in screen_words(pilot.app, "#preview")
        await press(pilot, "pagedown", "pagedown")
        assert "number 18" in screen_words(pilot.app, "#preview")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse some of these names")
@pytest.mark.parametrize("name", ["my notes", "a\\ b", "red\x1b[31m", os.fsdecode(b"caf\xe9")])
@in_a_loop
async def test_the_picker_walks_into_any_folder(campaign, tmp_path, monkeypatch, name):
    (tmp_path / "desk" / name).mkdir(parents=True)
    shutil.copy(SHEET, tmp_path / "desk" / name)
    (tmp_path / "desk" / name / "map.png").touch()
    monkeypatch.chdir(tmp_path / "desk")
    async with running(campaign.folder) as pilot:
        await press(pilot, "f4", "ctrl+o", "f3", "enter")
        assert screen_text(pilot.app).replace("\n", "").isprintable()
        assert "map.png" not in screen_words(pilot.app)
        await press(pilot, "enter")
        assert "Топляк" in screen_words(pilot.app, "#preview")


@pytest.mark.skipif(os.sep != "/", reason="A backslash parts folders there")
@pytest.mark.parametrize("spelling", ["'{}/my sheet.csv' ", "{}/my\\ sheet.csv "])
@in_a_loop
async def test_a_file_dropped_on_the_picker_is_found(campaign, tmp_path, spelling):
    shutil.copy(SHEET, tmp_path / "my sheet.csv")
    async with running(campaign.folder) as pilot:
        await press(pilot, "f4", "ctrl+o", "f3")
        await enter(pilot, spelling.format(tmp_path))
        assert "Топляк" in screen_words(pilot.app, "#preview")


@pytest.mark.parametrize(("keys", "names"), [([], ["Woes"]), (["down"], ["Woes", "Woes (2)"])])
@in_a_loop
async def test_a_corrected_table_may_replace_the_one_of_its_name(keys, names):
    campaign = write_campaign(tables={"Woes": [{"section": 1, "text": "A boot is lots."}]})
    before = campaign.library()
    async with running(campaign.folder) as pilot:
        await press(pilot, "ctrl+f", "ctrl+o")
        await paste(pilot, PASTED)
        await press(pilot, "tab", *"Woes", "ctrl+s", *keys, "enter")
        tables = campaign.library().tables
        assert (list(tables), tables[names[-1]][0].text) == (names, "A boot is lost.")
        await press(pilot, "ctrl+z")
    assert campaign.library() == before
