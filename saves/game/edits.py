"""What becomes of edits to a started game's setup: names count, and the rest is warned of."""

from collections.abc import Iterator, Mapping
from typing import Any

from core import limits
from core.engine.game import Setup
from core.errors import Invalid, Location, Problem, Refused
from core.games import read_game
from core.reading.text import fold
from core.reading.values import fold_keys, name_key, read_text
from core.wording.language import _


def compare(
    started: Setup, typed: Mapping[str, Any], file_format: int
) -> tuple[Setup, list[Problem]]:
    """The setup as started but with the names now typed, and a warning for each other edit."""
    has_preset = getattr(started, "preset", "")
    if has_preset or (hasattr(started, "tables") and "tables" in map(fold, typed)):
        from core.library import with_defaults  # Slow to import.

        # What the campaign gave is as it was at the start, whatever the campaign now says.
        taken = {"fates", "dice"} | ({"rules", "rulings", "tables"} if has_preset else set())
        typed = with_defaults(typed, started.model_dump(include=taken, exclude_none=True))
    try:
        now = read_game(typed)[0].setup
    except Invalid as error:
        # What a later, tighter limit refuses has not been edited for that.
        stored = started.model_dump(mode="json")
        wrong = (problem.location for problem in error.problems)
        now, edited = None, [at for at in wrong if not _is_as_stored(typed, stored, at)]
    else:
        now = now.as_played(file_format)
        edited = list(
            _differences(started.as_played(file_format).model_dump(), now.model_dump(), ())
        )
    if now and now.game != started.game:
        now, edited = None, [("game",)]
    for at in started.NAMES:
        name = _typed_name(typed, at)
        if name is not None or now:
            started = started.renamed(at, name or "")
            edited = [key for key in edited if key != at]
    for entries in {at[:-2] for at in started.names() if at not in started.NAMES}:
        if now and entries in edited and (respelt := _respelt(started, now, entries, file_format)):
            started = respelt
            edited.remove(entries)
    warning = _("This was edited after the game started, so the edit has no effect.")
    return started, [Problem(at, warning) for at in edited]


def _respelt(started: Setup, now: Setup, entries: Location, file_format: int) -> Setup | None:
    """The setup with a list's names as now typed, if nothing else in that list has changed."""
    places = {name_key(started.name_at(at)): at for at in started.names() if at not in now.NAMES}
    for at in set(started.names()) & set(now.names()):
        if at[:-2] == entries:
            # Steps know an entry by its place, so a name that has moved is no new spelling.
            if places.get(name_key(now.name_at(at)), at) != at:
                return None
            started = started.renamed(at, now.name_at(at))
    played = started.as_played(file_format).model_dump()
    return started if _value_at(played, entries) == _value_at(now.model_dump(), entries) else None


def _value_at(table: Any, at: Location) -> Any:
    """Raises LookupError, AttributeError or TypeError if the table has nothing there."""
    for key in at:
        table = table[key] if isinstance(key, int) else fold_keys(table)[key]
    return table


def _is_as_stored(typed: Mapping[str, Any], stored: Mapping[str, Any], at: Location) -> bool:
    try:
        return bool(_value_at(typed, at) == _value_at(stored, at))
    except (LookupError, AttributeError, TypeError, Refused):
        return False


def _typed_name(typed: Mapping[str, Any], at: Location) -> str | None:
    try:
        return read_text(_value_at(typed, at), limits.NAME)
    except (LookupError, AttributeError, TypeError, Refused):
        return None


def _differences(old: Any, new: Any, at: Location) -> Iterator[Location]:
    if isinstance(old, dict):
        for key in old:
            yield from _differences(
                old[key], new.get(key) if isinstance(new, dict) else None, (*at, key)
            )
    elif old != new:
        yield at
