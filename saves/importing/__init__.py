"""Bringing roll tables and monsters in from the files that GMs already have."""

from saves.importing.found import Found
from saves.importing.merging import clashing_tables, import_into, merge
from saves.importing.reading import SUFFIXES, read_file, read_pasted

__all__ = [
    "SUFFIXES",
    "Found",
    "clashing_tables",
    "import_into",
    "merge",
    "read_file",
    "read_pasted",
]
