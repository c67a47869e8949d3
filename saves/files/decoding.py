"""Bytes to text, for Getaway's own files."""

import json


def decode(data: bytes, errors: str = "strict") -> str:
    """Unicode text without its byte-order mark. Raises UnicodeDecodeError."""
    # A crash can leave a file's first block as zeros, which say nothing of its encoding.
    sample = data.lstrip(b"\0") if data.startswith(b"\0\0\0\0") else data
    text = data.decode(json.detect_encoding(sample), errors).lstrip("\ufeff")
    return text if "\n" in text else text.replace("\r", "\n")


def line_of(error: UnicodeDecodeError) -> int:
    """The line on which decoding failed."""
    return error.object[: error.start].decode(error.encoding, "replace").count("\n") + 1
