"""A log as Discord posts: each fits the limit, and a day is split only if it must be."""

from collections.abc import Iterable, Iterator

from core.wording.log import LogLine
from saves.exporting.chapters import Chapter, Wording
from saves.exporting.escaping import as_discord

LONGEST_POST = 2000
_ROOM_FOR_A_HEADING = 40


def posts(chapters: Iterable[Chapter], name: str | None = None) -> list[str]:
    return packed(_blocks(chapters, name))


def packed(blocks: Iterable[list[str]]) -> list[str]:
    """Groups of escaped lines in as few messages as hold them, each group whole if it can be."""
    done = [""]
    for block in blocks:
        whole = "\n".join(block)
        for part in [whole] if fits_in_a_post(whole) else _split(block):
            if _length(done[-1]) + 1 + _length(part) > LONGEST_POST:
                done.append(part.lstrip("\n"))
            else:
                done[-1] += f"\n{part}" if done[-1] else part
    return [post for post in done if post]


def joined(posts: list[str]) -> str:
    """Posts as one text, with a line to cut at between each and the next."""
    cuts = ["", *(f"\n\n----- {n}/{len(posts)} -----\n\n" for n in range(2, len(posts) + 1))]
    return "".join(cut + post for cut, post in zip(cuts, posts, strict=False))


def fits_in_a_post(text: str) -> bool:
    return _length(text) <= LONGEST_POST


def _split(block: list[str]) -> list[str]:
    """A block line by line, but with its heading kept to the line that follows it."""
    opening = "\n".join(block[:2])
    return [opening, *block[2:]] if fits_in_a_post(opening) else block


def _blocks(chapters: Iterable[Chapter], name: str | None) -> Iterator[list[str]]:
    """Groups of lines that belong in one post."""
    if name:
        yield [f"# {as_discord(name)}"]
    for chapter in chapters:
        yield [f"## {as_discord(chapter.title)}", *_lines(chapter.opening)]
        for day in chapter.days:
            lines = (line for entry in day.entries for line in _entry(entry, chapter.paragraphs))
            yield [f"**{day.heading}**", *lines]
        calls = [f"<@{user}>" for user in chapter.mentions]
        yield [f"> {line}" for line in (*_lines(chapter.closing), " ".join(calls)) if line]


def _entry(entry: LogLine, paragraphs: Wording) -> Iterator[str]:
    """A log entry as escaped lines, with a blank one between a note's paragraphs."""
    for place, paragraph in enumerate(paragraphs(entry)):
        gap = "\n" if place else ""
        for line in _lines([paragraph]):
            yield gap + (f"**{line}**" if entry.is_momentous else line)
            gap = ""


def _lines(texts: Iterable[str]) -> Iterator[str]:
    """Escaped lines. A long one is cut before it is escaped, so that escapes stay whole."""
    for text in texts:
        line = as_discord(text)
        if _length(line) <= LONGEST_POST - _ROOM_FOR_A_HEADING:
            yield line
        else:
            middle = len(text) // 2
            cut = text.rfind(" ", middle // 2, middle) + 1 or middle
            yield from _lines((text[:cut].rstrip(), text[cut:].lstrip()))


def _length(text: str) -> int:
    """In UTF-16 units, the strictest way that Discord's clients count."""
    return len(text.encode("utf-16-le")) // 2
