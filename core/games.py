"""The games that Getaway runs. A new one is registered here."""

from collections.abc import Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from core.errors import Invalid, Location, Problem, Refused
from core.reading.text import nearest
from core.reading.values import fold_keys, read_word
from core.wording.language import _

if TYPE_CHECKING:
    from core.engine.game import AnyGame
    from core.wording.narrator import AnyNarrator


class Kind(NamedTuple):
    """Where a game's parts are. They load on first use, so no game pays for the others."""

    # A folder whose `game.py` has a `GAME`, and whose `wording.py` has a `NARRATOR`.
    folder: str

    @property
    def rules(self) -> "type[AnyGame]":
        rules: type[AnyGame] = import_module(f"{self.folder}.game").GAME
        return rules

    @property
    def narrator(self) -> "type[AnyNarrator]":
        narrator: type[AnyNarrator] = import_module(f"{self.folder}.wording").NARRATOR
        return narrator


KINDS = {
    "contest": Kind("core.contest"),
    "dungeon": Kind("core.chase.dungeon"),
    "wilderness": Kind("core.chase.wilderness"),
    "water": Kind("core.chase.water"),
}


def narrator_for(game: "AnyGame") -> "AnyNarrator":
    return KINDS[game.setup.game].narrator(game)


def read_game(written: Mapping[str, Any]) -> "tuple[AnyGame, list[Problem]]":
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
