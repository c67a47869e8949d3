"""A party at the table: obstacles, members, splits, the ground, and who is caught."""

import random

import pytest

from core.wording.log import folded, read_log
from core.wording.narrator import Offer
from saves.campaign.folder import Campaign
from saves.game.file import GameFile
from tests.playing import chase, contest, go_on, lines, play
from tests.tui.driving import (
    click,
    enter,
    from_menu,
    in_a_loop,
    play_elsewhere,
    press,
    running,
    saved,
    screen_words,
    split_game,
    until_shown,
    write_game,
)
from tests.tui.scenes import IN_A_DUNGEON, ON_HEXES
from tui.pictures.log.folding import RoundFolder
from tui.widgets.answers import named_value

PACK = {"members": [{"name": "Chief", "speed": 120}, {"name": "Cubs", "speed": 90, "count": 3}]}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("keys", "answer"),
    [
        (["6", "enter", "enter"], "obstacle=2:Burning oil"),
        (["6", "enter", "right", "down", "3", "enter"], "obstacle=3:Spiked door"),
        (["6", "enter", "right", "right", "down", "4", "down", *"Net", "enter"], "obstacle=4:Net"),
        (["6", "enter", "left", "left", "enter"], "delay=1"),
        (["6", "enter", "left", "enter"], "cut-off"),
    ],
)
@in_a_loop
async def test_an_obstacle_asks_for_its_cost(keys, answer):
    path = write_game(IN_A_DUNGEON)
    async with running(path) as pilot:
        for key in keys:
            await press(pilot, key)
    assert saved(path).steps[-1].answer == answer


@pytest.mark.parametrize("characters", ["fleeing", "pursuing"])
@in_a_loop
async def test_every_move_is_in_view_and_the_status_keeps_its_room(characters):
    async with running(write_game(IN_A_DUNGEON | {"characters": characters})) as pilot:
        assert pilot.app.screen.status.size.height >= 8
        assert "Scatter" in screen_words(pilot.app)
        await click(pilot, "Leave an obstacle")
        assert "Rounds it costs" in screen_words(pilot.app, "#box")


@in_a_loop
async def test_members_are_changed_in_a_few_keys_and_the_notice_says_what_follows():
    path = write_game(IN_A_DUNGEON)
    async with running(path) as pilot:
        await press(pilot, "ctrl+g")
        assert "Aldric ×1 60 ft slowest" in screen_words(pilot.app, "#box")
        await press(pilot, "enter", *"90", "enter")
        assert "speed now 90 ft, so both sides are equally fast" in screen_words(pilot.app)
        await press(pilot, "space", "down", "down", "-", "1", "enter", "escape")
        assert saved(path).state.fleeing_size == 3
        await from_menu(pilot, "bring a member back")
        await press(pilot, "enter")
        assert "Back in the chase: Aldric." in pilot.app.screen.notice.text


@in_a_loop
async def test_a_split_makes_two_chases_that_show_each_other():
    path = write_game(IN_A_DUNGEON)
    async with running(path) as pilot:
        await press(pilot, "ctrl+g", "ctrl+s", "space", "enter")
        assert "Say how many" in screen_words(pilot.app)
        assert "[x] Aldric" in screen_words(pilot.app)
        await press(pilot, "4", "enter")
        (other,) = set(Campaign.default().game_files()) - {path}
        assert saved(other).state.pursuing_size == 4
        play_elsewhere(other, "run")
        await until_shown(pilot, "Aldric: Round 2 · Gap 90 ft")
        await press(pilot, "ctrl+o")
        assert pilot.app.screen.file.path == other
        await press(pilot, "ctrl+o", "ctrl+z")
        assert "so it is kept" in pilot.app.screen.notice.text
        other.unlink()
        await press(pilot, "ctrl+y", "ctrl+o")
        assert "is gone" in pilot.app.screen.notice.text


@in_a_loop
async def test_one_key_goes_round_all_the_chases_of_a_party():
    path = write_game(IN_A_DUNGEON)
    split_game(split_game(GameFile.open(path), ["Aldric", "Mule"], 4), ["Mule"], 1)
    seen = set()
    async with running(path) as pilot:
        for _each in range(3):
            await press(pilot, "ctrl+o")
            seen.add(pilot.app.screen.file.path)
    assert seen == set(Campaign.default().game_files())


@pytest.mark.slow
@in_a_loop
async def test_the_gm_picks_the_prey_and_the_pred_from_the_slowest_on():
    path = write_game(IN_A_DUNGEON | {"pursuing": PACK}, "stand")
    async with running(path) as pilot:
        await from_menu(pilot, "start a contest")
        await press(pilot, "down", "enter", "enter", "f5")
    (sequel,) = set(Campaign.default().game_files()) - {path}
    assert (saved(sequel).game.setup.prey, saved(sequel).game.setup.pred) == ("Retainers", "Cubs")


@in_a_loop
async def test_the_ground_is_shown_and_changed_at_the_direction_roll():
    path = write_game(ON_HEXES, "99")
    async with running(path) as pilot:
        assert "(now forest)" in screen_words(pilot.app, "#prompt")
        assert "such as NE" in screen_words(pilot.app, "#prompt")
        await press(pilot, "down", "enter", *"sw", "enter", *"NE", "enter")
    assert "for swamp" in lines(saved(path))[-1]


@pytest.mark.parametrize("typed", ["swamp", "Swa"])
@in_a_loop
async def test_a_terrain_is_set_by_its_name_and_a_direction_stays_one(typed):
    path = write_game(ON_HEXES, "99")
    async with running(path) as pilot:
        await enter(pilot, typed)
        await enter(pilot, "sw")
    assert "for swamp" in lines(saved(path))[-1]


@in_a_loop
async def test_a_start_that_two_terrains_share_sets_neither():
    path = write_game(ON_HEXES, "99")
    before = lines(saved(path))
    async with running(path) as pilot:
        await enter(pilot, "de")
        assert "could be: dense woods" in screen_words(pilot.app)
    assert lines(saved(path)) == before


def test_a_terrain_is_named_in_english_or_in_the_app_s_language():
    history = play(ON_HEXES, "99")
    offers = [
        Offer("terrain=", "", values={"swamp": "болото × 1/2", "hills": "холмы"}, at_hand=True)
    ]
    named = [named_value(text, offers, history.prompt) for text in ("Бол", "swamp", "h", "юз")]
    assert named == ["terrain=swamp", "terrain=swamp", None, None]


@in_a_loop
async def test_a_roll_for_the_gm_alone_is_in_the_log():
    async with running(write_game(contest())) as pilot:
        await from_menu(pilot, "a roll for the gm")
        await enter(pilot, "2d6:morale")
        assert "Secret roll, morale" in screen_words(pilot.app, "#log")


@in_a_loop
async def test_like_rounds_fold_in_play_but_not_in_the_review():
    async with running(write_game(chase("dungeon", (90, 90), distance=60))) as pilot:
        await press(pilot, *["enter"] * 7)
        assert "Rounds 1–7 The gap stays at 60 ft" in screen_words(pilot.app, "#log")
        await press(pilot, "f3")
        assert "Rounds 1–7" not in screen_words(pilot.app)


@pytest.mark.parametrize("seed", range(10))
def test_folding_step_by_step_is_folding_the_whole(seed):
    chance, folder, shown = random.Random(seed), RoundFolder(), []
    history, since = play(chase("dungeon", (90, 100), distance=900)), 0
    for answer in chance.choices(["run", "run=5", "note=Hm", "delay=4"], [12, 1, 1, 1], k=50):
        stale, fresh = folder.add(read_log(history, since=since))
        shown[len(shown) - stale :] = fresh
        assert shown == folded(read_log(history))
        since = len(history.steps)
        go_on(history, answer)
        if history.state.outcome:
            break


@in_a_loop
async def test_the_room_of_the_moves_is_given_back_when_the_game_ends():
    async with running(write_game(IN_A_DUNGEON)) as pilot:
        await enter(pilot, "5")
        assert pilot.app.screen.panel.size.height == 5
        await press(pilot, "ctrl+z")
        assert pilot.app.screen.panel.size.height == 9


@in_a_loop
async def test_a_new_speed_that_gains_nothing_says_who_holds_the_side_back():
    async with running(write_game(IN_A_DUNGEON)) as pilot:
        await press(pilot, "ctrl+g", "down", "enter", *"150", "enter")
        assert pilot.app.screen.notice.text.endswith(
            "a speed of 150 ft. The side still runs 60 ft. Slowest: Aldric."
        )


@in_a_loop
async def test_a_split_starts_at_the_member_that_the_gm_was_on():
    async with running(write_game(IN_A_DUNGEON)) as pilot:
        await press(pilot, "ctrl+g", "down", "down", "ctrl+s", "space")
        assert "[x] Retainers" in screen_words(pilot.app)
