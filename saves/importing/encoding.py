"""Bytes to text, for files that may be in one of Windows' old code pages."""

import re

from core.wording.language import _
from saves.files.decoding import decode, line_of, unicode_encoding
from saves.importing.found import Collector, Unusable

_NOT_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")
# The high bytes left out are the quotes, dashes and signs that both code pages share.
_WORD = re.compile(
    rb"[A-Za-z\x80-\x83\x86-\x90\x98-\x9f\xa1-\xa6\xa8\xaa\xac\xaf\xb3\xb8\xba\xbf-\xff]+"
)
_CYRILLIC = re.compile(r"(?:[А-ЯЁІЇЄ]?[а-яёіїє]+)(?:[А-Я][а-яё]+)?|[А-ЯЁІЇЄ]+")
# A lone letter says little, except in Russian dice and metres: 1к6, 36 м.
_RUSSIAN_FIGURE = re.compile(rb"[0-9][\xea\xe4\xca\xc4][0-9]|[0-9] ?\xec(?![A-Za-z])")
_GARBLED = re.compile(r"\ufffd|\?{4}|Ã[\xa0-\xbf]|â€|вЂ|(?:[ÐÑ][\xa0-\xbf]){2}|Р[°µѕё]")


def text_of(data: bytes, collector: Collector) -> str:
    encoding = unicode_encoding(data)
    if data.startswith(_NOT_TEXT) or (encoding == "utf-8" and _is_binary(data)):
        raise Unusable(_("This kind of file cannot be imported. Save it as CSV or plain text."))
    try:
        text = decode(data)
    except UnicodeDecodeError as error:
        page = _code_page(data) if encoding == "utf-8" and not _mostly_utf8(data) else None
        if page is None:
            line = line_of(error, data)
            raise Unusable(_("This is not UTF-8 text. Save the file as UTF-8."), line) from None
        text, encoding = data.decode(page), page
    if encoding != "utf-8":
        name = encoding[:6].upper() if encoding.startswith("utf") else encoding
        collector.remark(_("The file was read as {encoding}.", encoding=name))
    return text


def warn_of_garbling(text: str, collector: Collector) -> None:
    if spoilt := _GARBLED.search(text):
        collector.remark(
            _("Some letters look garbled, as if once saved in the wrong encoding."),
            text.count("\n", 0, spoilt.start()) + 1,
        )


def _is_binary(data: bytes) -> bool:
    """NULs alone are only padding, which fixed-width exports leave."""
    return b"\0" in data and bool(re.search(rb"[\x01-\x08]", data))


def _mostly_utf8(data: bytes) -> bool:
    """A stray byte in UTF-8 must not turn all the rest into nonsense."""
    text = data.decode(errors="replace")
    wide = len(text) - len(text.encode("ascii", "ignore"))
    return text.startswith("\ufeff") or text.count("\ufffd") * 2 <= wide


def _code_page(data: bytes) -> str | None:
    """The code page in which the words keep to one alphabet, if there is one.

    Western words have a few high bytes among plain letters; Russian ones have nothing else.
    """
    words = {word for word in _WORD.findall(data) if len(word) > 1 and not word.isascii()}
    russian = {word for word in words if min(word) > 127}
    western = words - russian
    if len(russian) + bool(_RUSSIAN_FIGURE.search(data)) > len(western):
        page, voters = "Windows-1251", russian
        odd = sum(not _CYRILLIC.fullmatch(word.decode(page, "replace")) for word in voters)
    else:
        page, voters = "Windows-1252", words
        odd = len(russian) + sum(_is_odd(word.decode(page, "replace")) for word in western)
    readable = "\ufffd" not in data.decode(page, "replace")
    return page if readable and odd * 10 <= len(voters) else None


def _is_odd(word: str) -> bool:
    letters = "".join(filter(str.isalpha, word))
    return not (letters[1:].islower() or letters.isupper() or len(letters) == 1)
