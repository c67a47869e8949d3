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
from saves.importing.found import Collector, Unusable, at_line
from saves.importing.limits import check_entries
from saves.importing.markup import from_html, tidy, without_secrets
from saves.importing.monsters import add_monster, mended
from saves.importing.rolls import die_in, read_roll
from saves.importing.tables import TableRow, add_table

Document = dict[str, Any]

_STRINGS_AND_BRACKETS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]', re.DOTALL)
_SPACE = re.compile(r"\s*")
_INLINE_ROLL = re.compile(r"\[\[(?:/[a-z]++ )?([^\[\]#]*+)[^\[\]]*+\]\](?:\{([^{}]*+)\})?")
_ACTORS = ("monster", "character")
_BUNDLES = ("actors", "tables", "items", "entries")


def read_foundry(text: str, collector: Collector) -> None:
    others = []
    for count, document in enumerate(_documents(_values(text)), 1):
        check_entries(count)
        system = _at(document, "system") or _at(document, "data")
        if isinstance(_at(document, "results"), list):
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
    title, die = _text(table.get("name")), die_in(_text(table.get("formula")))
    entries = []
    for result in table["results"]:
        # From version 13 a result has a name and a description, in place of its text.
        written = [_text(_at(result, key)) for key in ("name", "description", "text")]
        if isinstance(result, str):
            written = [_text(result)]
        public = list(map(without_secrets, written))
        if public != written:
            name = collector.free_name(title)
            collector.remark(_("{table}: a secret section was left out.", table=name))
        parts = (_INLINE_ROLL.sub(_roll_words, from_html(part)) for part in public)
        text = ": ".join(dict.fromkeys(filter(None, parts)))
        ends = _at(result, "range")
        roll = "-".join(map(_text, ends)) if isinstance(ends, list) else _text(ends)
        with at_line(None):
            spans = read_roll(roll, die) if roll.strip("-") else ()
        entries.append(TableRow(None, spans, text))
    unnumbered = [entry for entry in entries if not entry.spans and entry.text]
    if unnumbered and any(entry.spans for entry in entries):
        raise Unusable(
            _("{text} has no range, though other results have.", text=quote(unnumbered[0].text))
        )
    add_table(collector, title, entries, die)


def _roll_words(roll: re.Match[str]) -> str:
    return roll[2] or roll[1].strip()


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
    if base.isdecimal() and len(base) < 9:
        # The bracketed figure is the speed for a round, and the one that counts on water.
        encounter = _text(_at(system, "movement", "encounter")).lstrip("0")
        walking = f"{base}' ({encounter if encounter.isdecimal() else int(base) // 3}')"
        if not re.search(r"\([0-9]|/ ?[0-9]+\W*$", printed):
            printed = re.sub(rf"^{base}(?:['’′]|$)", walking, printed)
    cells = {"name": name, "speed": printed or walking}
    if _type(actor) == "character":
        cells |= {"kind": "party", "speed": walking}
        if base:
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
                "{name}: the base speed is {base}, but the movement is {value}. Taken: {taken}.",
                name=name,
                base=quote(base),
                value=quote(printed),
                taken=quote(cells["speed"]),
            )
        )
    for key, terrain in (("d", "dungeon"), ("w", "wilderness")):
        cells[terrain] = _INLINE_ROLL.sub(r"\1", _text(_at(system, "details", "appearing", key)))
    add_monster(collector, cells, None, {})


def _has_speed(printed: str, speed: str | None = None) -> bool:
    """Whether a movement line can be read, and has a mode at this speed if one is given."""
    with suppress(Refused):
        return any(speed in (None, str(mode.first)) for mode in read_modes(printed))
    return False
