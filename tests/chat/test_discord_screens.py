"""Connecting Discord, and the sync in the app's background."""

import pytest

from saves.discord.account import token_path
from tests.chat.chatting import IDS, answers, chat_campaign, day, person, public_game, roll
from tests.chat.stand_in import CHANNEL, OTHER_CHANNEL, READS_CONTENT, TOKEN
from tests.tui.driving import (
    enter,
    from_menu,
    has_unsent,
    in_a_loop,
    line_with,
    paste,
    press,
    running,
    saved,
    screen_text,
    screen_words,
    until_shown,
    write_campaign,
)


@in_a_loop
async def test_a_gm_is_taken_from_no_bot_to_a_channel_with_players(discord, monkeypatch):
    monkeypatch.delenv("GETAWAY_DISCORD_TOKEN")
    campaign, discord.flags = write_campaign(), 0
    public_game()
    discord.say(person("tamsin"), "Hello.")
    async with running(campaign.folder) as pilot:
        await from_menu(pilot, "connect discord")
        await enter(pilot, "wrong")
        assert "the token is refused" in screen_words(pilot.app)
        await enter(pilot, TOKEN)
        assert "the bot cannot read" in screen_words(pilot.app)
        assert TOKEN not in screen_text(pilot.app)
        discord.flags = READS_CONTENT
        await press(pilot, "enter")
        assert "permissions=274877975552" in screen_words(pilot.app, "#box").replace(" ", "")
        await enter(pilot, "7")
        assert "no such channel" in screen_words(pilot.app)
        await enter(pilot, f"https://discord.com/channels/1/{CHANNEL}")
        assert "#the-marsh" in screen_words(pilot.app)
        assert campaign.library().discord_channel == ""
        await press(pilot, "down", "enter")
        assert "no calendar" in screen_words(pilot.app)
        await press(pilot, "enter")
        await press(pilot, "down", "enter", "enter")
        await until_shown(pilot, "synced")
    assert campaign.library().players[0].written() == {
        "name": "tamsin",
        "discord": str(IDS["tamsin"]),
        "plays": ["Tam"],
    }
    assert saved(campaign.game_files()[0]).state.first_day == day(0)
    assert token_path().read_text().strip() == TOKEN
    assert not any(TOKEN in path.read_text() for path in campaign.folder.rglob("*.*"))


@in_a_loop
async def test_the_app_sends_what_it_moved_and_the_rest_only_by_the_key(discord):
    campaign, tam, pip = chat_campaign(discord_channel=CHANNEL), public_game(), public_game("Pip")
    async with running(campaign.folder) as pilot:
        await until_shown(pilot, "synced")
        roll(discord, "old grum", 9), roll(discord, "tamsin", 14)
        await until_shown(pilot, "Sent: Tam")
        assert (sum(post.startswith("##") for post in discord.posts()), has_unsent(pip)) == (
            1,
            True,
        )
        assert "1 in the inbox" in line_with(pilot.app, "Getaway")
        await press(pilot, "f7")
        await until_shown(pilot, "Sent: Pip")
        await press(pilot, "f5")
        await press(pilot, "1" if "1 Tam" in screen_words(pilot.app) else "2", "enter")
        discord.refused[CHANNEL] = 403
        await until_shown(pilot, "✗ the bot lacks a permission")
    assert answers(tam) == ["prey=14", "9,14"]


@in_a_loop
async def test_a_half_typed_answer_does_not_meet_the_prompt_that_a_sync_brought(discord):
    chat_campaign(discord_channel=CHANNEL)
    async with running(path := public_game()) as pilot:
        await until_shown(pilot, "synced")
        await paste(pilot, "Tam 3 4")
        roll(discord, "old grum", 9), roll(discord, "tamsin", 2)
        await until_shown(pilot, "Day 2")
        await press(pilot, "enter")
    assert answers(path) == ["pred=9", "9,2"]


@pytest.mark.slow
@in_a_loop
async def test_a_channel_typed_in_a_game_is_used_only_once_its_name_is_agreed(discord):
    async with running(path := public_game()) as pilot:
        for agrees in (False, True):
            await enter(pilot, f"channel={OTHER_CHANNEL}")
            await press(pilot, "enter")
            await press(pilot, "enter")
            assert "#the-fen" in screen_words(pilot.app)
            await press(pilot, *["down"] * agrees, "enter")
            assert (OTHER_CHANNEL in path.read_text()) == agrees
        await press(pilot, "f7")
        await until_shown(pilot, "Sent: Tam")
    assert len(discord.posts(OTHER_CHANNEL)) == 1
