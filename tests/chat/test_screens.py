"""Play by chat in the app."""

import pytest

from saves.campaign.folder import Campaign
from tests.chat.chatting import answers, avrae, chat_campaign, day, public_game, said
from tests.playing import contest
from tests.tui.driving import (
    enter,
    fill_in,
    from_menu,
    has_unsent,
    in_a_loop,
    line_with,
    paste,
    pointed_at,
    press,
    running,
    saved,
    screen_words,
    setting_up,
    showing,
    until_shown,
    write_campaign,
    write_game,
)


@pytest.fixture
def campaign():
    return chat_campaign()


@in_a_loop
async def test_a_day_is_one_paste_enter_and_a_key_for_each_post(campaign, system_clipboard):
    games = public_game(), public_game("Pip")
    prepared = write_game(contest(), name="prepared")
    rolls = [
        ("tamsin", 4, "Result"),
        ("pip_pip", 5, "Hup"),
        *(("old grum", 9, p) for p in ("Tam", "Pip")),
    ]
    async with running(campaign.folder) as pilot:
        await paste(pilot, "".join(avrae(who, face, comment=text) for who, face, text in rolls))
        assert (
            line_with(pilot.app, "d20 9")
            == "✓ 13:00 old grum d20 9 · Tam Tam's game: Grumblemaw holds on."
        )
        assert [*map(answers, games)] == [[], []]
        await press(pilot, "enter", "f7", "f7")
        assert [*map(answers, games)] == [["prey=4", "9,4"], ["prey=5", "9,5"]]
        assert sorted(text[3:6] for text in system_clipboard[1:]) == ["Pip", "Tam"]
        await press(pilot, "ctrl+s")
        assert system_clipboard[-1].count("Day 2") == 2
        await press(pilot, "up", "up", "f7", "enter")
    assert not any(map(has_unsent, (*games, prepared)))
    assert "Wren" not in str(system_clipboard)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("key", "played"), [("1", [1, 0]), ("2", [0, 1]), ("3", [1, 1]), ("9", [0, 0])]
)
@in_a_loop
async def test_a_die_for_several_games_takes_one_key(campaign, key, played):
    games = public_game("Pip"), public_game()
    async with running(games[0]) as pilot:
        await paste(pilot, avrae("old grum", 9))
        assert "1 Pip 2 Tam 3 all" in line_with(pilot.app, "? 13:00")
        await press(pilot, key, "enter")
        assert ("Grumblemaw rolls 9" in screen_words(pilot.app, "#log")) == played[0]
    assert [len(answers(game)) for game in games] == played


@in_a_loop
async def test_an_unknown_name_is_asked_about_once():
    campaign, path = write_campaign(), public_game()
    async with running(campaign.folder) as pilot:
        await paste(pilot, avrae("[b]zed", 9) + avrae("lurker", 3))
        assert "Who does [b]zed play?" in screen_words(pilot.app)
        await enter(pilot, "tam")
        await enter(pilot, "nobody")
        await press(pilot, "enter")
        await paste(pilot, avrae("lurker", 4))
        assert showing(pilot.app) == "InboxDialog"
    assert answers(path) == ["prey=9"]
    assert [(each.name, each.plays) for each in campaign.library().players] == [
        ("[b]zed", ("Tam",)),
        ("lurker", ()),
    ]


@in_a_loop
async def test_a_paste_with_no_roll_is_still_a_note(campaign):
    async with running(public_game()) as pilot:
        await paste(pilot, said("tamsin", "Tam kicks,\nand sings."))
        assert showing(pilot.app) == "NoteDialog"


@in_a_loop
async def test_the_entry_line_takes_the_gms_own_lines_and_spares_play_by_themselves():
    path = public_game(pred="Cave Troll", first_day=day(-3))
    async with running(path) as pilot:
        for line in ("Tam 4, troll 8", "Troll 11", "Tam 3 5 6", "Troll 12"):
            await enter(pilot, line)
        assert answers(path) == ["prey=4", "8,4", "pred=11", "11,3", "prey=5", "12,5", "prey=6"]
        await enter(pilot, "Troll block")
        assert "no game is asking this player" in screen_words(pilot.app)


@in_a_loop
async def test_a_spare_is_discarded(campaign):
    path = public_game()
    async with running(path) as pilot:
        await enter(pilot, "Tam 3 5")
        await from_menu(pilot, "inbox")
        await press(pilot, "delete", "enter")
        await enter(pilot, "9")
    assert answers(path) == ["prey=3", "9,3"]


@in_a_loop
async def test_enter_never_rolls_for_a_player(campaign):
    path = public_game(pred="Mole")
    async with running(path) as pilot:
        await press(pilot, "f5", "enter", "enter", "enter")
        assert answers(path) == ["pred=roll"]
        await press(pilot, "down", "down", "enter")
        assert answers(path) == ["pred=roll", "forfeit"]
        await press(pilot, "down", "enter")
    assert answers(path)[-1] == "prey=roll"


@pytest.mark.parametrize("in_the_game", [False, True])
@in_a_loop
async def test_stay_days_pass_on_opening(campaign, in_the_game):
    path = public_game(stay=3, first_day=day(-1))
    async with running(path if in_the_game else campaign.folder) as pilot:
        assert "Day 3" in screen_words(pilot.app)
    assert answers(path) == ["next", "next"]


@pytest.mark.slow
@in_a_loop
async def test_a_side_is_given_a_player_and_new_contests_then_have_a_calendar():
    public_game()
    async with running(Campaign.default().folder) as pilot:
        await from_menu(pilot, "who plays whom")
        await press(pilot, "down", "enter", "enter", *"tamsin", "down", *"31", "enter")
        assert pointed_at(pilot.app) == "Tam tamsin"
        await press(pilot, "escape", "f3", "enter", "f5")
    assert Campaign.default().library().players[0].discord == "31"
    assert saved(Campaign.default().game_files()[0]).state.first_day == day(0)


@pytest.mark.slow
@in_a_loop
async def test_a_calendar_starts_on_the_word_today():
    async with setting_up("contest") as pilot:
        await fill_in(pilot, {"first_day": "Today"})
        await press(pilot, "f5")
    assert saved(*Campaign.default().game_files()).state.first_day == day(0)


@in_a_loop
async def test_no_date_holds_back_the_gms_own_line():
    async with running(path := public_game(first_day=day(1))) as pilot:
        await enter(pilot, "Tam 14 12")
    assert answers(path) == ["prey=14"]


@in_a_loop
async def test_a_second_paste_is_added_to_the_first(campaign):
    path = public_game()
    async with running(campaign.folder) as pilot:
        await paste(pilot, avrae("tamsin", 4) + avrae("tamsin", 5))
        await paste(pilot, avrae("tamsin", 5) + avrae("old grum", 9) + avrae("old grum", 10))
        await press(pilot, "enter")
    assert answers(path) == ["prey=4", "9,4", "prey=5", "10,5"]


@in_a_loop
async def test_a_die_with_no_game_chosen_waits_and_is_not_doubled_by_another_paste(campaign):
    games = public_game("Pip"), public_game()
    async with running(campaign.folder) as pilot:
        for keys in (["enter"], ["3", "enter"]):
            await paste(pilot, avrae("old grum", 9))
            await press(pilot, *keys)
        await press(pilot, "f5")
        assert "Nothing waits" in screen_words(pilot.app)
    assert [*map(answers, games)] == [["pred=9"]] * 2


@in_a_loop
async def test_the_post_key_goes_on_to_each_new_game_with_a_calendar(campaign, system_clipboard):
    for prey in ("Tam", "Pip"):
        write_game(contest(prey=prey, first_day=day(0), stay=1), name=prey)
    async with running(campaign.folder) as pilot:
        await press(pilot, *["f7", "down", "enter"] * 2)
    assert sorted(text[3:6] for text in system_clipboard[1:]) == ["Pip", "Tam"]
    assert not any(map(has_unsent, campaign.game_files()))


@in_a_loop
async def test_a_games_first_post_has_the_stay_days_that_are_due(campaign, system_clipboard):
    async with running(path := write_game(contest(first_day=day(-1), stay=3))) as pilot:
        await press(pilot, "f7")
        await until_shown(pilot, "Day 3")
    assert all(words in system_clipboard[-1] for words in ("Contest.", "swallowed", "Now: Day 3"))
    assert not has_unsent(path)


@in_a_loop
async def test_a_new_player_is_first_offered_a_side_of_like_name():
    public_game("Fern"), public_game("Pip"), public_game("Tam")
    async with running(Campaign.default().folder) as pilot:
        await paste(pilot, avrae("tamsin", 4) + avrae("old grum", 5) + avrae("pip_pip", 6))
        await press(pilot, "enter", "enter", "enter")
    players = Campaign.default().library().players
    assert [player.plays for player in players] == [("Tam",), ("Grumblemaw",), ("Pip",)]


@in_a_loop
async def test_the_choice_of_a_sides_player_starts_on_the_one_it_has(campaign):
    public_game()
    async with running(campaign.folder) as pilot:
        await from_menu(pilot, "who plays whom")
        await press(pilot, "enter")
        assert "Who plays Grumblemaw?" in screen_words(pilot.app)
        assert pointed_at(pilot.app) == "old grum"
