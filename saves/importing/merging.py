"""Adding what was found to a library. Blanks are filled; nothing is replaced unless asked for."""

from collections.abc import Collection
from typing import NamedTuple

from core.contest.fates import Fate, RollTable
from core.contest.table_dice import USUAL_DIE, die_name, sections_of
from core.library import Library, RosterEntry
from core.reading.values import name_key
from core.wording.language import N_, _, ngettext
from saves.campaign.folder import Campaign
from saves.importing.found import Found, numbered_names

_FIELD_NAMES = {
    "speed": N_("speed"),
    "size": N_("number appearing"),
    "note": N_("note"),
    "kind": N_("kind"),
    "wants_treasure": N_("wants treasure"),
    "wants_food": N_("wants food"),
    "needs_sight": N_("needs sight"),
    "tires": N_("tires"),
}


class Imported(NamedTuple):
    before: Library
    after: Library
    lines: list[str]


def import_into(campaign: Campaign, found: Found, replacing: Collection[str] = ()) -> Imported:
    """Merge into the library as it is on disk at that moment, and save it."""
    before, lines = Library(), list[str]()

    def edit(library: Library) -> Library:
        nonlocal before, lines
        before = library
        merged, lines = merge(library, found, replacing)
        return merged

    after = campaign.change(edit)
    return Imported(before, after, lines)


def clashing_tables(library: Library, found: Found) -> list[str]:
    """The tables found that differ from the library's table of the same name."""
    return [
        name
        for name, table in found.tables.items()
        if (known := library.table_name(name)) and library.roll_tables()[known] != table
    ]


def merge(
    library: Library, found: Found, replacing: Collection[str] = ()
) -> tuple[Library, list[str]]:
    """The library with the new things in it, and a line or two about each thing found.

    A table named in `replacing` takes the place of the library's table of that name.
    """
    roster, lines = list(library.roster), []
    places = {name_key(member.name): n for n, member in reversed(list(enumerate(roster)))}
    for member in found.members:
        place = places.setdefault(name_key(member.name), len(roster))
        if place == len(roster):
            roster.append(member)
            figures = "; ".join(filter(None, (member.speed, member.size)))
            shown = f"{member.name} — {figures}" if figures else member.name
            lines.append(_("Added to the roster: {name}", name=shown))
        else:
            roster[place] = _merge_member(roster[place], member, lines)
    for name in replacing:
        library = library.with_table(library.table_name(name) or name, found.tables[name])
        lines.append(_("Replaced a table: {name}", name=name))
    tables = library.roll_tables()
    for name, table in found.tables.items():
        if name not in replacing:
            _merge_table(tables, name, table, lines)
    dice = {name: table.die for name, table in tables.items() if name not in library.tables}
    return library.but(
        roster=tuple(roster),
        tables={name: table.entries for name, table in tables.items()},
        dice=library.dice | {name: die for name, die in dice.items() if die != USUAL_DIE},
    ), lines


def _merge_member(kept: RosterEntry, new: RosterEntry, lines: list[str]) -> RosterEntry:
    differing = [
        key
        for key in _FIELD_NAMES
        if key in new.model_fields_set and getattr(new, key) not in ("", None, getattr(kept, key))
    ]
    from_members = ("speed", "size") if kept.members else ()
    blanks = [k for k in differing if getattr(kept, k) in ("", None) and k not in from_members]
    if blanks:
        lines.append(
            _(
                "Updated in the roster: {name}. Filled in: {fields}.",
                name=kept.name,
                fields=_named(blanks),
            )
        )
    else:
        lines.append(_("Already in the roster: {name}", name=kept.name))
    if clashes := [key for key in differing if key not in blanks]:
        lines.append(
            _(
                "{name}: the import has other values than yours for {fields}. Yours were kept.",
                name=kept.name,
                fields=_named(clashes),
            )
        )
    return kept.but(**{key: getattr(new, key) for key in blanks})


def _named(keys: list[str]) -> str:
    return ", ".join(_(_FIELD_NAMES[key]) for key in keys)


def _merge_table(tables: dict[str, RollTable], name: str, new: RollTable, lines: list[str]) -> None:
    known = {name_key(spelt): spelt for spelt in tables}
    for candidate in numbered_names(name):
        if (spelt := known.get(name_key(candidate))) is None:
            break
        if (places := _places(kept := tables[spelt], new)) is not None:
            tables[spelt] = kept.but(entries=_fill(spelt, kept.entries, places, lines))
            return
    tables[candidate] = new
    lines.append(
        ngettext(
            "Added a table: {name}, with {n} entry",
            "Added a table: {name}, with {n} entries",
            len(new.entries),
            name=candidate if new.die == USUAL_DIE else f"{candidate} ({die_name(new.die)})",
        )
    )
    if candidate != name:
        lines.append(
            _("You already have a different table called {name}. It was left as it is.", name=name)
        )


def _places(kept: RollTable, new: RollTable) -> dict[int, Fate] | None:
    """Match each new entry to its place in the kept table. None unless that table has them all."""
    if kept.die != new.die:
        return None
    alike: dict[str, list[int]] = {}
    for place, old in enumerate(kept.entries):
        alike.setdefault(old.words, []).append(place)
    places = {}
    for fate in new.entries:
        wanted = {n for n in sections_of(new.die) if fate.section <= n <= fate.last}
        for place in alike.get(fate.words, ()):
            old = kept.entries[place]
            if place not in places and fate.section <= old.section <= fate.last and wanted:
                places[place] = fate
                wanted -= set(range(old.section, old.last + 1))
        if wanted:
            return None
    return places


def _fill(
    name: str, kept: tuple[Fate, ...], new: dict[int, Fate], lines: list[str]
) -> tuple[Fate, ...]:
    filled, clash = list(kept), False
    for place, fate in new.items():
        old = kept[place]
        both = old.but(effect=old.effect or fate.effect, points=old.points or fate.points)
        clash |= fate.effect not in (None, both.effect) or fate.points not in (0, both.points)
        filled[place] = both
    if tuple(filled) == kept:
        lines.append(_("Already among the tables: {name}", name=name))
    else:
        lines.append(
            _("Updated a table: {name}. Blank effects and points were filled in.", name=name)
        )
    if clash:
        lines.append(_("{name}: some effects or points differ, and yours were kept.", name=name))
    return tuple(filled)
