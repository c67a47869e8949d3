"""The formats of a game's record, and which of them a step needs.

A record opens in format 1. The first table that holds anything more says `format = 2`, so a
game that uses nothing new still opens in a Getaway that knows only the first.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import BaseModel

FORMAT = 2

# All that format 1 can hold. This is a record of a release, so nothing is ever added to it.
_SIDE = "fleeing pursuing name size speed fleeing_speed pursuing_speed fleeing_size pursuing_size"
_FIELDS_1 = {
    game: frozenset(f"game title seed outcome phase {fields}".split())
    for game, fields in {
        "contest": "pred prey stay rules rulings fates fatal_rolls sentience re_imbibed "
        "added_difficulty gone_and_back pred_points re_imbibe_at_escape added_difficulty_doubles "
        "sentience_last_three any_loss_is_a_fail points_cannot_kill normal critical fatal section "
        "text shipped effect points day pool senseless form deadline re_imbibe_used target_raised "
        "stay_winner stay_dice seen spent check_wins check_losses severity",
        "dungeon": f"{_SIDE} distance forced_to_stop rounds_run tires wants_treasure wants_food "
        "needs_sight round gap delay halt dropped tiring fleeing_run pursuing_run rested",
        "wilderness": f"{_SIDE} surprised surprised_chance directions modifier day granted",
        "water": f"{_SIDE} distance modifier round gap",
    }.items()
}
_EVENTS_1 = {
    kind: frozenset(f"kind time dice {facts}".split())
    for kinds, facts in {
        "outcome": "outcome why",
        "note secret": "text",
        "rename": "key name was",
        "swallowed reformed target target-raised": "target",
        "seen stay-length stay-roll re-imbibe-roll": "pred prey won passed",
        "escape-roll": "pred prey won passed points target",
        "check-roll": "pred prey won passed wins losses needed",
        "stay stay-day stay-skipped": "days how left",
        "fail fate-roll fate": "severity why section entries effect entry text shipped",
        "fate-points gm-points": "change points target",
        "sentience": "level",
        "spend gm-pool": "how cost pool",
        "gone new-week": "why deadline reforms_at target",
        "gm-switch": "rule on",
        "senseless re-imbibe gm-senseless gm-restore gm-destroy": "",
        "flight": "fleeing_speed pursuing_speed fleeing_size pursuing_size",
        "distance run": "fled pursued halted delayed closing lead gap",
        "evasion-roll": "evaded chance granted size base speed modifier",
        "gm-set": "field value",
        "drop bait-roll": "bait wanted taken",
        "exhausted rest": "side rounds turns needed",
        "surprise direction-roll catch-roll": "surprised heading miles caught chance",
        "forced-to-stop tracked interrupt no-rest flee": "",
    }.items()
    for kind in kinds.split()
}
_STEPS_1 = ("roll", "choice", "action", "note", "reroll", "amend", "undo", "redo", "rename")


def stored(game: str, value: object) -> Any:
    """A model, or any value in one, as plain tables and lists.

    A field that is later than format 1 is left out at its default, so that default is for ever.
    """
    if isinstance(value, tuple | list):
        return [stored(game, item) for item in value]
    if not isinstance(value, BaseModel):
        return value
    fields, always = type(value).model_fields, _FIELDS_1.get(game, ())
    return {
        name: stored(game, item)
        for name, item in value
        if item is not None and (name in always or item != fields[name].default)
    }


def format_needed(game: str, table: Mapping[str, Any]) -> int:
    """The first format that can hold the start of a game, or one of its steps."""
    fields = {
        *_keys([table.get(part) for part in ("setup", "state", "set")]),
        *table.get("clear", ()),
    }
    fits = (
        game in _FIELDS_1
        and fields <= _FIELDS_1[game]
        and table.get("kind", "roll") in _STEPS_1
        and "origin" not in table
        and all(e.keys() <= _EVENTS_1.get(e["kind"], set()) for e in table.get("events", ()))
    )
    return 1 if fits else FORMAT


def _keys(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        yield from value
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from _keys(item)
