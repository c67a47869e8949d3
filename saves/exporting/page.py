"""A log as one web page that needs no other file."""

from collections.abc import Iterable, Iterator

from core.wording.language import reader
from core.wording.log import LogLine
from saves.exporting.chapters import Chapter, Day, Wording
from saves.exporting.escaping import as_html

_STYLE = """
:root { color-scheme: light dark; --ink: #22252a; --paper: #faf7f0; --soft: #5d6169;
  --rule: #ddd5c2; --day: #14607a; --mark: #8a4b00; }
@media (prefers-color-scheme: dark) { :root { --ink: #e4e1d9; --paper: #171b21; --soft: #a0a6b0;
  --rule: #2f3845; --day: #6fb7c9; --mark: #f0c674; } }
body { max-width: 44rem; margin: 3rem auto; padding: 0 1.25rem; color: var(--ink);
  background: var(--paper); font: 1.08rem/1.55 Georgia, serif; overflow-wrap: anywhere; }
h1, h2 { font-weight: normal; line-height: 1.2; margin-bottom: .5rem; }
h1 { font-size: 2.2rem; } h2 { font-size: 1.7rem; margin-top: 3rem; }
a { color: var(--day); }
body { display: flex; flex-direction: column; } body > h1, body > ol { order: -1; }
header p { margin: .2rem 0; color: var(--soft); } header { margin-bottom: 1.5rem; }
section { display: grid; grid-template-columns: 7rem 1fr; padding: .6rem 0;
  border-top: 1px solid var(--rule); break-inside: avoid; }
h3 { margin: 0; font-size: 1rem; line-height: 1.7; color: var(--day); }
section ul { margin: 0; padding: 0; list-style: none; }
li p { margin: 0; } li p + p { margin-top: .5rem; } section li + li { margin-top: .25rem; }
@media (max-width: 34rem) { section { display: block; } }
.momentous { font-weight: bold; }
.outcome { color: var(--mark); }
.note, .secret { font-style: italic; border-left: 3px solid var(--rule); padding-left: .6rem; }
.secret { border-color: var(--mark); }
.undone { text-decoration: line-through; } .undone, .undo, .redo, .amend { color: var(--soft); }
footer { border-top: 3px double var(--rule); color: var(--soft); }
"""


def page(chapters: Iterable[Chapter], name: str | None) -> Iterator[str]:
    if not name:
        chapters = list(chapters)
        title = chapters[0].title
    yield from head(name or title)
    if name:
        yield f"<h1>{as_html(name)}</h1>"
    level, contents = "h2" if name else "h1", []
    for number, chapter in enumerate(chapters, 1):
        contents.append(f'<li><a href="#game-{number}">{as_html(chapter.title)}</a></li>')
        yield f'<article id="game-{number}">\n<header><{level}>{as_html(chapter.title)}</{level}>'
        yield f"{paragraphs(chapter.opening)}</header>"
        for day in chapter.days:
            yield from section(day, chapter.paragraphs)
        yield f"<footer>{paragraphs(chapter.closing)}</footer>\n</article>"
    if name:
        # The contents are known only now. The style sheet puts them under the heading.
        yield from ("<ol>", *contents, "</ol>")
    yield "</body>\n</html>"


def head(title: str, *more: str) -> Iterator[str]:
    """All of a page that comes before its contents."""
    yield f'<!doctype html>\n<html lang="{reader.language}">\n<head>\n<meta charset="utf-8">'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
    yield f"<title>{as_html(title)}</title>"
    yield from (f"<style>{_STYLE}</style>", *more, "</head>\n<body>")


def section(day: Day, wording: Wording) -> Iterator[str]:
    yield f"<section><h3>{day.heading}</h3><ul>"
    yield from (_item(entry, wording(entry)) for entry in day.entries)
    yield "</ul></section>"


def paragraphs(texts: list[str]) -> str:
    return "".join(f"<p>{as_html(text)}</p>" for text in texts)


def _item(entry: LogLine, texts: list[str]) -> str:
    marks = {entry.kind: True, "undone": entry.undone, "momentous": entry.is_momentous}
    classes = " ".join(mark for mark, applies in marks.items() if applies)
    return f'<li class="{classes}">{paragraphs(texts)}</li>'
