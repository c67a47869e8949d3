"""What holds in any legal game."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.engine.players import players_copy
from core.engine.prompt import Word
from core.games import narrator_for
from core.wording.log import read_log, recap
from tests.playing import go_on, lines, play, view
from tests.strategies import KINDS, chances, setups, wander

pytestmark = pytest.mark.parametrize("kind", KINDS)


@pytest.mark.slow
@settings(max_examples=40)
@given(data=st.data(), chance=chances)
def test_points_pool_gap_and_chance_stay_in_bounds(kind, data, chance):
    game = play(data.draw(setups(kind)))
    for _answer in wander(game, chance, 60):
        now = view(game)
        if kind == "contest":
            assert 0 <= now["points"] <= now["target"]
            assert now["pool"] >= 0
            assert now["form"] != "gone" or now["points"] < 6
            assert now["form"] != "gone" or now["day"] <= now["deadline"]
            assert now["form"] != "reformed" or now["points"] >= 6
        may_touch = now["outcome"] == "caught" or "stopped" in (e.kind for e in game.events())
        assert now.get("gap") is None or now["gap"] >= (0 if may_touch else 1)
        assert all(0 <= each["ahead"] <= now["gap"] for each in now.get("obstacles", ()))
        assert now.get("chance") is None or 5 <= now["chance"] <= 100
        assert now["prompt"] or now["outcome"] in game.game.outcomes


@pytest.mark.slow
@settings(max_examples=25)
@given(data=st.data(), chance=chances)
def test_undo_then_redo_changes_nothing(kind, data, chance):
    game = play(data.draw(setups(kind)))
    for _answer in wander(game, chance, 25):
        if len(game.standing) > 1:
            before = game.state, game.rolls, lines(game)
            go_on(game, "undo redo")
            assert (game.state, game.rolls, lines(game)) == before


@pytest.mark.slow
@settings(max_examples=40)
@given(data=st.data(), chance=chances)
def test_everything_can_be_put_into_words(kind, data, chance):
    game = play(data.draw(setups(kind)))
    narrator = narrator_for(game.game)
    texts = [narrator.title]
    for _answer in wander(game, chance, 60):
        state, prompt = game.state, game.prompt
        texts += [narrator.standing(state), *narrator.status(state), *narrator.introduction(state)]
        if prompt:
            texts += [narrator.question(state, prompt), narrator.prompt_names[prompt.id]]
            texts += [narrator.option(state, option) for option in prompt.options]
            texts += [move.label for move in narrator.moves(state, prompt).values()]
            texts += [offer.label for offer in narrator.offers(state, prompt)]
    texts += lines(game, undone=True) + lines(game, players=True) + recap(game)
    assert [t for t in texts if not t or "{" in t.replace("{boot}", "") or "None" in t] == []
    assert not any(e.kind == "secret" or e.undone for e in read_log(players_copy(game)))


@pytest.mark.slow
@settings(max_examples=25)
@given(data=st.data(), chance=chances)
def test_every_offer_that_needs_no_value_is_accepted(kind, data, chance):
    game = play(data.draw(setups(kind)))
    for _answer in wander(game, chance):
        offers = narrator_for(game.game).offers(game.state, game.prompt) if game.prompt else []
        for offer in offers:
            if not offer.answer.endswith("="):
                assert game.game.step(game.state, Word.read(offer.answer)).events
