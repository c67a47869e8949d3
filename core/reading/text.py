"""Making people's text safe to store and show, without changing what it says."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

_BREAKS = re.compile(r"[\t-\r\x85\u2028\u2029]+")
# Direction overrides go with the control characters: they would reorder the rest of a line.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff]")
_SURROGATES = re.compile(r"[\ud800-\udfff]")
# Only Latin letters lose their marks: й is a letter of its own.
_ACCENTS = re.compile(r"(?<=[a-z])[\u0300-\u036f]+")
_PLAIN = str.maketrans(
    {"ё": "е", "ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"}
    | dict.fromkeys("‘’ʼ′", "'")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("‐–—", "-")
)
_QUOTED_LENGTH = 40


def clean(text: str) -> str:
    """One line of text with nothing in it that a terminal would obey or UTF-8 reject."""
    if text.isprintable():
        return text
    return _SURROGATES.sub("\ufffd", _CONTROLS.sub("", _BREAKS.sub(" ", text)))


def clean_paragraphs(text: str) -> str:
    """Clean text that keeps its line breaks: a paragraph a line, and no line blank."""
    lines = (clean(line).strip() for line in text.splitlines())
    return "\n".join(filter(None, lines))


def shorten(text: str, length: int) -> str:
    """Text cut to a length, between words unless the first alone is too long."""
    if len(text) <= length:
        return text
    return (text[:length].rpartition(" ")[0].rstrip(" ,;:") or text[: length - 1]) + "…"


def quote(value: object) -> str:
    """A value as an error message shows it."""
    match value:
        case bool():
            text = str(value).lower()
        case list() | tuple():
            text = "[…]"
        case dict():
            text = "{…}"
        case int() if value.bit_length() > 128:
            text = "…"
        case _:
            text = str(value)
    return f'"{shorten(clean(text), _QUOTED_LENGTH)}"'


@lru_cache(maxsize=1024)
def fold(word: str, joiner: str = "_") -> str:
    """A key or word without its letter case, however its parts were joined."""
    word = unicodedata.normalize("NFKC", word).strip().casefold()
    return re.sub(r"[\s_\-\u2010-\u2015]+", joiner, word)


def searchable(text: str) -> str:
    """Text as a plain keyboard would type it: no capitals, accents or curly quotes."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", bare).translate(_PLAIN)


def matches(search: str, *texts: str) -> bool:
    """Whether every word that was typed is somewhere in the texts."""
    haystack = searchable(" ".join(texts))
    return all(word in haystack for word in searchable(search).split())


def nearest(word: str, known: Iterable[str], likeness: float = 0.0) -> str | None:
    """The known word most like this one, if any is alike enough (0 to 1)."""
    matches = get_close_matches(word[:_QUOTED_LENGTH], list(known), n=1, cutoff=likeness)
    return matches[0] if matches else None
