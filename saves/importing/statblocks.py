"""The YAML of an Obsidian note: its front matter, and its `statblock` fences."""

import re
from typing import Any, NamedTuple

from core.wording.language import _
from saves.files.toml import NESTING
from saves.importing import limits
from saves.importing.columns import SheetRow, columns_of
from saves.importing.found import Collector, OverLimit, Record
from saves.importing.markup import from_html, tidy, without_links

FENCE = re.compile(
    r"^([> ]*+)(?:`{3,}+|~{3,}+) ?statblock *+\n((?:(?![> ]*+(?:```|~~~)).*+\n?)*+).*+", re.M
)
_FRONT_MATTER = re.compile(r"\A()---\n((?=[\w -]++:)(?:(?!---).*+\n)++)---$", re.MULTILINE)


class Note(NamedTuple):
    # With its YAML blanked out, so that each line keeps its number.
    text: str
    name: str
    records: list[Record]


def read_note(text: str, collector: Collector) -> Note:
    front = _FRONT_MATTER.match(text)
    parts = [*filter(None, [front]), *FENCE.finditer(text)]
    if sum(len(part[0]) for part in parts) > limits.YAML:
        raise _too_large()
    name, records = "", []
    for part in parts:
        line = text.count("\n", 0, part.start()) + 1
        source = re.sub(f"(?m)^{part[1]}", "", part[2])
        record = _record(_load(source), line)
        if part is front:
            name = record.fields.get("name", "")
            if len(parts) > 1 or "speed" not in record.fields:
                continue
        if record.fields.keys() <= {"name"}:
            collector.skip(_("This stat block is not valid YAML, or has no figures."), line)
        else:
            record.fields["name"] = record.fields.get("name") or name or collector.default_name
            records.append(record)
    for pattern in (_FRONT_MATTER, FENCE):
        text = pattern.sub(lambda part: "\n" * part[0].count("\n"), text)
    return Note(text, name, records)


def _load(source: str) -> Any:
    """Parse YAML, or return None if it is invalid. First refuse aliases that would blow it up."""
    import yaml  # Only a note with YAML needs it.

    size, anchored, opened = 0, dict[str | None, int](), list[tuple[str | None, int]]()
    try:
        for event in yaml.parse(source, yaml.SafeLoader):
            if isinstance(event, yaml.AliasEvent):
                size += anchored.get(event.anchor, limits.YAML)
            elif isinstance(event, yaml.ScalarEvent):
                anchored[event.anchor] = len(event.value) + 1
                size += anchored[event.anchor]
            elif isinstance(event, yaml.CollectionStartEvent):
                opened.append((event.anchor, size))
                size += 1
            elif isinstance(event, yaml.CollectionEndEvent):
                anchor, start = opened.pop()
                anchored[anchor] = size - start
            if size > min(limits.YAML, 10 * len(source)) or len(opened) > NESTING:
                raise _too_large()
        # Every value stays as it was typed: `No` is a name, and `060` is sixty.
        return yaml.load(source, yaml.BaseLoader)
    except yaml.YAMLError:
        return None


def _too_large() -> OverLimit:
    return OverLimit(_("The YAML in this note is too long or too complex to read. Simplify it."))


def _record(document: object, line: int) -> Record:
    pairs = list(document.items()) if isinstance(document, dict) else []
    keys = SheetRow(line, tuple(str(key).replace("_", " ") for key, _value in pairs))
    # In a stat block, `size` is how big the creature is, and `kind` what sort it is.
    columns = {k: n for k, n in columns_of(keys).items() if keys.cell(n) not in ("size", "kind")}
    fields = {key: _words(pairs[n][1]) for key, n in columns.items()}
    return Record(line, fields, {key: keys.cell(n) for key, n in columns.items()})


def _words(value: object) -> str:
    if isinstance(value, dict):
        value = [f"{key} {_words(each)}" for key, each in value.items()]
    if isinstance(value, list):
        return " / ".join(map(_words, value))
    return "" if value is None else from_html(without_links(tidy(str(value))))
