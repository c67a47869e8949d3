"""A game's or a campaign's log in each format."""

import json
from collections.abc import Iterable, Iterator

from core.wording.log import LogLine, indented
from saves.exporting import discord
from saves.exporting.chapters import Chapter
from saves.exporting.escaping import as_markdown, as_text
from saves.exporting.html import log_page


def render(form: str, chapters: Iterable[Chapter], name: str | None = None) -> str:
    return "\n".join(lines_of(form, chapters, name)).strip("\n")


def lines_of(form: str, chapters: Iterable[Chapter], name: str | None = None) -> Iterator[str]:
    """One game's log, or with a `name`, a campaign's. It holds one chapter at a time."""
    writers = {
        "text": _text,
        "markdown": _markdown,
        "discord": _discord,
        "html": log_page,
        "json": _json,
    }
    return writers[form](chapters, name)


def _text(chapters: Iterable[Chapter], name: str | None) -> Iterator[str]:
    if name:
        yield from (as_text(name), "")
    for number, chapter in enumerate(chapters):
        if number:
            yield from ("", "")
        yield from map(as_text, (chapter.title, *chapter.opening, ""))
        for day in chapter.days:
            yield day.heading
            yield from (f"  {as_text(line)}" for entry in day.entries for line in indented(entry))
        yield from map(as_text, ("", *chapter.closing))


def _markdown(chapters: Iterable[Chapter], name: str | None) -> Iterator[str]:
    if name:
        yield f"# {as_markdown(name)}\n"
    level = "##" if name else "#"
    for chapter in chapters:
        yield f"{level} {as_markdown(chapter.title)}\n"
        yield from (f"{as_markdown(line)}\n" for line in chapter.opening)
        for day in chapter.days:
            yield f"{level}# {day.heading}\n"
            yield from map(_markdown_item, day.entries)
            yield ""
        yield from (f"{as_markdown(line)}\n" for line in chapter.closing)


def _markdown_item(entry: LogLine) -> str:
    text = "\n\n  ".join(map(as_markdown, entry.text_in_paragraphs))
    return f"- **{text}**" if entry.is_momentous else f"- {text}"


def _discord(chapters: Iterable[Chapter], name: str | None) -> Iterator[str]:
    yield discord.joined(discord.posts(chapters, name))


def _json(chapters: Iterable[Chapter], name: str | None) -> Iterator[str]:
    entries = (
        json.dumps(
            entry.for_json() | ({"title": chapter.title} if name else {}), ensure_ascii=False
        )
        for chapter in chapters
        for day in chapter.days
        for entry in day.entries
    )
    # These escapes read back as the same text, but are inert if the JSON is pasted somewhere.
    inert = (entry.replace("<", "\\u003c").replace("@", "\\u0040") for entry in entries)
    line = "[" + next(inert, "")
    for entry in inert:
        yield f"{line},"
        line = f" {entry}"
    yield f"{line}]"
