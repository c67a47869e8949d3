"""`getaway sync`, through the real client, against a stand-in for Discord."""

import os
import random
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from saves.chat.record import read_record
from saves.discord import account, client
from saves.discord.sync import Sync
from saves.files import disk
from saves.service import OpenCampaign
from tests.chat.chatting import (
    IDS,
    answers,
    avrae,
    chat_campaign,
    day,
    paste,
    person,
    public_game,
    roll,
)
from tests.chat.stand_in import AVRAE, BOT, CHANNEL, OTHER_CHANNEL, READS_CONTENT, TOKEN, user
from tests.faults.support import posix_only
from tests.playing import chase, contest
from tests.terminal import GETAWAY, PATIENCE
from tests.tui.driving import has_unsent, play_elsewhere, saved, write_game
from tui.commands.cli import main

MAIDEN = "🎲 **tamsin** Request: `1d20` Roll: `[14]` = **14**"
SERVER_ERROR = (503, {"code": 0, "message": "Down"})


@pytest.fixture
def campaign(discord):
    discord.say(person("tamsin"), "Hello.")
    return chat_campaign(discord_channel=CHANNEL)


@pytest.fixture
def sync(campaign):
    return lambda path=campaign.folder: main(["sync", str(path)])


@pytest.fixture
def tam(sync):
    """A game whose first post has gone."""
    path = public_game()
    assert sync() == 0
    return path


def command_of(name, owner="0"):
    metadata = {"id": "5", "type": 2, "authorizing_integration_owners": {owner: "1"}}
    return {
        "type": 20,
        "webhook_id": "6",
        "interaction_metadata": metadata | {"user": person(name)},
    }


def test_nothing_old_is_read_and_a_post_pings_only_who_is_next(discord, sync):
    roll(discord, "tamsin", 20)
    path = public_game(answers="note=<@42>@everyone secret=Hoard")
    assert (sync(), answers(path)) == (0, [])
    roll(discord, "tamsin", 14)
    assert (sync(), sync(), answers(path)) == (0, 0, ["prey=14"])
    first, second = (body["allowed_mentions"] for body in discord.sends)
    assert (first["parse"], len(first["users"])) == ([], 2)
    assert second == {"parse": [], "users": [str(IDS["old grum"])]}
    assert "Hoard" not in str(discord.sends)


def test_with_nothing_new_it_asks_once_for_each_channel_and_writes_nothing(discord, sync, campaign):
    public_game(), public_game("Pip", answers=f"channel={OTHER_CHANNEL}")
    sync(), sync()
    files = {path: disk.fingerprint(path) for path in campaign.folder.rglob("*.*")}
    discord.requests.clear()
    assert (sync(), len(discord.requests)) == (0, 4)
    assert files == {path: disk.fingerprint(path) for path in campaign.folder.rglob("*.*")}


def test_each_channel_serves_its_own_public_contests_alone(discord, sync):
    tam, pip = public_game(), public_game("Pip", answers=f"channel={OTHER_CHANNEL}")
    write_game(contest(), name="prepared"), write_game(chase("dungeon", (90, 90)), "roll", "chase")
    sync()
    roll(discord, "old grum", 9), roll(discord, "old grum", 8, channel=OTHER_CHANNEL)
    roll(discord, "pip_pip", 20)
    sync(tam)
    assert (answers(tam), answers(pip)) == (["pred=9"], [])
    sync()
    assert answers(pip) == ["pred=8"]
    assert [post[:6] for post in discord.posts()] == ["## Tam"] * 2


def test_a_game_with_no_channel_is_left_alone(discord):
    campaign, path = chat_campaign(), public_game(stay=3, first_day=day(-1))
    public_game("Pip", answers=f"channel={CHANNEL}")
    assert (main(["sync", str(campaign.folder)]), answers(path)) == (0, [])
    assert len(discord.posts()) == 1


def test_a_channel_that_is_taken_up_again_starts_afresh(discord, sync, tam):
    chat_campaign()
    sync()
    roll(discord, "tamsin", 14)
    chat_campaign(discord_channel=CHANNEL)
    assert (sync(), answers(tam)) == (0, [])


def test_a_roll_that_is_both_pasted_and_synced_counts_once(discord, sync, tam):
    roll(discord, "tamsin", 14)
    assert paste(avrae("tamsin", 14)) + paste("Grumblemaw 20") == ["SYNCED", "taken"]
    assert (sync(), answers(tam)) == (0, ["pred=20", "20,14"])


def test_whose_a_die_is(discord, sync, tam):
    discord.say(AVRAE, MAIDEN, **command_of("old grum"))
    asked = discord.say(person("tamsin"), "1d20")
    discord.say(AVRAE, "` 3 ` ⟵ [3] 1d20", type=19, referenced_message=asked)
    discord.say(person("tamsin"), "Tam kicks.\nRoll")
    sync()
    assert answers(tam) == ["pred=14", "14,3", "prey=roll"]


@pytest.mark.parametrize(
    ("author", "text", "more"),
    [
        (person("tamsin"), "<@{id}> :game_die:\n**Result**: 1d20 (20)\n**Total**: 20", {}),
        (person("tamsin"), "Tam 20\n20\nundo\npoints=3\nend\nforfeit\nprey=20", {}),
        (user(42, "tamsin"), "roll", {}),
        (AVRAE, MAIDEN, {}),
        (AVRAE, MAIDEN, command_of("zed")),
        (AVRAE, MAIDEN, command_of("tamsin", owner="1")),
        (AVRAE, "<@{id}> :game_die:\n**Result**: 1d20 (20)\n**Total**: 20", {"webhook_id": "6"}),
        (AVRAE, "<@{id}> :game_die:\n**a: 1d20 (20)\nTotal: 20\n**: 1d20 (3)\n**Total**: 3", {}),
        (BOT, "<@{id}> :game_die:\n**Result**: 1d20 (20)\n**Total**: 20", {}),
    ],
    ids=["typed", "words", "namesake", "unasked", "other", "own app", "proxy", "comment", "ours"],
)
def test_nobody_rolls_for_another_fakes_a_bot_or_acts_as_the_gm(
    discord, sync, tam, author, text, more
):
    before = tam.read_bytes()
    discord.say(author, text.format(id=IDS["tamsin"]), **more)
    assert (sync(), tam.read_bytes()) == (0, before)


def test_what_cannot_be_placed_waits_for_the_gm_even_once_only_one_game_is_left(
    discord, sync, campaign
):
    tam, pip = public_game(), public_game("Pip")
    sync()
    roll(discord, "old grum", 9), roll(discord, "zed", 3)
    sync()
    play_elsewhere(pip, "end")
    sync()
    waiting = [message.who for message in read_record(campaign.folder).unplaced]
    assert (answers(tam), waiting) == ([], ["old grum", "zed"])


@pytest.mark.slow
@pytest.mark.parametrize("between", [97, 98, 99, 250])
def test_a_long_history_is_read_to_its_end_and_in_order(discord, sync, tam, between):
    roll(discord, "tamsin", 4)
    for _message in range(between):
        discord.say(person("pip_pip"), "Chatter.")
    roll(discord, "tamsin", 5), roll(discord, "old grum", 9)
    sync()
    assert answers(tam) == ["prey=4", "9,4", "prey=5"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_a_week_read_at_once_gives_the_games_of_a_week_read_live(discord, campaign, clock, seed):
    def week(is_live):
        clock.days = 0
        shutil.rmtree(campaign.folder)
        chat_campaign(discord_channel=CHANNEL)
        setup = {"first_day": day(-6), "pool": 6, "stay": 1}
        chance, clock.days = random.Random(seed), -6
        games = [public_game(name, "fatal_rolls", **setup) for name in ("Tam", "Pip")]
        with account.connect() as connected:
            syncing = Sync(OpenCampaign(campaign), connected)
            syncing.round()
            for days in range(-6, 1):
                clock.go_to(days, minute=1)
                for who in chance.choices(list(IDS), k=10):
                    comment = chance.choice(["Tam", "Pip"])
                    roll(discord, who, chance.randint(2, 20), comment)
                    word = chance.choice(["pass", "block", "roll", "Hm"])
                    discord.say(person(chance.choice(list(IDS))), word)
                    if chance.random() < 0.3 and is_live:
                        syncing.round()
            assert syncing.round().troubles == []
        return [answers(path) for path in games]

    live = week(is_live=True)
    assert live == week(is_live=False)
    assert sum(map(len, live)) > 12


@pytest.mark.slow
@pytest.mark.parametrize("method", ["GET", "POST"])
@pytest.mark.parametrize(
    "fault",
    [
        (429, {"message": "Slow", "retry_after": 0.05, "global": False}),
        SERVER_ERROR,
        "drop",
        "lose",
    ],
)
def test_a_passing_fault_costs_nothing(discord, sync, tam, fault, method):
    roll(discord, "tamsin", 14)
    discord.fail(fault, method=method)
    assert (sync(), answers(tam), len(discord.posts())) == (0, ["prey=14"], 2)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "method", "cure"),
    [
        (SERVER_ERROR, "GET", "Try again later"),
        (SERVER_ERROR, "POST", "Try again later"),
        ("drop", "POST", "Check the network"),
        ((403, {"code": 50013, "message": "No"}), "POST", "Send Messages"),
        ((429, {"message": "Slow", "retry_after": 900.0}), "GET", "900 seconds"),
    ],
)
def test_a_lasting_fault_is_named_and_what_was_not_sent_stays_unsent(
    discord, sync, tam, capsys, fault, method, cure
):
    roll(discord, "tamsin", 14)
    play_elsewhere(tam, "note=Rain")
    discord.fail(fault, times=99, method=method)
    assert (sync(), has_unsent(tam)) == (2, True)
    assert cure in capsys.readouterr().err
    discord.fail(None)
    assert (sync(), answers(tam), has_unsent(tam)) == (0, ["prey=14"], False)
    assert sum("Tam rolls 14" in post for post in discord.posts()) == 1


@pytest.mark.parametrize("status", [403, 404])
def test_a_refused_channel_is_asked_no_more_and_the_others_are_served(discord, campaign, status):
    public_game(), public_game("Pip", answers=f"channel={OTHER_CHANNEL}")
    discord.refused[CHANNEL] = status
    with account.connect() as connected:
        syncing = Sync(OpenCampaign(campaign), connected)
        syncing.ask_for_all_posts()
        troubles = [len(syncing.round().troubles) for _round in range(3)]
    assert (troubles, len(discord.posts(OTHER_CHANNEL))) == ([1, 1, 1], 1)
    assert sum(CHANNEL in path for _method, path in discord.requests) == 1


def test_a_refused_token_stops_a_watch_at_once_and_is_never_shown(
    discord, campaign, monkeypatch, capsys
):
    monkeypatch.setattr(signal, "signal", lambda *_handler: None)
    monkeypatch.setenv("GETAWAY_DISCORD_TOKEN", "wrong.token")
    assert (main(["sync", str(campaign.folder), "--watch"]), len(discord.requests)) == (2, 1)
    complaint = capsys.readouterr().err
    assert "Reset it" in complaint
    assert "wrong.token" not in complaint


@pytest.mark.parametrize(
    ("setting", "broken", "sound", "cure"),
    [
        ("hides_history", True, False, "Read Message History"),
        ("flags", 0, READS_CONTENT, "Message Content Intent"),
    ],
)
def test_messages_that_cannot_be_read_are_not_passed(
    discord, sync, tam, capsys, setting, broken, sound, cure
):
    roll(discord, "tamsin", 14)
    setattr(discord, setting, broken)
    assert sync() == 2
    assert cure in capsys.readouterr().err
    setattr(discord, setting, sound)
    assert (sync(), answers(tam)) == (0, ["prey=14"])


def test_a_picture_holds_nothing_up_but_a_reply_still_loading_does(discord, sync, tam):
    discord.say(person("tamsin"), "", embeds=[{"type": "image"}])
    loading = discord.say(AVRAE, "", flags=128, **command_of("tamsin"))
    roll(discord, "tamsin", 3)
    assert (sync(), answers(tam)) == (0, [])
    loading |= {"flags": 0, "content": MAIDEN}
    assert (sync(), answers(tam)) == (0, ["prey=14"])


class Killed(BaseException):
    pass


@pytest.mark.slow
def test_a_kill_at_any_request_or_write_loses_and_doubles_nothing(
    discord, campaign, sync, monkeypatch
):
    def killing(function):
        def run(*arguments, **more):
            if next(moments) == fatal:
                raise Killed
            result = function(*arguments, **more)
            if next(moments) == fatal:
                raise Killed
            return result

        return run

    for fatal in count():
        shutil.rmtree(campaign.folder)
        chat_campaign(discord_channel=CHANNEL)
        discord.channels[CHANNEL][1:] = []
        tam, pip = public_game(), public_game("Pip")
        sync()
        play_elsewhere(tam, ["note=" + "Rain falls. " * 200])
        for who, face in (("tamsin", 4), ("tamsin", 5), ("pip_pip", 6)):
            roll(discord, who, face)
        moments = count()
        with monkeypatch.context() as patch:
            patch.setattr(disk, "write", killing(disk.write))
            patch.setattr(client.Discord, "_try", killing(client.Discord._try))
            try:
                sync()
                break
            except Killed:
                pass
        assert sync() == 0
        roll(discord, "old grum", 20, "Tam")
        sync()
        posted = "\n".join(discord.posts())
        assert (answers(tam), answers(pip)) == (["prey=4", "20,4", "prey=5"], ["prey=6"]), fatal
        counts = [posted.count(text) for text in ("Rain", "Tam rolls 4", "Pip rolls 6")]
        assert counts == [200, 1, 1], fatal
    assert fatal > 30


@pytest.mark.slow
def test_two_syncs_at_once_count_and_post_each_thing_once(discord, campaign, tam):
    def run(_thread):
        with account.connect() as connected:
            syncing = Sync(OpenCampaign(campaign), connected)
            syncing.ask_for_all_posts()
            return syncing.round().troubles

    for number in range(2, 7):
        roll(discord, "tamsin", number), roll(discord, "old grum", 20)
        play_elsewhere(tam, f"note=Rain{number}")
        with ThreadPoolExecutor() as pool:
            assert [*pool.map(run, range(3))] == [[]] * 3
    assert saved(tam).state.day == 6
    posted = "\n".join(discord.posts())
    assert [posted.count(f"Rain{n}") + posted.count(f", Tam {n}:") for n in range(2, 7)] == [2] * 5


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_a_watch_outlives_a_lost_connection_holds_back_a_note_and_stops_cleanly(
    discord, campaign, stop
):
    def until(condition):
        deadline = time.monotonic() + PATIENCE * 3
        while not condition():
            assert time.monotonic() < deadline
            assert watch.poll() is None
            time.sleep(0.02)

    tam, pip = public_game(), public_game("Pip")
    quick = "import saves.discord.sync as s, tui.__main__ as m; s.SECONDS_BETWEEN_ROUNDS = 0.02"
    command = [sys.executable, "-c", f"{quick}; exit(m.run())", "sync", campaign.folder, "--watch"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as watch:
        try:
            until(lambda: not (has_unsent(tam) or has_unsent(pip)))
            play_elsewhere(pip, "note=Mistyped")
            discord.fail("drop", times=9)
            roll(discord, "tamsin", 14)
            until(lambda: len(discord.posts()) == 3)
        finally:
            watch.send_signal(stop)
        printed = watch.communicate(timeout=PATIENCE)[0]
    assert (watch.returncode, answers(tam), has_unsent(pip)) == (0, ["prey=14"], True)
    assert (printed.count("no connection"), "Traceback" in printed) == (1, False)


@posix_only
def test_the_token_is_kept_for_its_owner_alone(sync, monkeypatch, capsys):
    monkeypatch.delenv("GETAWAY_DISCORD_TOKEN")
    assert sync() == 2
    account.save_token(f" Bot {TOKEN}\n")
    assert (sync(), account.token_path().stat().st_mode & 0o777) == (0, 0o600)
    account.token_path().chmod(0o644)
    assert sync() == 2
    assert "chmod 600" in capsys.readouterr().err


def test_without_hikari_it_says_how_to_install_it(sync, monkeypatch, capsys):
    monkeypatch.delitem(sys.modules, client.__name__)
    monkeypatch.setitem(sys.modules, "hikari", None)
    assert sync() == 2
    assert "[discord]" in capsys.readouterr().err


def test_no_other_command_loads_hikari(campaign):
    environment = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    command = [*GETAWAY, "inbox", public_game()]
    done = subprocess.run(
        command, env=environment, input="", capture_output=True, text=True, check=True
    )
    assert "pydantic" in done.stderr
    assert "hikari" not in done.stderr
