"""Bytes to text, for every file that Getaway reads."""

import codecs

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def unicode_encoding(data: bytes) -> str:
    """The form of Unicode that a file is in, if it is in any."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows by the high byte that Latin and Cyrillic letters have.
    head = data[:200]
    for high, low, encoding in ((1, 0, "utf-16-le"), (0, 1, "utf-16-be")):
        if sum(byte in (0, 4) for byte in head[high::2]) > len(head) // 4 > head[low::2].count(0):
            return encoding
    return "utf-8"


def decode(data: bytes, errors: str = "strict") -> str:
    """Unicode text without its byte-order mark. Raises UnicodeDecodeError."""
    text = data.decode(unicode_encoding(data), errors).lstrip("\ufeff")
    return text if "\n" in text else text.replace("\r", "\n")


def line_of(error: UnicodeDecodeError, data: bytes) -> int:
    """The line on which `decode` failed."""
    return data[: error.start].decode(unicode_encoding(data), "replace").count("\n") + 1
