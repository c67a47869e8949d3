"""The words of a text, less what other programs leave in it: tags, links and codes."""

import html
import re
import unicodedata

from core.wording.language import _
from saves.importing.found import Collector

_BREAKS = "p|br|div|li|ul|ol|h[1-6]|hr|table|tbody|thead|tr|td|th|blockquote|section|pre"
_BREAKS += "|dl|dt|dd|details|summary|figure|figcaption|caption|article|aside|header|footer|center"
_STYLES = (
    "a|b|i|u|s|em|strong|span|font|img|sub|sup|small|code|mark|del|ins|strike|big|q|cite|abbr|kbd"
)
# Only real tags go, so that a placeholder such as <prey> stays in the text.
_BREAK = re.compile(rf"</?(?:{_BREAKS})(?:[\s/][^<>]*+)?>", re.IGNORECASE)
_STYLE = re.compile(
    rf"</?(?:{_STYLES})(?:[\s/][^<>]*+)?>|<!--[^<>]*+>|</[\w:-]++>|<[\w:-]++ [\w-]++=[^<>]*+>",
    re.IGNORECASE,
)
_CODE = re.compile(r"<(script|style)\b[^<>]*+>[^<]*+</\1>", re.IGNORECASE)
_LINK = re.compile(r"[@&]\w++\[([^\[\]]*+)\](?:\{([^{}]*+)\})?")
_ROLL_BODY = r"((?:[^\[\]]|\[[^\[\]]*+\]){0,200}+)\]\](?:\{([^{}]*+)\})?"
_ROLL_COMMAND = re.compile(rf"\[\[/[a-z]++ {_ROLL_BODY}")
_INLINE_ROLL = re.compile(rf"\[\[(?:/[a-z]++ )?{_ROLL_BODY}")
# Dice in double brackets, as in [[1d8]], are no link.
_WIKILINK = re.compile(r"(!?)\[\[(?![0-9]*+[dкд][0-9]|/)([^\[\]\n]++)\]\]")
_COMMENT = re.compile(r"%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL)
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
    return _MARKDOWN_LINK.sub(r"\1", _WIKILINK.sub(_wikilink_words, markdown))


def _wikilink_words(link: re.Match[str]) -> str:
    """Its label, or else its target. The name of a block is kept, for it tells links apart."""
    target, _bar, label = link[2].partition("|")
    note, _mark, block = target.removesuffix("\\").partition("#^")
    words = " ".join(filter(None, (re.split("[#/]", note)[-1], block and f"({block})")))
    return "" if link[1] else label or words


def without_codes(text: str) -> str:
    """Text with no HTML tags, and with Foundry's links and roll commands as their words."""
    return _ROLL_COMMAND.sub(_roll_words, _LINK.sub(_link_words, without_tags(text)))


def _link_words(link: re.Match[str]) -> str:
    """Its label, or else the name of its target. A bare id says nothing to a reader."""
    target = link[1].rpartition(".")[2]
    return link[2] or ("…" if re.match(r"[A-Za-z0-9]{16}\b", target) else target)


def _roll_words(roll: re.Match[str]) -> str:
    return roll[2] or re.sub(r"\[.*?\]|#.*", "", roll[1]).strip()


def without_comments(markdown: str, collector: Collector) -> str:
    """A note less what its reader does not show. Each line keeps its number."""
    shown = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), markdown)
    if shown != markdown:
        collector.remark(_("A secret section was left out."))
    return without_secrets(shown, collector)


def without_secrets(text: str, collector: Collector) -> str:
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
        kept.append("\n" * text.count("\n", secret.start(), place))
        collector.remark(_("A secret section was left out."))
    return " ".join([*kept, text[place:]])


def from_html(text: str) -> str:
    text = _INLINE_ROLL.sub(_roll_words, without_codes(text))
    return " ".join(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text).split())


def roll_formulas(text: str) -> str:
    """Text with each of Foundry's inline rolls as its dice, whatever its label."""
    return _INLINE_ROLL.sub(r"\1", text)


def as_title(text: str) -> str:
    return text.lstrip("# ").rstrip(":")
