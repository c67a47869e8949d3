"""Keeping names and notes as plain text, wherever they are pasted."""

import html
import re

_ZERO_WIDTH_SPACE = "\u200b"
_MENTION = re.compile(r"@(?=everyone|here)|(?<=<)@")
# Signs that act anywhere, those that open a list, and what would make a link of an address.
_MARKDOWN_SIGNS = re.compile(
    r"[\\`*_\[\]<>#|~$]|^[-+=]|(?<=[a-zA-Z]):(?=\S)|(?<=www)\.|(?<=\d)[.)](?= |$)"
)


def as_text(text: str) -> str:
    """Text that calls nobody when pasted into a chat."""
    return _MENTION.sub("@" + _ZERO_WIDTH_SPACE, text)


def as_html(text: str) -> str:
    return html.escape(as_text(text))


def as_discord(text: str) -> str:
    return _MARKDOWN_SIGNS.sub(_backslashed, text).replace("@", "@" + _ZERO_WIDTH_SPACE)


def as_markdown(text: str) -> str:
    # Some Markdown readers honour no backslash before a tag, but all read entities.
    return as_discord(text).replace("&", "&amp;").replace("\\<", "&lt;").replace("\\>", "&gt;")


def _backslashed(sign: re.Match[str]) -> str:
    # A full stop after a number opens a list only if the number opens the line.
    ends_a_sentence = (
        sign.string[sign.start() - 1].isdigit()
        and sign[0] in ".)"
        and not sign.string[: sign.start()].isdigit()
    )
    return sign[0] if ends_a_sentence else f"\\{sign[0]}"
