"""The records of stat blocks and stat lines in running text, however a book lays them out."""

import re
from collections.abc import Iterator

from core.wording.language import _
from saves.importing.columns import MODES, SheetRow, find_header
from saves.importing.found import Collector, Record
from saves.importing.markup import without_links, without_tags
from saves.importing.monsters import add_monster

# A block's labels, by what each gives. Most serve only to show where a block or a figure ends.
Block = dict[str, re.Match[str]]

_LABELS = {
    "speed": "movement rate|movement|move|speed|mv|ход|скорость|движение|пере(?:движ|мещ)ение"
    "|дв|ск",
    "size": r"(?:number|no\.?|num\.?|#) ?(?:appearing|app\.?|encountered|enc\.?)|na"
    "|(?:кол-?во|количество)(?: появляющихся| особей)?|численность|число появления|чп",
    "armour": "armou?r class|ac|класс (?:брони|доспеха|защиты)|доспех|кб|кд|кз",
    "hits": "hit dice|hd|кост[иь] (?:хитов|здоровья)|кх",
    "attacks": r"(?:no\. of |#)?(?:attacks?|att|at)|атак[аи]",
    "aim": "thac0",
    "damage": "damage|dmg|урон",
    "save_as": "save as",
    "saves": "saving throws?|saves?|sv|спасброски",
    "morale": "morale|ml|мораль|боевой дух|бд",
    "alignment": "alignment|al|мировоззрение",
    "experience": "xp|опыт",
    "treasure": "treasure type|treasure|hoard class|tt|тип сокровищ|сокровища",
    # A further speed, on a line of its own.
    "fly": "^(?:fly(?:ing)?|flight|пол[её]т)(?=:? ?[0-9])",
    "swim": "^(?:swim(?:ming)?|плавание|вплавь)(?=:? ?[0-9])",
    "climb": "^(?:climb(?:ing)?|лазание)(?=:? ?[0-9])",
    "burrow": "^(?:burrow(?:ing)?|рыть[её])(?=:? ?[0-9])",
}
_LABEL = re.compile(
    rf"(?<!\w)(?:{'|'.join(f'(?P<{key}>{words})' for key, words in _LABELS.items())})"
    r"(?![^\W\d])(?: \([^\W\d]+\))?[\s:=.,;\"—–]*+(?:- )?(?P<figure>(?=\(?[dкд]?[0-9]))?",
    re.IGNORECASE | re.MULTILINE,
)
_MODE = r"(?:fl[yi]|swim|climb|burrow|glid|пол[её]т|плава|вплавь|лаза)\w*+"
_NEXT_MODE = re.compile(rf"(?<=['’′)])[ ,;]++(?={_MODE}:? ?[0-9])", re.IGNORECASE)
_WRAP = re.compile(rf"(?<=[/(]) ?\n| ?\n(?=[/(]|[0-9]+['’′]|{_MODE}[,;\n])")
_END = re.compile(rf"\n|\t(?![0-9])|[,;.](?! ?[0-9(/]| {_MODE})| [—–•·]", re.IGNORECASE)
# What leads up to a figure in a sentence, and never to a label in a block.
_PROSE = re.compile(
    r"(?<![\w'’])(?:ha(?:s|ve|ving)|with|of|and|or|is|are|an?|the|its|their|to|by|per|as|at|"
    r"име\w+|с|со|и|или|у|их|его|её)\s(?:[0-9]+ )?\Z|^(?:An?|You) [^\n.]*\(\Z",
    re.MULTILINE,
)
_SENTENCE_END = re.compile(r"\.\s|\n(?![a-zа-я0-9(])|\Z")
_MODE_AND_FIGURE = re.compile(rf"(?:{_MODE}|wild|lair):? [0-9]", re.IGNORECASE)
_A_NAME = re.compile(r"\n(?:# )?[A-ZА-ЯЁ]")
_HEADING = re.compile(r"\n# ++(.+)\n")
# What shows a line with no full stop to be a description: `Small and loud`, `Large beast, wild`.
_DESCRIBES = re.compile(r" (?:and|with|that|is|are|и|с) [a-zа-я]|^\w+ \w+, [a-zа-я]")
_NUMBERED = re.compile(r"[0-9]{1,3}(?:[-–][0-9]{1,3}|\+)?(?:[.):]? |\t|[,;])\"?(?=[^\W\dxх])")
_NAMED = re.compile(r"(?:name|имя|название)[:\t,;]\s*+(.+)", re.IGNORECASE)
_TITLE = re.compile(r"[^\s.:;!?—]++(?: [^\s.:;!?—]++){0,5}")
_NO_NAME = re.compile(
    r"(?:stat(?:s|istics| block)?|description|combat|характеристики|описание)$|an? ", re.IGNORECASE
)


def read_blocks(text: str, collector: Collector) -> bool:
    """Add the monster of each stat block, and tell whether there was any."""
    lines = text.split("\n")
    header = find_header(
        [SheetRow(0, tuple(re.split("[\t|;,]", line)[:50])) for line in lines[:30]]
    )
    if header and header.is_roster:
        return False
    lines = [_bare(line) for line in lines]
    text = "\n".join(lines)
    blocks, line, place = dict[int, list[Block]](), 0, 0
    for block in filter(_is_monster, _blocks(text)):
        start = next(iter(block.values())).start()
        line, place = line + text.count("\n", place, start), start
        blocks.setdefault(line, []).append(block)
    # A creature in one row of a roll table is a part of that row.
    rows = {n for n, words in enumerate(lines) if _NUMBERED.match(words)}
    if not rows <= blocks.keys():
        below = {n + 1 for n in rows if n + 1 in blocks and _LABEL.match(lines[n + 1])}
        in_rows = rows | below if len(below) < len(rows) else rows
        blocks = {n: found for n, found in blocks.items() if n not in in_rows}
    place = 0
    for line, block in ((n, block) for n, found in blocks.items() for block in found):
        labels = sorted(block.values(), key=re.Match.start)
        if name := _name(text[place : labels[0].start()], follows=place > 0):
            fields = {key: _value(label) for key, label in block.items()} | {"name": name}
            modes = {key: block[key][key] for key in MODES if key in block}
            add_monster(collector, Record(line + 1, fields, modes), needs_speed=True)
        else:
            collector.skip(_("A stat block with no name was left out."), line + 1)
        place = labels[-1].end()
    if blocks and rows - blocks.keys():
        collector.remark(
            _(
                "This text has stat blocks, so its numbered lines were not imported as a "
                "table. Import them separately."
            )
        )
    return bool(blocks)


def _bare(line: str) -> str:
    """A line with tabs between its cells and no marks, but for `#` before a heading."""
    line = without_links(without_tags(line)).strip().strip("|").strip()
    line = re.sub(r"^\*\*([^*]+)\*\*$", r"# \1", line)
    line = re.sub(r"^[*_]([^*_]+)[*_]$", r"\1.", line)
    line = re.sub(r"^(?:[>▶•+-] ?)++|(?<![0-9])\*|\*(?![0-9])|[_`\\]", "", line)
    return re.sub(r" ?[|\t][ |\t]*", "\t", re.sub(" +", " ", line)).strip()


def _labels(text: str) -> Iterator[tuple[str, re.Match[str], str]]:
    """Each label that is not a part of a sentence: its key, itself and the text since the last."""
    place, end_of_prose, last = 0, 0, ""
    for label in _LABEL.finditer(text):
        if (start := label.start()) < end_of_prose:
            continue
        key = next(key for key in _LABELS if label[key])
        gap = text[max(place, start - 2000) : start] if last else "\n" + text[:start][-2000:]
        runs_on = re.fullmatch(r"[^.\n]*[,;] ", gap)
        if ":" not in label[0] and _PROSE.search(text, max(start - 100, 0), start):
            if re.search(r"\n|\. ", gap) and (end := _SENTENCE_END.search(text, label.end() - 1)):
                end_of_prose = end.start()
        elif not label[0][0].islower() or runs_on or text[start - 1 : start] in ("", "\n"):
            # Russian books use КЗ and КД for armour, or straight after it for hit dice.
            if last == "armour" and label[0][:2].upper() in ("КЗ", "КД"):
                key = "hits"
            yield key, label, gap
            place, last = label.start() + len(label[0].rstrip()), key


def _blocks(text: str) -> Iterator[Block]:
    """A block ends at a heading, at a repeated label, or where a name and an armour follow."""
    block: Block = {}
    for key, label, gap in _labels(text):
        needs_figure = not block or key in block or (key in ("speed", "size") and gap[-1:] != "\n")
        if needs_figure and label["figure"] is None and not (_has_mode(label) or _is_armour(label)):
            continue
        if any(map(_is_name, _HEADING.findall(gap))):
            yield block
            block = {}
        if key in MODES and list(block)[-1:] not in (["speed"], *([mode] for mode in MODES)):
            continue
        starts_again = "\n" in gap or ("speed" in block and key == next(iter(block)))
        if (key in block and starts_again) or (key == "armour" and _A_NAME.search(gap)):
            yield block
            block = {}
        block.setdefault(key, label)
    yield block


def _has_mode(label: re.Match[str]) -> bool:
    """As in `MV Fly 50'` or `No. Appearing: Wild 1d4`."""
    return bool(_MODE_AND_FIGURE.match(label.string, label.end()))


def _is_armour(label: re.Match[str]) -> bool:
    """Armour may be negative or in words, so it is known by the label that soon follows it."""
    return bool(label["armour"] and _LABEL.search(label.string, label.end(), label.end() + 80))


def _is_monster(block: Block) -> bool:
    """Whether a block has enough figures to be a monster, and not a fate that mentions a speed."""
    figures = {
        key for key, label in block.items() if label["figure"] is not None or _has_mode(label)
    }
    if not figures:
        return False
    speed = _value(block.get("speed"))
    if "speed" in figures and block["speed"][0].startswith("MV"):
        return len(figures) > 1 or "(" in speed
    if speed.endswith(")") and block["speed"].string[block["speed"].start() - 1] == "\n":
        return True
    if "size" in block or "(" in speed or {"speed", "hits"} <= figures:
        return len(figures) > 1
    return len(block) > 2 and ({"armour", "hits"} <= figures or {"armour", "speed"} < figures)


def _value(label: re.Match[str] | None) -> str:
    if not label:
        return ""
    following = _LABEL.search(label.string, label.end(), label.end() + 300)
    text = label.string[label.end() : following.start() if following else label.end() + 300]
    text = _WRAP.sub(" ", _NEXT_MODE.sub(" / ", text))
    if label["size"]:
        text = re.sub("[,;] ?(?=wild|lair)", " ", text, flags=re.IGNORECASE)
    text = _END.split(text)[0].replace("\t", " | ").strip(" ,;|")
    # A quote mark ends a quoted cell, unless it follows a figure and stands for inches.
    if '"' in label[0] or not re.search('[0-9]"$', text):
        text = text.rstrip('",; ')
    return text.removesuffix(")") if text.count(")") > text.count("(") else text


def _name(before: str, *, follows: bool) -> str:
    """The name in what stands between the last block and this one's first label."""
    if follows:
        # The last label's own value comes first.
        end_of_value = r"\n|\. " if re.search(r"\n|\. ", before) else " |$"
        before = re.split(end_of_value, before, maxsplit=1)[-1]
    *above, beside = before.split("\n")
    above = [line for line in above if re.search(r"\w", line)][-50:]
    if named := next(filter(None, map(_NAMED.match, reversed(above))), None):
        return named[1].strip("\"' ")
    opening = _opening(beside)
    if opening and ("." not in beside or beside.startswith(f"{opening}:")):
        return opening
    # A line that runs on into small letters is a part of the description.
    titles = [
        (line.startswith("#") or not _DESCRIBES.search(line), place, title)
        for place, (line, below) in enumerate(zip(above, [*above[1:], ""], strict=False))
        if _is_name(title := line.strip("#: ")) and (line[0] == "#" or not below[:1].islower())
    ]
    if titles:
        return max(titles)[-1]
    return opening or next(filter(None, map(_opening, above)), "")


def _opening(line: str) -> str:
    line = line[number.end() :] if (number := _NUMBERED.match(line)) else line
    if whole := re.fullmatch(r"((?:\w{1,2}\. )?[^.:]{1,60}): ?", line):
        return whole[1].strip('#" ')
    words = re.split(r"[.:\t—]|\( ?$| [-–] ", line)[0].strip('#,;" ')
    return words if _is_name(words) else ""


def _is_name(words: str) -> bool:
    return (
        bool(_TITLE.fullmatch(words))
        and words[0].isalpha()
        and not words[0].islower()
        and not _NO_NAME.match(words)
    )
