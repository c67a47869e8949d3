"""A short cut for long games: steps laid out just as we write them are nearly JSON.

tomllib would take most of the time that it takes to open them.
Any other layout is left to tomllib, and the steps' marks are checked either way.
"""

import json
import re
from datetime import datetime
from typing import Any

_STRING = re.compile(r'("(?:[^"\\\x00-\x1f\x7f]++|\\["\\])*+")')
# These match the text with its strings taken out, each leaving a NUL in its place.
_TIME = r"[0-9]{4}-[0-9]{2}-[0-9]{2} [0-9]{2}:[0-9]{2}:[0-9]{2}\+00:00"
_VALUE = r"(?:[0-9\0\[\]}.\-]++|(?:\{|, )[a-z_]++=|, |true|false)++"
_STEP = rf"\[\[step\]\]\nat = {_TIME}(?:\n[a-z]++ = {_VALUE})++"
_STEPS = re.compile(rf"{_STEP}(?:\n\n{_STEP})*+")
_NEXT_KEY = re.compile(r", (?=\w++=)")
_LONGEST = 2**19
_OPENING = "[[step]]\nat = "


def skim(text: str) -> dict[str, Any] | None:
    """What tomllib would make of some whole steps, or None if that takes tomllib."""
    if len(text) > _LONGEST:
        return None
    parts = _STRING.split(text.replace("\r\n", "\n").strip("\n"))
    bare = "\0".join(parts[::2])
    if "\0" in text or not _STEPS.fullmatch(bare):
        return None
    steps = (step.split("\n", 1) for step in bare.removeprefix(_OPENING).split(f"\n\n{_OPENING}"))
    bare = ",".join(f'{{at="{at}"\n{rest}}}' for at, rest in steps)
    bare = _NEXT_KEY.sub(',"', bare).replace("{", '{"').replace("\n", ',"')
    parts[::2] = bare.replace(" = ", "=").replace("=", '":').split("\0")
    try:
        tables = json.loads(f"[{''.join(parts)}]", object_pairs_hook=_table)
        return {"step": [table | {"at": datetime.fromisoformat(table["at"])} for table in tables]}
    except (ValueError, TypeError, KeyError, RecursionError):
        return None


def _table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON lets a key be given twice, and TOML does not."""
    table = dict(pairs)
    if len(table) < len(pairs):
        raise ValueError
    return table
