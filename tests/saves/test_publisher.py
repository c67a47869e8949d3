"""Nothing but the public games, as the players may know them, is ever in `shared`."""

import errno
import json
import re
import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp

import pytest
from hypothesis import given, settings

from core.engine.correcting import plan_fix
from core.errors import GetawayError
from saves.campaign.folder import Campaign
from saves.campaign.records import last_shown
from saves.files import disk
from saves.game.file import GameFile
from saves.publishing.publisher import publish
from saves.session import Session
from saves.settings import save_settings
from tests.playing import contest, party
from tests.strategies import chances
from tests.tui.driving import write_campaign, write_game
from tui.commands.cli import main


@pytest.fixture
def campaign():
    return write_campaign(name="The marsh", players_pages=True)


@pytest.fixture
def run(capsys):
    def run(*arguments):
        status = main([*map(str, arguments)])
        return status, *capsys.readouterr()

    return run


def shared(campaign):
    files = disk.listing(campaign.folder / "shared")
    return {each.name: each.read_text("utf-8") for each in files if each.name != disk.LOCK_NAME}


def played(name, *answers, setup=None):
    Session.open(path := write_game(setup or contest(title=name), name=name)).submit(*answers)
    return path


def fail_to_write(monkeypatch, where):
    create = disk._create

    def failing(path, *more):
        if where(path):
            raise OSError(errno.ENOSPC, "")
        create(path, *more)

    monkeypatch.setattr(disk, "_create", failing)


def test_a_game_is_public_from_a_step_that_players_see_or_a_post_of_its_own(campaign, run):
    write_game(contest(title="prepared"), name="prepared")
    secret = played("plotted", "secret=Hoard", "dice=2d6")
    played("begun", "9,9")
    assert set(shared(campaign)) == {"index.html", "begun.html"}
    for command in (["post"], ["post", "--scores"], ["log", "--players"], ["log", "--format=html"]):
        out = run(*command, campaign.folder)[1]
        assert ("begun" in out, "plotted" in out, "prepared" in out) == (True, False, False)
    run("post", secret)
    run("post", campaign.folder / "prepared.toml")
    assert set(shared(campaign)) == {"index.html", "begun.html", "plotted.html", "prepared.html"}


@pytest.mark.parametrize("shelf", ["archive", "trash"])
def test_a_shelved_game_has_no_page_or_post(campaign, run, shelf):
    campaign.shelve(played("old", "9,9"), shelf)
    assert run("post", campaign.folder)[1] == ""
    assert ["old" in page for page in map(_visible, shared(campaign).values())] == [False]
    assert ("Wren 9" in run("log", campaign.folder, "--players")[1]) == (shelf == "archive")


def _visible(page):
    return re.search("(?s)<main>.*</main>", page)[0]


@pytest.mark.parametrize(
    ("library", "is_told"),
    [
        ("players_pages = false", False),
        ("players_pages = tru", True),
        ('players_pages = "?"', True),
    ],
)
def test_pages_go_when_they_are_switched_off_or_nobody_can_tell(campaign, run, library, is_told):
    path = played("game", "note=Slip")
    (campaign.folder / "shared/map.html").write_text("Our map")
    campaign.library_path.write_text(library)
    status, _out, err = run("play", path, "undo")
    assert (status, shared(campaign), "taken down" in err) == (0, {"map.html": "Our map"}, is_told)


def test_a_page_that_cannot_be_written_is_taken_down(campaign, run, monkeypatch):
    path = played("game", "note=Slip")
    fail_to_write(monkeypatch, lambda at: at.parent.name == "shared")
    status, _out, err = run("play", path, "undo")
    assert (status, "game.html" in shared(campaign), "disk is full" in err) == (0, False, True)


def test_a_page_is_down_while_its_game_has_steps_that_are_not_saved(campaign, monkeypatch):
    session = Session(GameFile.open(played("game", "9,9", "note=Slip", "9,9")), keeps_unsaved=True)
    with monkeypatch.context() as patch:
        fail_to_write(patch, lambda at: at.parent == campaign.folder)
        with pytest.raises(GetawayError):
            session.submit("undo", "undo")
    assert "game.html" not in shared(campaign)
    session.save()
    assert "Slip" not in shared(campaign)["game.html"]


def test_a_renamed_file_takes_its_page_and_its_record_along(campaign, run):
    run("post", path := played("game", "note=Slip", "9,9"))
    path = path.rename(path.with_name("index.toml"))
    assert run("post", campaign.folder)[1] == ""
    assert set(shared(campaign)) == {"index.html", "index-game.html"}
    assert 'href="index-game.html"' in shared(campaign)["index.html"]


def test_a_page_never_replaces_another_file(campaign, run):
    path, export = write_game(contest()), campaign.folder / "shared/game.html"
    export.parent.mkdir()
    run("log", path, "--format", "html", "--output", export)
    before = export.read_text("utf-8")
    run("play", path, "9,9")
    assert (shared(campaign)["game.html"], "Wren 9" in shared(campaign)["game-game.html"]) == (
        before,
        True,
    )
    assert re.findall(r"[\w-]+\.html", run("check", campaign.folder)[2]) == ["game.html"]


def test_a_secret_does_not_even_touch_a_page_and_a_command_s_language_is_not_the_page_s(
    campaign, run
):
    path, page = played("game", "9,9"), campaign.folder / "shared/game.html"
    before = disk.fingerprint(page)
    run("play", path, "secret=Hoard", "--lang", "ru")
    assert disk.fingerprint(page) == before
    save_settings(language="ru")
    run("play", path, "8,8", "--lang", "en")
    assert all('lang="ru"' in text and "День" in text for text in shared(campaign).values())


def test_of_two_files_that_are_one_game_the_longer_counts_until_they_are_parted(campaign, run):
    run("post", path := played("game", "9,9"))
    copy = Path(shutil.copy(path, path.with_name("game (conflicted copy).toml")))
    assert run("post", campaign.folder)[1] == ""
    assert all(name in run("check", campaign.folder)[2] for name in (path.name, copy.name))
    run("play", copy, "8,8")
    assert re.findall(r"Wren \d", run("post", campaign.folder)[1]) == ["Wren 8"]
    assert (run("post", path)[0], len(shared(campaign))) == (2, 2)
    Session.open(path).make_own_game()
    assert (run("check", campaign.folder)[2], len(shared(campaign))) == ("", 3)


def test_the_last_post_and_the_scores_record_nothing(campaign, run):
    first = run("post", path := played("game", "5,15"))[1]
    played("over", "end")
    run("play", path, "9,9")
    assert run("post", campaign.folder, "--again")[1] == first
    (scores,) = json.loads(run("post", campaign.folder, "--scores", "--json")[1])
    assert (
        scores["text"]
        == "**game** · Day 2 · 1 of 3 points · Escape roll · Waiting on: Serpent, Wren"
    )
    assert "Wren 9" in run("post", path)[1]


def test_the_gm_s_copy_stays_out_of_shared_and_is_as_private_as_the_game(campaign, run):
    path, folder = played("game", "9,9", "secret=Hoard"), campaign.folder
    path.chmod(0o600)
    for form in ("discord", "html"):
        copies = (run("log", path, "--format", form, *flag)[1] for flag in ([], ["--gm"]))
        assert ["Hoard" in each for each in copies] == [False, True]
    (folder / "link").symlink_to(folder / "shared")
    for output in ("shared/log.txt", "link/log.txt", "posts/../shared/log.txt"):
        assert run("log", path, "--output", folder / output)[0] == 2
    assert run("log", path, "--gm", "--players")[0] == 2
    assert run("log", path, "--output", folder / "log.txt")[0] == 0
    assert (folder / "log.txt").stat().st_mode & 0o777 == 0o600
    (folder / "shared/game-gm-2.md").write_text("Hoard")
    assert "game-gm-2.md" in run("play", path, "8,8")[2]
    assert (folder / "exports/game-gm-2.md").read_text() == "Hoard"
    assert "Hoard" not in "".join(shared(campaign).values())


def test_an_undone_split_trashes_its_other_game_and_the_same_split_has_the_same_dice(campaign):
    session = Session.open(played("game", "obstacle=1d4:Door", setup=party()))
    first = session.split(["Aldric"], 2)
    page = shared(campaign)["game.html"]
    assert (f'href="{first.path.stem}.html"' in page, 'class="obstacle"' in page) == (True, True)
    session.submit("undo")
    assert (campaign.game_files(), len(shared(campaign))) == ([session.file.path], 2)
    session.submit("redo")
    assert (first.path.exists(), len(shared(campaign))) == (True, 3)
    session.submit("undo", "note=Wait.")
    second = session.split(["Aldric"], 2)
    assert second.history.seed == first.history.seed
    Session(second).submit("run")
    session.submit("undo")
    assert second.path.exists()


def test_the_game_played_last_is_not_one_that_only_got_a_secret(campaign):
    assert last_shown(campaign) is None
    earlier, later = played("a", "9,9"), played("b", "9,9")
    Session.open(earlier).submit("secret=Hoard")
    played("c", "secret=Ambush")
    assert last_shown(campaign) == later


@pytest.mark.parametrize("answer", ["secrte=The miller", "terrain=The miller"])
def test_with_players_a_refusal_quotes_nothing(run, answer):
    path = write_game(party("wilderness"))
    status, out, err = run("play", path, answer, "--players", "--json")
    assert (status, "miller" in out + err) == (2, False)
    path.write_text("terrain = The miller\n" + path.read_text())
    status, out, err = run("play", path, "--players", "--json")
    assert (status, "miller" in out + err) == (2, False)


@pytest.mark.slow
@settings(max_examples=10)
@given(chance=chances)
def test_no_secret_or_taken_back_note_or_private_game_is_ever_in_shared(tmp_path, chance):
    campaign = Campaign(Path(mkdtemp(dir=tmp_path)))
    campaign.library_path.write_text("players_pages = true")
    for n in range(3):
        write_game(
            party(title=f"TITLE{n}") if n else contest(title="TITLE0"), (), f"g{n}", campaign.folder
        )
    seen = set()

    def change(path, n):
        session = Session.open(path)
        step = chance.choice(session.history.standing)
        secrecy = chance.choice(["secret", "public"])
        chance.choice(
            [
                *[lambda: session.submit(f"note=NOTE{n}.")] * 3,
                lambda: session.submit(f"secret=NOTE{n}."),
                lambda: session.submit(chance.choice(["undo", "undo", "redo", "decision"])),
                lambda: session.amend(step, chance.choice(["", f"NOTE{n}."])),
                lambda: session.keep(plan_fix(session.history, step, [secrecy]).draft),
                lambda: session.go_back(step),
                lambda: session.split(["Aldric"], 1),
                lambda: path.rename(path.with_name(f"renamed{n}.toml")),
                lambda: campaign.shelve(path, chance.choice(["", "", "archive", "trash"])),
                lambda: campaign.library_path.write_text(
                    f"players_pages = {chance.choice(['true', 'true', 'false', 'tru'])}"
                ),
            ]
        )()

    for n in range(40):
        with pytest.MonkeyPatch.context() as patch:
            fail_to_write(patch, lambda _path: chance.random() < 0.1)
            with suppress(GetawayError):
                change(chance.choice(campaign.game_files("", "archive", "trash")), n)
            publish(campaign.folder)
        allowed = set()
        for file in map(GameFile.open, campaign.game_files("", "archive", "trash")):
            events = [event for step in file.history.steps[1:] for event in step.events]
            if file.history.split_ids() or any(
                event.kind not in ("secret", "dice") for event in events
            ):
                seen.add(file.identity)
            if file.identity in seen and file.path.parent == campaign.folder:
                notes = (event.text for event in file.history.events() if event.kind == "note")
                allowed |= {*notes, *re.findall(r"TITLE\d", file.narrator.title)}
        assert set(re.findall(r"NOTE\d+\.|TITLE\d", "".join(shared(campaign).values()))) <= allowed
