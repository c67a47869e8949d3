"""The games that Getaway runs. A new one is added here."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from core.chase.dungeon.game import Dungeon
from core.chase.dungeon.wording import DungeonNarrator
from core.chase.water.game import Water
from core.chase.water.wording import WaterNarrator
from core.chase.wilderness.game import Wilderness
from core.chase.wilderness.wording import WildernessNarrator
from core.contest.game import Contest
from core.contest.wording import ContestNarrator
from core.engine.game import AnyGame
from core.errors import Invalid, Location, Problem, Refused
from core.reading.text import nearest
from core.reading.values import fold_keys, read_word
from core.wording.language import _
from core.wording.narrator import AnyNarrator


class Kind(NamedTuple):
    rules: type[AnyGame]
    narrator: type[AnyNarrator]


KINDS = {
    "contest": Kind(Contest, ContestNarrator),
    "dungeon": Kind(Dungeon, DungeonNarrator),
    "wilderness": Kind(Wilderness, WildernessNarrator),
    "water": Kind(Water, WaterNarrator),
}


def narrator_for(game: AnyGame) -> AnyNarrator:
    return KINDS[game.setup.game].narrator(game)


def read_game(written: Mapping[str, Any]) -> tuple[AnyGame, list[Problem]]:
    """The game that a written setup describes, and any warnings. Raises `Invalid`."""
    data = fold_keys(written)
    if "game" not in data:
        if misspelt := nearest("game", data, 0.7):
            raise Invalid(Problem((misspelt,), _("Unknown key. Did you mean {key}?", key="game")))
        cure = _('Say which game this is in the first line, such as game = "contest".')
        raise Invalid(Problem(("game",), cure))
    try:
        data["game"] = read_word(data["game"], KINDS)
    except Refused as error:
        raise Invalid(Problem(("game",), str(error))) from None
    rules = KINDS[data["game"]].rules
    setup_type = rules.setup_type
    spare = [at for at in sorted(setup_type.SPARE_KEYS) if _take_out(data, at)]
    warnings = [Problem(at, _("This key has no effect in this game.")) for at in spare]
    return rules(setup_type.read(data)), warnings


def _take_out(data: dict[str, Any], at: Location) -> bool:
    *tables, key = map(str, at)
    for table in tables:
        if not isinstance(data.get(table), Mapping):
            return False
        data[table] = data = fold_keys(data[table])
    return data.pop(key, None) is not None
