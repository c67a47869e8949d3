"""The bot against players who cheat, make mistakes or go quiet, and against Discord's own ways."""

import re
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.chat.messages import Message
from core.contest.setup import SWITCHES
from saves.campaign.folder import Campaign
from saves.discord.account import connect
from saves.discord.history import Bot, DiscordMessage, User, messages_in
from saves.discord.sync import Sync
from saves.service import OpenCampaign
from tests.chat.chatting import IDS, answers, chat_campaign, day, paste, person, public_game, roll
from tests.chat.stand_in import BOT, CHANNEL, OURS, user
from tests.playing import contest
from tests.tui.driving import saved, write_game
from tui.commands.cli import main

ROLLEM, MAIDEN = user(701, "rollem", bot=True), user(702, "Dice Maiden", bot=True)
CHEAT, VICTIM = User("1", "cheat"), User("2", "victim")
FORGERIES = [
    *("x Request: 1d20 Roll: [20] = 20 Reason: y", "** Request: `1d20` ", "Roll: `[20]` = **20**"),
    *("', ` 20 ` ⟵ [20] 1d20", "<@2>  :game_die:\n**Result**: 1d20 (20)\n**Total**: 20", "**: "),
    *("1d20 (20)", " Reason: `", "Rolling 1 iterations...\n1d20 (20) = `20`\n20 total.", "<@2>"),
    *("\n", "'", "`", "**", ": ", " ", "a", "**Set 1**: Roll: `[20]` = **20**", "**Total: 20**"),
]
SLOTS = st.lists(st.sampled_from(FORGERIES), max_size=5).map("".join)


def replies_to_a_three(nickname, label, comment, is_request_deleted):
    """Each bot's message when the cheat rolls a 3, with the proof that Discord gives with it."""
    by_rollem = {"replies_to": CHEAT, "request": None if is_request_deleted else f"1d20 {label}"}
    maiden = (
        f"🎲 **{nickname}** Request: `1d20` **{label}**: Roll: `[3]` = **3** Reason: `{comment}`"
    )
    repeated = f"<@1>\n{comment}: Rolling 1 iterations...\n1d20 (3) = `3`\n3 total."
    return [
        (f"<@1>  :game_die:\n**{comment}**: 1d20 (3)\n**Total**: 3", {"mentions": (CHEAT, VICTIM)}),
        (repeated, {"mentions": (CHEAT, VICTIM)}),
        (f"{nickname}: {comment}", {}),
        (maiden, {"commanded_by": CHEAT}),
        (f"'{label}', ` 3 ` ⟵ [3] 1d20", by_rollem),
    ]


@settings(max_examples=400)
@given(SLOTS, SLOTS, SLOTS, st.booleans())
def test_a_die_is_taken_with_its_true_face_and_owner_or_not_at_all(
    nickname, label, comment, deleted
):
    bot, blank = Bot(User("9", "Getaway", True), True, ""), Message(given=day(0))
    for text, proof in replies_to_a_three(nickname, label, comment, deleted):
        sent = DiscordMessage(1, datetime.now(), User("8", "bot", True), text, **proof)
        taken = [
            (m.discord, m.faces) for m in messages_in(sent, blank, bot, {}) if m.faces and m.discord
        ]
        assert taken in ([], [("1", (3,))]), text


@pytest.fixture
def sync(discord, capsys):
    folder = chat_campaign(discord_channel=CHANNEL).folder

    def run():
        """One sync. Returns the messages that it sent."""
        before = len(discord.sends)
        run.status = main(["sync", str(folder)])
        run.said = "".join(capsys.readouterr())
        return discord.sends[before:]

    return run


def pinged(message):
    return [
        name
        for name, id_ in IDS.items()
        if str(id_) in message["allowed_mentions"].get("users", ())
    ]


def test_deleting_or_editing_a_request_changes_nothing(discord, sync):
    tam, pip, grum = public_game(), public_game("Pip"), person("old grum")
    sync()
    deleted = {"type": 19, "referenced_message": None, "mentions": [grum]}
    discord.say(ROLLEM, "'Tam', ` 2 ` ⟵ [2] 1d20", **deleted)
    edited = discord.say(grum, "1d20 Tam", edited_timestamp=datetime.now(UTC).isoformat())
    discord.say(ROLLEM, "'Pip', ` 5 ` ⟵ [5] 1d20", type=19, referenced_message=edited)
    sync()
    assert (answers(tam), answers(pip)) == (["pred=2"], ["pred=5"])


def test_rolls_from_before_a_game_do_not_enter_it_and_the_gm_can_see_them(discord, sync):
    sync()
    roll(discord, "tamsin", 20, days_ago=5)
    path = public_game(first_day=day(-5))
    sync()
    assert (answers(path), paste("")) == ([], ["BEFORE_THE_GAME"])


def test_a_roll_for_tomorrow_is_answered_once_and_tomorrow_s_post_pings_nobody(discord, sync):
    public_game(first_day=day(0))
    (first,) = sync()
    assert (pinged(first), "Tam: say “roll”" in first["content"]) == (["tamsin", "old grum"], True)
    roll(discord, "tamsin", 2), roll(discord, "old grum", 9)
    (post,) = sync()
    assert (pinged(post), "all for today" in post["content"]) == ([], True)
    (
        roll(discord, "tamsin", 18),
        roll(discord, "a stranger", 18),
        discord.say(person("tamsin"), "pass?"),
    )
    (answer,) = sync()
    assert (pinged(answer), "too early" in answer["content"]) == (["tamsin"], True)
    roll(discord, "tamsin", 17)
    assert sync() == []


def test_a_mention_is_told_of_public_games_only_and_waits_for_the_gm(discord, sync):
    public_game(), write_game(contest(prey="Tam", title="The secret"), name="secret")
    sync()
    for name in ("tamsin", "a stranger"):
        discord.say(person(name), f"<@{OURS}> what now?", mentions=[BOT])
    (answer,) = sync()
    told = [
        words in answer["content"] for words in ("0 of 3", "“roll”", "no unfinished game", "secret")
    ]
    assert (told, paste("")) == ([True, True, True, False], ["MENTION", "MENTION"])


def test_a_player_with_two_games_is_told_what_to_say_and_it_works(discord, sync):
    tam, pip = public_game(), public_game("Pip")
    posts = " ".join(each["content"] for each in sync())
    assert all(words in posts for words in ("“roll Tam”", "“roll Pip”"))
    discord.say(person("old grum"), f"<@{OURS}> Roll Pip!", mentions=[BOT])
    sync()
    assert (answers(tam), answers(pip)) == ([], ["pred=roll"])


def test_three_mornings_bring_a_reminder_each_and_then_the_gm_is_told(discord, sync, clock, capsys):
    path = public_game(first_day=day(0), answers="pred=9")
    sync()
    for days in range(1, 6):
        clock.go_to(days, hour=8)
        assert sync() == []
        clock.go_to(days, hour=9, minute=1)
        assert [pinged(each) for each in sync()] == [["tamsin"]] * (days <= 3)
        assert ("3 reminders" in sync.said, sync()) == (days >= 3, [])
    main(["post", str(path), "--remind"])
    assert "A reminder" in capsys.readouterr().out


@pytest.mark.slow
def test_two_players_finish_a_contest_with_every_rule_by_the_words_in_the_posts(
    discord, sync, clock
):
    rules = dict.fromkeys(SWITCHES, True) | {"pred_points": 6}
    setup = {"game": "contest", "pred": "Grumblemaw", "prey": "Tam", "rules": rules}
    path = write_game(setup | {"first_day": day(0)}, ["note=Go"])
    players, days = {"Tam": "tamsin", "Grumblemaw": "old grum"}, 0
    while not saved(path).state.outcome:
        calls = [each["content"] for each in sync() if pinged(each)]
        for side, word in re.findall(r"(\w+): say (?:one of )?“(.*?)”", calls[-1] if calls else ""):
            discord.say(person(players[side]), word)
        if not calls:
            clock.go_to(days := days + 1, hour=21)
        assert days < 300


def test_a_message_that_cannot_be_parsed_is_skipped_and_its_link_is_given(discord, sync):
    path = public_game()
    sync()
    odd = discord.say(
        person("tamsin") | {"avatar_decoration_data": {"asset": "a", "sku_id": None}}, "Hi"
    )
    discord.say(person("tamsin"), "", activity={"type": 1})
    roll(discord, "tamsin", 14)
    sync()
    assert (sync.status, answers(path)) == (0, ["prey=14"])
    assert f"https://discord.com/channels/1/{CHANNEL}/{odd['id']}" in sync.said


def test_a_reply_that_is_still_thinking_holds_up_only_its_own_user_s_dice(discord, sync):
    path = public_game()
    sync()
    command = {
        "id": "1",
        "type": 2,
        "user": person("tamsin"),
        "authorizing_integration_owners": {"0": "1"},
    }
    thinking = discord.say(MAIDEN, "", type=20, flags=128, interaction_metadata=command)
    roll(discord, "tamsin", 5), roll(discord, "old grum", 9)
    sync()
    assert answers(path) == ["pred=9"]
    thinking.update(flags=0, content="🎲 **tamsin** Request: `1d20` Roll: `[2]` = **2**")
    sync(), sync()
    assert answers(path) == ["pred=9", "9,2", "prey=5"]


@pytest.mark.parametrize(
    "limit",
    [(429, {"retry_after": 7, "global": True}), (429, "<html>Banned</html>", {"Retry-After": "7"})],
    ids=["global", "Cloudflare"],
)
def test_a_rate_limit_is_waited_out_whoever_gives_it(discord, sync, monkeypatch, limit):
    public_game()
    monkeypatch.setattr("saves.discord.client.sleep", (waits := []).append)
    discord.fail(limit, times=2)
    assert (len(sync()), sync.status, waits) == (1, 0, [7, 7])


def test_a_refused_post_gives_discord_s_words_and_does_not_stop_the_reading(discord, sync):
    path = public_game()
    sync()
    discord.fail((403, {"code": 160005, "message": "Thread is locked"}), times=9, method="POST")
    with connect() as client:
        syncing = Sync(OpenCampaign(Campaign.default()), client)
        for name, face in (("tamsin", 2), ("old grum", 9)):
            roll(discord, name, face)
            (trouble,) = map(str, syncing.round().troubles)
    assert ("Thread is locked" in trouble, "permission" in trouble) == (True, False)
    assert answers(path) == ["prey=2", "9,2"]


def test_the_proxy_variables_are_honoured(discord, sync, monkeypatch):
    public_game()
    monkeypatch.setenv("GETAWAY_DISCORD_API", "http://127.0.0.1:9/api/v10")
    monkeypatch.setenv("http_proxy", discord.url.removesuffix("/api/v10"))
    assert (len(sync()), sync.status) == (1, 0)
