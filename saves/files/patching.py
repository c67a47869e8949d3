"""Changing what TOML text means, while keeping the comments and layout that were typed."""

import re
from collections.abc import Mapping, MutableMapping
from contextlib import suppress
from copy import deepcopy
from difflib import SequenceMatcher
from itertools import takewhile
from operator import eq
from typing import Any

import tomli
import tomli_w
import tomlkit

from core.reading.text import clean, fold
from saves.files.toml import STRING_OR_COMMENT

_HEADING = re.compile(r"[ \t]*+\[\[?[^=#\n]+\][ \t]*+(?:#.*)?")
# Marks each heading, while tomlkit has the text, with the number of the comments above it.
_TAG = " #getaway-heading-"


def patched(text: str, before: Mapping[str, Any], after: Mapping[str, Any]) -> str:
    """Edit TOML that means `before` so that it means `after`, keeping comments and other keys."""
    if "\r\n" in text:
        return patched(text.replace("\r\n", "\n"), before, after).replace("\n", "\r\n")
    meant = tomli.loads(text)
    _patch(meant, before, after)
    # tomlkit fails in many ways on rare layouts, and misplaces keys in some without a word.
    with suppress(Exception):
        bare, gaps = _lift_gaps(text)
        document = tomlkit.parse(bare)
        _patch(document, before, after)
        edited = _restore_gaps(tomlkit.dumps(document), gaps)
        if tomli.loads(edited) == meant:
            return edited
    comments = filter(None, STRING_OR_COMMENT.findall(text))
    return "".join(f"{comment}\n" for comment in comments) + tomli_w.dumps(meant)


def _alike_ends(old: list[Any], new: list[Any]) -> tuple[int, int]:
    """How many entries two lists share at their start, and how many more at their end."""
    head = len(list(takewhile(bool, map(eq, old, new))))
    return head, len(list(takewhile(bool, map(eq, old[head:][::-1], new[head:][::-1]))))


def _lift_gaps(text: str) -> tuple[str, list[str]]:
    """Take out the comments and blank lines above each heading, and those that end the file.

    tomlkit counts them as part of the table before, and would move or delete them with it.
    Each heading is tagged with the number of its gap. The last gap is the file's end.
    """
    kept: list[str] = []
    gaps: list[str] = []
    gap = ""
    for line in text.removesuffix("\n").split("\n") if text else ():
        if line.lstrip().startswith("#") or (kept and not line.strip()):
            gap += line + "\n"
        elif _HEADING.fullmatch(line):
            kept.append(f"{line}{_TAG}{len(gaps)}\n")
            gaps.append(gap)
            gap = ""
        else:
            kept.append(f"{gap}{line}\n")
            gap = ""
    return ("".join(kept), [*gaps, gap]) if kept else (gap, [""])


def _restore_gaps(text: str, gaps: list[str]) -> str:
    lines = [line.partition(_TAG) for line in text.rstrip("\n").split("\n")]
    standing = {int(number) for _line, tag, number in lines if tag}
    # The comments of a heading that has gone may be about more than it, so they stay.
    above, orphans = {}, ""
    for number, gap in enumerate(gaps):
        if number in standing or number == len(gaps) - 1:
            above[number], orphans = orphans + gap, ""
        elif gap.strip():
            orphans += gap
    restored: list[str] = []
    for line, tag, number_text in lines:
        if tag:
            gap = above[int(number_text)]
            if gap.startswith("\n") and restored[-1:] == [""]:
                restored.pop()
            line = gap + line
        elif restored and restored[-1] and _HEADING.fullmatch(line):
            restored.append("")
        restored.append(line)
    return "\n".join(restored) + "\n" + above[len(gaps) - 1]


def _patch(
    table: MutableMapping[str, Any], before: Mapping[str, Any], after: Mapping[str, Any]
) -> None:
    keys = {**before, **after}
    # The file may spell a key its own way, but two tables' names may also fold alike.
    spellings = {clean(k).strip() if clean(k).strip() in keys else fold(k): k for k in table}
    added = [key for key in after if key not in before and key not in spellings]
    for key in keys:
        spelt = spellings.get(key, key)
        old, new = before.get(key), after.get(key)
        if old == new:
            continue
        if new is None:
            moved = table.pop(spelt)
            # A renamed table takes its comments and spelling with it.
            if isinstance(old, list) and (name := next((k for k in added if after[k] == old), "")):
                table[name] = moved
                added.remove(name)
                before = {**before, name: old}
        elif isinstance(new, dict) and spelt in table:
            _patch(table[spelt], old or {}, new)
        elif old and new and isinstance(new, list) and isinstance(new[0], dict):
            _patch_entries(table[spelt], old, new)
        else:
            table[spelt] = deepcopy(new)


def _patch_entries(entries: list[Any], before: list[Any], after: list[Any]) -> None:
    head, tail = _alike_ends(before, after)
    old, new = before[head : len(before) - tail], after[head : len(after) - tail]
    matcher = SequenceMatcher(None, list(map(repr, old)), list(map(repr, new)), autojunk=False)
    for _verb, start, end, new_start, new_end in reversed(matcher.get_opcodes()):
        paired = min(end - start, new_end - new_start)
        for n in range(paired):
            _patch(entries[head + start + n], old[start + n], new[new_start + n])
        for n in reversed(range(start + paired, end)):
            del entries[head + n]
        for n in range(paired, new_end - new_start):
            entries.insert(head + start + n, new[new_start + n])
