"""A game's or a campaign's log in each format, and the files that it is written to."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from core.engine.history import History
from core.engine.players import players_copy
from core.wording.log import LogLine
from saves.campaign.folder import Campaign
from saves.exporting import discord
from saves.exporting.chapters import Chapter
from saves.exporting.escaping import as_markdown, as_text
from saves.exporting.page import page
from saves.files import disk

_LARGEST_POST_FILE = 64 * disk.MIB


def render(form: str, chapters: Iterable[Chapter], name: str | None = None) -> str:
    return "\n".join(lines_of(form, chapters, name)).strip("\n")


def lines_of(form: str, chapters: Iterable[Chapter], name: str | None = None) -> Iterator[str]:
    """One game's log, or with a `name`, a campaign's. It holds one chapter at a time."""
    writers = {
        "text": _text,
        "markdown": _markdown,
        "discord": _discord,
        "html": page,
        "json": _json,
    }
    return writers[form](chapters, name)


def latest_post(history: History) -> list[str]:
    """The latest day or round, for the players: one post, unless it is very long."""
    return discord.posts([Chapter.of(players_copy(history)).latest()])


def keep_post(game: Path, text: str) -> Path:
    """Write a game's latest post in its campaign, in place of the one before."""
    path = Campaign.of(game).folder / "posts" / f"{game.stem}.txt"
    disk.make_folder(path.parent)
    before = disk.read(path, _LARGEST_POST_FILE) if path.exists() else None
    disk.write(path, f"{text}\n".encode(), over=before)
    return path


def _text(chapters: Iterable[Chapter], name: str | None) -> Iterator[str]:
    if name:
        yield from (as_text(name), "")
    for number, chapter in enumerate(chapters):
        if number:
            yield from ("", "")
        yield from map(as_text, (chapter.title, *chapter.opening, ""))
        for day in chapter.days:
            yield day.heading
            yield from (f"  {as_text(entry.text)}" for entry in day.entries)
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
    text = as_markdown(entry.text)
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
