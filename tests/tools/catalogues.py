"""Brings every catalogue up to date with the source, and compiles it.

python -m tests.tools.catalogues        # all languages
python -m tests.tools.catalogues de     # begin another too
"""

import ast
import sys
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, mofile, pofile

from saves.resources.catalogues import DOMAIN, LOCALES

ROOT = Path(__file__).parents[2]
# How many of each function's first arguments are messages.
MARKERS = {"_": 1, "N_": 1, "ngettext": 2}


def source_messages():
    """Every message in the source, with the files that use it."""
    found = {}
    for package in ("core", "saves", "tui"):
        for path in sorted((ROOT / package).rglob("*.py")):
            calls = [n for n in ast.walk(ast.parse(path.read_bytes())) if isinstance(n, ast.Call)]
            for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
                arguments = call.args[: MARKERS.get(getattr(call.func, "id", None), 0)]
                if arguments and all(isinstance(a, ast.Constant) for a in arguments):
                    texts = tuple(argument.value for argument in arguments)
                    message = texts if len(texts) > 1 else texts[0]
                    found.setdefault(message, set()).add(path.relative_to(ROOT).as_posix())
    return found


def catalogue_path(language):
    return LOCALES / language / "LC_MESSAGES" / f"{DOMAIN}.po"


def read(path):
    with path.open("rb") as file:
        return pofile.read_po(file)


def compiled(catalogue):
    buffer = BytesIO()
    mofile.write_mo(buffer, catalogue)
    return buffer.getvalue()


def forms(text):
    """A message's singular and plurals, or its one form."""
    return [text] if isinstance(text, str) else list(text)


def untranslated(catalogue):
    return [m.id for m in catalogue if m.id and (m.fuzzy or not all(forms(m.string or "")))]


def update(language):
    path = catalogue_path(language)
    path.parent.mkdir(parents=True, exist_ok=True)
    catalogue = read(path) if path.exists() else Catalog(language, project="Getaway", fuzzy=False)
    template = Catalog(creation_date=catalogue.creation_date)
    for message, files in source_messages().items():
        template.add(message, locations=[(file, None) for file in sorted(files)])
    catalogue.update(template, no_fuzzy_matching=True)
    for message in catalogue:
        # A percent sign is never a field here: fields are in braces.
        message.flags.discard("python-format")
    with path.open("wb") as file:
        pofile.write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    path.with_suffix(".mo").write_bytes(compiled(read(path)))


if __name__ == "__main__":
    for language in sorted({*sys.argv[1:], *(folder.name for folder in LOCALES.glob("*"))}):
        update(language)
        print(f"{language}: {len(untranslated(read(catalogue_path(language))))} to translate")
