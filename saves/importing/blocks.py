"""Monsters from stat blocks and stat lines, however a book lays them out."""

import re
from collections.abc import Iterator

from core.wording.language import _
from saves.importing.columns import SheetRow, find_header
from saves.importing.found import Collector, numbered_names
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
    "saves": "saving throws?|save as|saves?|sv|спасброски",
    "morale": "morale|ml|мораль|боевой дух|бд",
    "alignment": "alignment|al|мировоззрение",
    "experience": "xp|опыт",
    "treasure": "treasure type|treasure|hoard class|tt|тип сокровищ|сокровища",
}
_LABEL = re.compile(
    rf"(?<!\w)(?:{'|'.join(f'(?P<{key}>{words})' for key, words in _LABELS.items())})"
    r"(?![^\W\d])(?: \([^\W\d]+\))?[\s:=.,;\"—–]*+(?:- )?(?P<figure>(?=\(?[dкд]?[0-9]))?",
    re.IGNORECASE,
)
_MODE = r"(?:fl[yi]|swim|climb|burrow|glid|пол[её]т|плава|вплавь|лаза)\w*+"
_NEXT_MODE = re.compile(rf"(?<=['’′)])[\s,;]++(?={_MODE}:? ?[0-9])", re.IGNORECASE)
_WRAP = re.compile(rf"(?<=[/(]) ?\n| ?\n(?=[/(]|[0-9]+['’′]|{_MODE}[,;\n])")
_END = re.compile(rf"\n|\t(?![0-9])|[,;.](?! ?[0-9(/]| {_MODE})| [—–•·]", re.IGNORECASE)
_OUTDOORS = re.compile(r"(?:, )?wild(?:erness)? ([^,]++).*", re.IGNORECASE)
_RANGE = re.compile(r"(?<![\w+])([1-9][0-9]{0,3})[-–]([0-9]{1,4})\b")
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
    spare_names, place = numbered_names(collector.free_name("")), 0
    for line, block in ((n, block) for n, found in blocks.items() for block in found):
        labels = list(block.values())
        if not (name := _name(text[place : labels[0].start()], follows=place > 0)):
            name = next(spare_names)
            collector.remark(_("A stat block with no name came in as {name}.", name=name), line + 1)
        size = _RANGE.sub(_as_dice, _OUTDOORS.sub(r" (\1)", _value(block.get("size"))))
        cells = {"name": name, "speed": _value(block.get("speed")), "size": size}
        add_monster(collector, cells, line + 1, {})
        place = labels[-1].end()
    if blocks and rows - blocks.keys():
        collector.remark(_("Beside stat blocks, only Markdown tables with a die are imported."))
    return bool(blocks)


def _bare(line: str) -> str:
    """A line with tabs between its cells and no marks, but for `#` before a heading."""
    line = without_links(without_tags(line)).strip().strip("|").strip()
    line = re.sub(r"^\*\*([^*]+)\*\*$", r"# \1", line)
    line = re.sub(r"^[*_]([^*_]+)[*_]$", r"\1.", line)
    line = re.sub(r"^(?:[>▶•+-] ?)++|(?<![0-9])\*|\*(?![0-9])|[_`\\]", "", line)
    return re.sub(r" ?[|\t][ |\t]*", "\t", re.sub(" +", " ", line)).strip()


def _blocks(text: str) -> Iterator[Block]:
    block: Block = {}
    place = 0
    for label in _LABEL.finditer(text):
        key = next(key for key in _LABELS if label[key])
        opens_line = text[label.start() - 1 : label.start()] in ("", "\n")
        runs_on = (
            block
            and key not in block
            and re.fullmatch(r"[^.\n]*[,;] ", text[place : label.start()])
        )
        if label[0][0].islower() and not (opens_line or runs_on):
            continue
        has_figure = label["figure"] is not None
        needs_one = not block or key in block or (key in ("speed", "size") and not opens_line)
        if needs_one and not has_figure:
            continue
        below_a_name = key == "armour" and re.search(
            r"\n(?:# )?[A-ZА-Я]", text[place : label.start()]
        )
        if key in block or below_a_name:
            yield block
            block = {}
        block[key], place = label, label.end()
    yield block


def _is_monster(block: Block) -> bool:
    """A fate may well name a speed or an armour class, but it has no more of a block than that."""
    figures = {key for key, label in block.items() if label["figure"] is not None}
    if not figures or _is_in_a_sentence(next(iter(block.values()))):
        return False
    speed = _value(block.get("speed"))
    if "speed" in figures and block["speed"][0].startswith("MV"):
        return len(figures) > 1 or "(" in speed
    if speed.endswith(")") and block["speed"].string[block["speed"].start() - 1] == "\n":
        return True
    if "size" in block or "(" in speed or {"speed", "hits"} <= figures:
        return len(figures) > 1
    return len(block) > 2 and ({"armour", "hits"} <= figures or {"armour", "speed"} < figures)


def _is_in_a_sentence(label: re.Match[str]) -> bool:
    """As in `A toad appears (AC 7, HD 1).`"""
    before = label.string[max(label.start() - 100, 0) : label.start()].rpartition("\n")[2]
    return before.endswith("(") and before.startswith(("A ", "An ", "You "))


def _value(label: re.Match[str] | None) -> str:
    if not label:
        return ""
    text = label.string[label.end() : label.end() + 300]
    text = _WRAP.sub(" ", _NEXT_MODE.sub(" / ", _LABEL.split(text)[0]))
    if label["size"]:
        text = re.sub(", (?=wild)", " ", text, flags=re.IGNORECASE)
    text = _END.split(text)[0].replace("\t", " | ").strip(" ,;|")
    # A quote mark ends a quoted cell, unless it follows a figure and stands for inches.
    if '"' in label[0] or not re.search('[0-9]"$', text):
        text = text.rstrip('",; ')
    return text.removesuffix(")") if text.count(")") > text.count("(") else text


def _as_dice(span: re.Match[str]) -> str:
    """Older books print 2d6 as 2-12, and 1d4+1 as 2-5."""
    low, high = int(span[1]), int(span[2])
    if high <= low:
        return span[0]
    return f"1d{high - low + 1}+{low - 1}" if high % low else f"{low}d{high // low}"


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
        (line.startswith("#") or line.istitle() or line.isupper(), place, title)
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
