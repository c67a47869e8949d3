"""Keeping names and notes as plain text, wherever they are pasted."""

import re

_ZERO_WIDTH_SPACE = "\u200b"
_MENTION = re.compile(r"@(?=everyone|here)|(?<=<)@")
# Signs that act anywhere, and those that open a list.
_SIGNS = r"[\\`*_\[\]<>#|~$]|^[-+=]|(?<=\d)[.)](?= |$)"
# In Markdown, also what would make a link of an address; in Discord, a picture of `:skull:`.
_MARKDOWN_SIGNS = re.compile(rf"{_SIGNS}|(?<=[a-zA-Z]):(?=\S)|(?<=www)\.")
_DISCORD_SIGNS = re.compile(rf"{_SIGNS}|:(?=[\w+-]+:|[^\s\d])")
# The stop or bracket after an address is no part of it, unless the address opened that bracket.
_WEB_ADDRESS = re.compile(
    r"""(https?://(?:\([^\s<>()]*\)|[^\s<>()])*(?:\([^\s<>()]*\)|[^\s<>().,:;!?"'\]»”]))""", re.I
)


def as_text(text: str) -> str:
    """Text that calls nobody when pasted into a chat."""
    return _MENTION.sub("@" + _ZERO_WIDTH_SPACE, text)


def as_discord(text: str) -> str:
    """A web address goes whole inside `<>`, where Discord reads no formatting."""
    return "".join(
        f"<{_MENTION.sub('%40', part)}>" if place % 2 else _escaped(part, _DISCORD_SIGNS)
        for place, part in enumerate(_WEB_ADDRESS.split(text))
    )


def as_markdown(text: str) -> str:
    # Some Markdown readers honour no backslash before a tag, but all read entities.
    escaped = _escaped(text, _MARKDOWN_SIGNS)
    return escaped.replace("&", "&amp;").replace("\\<", "&lt;").replace("\\>", "&gt;")


def _escaped(text: str, signs: re.Pattern[str]) -> str:
    return signs.sub(_backslashed, text).replace("@", "@" + _ZERO_WIDTH_SPACE)


def _backslashed(sign: re.Match[str]) -> str:
    # A full stop after a number opens a list only if the number opens the line.
    ends_a_sentence = (
        sign.string[sign.start() - 1].isdigit()
        and sign[0] in ".)"
        and not sign.string[: sign.start()].isdigit()
    )
    return sign[0] if ends_a_sentence else f"\\{sign[0]}"
