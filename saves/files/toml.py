"""Reading TOML that people may have typed, with mistakes traced to their line."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import tomli

from core.errors import Problem
from core.reading.text import fold, quote
from core.reading.values import NO, YES
from core.wording.language import _
from saves.errors import BadFile, OutOfReach
from saves.files.decoding import decode, line_of

NESTING = 32
# These two bound the time and memory of one parse. A long game is parsed a piece at a time.
LONGEST = 4 * 2**20
ITEMS = 250_000

# A string that never closes runs to the end, or each quote in it would start another search.
STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}'
    r"|'{3}(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|(#.*)"
)


def line_pattern(*words: str) -> re.Pattern[str]:
    """The start of a line made of these patterns, however a formatter has spaced them."""
    return re.compile("^" + "".join(rf"[ \t]*+{word}" for word in words), re.MULTILINE)


def key_pattern(*names: str) -> str:
    return rf"""["']?(?:{"|".join(names)})["']?"""


FORMAT_LINE = line_pattern(key_pattern("format"), "=", r"([0-9]{1,9})\b")
START_LINE = line_pattern(r"\[", key_pattern("started"), r"\]")
_ITEM_SIGNS = "[{,.="
_MANY_DOTS = re.compile(rf"(?:\.[^.\n]*+){{{NESTING}}}")
_LONG_KEY = re.compile(rf"(?:\.[\w\- \t]*+){{{NESTING}}}")
_HEADING = re.compile(r"\s*+(\[\[?)([^\[\]=]++)\]")
_KEY = re.compile(r"([^=#\[]++)=")
_GOOD_KEY = re.compile(r"""[\w.\-]++\s*|["'].*""", re.A)
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")


def text_of(path: Path, data: bytes) -> str:
    try:
        return decode(data)
    except UnicodeDecodeError as error:
        line = line_of(error)
        raise BadFile(
            at_line(path, line, _("This is not UTF-8 text. Save the file as UTF-8."))
        ) from None


def parse(path: Path, text: str, lines_before: int = 0) -> dict[str, Any]:
    """A file's text, or a later piece of a game's record, as tables. Raises `BadFile`."""
    _check_size(path, text)
    try:
        return tomli.loads(text)
    except RecursionError:
        raise _too_deep(path) from None
    except tomli.TOMLDecodeError as error:
        lines = text.rstrip(" \t\r\n").split("\n")
        place = re.search(r"at line (\d+)", str(error))
        number = min(int(place[1]), len(lines)) if place else len(lines)
        if lines_before or any(map(START_LINE.match, lines[:number])):
            # Below this heading the words are ours, and may be secret, so none is quoted.
            cure = _("This line is cut short or has been changed.")
        else:
            cure = _cure(lines[number - 1].strip(" \t\r"), str(error))
        raise BadFile(at_line(path, lines_before + number, cure)) from None
    except ValueError:
        raise BadFile(f"{path}: {_('A number in it is far too long.')}") from None


def _check_size(path: Path, text: str) -> None:
    def crowded(text: str) -> bool:
        return len(text) > LONGEST or sum(map(text.count, _ITEM_SIGNS)) > ITEMS

    if crowded(text) or _MANY_DOTS.search(text):
        bare = text if len(text) > LONGEST else STRING_OR_COMMENT.sub("", text)
        # tomli needs memory by the square of a dotted key's length.
        if _LONG_KEY.search(bare):
            raise _too_deep(path)
        if crowded(bare):
            limit = _("It holds more than the limit of {limit} keys and values.", limit=ITEMS)
            raise BadFile(f"{path}: {limit}")


def _too_deep(path: Path) -> BadFile:
    limit = _("Tables or lists are nested over the limit of {limit} deep.", limit=NESTING)
    return BadFile(f"{path}: {limit}")


def _cure(line: str, complaint: str) -> str:
    key, equals, value = line.partition("=")
    bare = STRING_OR_COMMENT.sub("", line)
    if complaint.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        cure = _("This key is given twice. Keep one.")
    elif _CONTROL.search(line) or not bare.replace("\t", "").isprintable():
        cure = _("It has an invisible character, such as a no-break space. Type the line again.")
    elif line.startswith("```"):
        cure = _("Delete the lines of backticks round the text.")
    elif fold(value.partition("#")[0]) in (YES | NO) - {"0", "1"} and _GOOD_KEY.fullmatch(key):
        cure = _("Write true or false, in small letters.")
    elif re.match(r"\s*[“”„«‘’]", value) or re.search("[“”»]$", value):
        cure = _('Use straight quotes ("), not curly ones.')
    elif "\\" in value:
        cure = _("Write each backslash twice.")
    elif equals and not _GOOD_KEY.fullmatch(key):
        cure = _("Write the key in English, with _ in place of spaces.")
    elif equals:
        cure = _(
            'Put text in straight quotes, as in speed = "90 ft". Numbers, true and false need none.'
        )
    else:
        cure = _("Each line should be key = value, a [heading], or a # comment.")
    return f"{_('{line} is not TOML.', line=quote(line))} {cure}"


def at_line(path: Path | str, line: int | None, message: str) -> str:
    if line is None:
        return f"{path}: {message}"
    return _("{path}, line {line}: {message}", path=path, line=line, message=message)


def key_lines(text: str) -> dict[tuple[str | int, ...], int]:
    """The line of each plainly written key and heading, by its folded path."""
    lines: dict[tuple[str | int, ...], int] = {}
    entries: dict[tuple[str | int, ...], int] = {}
    table: tuple[str | int, ...] = ()
    for number, line in enumerate(text.split("\n"), 1):
        if heading := _HEADING.match(line):
            table = _path(heading[2])
            if table == ("started",):
                break
            lines.setdefault(table, number)
            if heading[1] == "[[":
                entries[table] = entries.get(table, -1) + 1
                table = (*table, entries[table])
            lines.setdefault(table, number)
        elif key := _KEY.match(line):
            lines.setdefault(table + _path(key[1]), number)
    return lines


def locate(path: Path, text: str, problems: Iterable[Problem]) -> list[str]:
    """Problems with their file, and the line of their key or else of its table."""
    lines = key_lines(text)
    located = []
    for problem in problems:
        at = tuple(fold(part) if isinstance(part, str) else part for part in problem.location)
        line = next((lines[at[:n]] for n in range(len(at), 0, -1) if at[:n] in lines), None)
        located.append(at_line(path, line, str(problem)))
    return located


def check_format(path: Path, found: object, known: int) -> None:
    """Refuse a file that a later Getaway wrote."""
    if isinstance(found, int) and found > known:
        reason = _(
            "This file is in format {found}, from a newer Getaway; "
            "this one reads up to {known}. Upgrade to open it.",
            found=min(found, 10**9),
            known=known,
        )
        raise OutOfReach(f"{path}: {reason}")


def check_format_line(path: Path, text: str, known: int) -> None:
    """The same, for text that does not parse: a later format need not."""
    for number in FORMAT_LINE.findall(text):
        check_format(path, int(number), known)


def _path(dotted: str) -> tuple[str | int, ...]:
    return tuple(fold(part.strip().strip("\"'")) for part in dotted.split(".")[:NESTING])
