"""Posts miss nothing and repeat nothing, and the players' page follows a game."""

import json
import os
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.engine.correcting import plan_fix
from core.engine.players import players_copy
from core.errors import Refused
from core.wording.log import read_log
from saves.campaign.folder import Campaign
from saves.campaign.news import News
from saves.campaign.sent import read_sent, write_sent
from saves.exporting.escaping import as_discord
from saves.game.file import GameFile
from saves.publishing import story
from saves.publishing.posts import first_unsent_step
from saves.session import Session
from tests.playing import apply_fix, chase, contest, go_on, party
from tests.strategies import KINDS, chances, setups, wander
from tests.tui.driving import has_unsent, play_elsewhere, unsent_parts, write_campaign, write_game
from tui.commands.cli import main

TAKEN_BACK = "has undone or corrected"


@pytest.fixture
def post(capsys):
    def run(path, *flags):
        capsys.readouterr()
        assert main(["post", str(path), *flags]) == 0
        return capsys.readouterr().out

    return run


def test_each_line_is_posted_once_as_a_story(post):
    path = write_game(contest(), "9,9 note=Rain secret=Hoard")
    before = path.read_bytes()
    assert (has_unsent(path), "Rain" in post(path, "--peek")) == (True, True)
    assert not (path.parent / "posts").exists()
    text = post(path)
    assert [each for each in ("Note:", "(dice typed in)", "Hoard") if each in text] == []
    assert (text.count("†"), text.endswith("Waiting on: Serpent, Wren\n")) == (2, True)
    assert (post(path), post(path, "--json"), has_unsent(path)) == ("", "[]\n", False)
    assert path.read_bytes() == before
    play_elsewhere(path, "roll reroll")
    text = post(path)
    assert [each for each in ("Rain", "†", "rerolled", TAKEN_BACK) if each in text] == ["rerolled"]


@pytest.mark.parametrize(
    ("sent", "then", "is_taken_back"),
    [
        ("9,9", "undo", True),
        ("roll", "reroll", True),
        ("prey=14", "undo", True),
        ("prey=14", "pred=3", False),
        ("9,9", "8,8 undo 7,7", False),
    ],
)
def test_a_post_says_when_something_sent_was_taken_back(post, sent, then, is_taken_back):
    post(path := write_game(contest(), sent))
    play_elsewhere(path, then)
    assert (TAKEN_BACK in post(path), post(path)) == (is_taken_back, "")


def test_no_news_comes_of_a_redo_a_secret_a_name_a_language_or_the_archive(post):
    post(path := write_game(contest(), "9,9 note=Rain"))
    play_elsewhere(path, "undo redo secret=Hoard")
    path.write_text(path.read_text("utf-8").replace("Wren", "Mole"), "utf-8")
    Session.open(path).rename(("title",), "In the marsh")
    write_game(contest(), folder=path.parent / "archive")
    moved = Campaign.of(path).shelve(path, "archive")
    assert (moved.name, post(moved, "--lang", "ru")) == ("game-2.toml", "")


def test_a_fix_sends_only_the_lines_that_read_differently(post):
    post(path := write_game(contest(), "9,9 8,8 note=Rain"))
    main(["fix", str(path), "1", "7,7"])
    text = post(path)
    assert text.splitlines()[1].count(TAKEN_BACK) == 1
    assert [each for each in ("Wren 7", "Wren 8", "Rain") if each in text] == ["Wren 7"]


@pytest.mark.parametrize("words", ["Snow", ""])
def test_a_note_that_is_corrected_or_struck_is_taken_back(post, words):
    post(path := write_game(contest(), "note=Rain 9,9"))
    Session.open(path).amend(1, words)
    text = post(path)
    assert (TAKEN_BACK in text, "Snow (corrected)" in text) == (True, bool(words))


def test_what_is_undone_is_dropped_from_the_parts_that_wait(post):
    path = write_game(contest(), [f"note={letter * 1500}" for letter in "xyz"])
    file = GameFile.open(path)
    write_sent(file, unsent_parts(file)[0].sent)
    assert [each for each in "xyz" if each * 9 in post(path, "--peek")] == ["y", "z"]
    play_elsewhere(path, "undo")
    assert [each for each in "yz" if each * 9 in post(path)] == ["y"]


def test_another_game_of_the_same_name_starts_afresh(post):
    post(write_game(contest(), "9,9"))
    text = post(write_game(contest(), "9,9"))
    assert ("Wren 9" in text, TAKEN_BACK in text) == (True, False)


def test_a_text_with_no_record_beside_it_is_not_read(post):
    path = write_game(contest(), "9,9 8,8 7,7")
    (path.parent / "posts").mkdir()
    (path.parent / "posts" / "game.txt").write_text("**Day 2**\n")
    text = post(path)
    assert "".join(day for day in "123" if f"**Day {day}**" in text) == "123"


def test_a_campaign_posts_its_started_games_in_messages_that_fit(post):
    folder = write_game(contest(title="Long"), ["9,9"] * 100).parent
    prepared = write_game(contest(title="The ambush"), name="later")
    posts = json.loads(post(folder, "--json"))
    assert ({each["title"] for each in posts}, has_unsent(prepared)) == ({"Long"}, False)
    assert max(len(each["text"]) for each in posts) <= 2000
    assert ("".join(each["text"] for each in posts).count("Wren 9"), post(folder)) == (100, "")


def test_a_damaged_record_is_named_and_left_alone(post, capsys):
    post(path := write_game(contest(), "9,9"))
    (record := path.parent / "posts" / "game.json").write_text("{")
    assert (main(["post", str(path)]), record.read_text()) == (2, "{")
    assert "game.json" in capsys.readouterr().err


@pytest.mark.slow
def test_a_post_that_nobody_read_is_still_due_and_two_posters_send_it_once():
    path = write_game(contest(), "9,9")
    command, (reading, writing) = [sys.executable, "-m", "tui", "post", str(path)], os.pipe()
    os.close(reading)
    subprocess.run(command, stdout=writing, check=False)
    os.close(writing)
    posters = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(2)]
    assert sorted(b"Wren 9" in each.communicate()[0] for each in posters) == [False, True]


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=12)
@given(data=st.data(), chance=chances)
def test_posts_at_random_moments_hold_every_line_that_stands_once(kind, tmp_path, data, chance):
    file = GameFile.open(write_game(data.draw(setups(kind)), folder=Path(mkdtemp(dir=tmp_path))))
    history, held = file.history, Counter()

    def counted(lines):
        return Counter(line.told for line in lines)

    for _answer in wander(history, chance, 40):
        if chance.random() < 0.2:
            with suppress(Refused):
                step = chance.choice(history.standing)
                answer = chance.choice(["roll", history.steps[step].answer, "note=Forgotten"])
                apply_fix(
                    history, plan_fix(history, step, [answer], before=answer.startswith("note"))
                )
        sent = read_sent(file)
        news = News.of(history, sent.lines if sent else frozenset())
        assert first_unsent_step(file, file.history) == next(
            (line.step for line in news.lines), None
        )
        if chance.random() < 0.3 and (parts := unsent_parts(file)):
            text, standing = "".join(p.text for p in parts), read_log(players_copy(history))
            assert all(as_discord(story.paragraphs(n)[0]) in text for n in news.lines if n.is_note)
            assert (TAKEN_BACK in text) == news.takes_back
            held += counted(line for line in news.lines if line.kind != "die")
            wanted = counted(line for line in standing if line.kind != "die")
            assert wanted <= held if news.takes_back else wanted == held
            held = wanted
            write_sent(file, parts[-1].sent)
            assert unsent_parts(file) == []


def test_the_first_unsent_step_follows_play(post):
    post(path := write_game(contest(), "9,9"))
    file, found = GameFile.open(path), []
    for answer in ("secret=Hoard", "prey=3", "pred=9", "8,8", "undo", "undo"):
        go_on(file.history, answer)
        found.append(first_unsent_step(file, file.history))
    assert found == [None, 3, 4, 4, 4, 3]


def page_of(path):
    return (path.parent / "shared" / f"{path.stem}.html").read_text("utf-8")


def test_the_page_follows_play_fixes_and_recovery_and_has_no_secret():
    path = write_game(contest(prey="<Wren>"))
    main(["play", str(path), "9,9"])
    assert not (path.parent / "shared").exists()
    write_campaign(players_pages=True)
    main(["play", str(path), "5,15", "secret=Hoard", "note=Slip", "undo", "prey=4"])
    page = page_of(path)
    assert [each for each in ("Hoard", "Slip", "<Wren>", "src=", "://") if each in page] == []
    assert all(each in page for each in ("Waiting on: Serpent<", 'cache: "no-store"'))
    assert page.count('class="won"') == 1
    main(["fix", str(path), "1", "5,16"])
    assert page_of(path).count('class="won"') == 2
    path.write_text(path.read_text("utf-8").replace("5, 16", "5, 17"), "utf-8")
    assert main(["recover", str(path)]) == 0
    assert not (path.parent / "shared/game.html").exists()


def test_both_games_of_a_split_get_a_page_with_a_lane():
    folder = write_campaign(players_pages=True).folder
    assert main(["split", str(write_game(party())), "Aldric", "--pursuers", "2"]) == 0
    assert ['class="gap"' in page_of(path) for path in Campaign(folder).game_files()] == [
        True,
        True,
    ]


@pytest.mark.parametrize("flag", [True, "perhaps"])
def test_a_page_that_cannot_be_written_never_fails_the_save(flag):
    (write_campaign(players_pages=flag).folder / "shared").write_text("In the way")
    path = write_game(chase("wilderness", (120, 90)))
    assert (main(["play", str(path), "100"]), GameFile.open(path).saved_steps) == (0, 2)


@pytest.mark.parametrize("filling", ["0,", "[],", '"x",'])
def test_a_huge_record_is_refused_without_being_parsed(post, capsys, monkeypatch, filling):
    post(path := write_game(contest(), "9,9"))
    (path.parent / "posts/game.json").write_text('{"a": {"posts": [' + filling * 3_000_000 + "0]}}")
    monkeypatch.setattr("saves.campaign.sent.json", None)
    assert (main(["post", str(path)]), "damaged" in capsys.readouterr().err) == (2, True)
