"""Speeds and distances as books print them, in feet, yards or metres."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from core import limits
from core.errors import Refused
from core.reading.text import nearest, quote, searchable
from core.reading.values import plain, read_text, read_whole
from core.wording.language import _, current_reader, decimal, ngettext

METRES_PER_FOOT = Fraction(3, 10)
_KILOMETRES_PER_MILE = 1.6
_FEET_IN = {
    r"'|ft|feet|foot|фт|фут(?:а|ов|ы)?": Fraction(1),
    r"yds?|yards?|ярд(?:а|ов|ы)?": Fraction(3),
    r"m|met(?:re|er)s?|м|метр(?:а|ов|ы)?": 1 / METRES_PER_FOOT,
}
# A word after a figure names a mode, such as "flying". These would change the figure instead.
_NOT_A_MODE = re.compile(
    r"\b(?:mi|miles?|mph|k|km|kilomet\w+|cm|inch\w*|squares?|sq|hex\w*|knots?|leagues?|paces?|half|"
    r"км|километр\w*|см|мил[ьиея]\w*|дюйм\w*|клет\w+|гекс\w*|уз(?:ел|л\w+)|шаг\w*)\b",
    re.IGNORECASE,
)
_THOUSANDS = r"[1-9][0-9]{0,2}(?:[ ,][0-9]{3}){1,2}"
_NUMBER = rf"(?:{_THOUSANDS}|[0-9]{{1,9}}(?:[.,][0-9]{{1,2}})?)"
_UNIT = rf"(?:{'|'.join(_FEET_IN)})\.?(?![^\W\d])"
_ANY_UNIT = re.compile(rf"(?<![^\W\d]){_UNIT}", re.IGNORECASE)
_MISSPELT_UNITS = ("yds", "yards", "mtrs", "metres", "meters", "ярдов", "мтр", "метров")
_FIGURE = rf"({_NUMBER})(?: ?({_UNIT}))?"
_LABEL = r"(?:[^\W\d]|(?<=\w)-(?=[^\W\d])|[ .:*()])*?"
_MODE = re.compile(rf"({_LABEL}){_FIGURE}(?: ?\( ?{_FIGURE} ?\))?({_LABEL})", re.IGNORECASE)
_BETWEEN_MODES = re.compile(r" ?[/;] ?|, | or | или ", re.IGNORECASE)
# The modes that the rules know, each with the starts of the words that name it.
_MODE_WORDS = {
    "flying": r"fl(?:y|ies|ight)|полет|лет",
    "swimming": r"swim|плав|вплавь|плы",
    "rowing": r"row|oar|греб|весл",
    "sailing": r"sail|парус",
    "walking": r"walk|land|ground|пеш|ходьб",
}
_LOAD = re.compile(rf"({_THOUSANDS}|[0-9]{{1,9}}) ?(?:cns?|coins?|мн|мон|монет[аы]?)\.?", re.I)
# Up to each load in coins, the speed. Under more than the last, nobody moves.
SPEED_BY_LOAD = {400: 120, 600: 90, 800: 60, 1600: 30}
_MODES_ON_WATER = ("swimming", "rowing", "sailing", "flying")


class Mode(NamedTuple):
    """One way of moving, in feet: `240' (80') flying`."""

    first: int
    bracketed: int | None
    printed: str
    # The words beside the figures, such as `flying`.
    label: str = ""
    # The coins carried, if the speed was given as a load.
    load: int | None = None

    @property
    def kind(self) -> str:
        return _kind_of_mode(self.label)

    @property
    def name(self) -> str:
        return self.label or self.printed

    def is_called(self, name: str) -> bool:
        """A mode goes by its words, by any word for the same thing, or by its whole text."""
        return self.kind == _kind_of_mode(name) or searchable(self.printed) == searchable(name)

    def speed(self, *, on_water: bool) -> int:
        # Ruling: on water it is the bracketed figure. A lone figure serves for either.
        return self.bracketed if on_water and self.bracketed is not None else self.first


def _kind_of_mode(words: str) -> str:
    words = searchable(words).strip()
    known = (kind for kind, start in _MODE_WORDS.items() if re.search(rf"\b(?:{start})", words))
    return next(known, words) if words else "walking"


def read_printed_speed(value: object) -> int | str:
    """A speed as the GM wrote it, once it is known to be readable. Plain feet become a number."""
    if not isinstance(value, str):
        return read_whole(value, 0, limits.SPEED)
    read_modes(value)
    text = read_text(value, limits.NAME)
    return int(text) if text.isascii() and text.isdigit() else text


def mode_in_use(speed: int | str, name: str = "", *, on_water: bool = False) -> Mode:
    """The named mode of a speed. With no name, the first; or on water, the fastest fit for it."""
    modes = read_modes(str(speed))
    if not name:
        afloat = [mode for mode in modes if on_water and mode.kind in _MODES_ON_WATER]
        return max(afloat, key=lambda mode: mode.speed(on_water=True), default=modes[0])
    if named := next((mode for mode in modes if mode.is_called(name)), None):
        return named
    names = ", ".join(dict.fromkeys(mode.label or mode.kind for mode in modes))
    raise Refused(_("Give one of {words}, not {value}.", words=names, value=quote(name)))


def read_modes(text: str) -> list[Mode]:
    """Every mode in a movement line, in its order."""
    modes: list[Mode] = []
    line = _tidy(text[: limits.MOVEMENT_LINE])
    if laden := _LOAD.fullmatch(line):
        load = int(re.sub("[ ,]", "", laden[1]))
        speed = next((speed for most, speed in SPEED_BY_LOAD.items() if load <= most), 0)
        return [Mode(speed, speed // 3, line, load=load)]
    # A unit given once, as in `36/12 m` or `36 (12) m`, is the unit of every figure.
    units = {_scale(unit) for unit in _ANY_UNIT.findall(line)} or {Fraction(1)}
    for printed in _BETWEEN_MODES.split(line):
        match = _MODE.fullmatch(printed) if len(text) <= limits.MOVEMENT_LINE else None
        if not match or not _is_plain(match) or (len(units) > 1 and not (match[3] or match[5])):
            cure = _(
                "Give a speed such as 120, 120' (40') or 36 m, not {value}.", value=quote(text)
            )
            raise Refused(cure if text.strip() else _("Give a speed such as 120 or 120' (40')."))
        first = _speed(match[2], match[3] or match[5], min(units))
        bracketed = _speed(match[4], match[5] or match[3], min(units)) if match[4] else None
        words = re.findall(r"[\w-]+", _ANY_UNIT.sub("", f"{match[1]} {match[6]}"))
        mode = Mode(first, bracketed, printed, " ".join(words))
        if modes and _is_per_round(mode, modes[-1]) and not mode.label:
            printed = f"{modes[-1].printed}/{printed}"
            modes[-1] = modes[-1]._replace(bracketed=mode.first, printed=printed)
        else:
            modes.append(mode)
    return modes


def read_distance(value: object) -> int:
    """A distance in feet: a number, or text such as `140 yd`."""
    if isinstance(value, str):
        match = re.fullmatch(_FIGURE, _tidy(value), re.IGNORECASE)
        if not match:
            raise Refused(
                _("Give a distance such as 60, 140 yd or 18 m, not {value}.", value=quote(value))
            )
        value = _feet(match[1], _scale(match[2] or "'"))
    return read_whole(value, 1, limits.DISTANCE)


def in_reader_units(typed: str) -> str:
    """A length typed in the app, made to read the same in a file: a bare one may be metres."""
    return _with_unit(typed, " m") if current_reader().metric else typed


def for_typing(written: int | str) -> str:
    """Rewrite a length from a file so that typing it in the app would mean the same length."""
    text = str(written)
    if not current_reader().metric:
        return text
    return feet(int(text)) if text.isascii() and text.isdigit() else _with_unit(text, "'")


def _with_unit(text: str, unit: str) -> str:
    """Text that has no unit gets one after its first figure, which then counts for them all."""
    if _ANY_UNIT.search(_tidy(text)) or _LOAD.fullmatch(_tidy(text)):
        return text
    return re.sub(_NUMBER, lambda figure: figure[0] + unit, text, count=1)


def feet(length: int) -> str:
    """A length or a speed in the reader's units."""
    if current_reader().metric:
        return _("{n} m", n=decimal(float(length * METRES_PER_FOOT)))
    return _("{n} ft", n=length)


def coins(load: int) -> str:
    return _("{n} cn", n=load)


def as_load(typed: str, load: int) -> str:
    """Text typed over a load: a bare number is coins, and one with a sign changes the load."""
    if not (found := re.fullmatch(rf"([-+]?) ?({_THOUSANDS}|[0-9]{{1,9}})", _tidy(typed))):
        return typed
    number = int(found[1] + re.sub("[ ,]", "", found[2]))
    if found[1] and load + number < 0:
        raise Refused(_("That is more than the {load} being carried.", load=coins(load)))
    return f"{load + number if found[1] else number} cn"


def too_heavy() -> str:
    return _(
        "Nobody can move with more than {load}. "
        "For a pack animal, type its speed instead of its load.",
        load=coins(max(SPEED_BY_LOAD)),
    )


def miles(length: float) -> str:
    if current_reader().metric:
        return _("{n} km", n=decimal(length * _KILOMETRES_PER_MILE))
    if round(length, 1) == round(length):
        return ngettext("{n} mile", "{n} miles", round(length))
    return _("{fraction} miles", fraction=decimal(length))


def _tidy(text: str) -> str:
    return " ".join(plain(re.sub("[\u2018\u2019\u2032\u02b9\u02bc\u00b4`]", "'", text)).split())


def _is_per_round(mode: Mode, earlier: Mode) -> bool:
    """Some books print `60' (20')` as `60'/20'`: a bare third is not a second mode."""
    return mode.bracketed is None and earlier.bracketed is None and mode.first == earlier.first // 3


def _is_plain(mode: re.Match[str]) -> bool:
    """Whether the words round a mode's figures leave them meaning what they seem to."""
    before, after = mode[1], mode[6]
    words = f"{before} {after}"
    if _NOT_A_MODE.search(words) or any(c.isnumeric() for c in words):
        return False
    if before[-1:].isalpha() or after[:1].isalpha() or re.search(r"(?<!\w)\.$", before):
        return False
    if mode[3] or mode[5] or not after.strip():
        return True
    next_word = after.lower().split()[0].strip(".*():")
    return bool(_ANY_UNIT.match(next_word)) or not nearest(next_word, _MISSPELT_UNITS, 0.75)


def _speed(number: str, unit: str | None, usual: Fraction) -> int:
    if re.match(r"[0-9]{2,3}[ ,][0-9]{3}", number):
        # Nothing is this fast, so `90 120` is likelier two speeds than one.
        raise Refused(
            _("{value} can be read two ways. Put / between two speeds.", value=quote(number))
        )
    return read_whole(_feet(number, _scale(unit) if unit else usual), 0, limits.SPEED)


@lru_cache
def _scale(unit: str) -> Fraction:
    unit = unit.removesuffix(".")
    return next(scale for names, scale in _FEET_IN.items() if re.fullmatch(names, unit, re.I))


def _feet(number: str, scale: Fraction) -> int:
    in_metres = scale.denominator > 1
    if re.fullmatch(_THOUSANDS, number):
        if in_metres and "," in number:
            raise Refused(
                _("{value} can be read two ways. Write it without the comma.", value=quote(number))
            )
        number = re.sub("[ ,]", "", number)
    length = Fraction(number.replace(",", ".")) * scale
    if length.denominator > 1 and not in_metres:
        raise Refused(_("Give a whole number of feet, not {value}.", value=quote(number)))
    return round(length)
