"""Short ways to set up a game, play it and look at it."""

from pathlib import Path

from core.engine import referee
from core.engine.history import History
from core.engine.players import copy_for
from core.games import read_game
from core.wording.log import read_log

CASES = Path(__file__).parent / "cases"


def contest(*switches, pool=0, **more):
    """A contest that starts rolling on day 1, unless it is given a stay."""
    rules = dict.fromkeys(switches, True) | {"pred_points": pool}
    return {"game": "contest", "pred": "Serpent", "prey": "Wren", "stay": 0, "rules": rules} | more


def chase(game, speeds, fleeing=None, pursuing=None, **more):
    """Eight flee from twelve, which in the wilderness is a chance of 70."""
    return {
        "game": game,
        "fleeing": {"name": "The party", "size": 8, "speed": speeds[0]} | (fleeing or {}),
        "pursuing": {"name": "Gnolls", "size": 12, "speed": speeds[1]} | (pursuing or {}),
    } | more


def go_on(history, answers):
    """Give a list of answers, or several in one string with spaces between."""
    for answer in answers.split() if isinstance(answers, str) else answers:
        referee.answer(history, answer)
    return history


def play(setup, answers="", seed=7):
    return go_on(History.begin(read_game(setup)[0], seed), answers)


def view(history):
    """Where the game stands, in the fields of `play --json`."""
    prompt = history.prompt
    asked = prompt and {"id": prompt.id, "dice": [*prompt.dice], "options": [*prompt.options]}
    asked = asked and asked | {key: [*prompt.for_json()[key]] for key in ("held", "who")}
    common = {"game": history.game.setup.game, "outcome": history.state.outcome, "prompt": asked}
    return common | history.game.report(history.state, history.events())


def assert_stands(history, **expected):
    """Compare some fields of the view. `asks` is the id of the prompt."""
    fields = view(history) | {"asks": history.prompt and history.prompt.id}
    found = {key: fields[key] for key in expected}
    assert found == expected, f"{found} is not {expected}"


def lines(history, players=False, **how):
    return [line.text for line in read_log(copy_for(history, players=players), **how)]


def party(game="dungeon", **more):
    """Five of three speeds flee from four gnolls."""
    members = [
        {"name": "Aldric", "speed": 60},
        {"name": "Brom", "speed": 90},
        {"name": "Retainers", "speed": 120, "count": 3},
    ]
    return {
        "game": game,
        "fleeing": {"name": "Grey Company", "members": members},
        "pursuing": {"name": "Gnolls", "size": 4, "speed": 90},
        **({"distance": 170} if game == "dungeon" else {}),
    } | more


def apply_fix(history, fix):
    for step in fix.draft.steps[len(history.steps) :]:
        history.add(step)
