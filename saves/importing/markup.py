"""The words of a text, less what other programs leave in it: tags, links and codes."""

import html
import re
import unicodedata

_BREAKS = "p|br|div|li|ul|ol|h[1-6]|hr|table|tbody|thead|tr|td|th|blockquote|section|pre"
_STYLES = "a|b|i|u|s|em|strong|span|font|img|sub|sup|small|code|mark"
# Only real tags go, so that a placeholder such as <prey> stays in the text.
_BREAK = re.compile(rf"</?(?:{_BREAKS})(?:[\s/][^<>]*+)?>", re.IGNORECASE)
_STYLE = re.compile(rf"</?(?:{_STYLES})(?:[\s/][^<>]*+)?>|<!--[^<>]*+>", re.IGNORECASE)
_CODE = re.compile(r"<(script|style)\b[^<>]*+>[^<]*+</\1>", re.IGNORECASE)
_LINK = re.compile(r"@\w++\[[^\[\]]*+\]\{([^{}]*+)\}")
_MARKDOWN_LINK = re.compile(
    r"!?\[([^\[\]]*+)\]\((?![0-9]*+[dкд]?[0-9])"
    r"(?:[^()\s]|\([^()]*+\))++(?: \"[^\"]*+\"| '[^']*+')?\)"
)
_SECRET = re.compile(r"<(\w++)[^<>]*?\bclass ?= ?[\"']?[\w -]*?\bsecret\b[^<>]*+>", re.IGNORECASE)
# Tabs and line breaks still have work to do.
_CONTROLS = re.compile(r"\x1b\[[0-9;]{0,30}m|[\x00-\x08\x0e-\x1f\x7f\xad\ufeff\u200b]")
_SPACES = re.compile(r"[\xa0\u2000-\u200a\u202f]")
_ACCENTED = re.compile(r"\w[\u0300-\u036f]{1,4}")
_ENTITY = re.compile(r"&#?\w{1,32};")


def tidy(text: str) -> str:
    """Text with no colour codes or controls, plain spaces, and each accent joined to its letter."""
    text = _SPACES.sub(" ", _CONTROLS.sub("", text))
    return _ACCENTED.sub(lambda letter: unicodedata.normalize("NFC", letter[0]), text)


def without_tags(text: str) -> str:
    return _STYLE.sub("", _BREAK.sub(" ", _CODE.sub("", text)))


def without_links(markdown: str) -> str:
    return _MARKDOWN_LINK.sub(r"\1", markdown)


def without_secrets(text: str) -> str:
    """HTML less what Foundry hides from players. A secret that is never closed runs to the end."""
    kept, place = [], 0
    while secret := _SECRET.search(text, place):
        kept.append(text[place : secret.start()])
        depth, place = 1, len(text)
        for tag in re.compile(rf"<(/?){secret[1]}\b[^<>]*+>", re.I).finditer(text, secret.end()):
            depth += -1 if tag[1] else 1
            if not depth:
                place = tag.end()
                break
    return " ".join([*kept, text[place:]])


def from_html(text: str) -> str:
    text = _LINK.sub(r"\1", without_tags(text))
    return " ".join(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text).split())


def as_title(text: str) -> str:
    return text.lstrip("# ").rstrip(":")
