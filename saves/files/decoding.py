"""Bytes to text."""

import json

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_ENCODINGS = ("ascii", *_UNICODE, "cp1252", "cp1251")


def decode(data: bytes, errors: str = "strict") -> str:
    """Unicode text without its byte-order mark. Raises UnicodeDecodeError."""
    # A crash can leave a file's first block as zeros, which say nothing of its encoding.
    sample = data.lstrip(b"\0") if data.startswith(b"\0\0\0\0") else data
    text = data.decode(json.detect_encoding(sample), errors).lstrip("\ufeff")
    return text if "\n" in text else text.replace("\r", "\n")


def encoding_of(data: bytes) -> str | None:
    """For text from elsewhere, which may be in an old code page. None if it is no text."""
    import chardet  # Slow to import.

    return chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"]


def line_of(error: UnicodeDecodeError) -> int:
    """The line on which decoding failed."""
    return error.object[: error.start].decode(error.encoding, "replace").count("\n") + 1
