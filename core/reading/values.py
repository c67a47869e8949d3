"""Readers for single values as people write them, in a file, a form or an answer."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from contextlib import suppress
from datetime import date, time
from typing import Any, TypeVar

from core import limits
from core.errors import Invalid, Problem, Refused
from core.reading.text import clean, clean_paragraphs, fold, quote
from core.wording.language import _

_WHOLE = re.compile(r"([+-]?) *(\d{1,20}|[1-9]\d{0,2}(?:[ ,]\d{3}){1,6})(?:[.,]00?)? *%?", re.A)
# A channel's link ends in its id, or in that and then a message's.
_DISCORD_ID = re.compile(
    r"(?:\S*/channels/(?:\d+|@me)/|<[@#]!?)?([1-9]\d{0,19})(?:>|/\d*)?", re.ASCII
)
# Far enough from the ends of time for any game's days to be counted on.
_YEARS = range(1900, 9000)
WordT = TypeVar("WordT", bound=str)
YES = {"true", "yes", "y", "on", "1", "да", "вкл", "истина"}
NO = {"false", "no", "n", "off", "0", "нет", "выкл", "ложь"}


def plain(text: str) -> str:
    """Text with typographic digits, spaces and dashes replaced by a keyboard's."""
    if text.isascii():
        return clean(text).strip()
    # NFKC alone would read "5²" as 52.
    kept = (
        c if unicodedata.category(c) == "No" else unicodedata.normalize("NFKC", c) for c in text
    )
    return re.sub(r"[\u2010-\u2015\u2212]", "-", clean("".join(kept))).strip()


def read_whole(value: object, low: int, high: int) -> int:
    """A whole number from 7, 7.0, "7", "+7%" or "7,000"."""
    number = None
    if isinstance(value, str) and (match := _WHOLE.fullmatch(plain(value))):
        number = int(match[1] + re.sub("[ ,]", "", match[2]))
    elif type(value) is int or (isinstance(value, float) and value.is_integer()):
        number = int(value)
    if number is not None and low <= number <= high:
        return number
    if value == "":
        raise Refused(_("Give a whole number from {low} to {high}.", low=low, high=high))
    raise Refused(
        _(
            "Give a whole number from {low} to {high}, not {value}.",
            low=low,
            high=high,
            value=quote(value),
        )
    )


def read_flag(value: object) -> bool:
    word = fold(str(value)) if isinstance(value, str) or value in (0, 1) else ""
    if word not in YES | NO:
        raise Refused(_("Give true or false, not {value}.", value=quote(value)))
    return word in YES


def read_date(value: object) -> date:
    with suppress(ValueError):
        day = value if type(value) is date else date.fromisoformat(plain(str(value)))
        if day.year in _YEARS:
            return day
    raise Refused(_("Give a date as YYYY-MM-DD, not {value}.", value=quote(value)))


def read_clock(value: object) -> str:
    """A time of day as `04:00`, from that, `4:00` or TOML's own `04:00:00`."""
    with suppress(ValueError):
        if ":" in (text := plain(str(value))):
            return f"{time.fromisoformat(text.zfill(5)):%H:%M}"
    raise Refused(_('Give a time of day such as "04:00", not {value}.', value=quote(value)))


def read_discord_id(value: object) -> str:
    """The id of a user or a channel, from the id itself, a mention or a channel's link."""
    text = read_text(value, limits.NAME)
    if match := _DISCORD_ID.fullmatch(text):
        return match[1]
    if text:  # It is not quoted, since it may be a token pasted in the wrong place.
        raise Refused(_("Give a Discord id, which is a long number, or a channel's link."))
    return ""


def read_word(value: object, words: Collection[WordT]) -> WordT:
    """One of a fixed set of words, in the set's own spelling."""
    for word in words:
        if isinstance(value, str) and fold(value) == fold(word):
            return word
    raise Refused(
        _("Give one of {words}, not {value}.", words=", ".join(words), value=quote(value))
    )


def read_text(value: object, longest: int, *, paragraphs: bool = False) -> str:
    """A line of the GM's own words. A bare number, such as a title of 1984, is taken too."""
    if type(value) is int and value.bit_length() <= 64:
        value = str(value)
    if not isinstance(value, str):
        raise Refused(_("Give text in quotes, not {value}.", value=quote(value)))
    text = clean_paragraphs(value) if paragraphs else clean(value).strip()
    if len(text) > longest:
        raise Refused(
            _(
                "Too long: the limit is {limit} characters, and this has {length}.",
                limit=longest,
                length=len(text),
            )
        )
    return text


def read_name(value: object) -> str:
    """A name that may not be left blank."""
    if not (name := read_text(value, limits.NAME)):
        raise Refused(_("Give a name."))
    return name


def name_key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def same_name(one: str, other: str) -> bool:
    return name_key(one) == name_key(other)


def fold_keys(data: Mapping[str, Any]) -> dict[str, Any]:
    """The same table with `Fatal rolls` and the like spelt as `fatal_rolls`."""
    folded: dict[str, Any] = {}
    for key, value in data.items():
        if fold(key) in folded:
            raise Invalid(Problem((fold(key),), _("This key is given twice. Keep one.")))
        folded[fold(key)] = value
    return folded
