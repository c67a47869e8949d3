"""Random setups, and random legal play."""

from hypothesis import strategies as st

from core import games
from core.chase.members import names_in
from core.chase.wilderness.ground import PACE_FACTORS, TERRAIN_FACTORS
from core.contest.setup import RULINGS, SWITCHES
from core.engine import referee
from core.games import narrator_for

KINDS = tuple(games.KINDS)

_FLAG = st.booleans()
_SPEED = st.sampled_from([60, 90, 120, 61, 30, 0, 240])
_SIZE = st.integers(1, 40)
_DISTANCE = st.integers(1, 900)
_MODIFIER = st.integers(-100, 100)
_FATE = st.fixed_dictionaries(
    {"section": st.integers(1, 6), "text": st.sampled_from(["A {boot} is lost.", 'Туман "\\'])},
    optional={
        "effect": st.sampled_from(["none", "senseless", "destroyed"]),
        "points": st.integers(-12, 12),
    },
)
_RULES = st.fixed_dictionaries(
    dict.fromkeys(SWITCHES, _FLAG) | {"pred_points": st.sampled_from([0, 3, 40])}
).map(lambda rules: rules | {"re_imbibed": rules["re_imbibed"] or rules["added_difficulty"]})
_FATES = st.fixed_dictionaries(
    {}, optional=dict.fromkeys(("normal", "critical", "fatal"), st.lists(_FATE, max_size=8))
)
_SIDE = {"speed": _SPEED, "size": _SIZE}
_MEMBER = st.fixed_dictionaries(
    {"speed": _SPEED | st.just("750 cn")}, optional={"count": st.integers(1, 9)}
)


def _side(name, more=None):
    """One speed and one number, or members."""
    members = st.lists(_MEMBER, min_size=1, max_size=4).map(
        lambda each: [member | {"name": f"{name}: {n}"} for n, member in enumerate(each)]
    )
    figures = _SIDE, {"members": members}
    if more:
        figures += ({"members": members, "scatter": st.just(True)},)
    return st.one_of(st.fixed_dictionaries(each | (more or {})) for each in figures)


_SIDES = {side: _side(side) for side in ("fleeing", "pursuing")}
_RUNNERS = {"tires": _FLAG, "rounds_run": st.sampled_from([0, 28, 30])}
_LURES = dict.fromkeys(("wants_treasure", "wants_food", "needs_sight"), _FLAG)
_NEEDED_AND_OPTIONAL = {
    "contest": (
        {"rules": _RULES, "rulings": st.fixed_dictionaries(dict.fromkeys(RULINGS, _FLAG))},
        {"stay": st.integers(0, 2), "fates": _FATES},
    ),
    "dungeon": (
        {
            "fleeing": _side("fleeing", _RUNNERS),
            "pursuing": _side("pursuing", _RUNNERS | _LURES),
        },
        {"distance": _DISTANCE, "forced_to_stop": _FLAG, "characters": st.just("pursuing")},
    ),
    "wilderness": (
        _SIDES,
        {
            "surprised": st.sampled_from(["roll", "neither", "fleeing", "pursuing", "both"]),
            "surprised_chance": st.integers(0, 20),
            "directions": st.sampled_from([6, 8]),
            "modifier": _MODIFIER,
            "characters": st.just("pursuing"),
            "terrain": st.sampled_from(sorted(TERRAIN_FACTORS)),
            "pace": st.sampled_from(sorted(PACE_FACTORS)),
            "start_hex": st.sampled_from(["0507", "0000", "112.034"]),
            "shifted_rows": st.just("odd"),
        },
    ),
    "water": (_SIDES, {"distance": _DISTANCE, "modifier": _MODIFIER}),
}


def setups(kind):
    needed, optional = _NEEDED_AND_OPTIONAL[kind]
    return st.fixed_dictionaries({"game": st.just(kind)} | needed, optional=optional)


# Choices come from a seeded generator: drawing each from Hypothesis would keep games too short.
chances = st.randoms(use_true_random=True)


def legal_answer(history, chance):
    """Mostly an answer to the prompt; now and then an action, a note or a second thought."""
    prompt, luck = history.prompt, chance.random()
    if prompt is None or luck < 0.15:
        asides = [
            "note=An owl calls.",
            "secret=A door is hidden here.",
            "dice=2d6",
            "closing=Dusk\nfalls.",
        ]
        asides += ["undo"] * 2 * (len(history.standing) > 1)
        asides += ["redo"] * bool(history.redoable)
        asides += ["reroll"] * (referee.last_roll(history) is not None)
        return chance.choice(asides)
    if luck < 0.2 and not history.state.outcome:
        return "day" if history.game.unit == "day" else chance.choice(["run=2", "onward"])
    offers = [offer.answer for offer in narrator_for(history.game).offers(history.state, prompt)]
    # A standing order takes seconds to solve for some of these setups, so it has its own tests.
    offers = [offer for offer in offers if not offer.startswith("pred-plays")]
    if luck < 0.98:
        offers = [offer for offer in offers if not offer.startswith("end")]
    if offers and not 0.4 < luck < 0.98:
        action = chance.choice(offers)
        return action + str(_value(action, history, chance)) if action[-1] == "=" else action
    if prompt.options:
        return chance.choice([prompt.options[0], chance.choice(prompt.options)])
    if prompt.owners and (any(prompt.held) or luck > 0.85):
        face = chance.choice(["roll", 1, chance.randint(1, prompt.dice[0])])
        return f"{chance.choice(prompt.who)}={face}"
    return ",".join(str(chance.choice(["_", 1, chance.randint(1, n), n])) for n in prompt.dice)


def _member(history, chance, wanted):
    members = zip(names_in(history.game.setup, history.state), history.state.members, strict=True)
    return chance.choice([name for name, now in members if not now.fate and wanted(now)])


def _value(action, history, chance):
    state = history.state
    match action:
        case "speed=" | "count=":
            return f"{_member(history, chance, lambda now: not now.away)}:{chance.choice([30, 90])}"
        case "leave=":
            return _member(history, chance, lambda m: not m.away and len(state.present(m.side)) > 1)
        case "fleeing-member=" | "pursuing-member=":
            return f"fleeing: {100 + len(state.members)}:{chance.choice([30, 120, '500 cn'])}"
        case "join=":
            return _member(history, chance, lambda now: now.away)
        case "obstacle=":
            return chance.choice(["1", "2:Oil", "1d4:A door: spiked"])
        case "terrain=" | "pace=":
            return chance.choice(sorted(PACE_FACTORS if action == "pace=" else TERRAIN_FACTORS))
        case "hex=":
            return chance.choice(["0507", "1012"])
        case "points=":
            return chance.randint(0, state.target)
        case "add=":
            return chance.randint(1, state.pool)
        case "subtract=":
            return chance.randint(1, min(state.pool, state.seen[1] - 1))
        case "end=":
            return chance.choice(list(history.game.outcomes))
        case "delay=" | "halt=":
            return chance.randint(0, 3)
    return chance.randint(1, 100)


def wander(history, chance, answers=40):
    """Play at random, yielding each answer once it has been given."""
    for _ in range(answers):
        answer = legal_answer(history, chance)
        referee.answer(history, answer)
        yield answer
