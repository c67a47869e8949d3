"""Foundry VTT's exports: RollTables, and the actors of its Old-School Essentials system."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from core.chase.movement import read_modes
from core.errors import Refused
from core.reading.text import clean, quote
from core.wording.language import _
from saves.files.toml import NESTING
from saves.importing.found import Collector, Record, TableRow, Unusable
from saves.importing.limits import check_entries
from saves.importing.markup import from_html, roll_formulas, tidy, without_secrets
from saves.importing.monsters import add_monster, mended
from saves.importing.rolls import read_formula
from saves.importing.tables import add_table

Document = dict[str, Any]

_STRINGS_AND_BRACKETS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]', re.DOTALL)
_SPACE = re.compile(r"\s*")
_ACTORS = ("monster", "character")
_BUNDLES = ("actors", "tables", "items", "entries")
# Above each share of the most that a character can carry, the share of its speed that is left.
_SLOWING = ((1, 0), (0.5, 0.25), (0.375, 0.5), (0.25, 0.75))
_USUAL_MOST_LOAD, _WEIGHT_OF_GEAR = 1600, 80


def read_foundry(text: str, collector: Collector) -> None:
    others = []
    documents = list(_documents(_values(text)))
    check_entries(len(documents))
    for count, document in enumerate(documents, 1):
        system = _at(document, "system") or _at(document, "data")
        if isinstance(_at(document, "results"), list):
            with collector.part(_text(document.get("name")), None, is_alone=len(documents) == 1):
                _read_table(document, collector)
        elif _type(document) in _ACTORS and _is_old_school(system):
            _read_actor(document, system, collector)
        else:
            others.append(_text(_at(document, "name")) or str(count))
    if others and not collector.entries:
        raise Unusable(_("This is neither a Foundry RollTable nor an Old-School Essentials actor."))
    for name in others:
        collector.leave_out(name, None)


def _values(text: str) -> Iterator[object]:
    """One JSON value, or several in a row as Foundry's older packs keep them."""
    depth = 0
    for part in _STRINGS_AND_BRACKETS.finditer(text):
        depth = max(0, depth + (part[0] in "[{") - (part[0] in "]}"))
        if depth > NESTING:
            raise Unusable(
                _("Tables or lists are nested over the limit of {limit} deep.", limit=NESTING)
            )
    decoder, place = json.JSONDecoder(strict=False, object_pairs_hook=_object), 0
    while (space := _SPACE.match(text, place)) and space.end() < len(text):
        try:
            value, place = decoder.raw_decode(text, space.end())
        except json.JSONDecodeError as error:
            raise Unusable(
                _("This is not valid JSON. Export it from Foundry again."), error.lineno
            ) from None
        except ValueError:
            raise Unusable(_("A number in it is far too long.")) from None
        yield value


def _object(pairs: list[tuple[str, object]]) -> Document:
    document: Document = {}
    for key, value in pairs:
        if key in document and document[key] != value:
            raise Unusable(f"{quote(key)}: {_('This key is given twice. Keep one.')}")
        document[key] = value
    return {key.strip().lower(): value for key, value in document.items()}


def _documents(values: Iterator[object]) -> Iterator[Any]:
    for value in values:
        bundles = [part for key in _BUNDLES if isinstance(part := _at(value, key), list)]
        if isinstance(value, list):
            yield from value
        elif bundles and _type(value) not in _ACTORS:
            for bundle in bundles:
                yield from bundle
        else:
            yield value


def _at(value: object, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return clean(tidy(str(value))).strip() if type(value) in (str, int, float) else ""


def _type(document: object) -> str:
    return _text(_at(document, "type")).lower()


def _read_table(table: Document, collector: Collector) -> None:
    check_entries(len(table["results"]))
    if _at(table, "flags", "ose", "treasure"):
        raise Unusable(
            _("This is a treasure table. Each row has its own chance, so no one die can roll it.")
        )
    formula, rows = _text(table.get("formula")), []
    # With no formula, Foundry makes the ranges anew from the weights.
    by_weight = not formula and any(_at(result, "weight") for result in table["results"])
    for result in table["results"]:
        # From version 13 a result has a name and a description, in place of its text.
        written = [result, *(_at(result, key) for key in ("name", "description", "text"))]
        parts = (from_html(without_secrets(_text(part), collector)) for part in written)
        ends = None if by_weight else _at(result, "range")
        roll = "-".join(map(_text, ends)) if isinstance(ends, list) else _text(ends)
        text = ": ".join(dict.fromkeys(filter(None, parts)))
        rows.append(TableRow(None, text, roll.strip("-") and roll, _text(_at(result, "weight"))))
    add_table(collector, _text(table.get("name")), rows, read_formula(formula) if formula else None)


def _is_old_school(system: object) -> bool:
    return isinstance(_at(system, "movement"), dict) or any(
        _at(system, "details", key) is not None for key in ("movement", "appearing")
    )


def _read_actor(actor: Document, system: Document, collector: Collector) -> None:
    name = _text(actor.get("name")) or clean(collector.default_name)
    base = _text(_at(system, "movement", "base"))
    printed = from_html(
        _text(_at(system, "details", "movement")) or _text(_at(system, "movement", "value"))
    )
    printed, walking = mended(printed), base
    is_laden = _type(actor) == "character" and _at(system, "config", "movementauto") is True
    if base.isdecimal() and len(base) < 9:
        speed = int(int(base) * (_share_of_speed(actor, system) if is_laden else 1))
        # The bracketed figure is the speed for a round, and the one that counts on water.
        walking = f"{speed}' ({speed // 3}')"
        if not re.search(r"\([0-9]|/ ?[0-9]+\W*$", printed):
            printed = re.sub(rf"^{base}(?:['’′]|$)", walking, printed)
    cells = {"name": name, "speed": printed or walking}
    if _type(actor) == "character":
        cells |= {"kind": "party", "speed": walking}
        if base and not is_laden:
            collector.remark(
                _("{name}: this is a player character's base speed, before encumbrance.", name=name)
            )
    elif printed and base.strip("0") and not _has_speed(printed, base):
        if not _has_speed(printed):
            cells["speed"] = walking
        elif re.search(r"[^\W\d]{3}", read_modes(printed)[0].printed):
            cells["speed"] = f"{walking} / {printed}"
        collector.remark(
            _(
                "{name}: its base speed ({base}) and its movement ({value}) disagree. "
                "Getaway used {taken}.",
                name=name,
                base=quote(base),
                value=quote(printed),
                taken=quote(cells["speed"]),
            )
        )
    for key, terrain in (("d", "dungeon"), ("w", "wilderness")):
        cells[terrain] = roll_formulas(_text(_at(system, "details", "appearing", key)))
    add_monster(collector, Record(None, cells, {}))


def _share_of_speed(actor: Document, system: Document) -> float:
    """What a character's load leaves of its speed, as Foundry works it out."""
    load, has_gear = 0.0, False
    for item in items if isinstance(items := actor.get("items"), list) else ():
        facts = _at(item, "system") or _at(item, "data")
        if _type(item) in ("armor", "weapon", "container"):
            load += _number(_at(facts, "weight"))
        elif _type(item) == "item" and _at(facts, "treasure"):
            load += _number(_at(facts, "weight")) * _number(_at(facts, "quantity", "value"), 1)
        elif _type(item) == "item":
            has_gear = True
    most = _number(_at(system, "encumbrance", "max")) or _USUAL_MOST_LOAD
    load += _WEIGHT_OF_GEAR * has_gear
    return next((left for share, left in _SLOWING if load > share * most), 1)


def _number(value: object, default: float = 0) -> float:
    return float(text) if re.fullmatch(r"[0-9]+(?:\.[0-9]+)?", text := _text(value)) else default


def _has_speed(printed: str, speed: str | None = None) -> bool:
    """Whether a movement line can be read, and has a mode at this speed if one is given."""
    with suppress(Refused):
        return any(speed in (None, str(mode.first)) for mode in read_modes(printed))
    return False
