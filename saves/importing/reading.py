"""Telling what kind of text a source is, and handing it to its reader."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from core.reading.text import clean
from core.wording.language import _
from saves.errors import BadFile
from saves.files import disk, toml
from saves.importing import limits, workbooks
from saves.importing.blocks import read_blocks
from saves.importing.delimited import split_rows
from saves.importing.encoding import text_of, warn_of_garbling
from saves.importing.found import Collector, Found, Unusable, WrongKind
from saves.importing.foundry import read_foundry
from saves.importing.lines import read_lines
from saves.importing.markdown import is_markdown, read_markdown
from saves.importing.markup import tidy, without_comments
from saves.importing.monsters import add_monster
from saves.importing.sheets import read_sheets
from saves.importing.statblocks import FENCE, read_note

SUFFIXES = (".csv", ".tsv", ".txt", ".md", ".markdown", ".json", *workbooks.SUFFIXES)

_OTHER_SUFFIXES = (".toml", ".yaml", ".yml", ".ini", ".xml", ".html", ".htm", ".rtf")
_OTHER_TEXT = re.compile(r"\s*+(?:\{\\rtf|<\?xml|<!doctype|<html|<table|%PDF)", re.IGNORECASE)
_JSON = re.compile(r'\s*+(?:\[\s*+)?\{\s*+["}]|\s*+\[\s*+(?:\]|"[^"\n]*+"\s*+[,\]])')
_FENCED = re.compile(r"(\s*+)```(?!statblock)\w*+(\n(?:(?!```).)*+)```\s*+", re.DOTALL)


def read_file(path: Path) -> Found:
    """What a file holds. Raises `BadFile`."""
    source, collector = clean(str(path)), Collector(path.stem)
    try:
        data = disk.read(path, limits.FILE)
    except BadFile as error:
        raise BadFile(clean(str(error))) from None
    with _refusing(source, collector):
        if data.startswith(workbooks.SIGNATURES):
            read_sheets(workbooks.read_workbook(data), collector)
        else:
            _read(text_of(data, collector), path.suffix.lower(), collector)
    return collector.found(source)


def read_pasted(text: str, name: str) -> Found:
    """What pasted text holds. `name` is for a table that gives none. Raises `BadFile`."""
    source, collector = _("Pasted text"), Collector(name)
    with _refusing(source, collector):
        if len(text) > limits.FILE or len(text.encode(errors="replace")) > limits.FILE:
            raise Unusable(
                _("The text is over the limit of {limit} MiB.", limit=limits.FILE // disk.MIB)
            )
        _read(text, "", collector)
    return collector.found(source)


@contextmanager
def _refusing(source: str, collector: Collector) -> Iterator[None]:
    """Raise `BadFile` for a source that cannot be used, or that gives nothing."""
    try:
        yield
        if not collector.entries:
            raise collector.first_skipped or Unusable(
                _("No roll table or monster was found in it.")
            )
    except Unusable as error:
        raise BadFile(clean(toml.at_line(source, error.line, str(error)))) from None


def _read(text: str, suffix: str, collector: Collector) -> None:
    text = re.sub(r"\r{0,2}\n|\r", "\n", tidy(text))
    # What is copied from a chat often comes in a code fence.
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1] + fenced[2]
    if not text.strip():
        raise Unusable(_("There is nothing in it."))
    if suffix in _OTHER_SUFFIXES or _OTHER_TEXT.match(text):
        raise WrongKind
    if suffix == ".json" or _JSON.match(text):
        read_foundry(text, collector)
    elif text.rstrip().count("\n") >= limits.LINES:
        raise Unusable(_("Too many lines: the limit is {limit}.", limit=limits.LINES))
    else:
        _read_text(text, suffix, collector)
    warn_of_garbling(text, collector)


def _read_text(text: str, suffix: str, collector: Collector) -> None:
    is_csv, has_fences = suffix in (".csv", ".tsv"), bool(FENCE.search(text))
    is_note = is_markdown(text, suffix) or has_fences
    text, name, records = read_note(
        without_comments(text, collector) if is_note else text, collector
    )
    for record in records:
        add_monster(collector, record)
    has_monsters = has_fences or bool(records) or read_blocks(text, collector)
    if is_note:
        read_markdown(text, collector, name, only_rolled=has_monsters)
    elif has_monsters:
        return
    elif rows := split_rows(text, is_csv=is_csv):
        read_sheets([("", rows)], collector)
    else:
        read_lines(list(enumerate(text.split("\n"), 1)), collector)
