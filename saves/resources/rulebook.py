"""The rulebook: Markdown pages that are both the manual's rules and the app's help."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from core.wording.language import reader

PAGES = Path(__file__).with_name("rules")
_HEADING = re.compile(r"^(?=##? )", re.MULTILINE)
# Under a heading, this names the prompts, fields and screens that the section explains.
_TOPICS = re.compile(r"<!-- explains: (.*?) -->\n")


class Section(NamedTuple):
    title: str
    opens_a_page: bool
    topics: tuple[str, ...]
    markdown: str


def sections() -> tuple[Section, ...]:
    """The whole book in the reader's language, or in English if it has none."""
    return _read(reader.language if (PAGES / reader.language).is_dir() else "en")


def explaining(topic: str) -> Section:
    """The section about a topic, such as `contest.spend`; or else about `spend`; or the first."""
    for wanted in (topic, topic.rpartition(".")[2], topic.partition(".")[0]):
        for section in sections():
            if wanted in section.topics:
                return section
    return sections()[0]


@cache
def _read(language: str) -> tuple[Section, ...]:
    found = []
    for page in sorted((PAGES / language).glob("*.md")):
        for text in filter(None, _HEADING.split(page.read_text("utf-8"))):
            marks, _space, title = text.partition("\n")[0].partition(" ")
            topics = " ".join(_TOPICS.findall(text)).split()
            found.append(Section(title, marks == "#", tuple(topics), _TOPICS.sub("", text)))
    return tuple(found)
