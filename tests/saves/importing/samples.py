from pathlib import Path

from saves.importing import read_file, read_pasted

FILES = Path(__file__).parents[2] / "cases" / "files"
SIX = [
    (1, "A boot is lost."),
    (2, "Dizzy; the world spins."),
    (3, "Hiccups, for hours."),
    (4, "Turned to a pattern of scales."),
    (5, "Asleep and dreaming of a café."),
    (6, "A second shadow."),
]


def pasted(text):
    return read_pasted(text, "Mishaps")


def saved(folder, name, contents):
    (folder / name).write_bytes(contents if isinstance(contents, bytes) else contents.encode())
    return read_file(folder / name)


def entries(found):
    (table,) = found.tables.values()
    return [(n, fate.text) for n, fates in table.sections.items() for fate in fates]


def said(found):
    return "\n".join(found.remarks)
