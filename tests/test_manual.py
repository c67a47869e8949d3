"""The manual keeps up with the code."""

import re
from pathlib import Path

import pytest

from core.games import KINDS

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])


def test_every_prompt_outcome_and_kind_of_event_is_listed():
    kinds = {name for kind in KINDS.values() for name in kind.rules.events}
    prompts = {prompt for kind in KINDS.values() for prompt in kind.narrator.prompt_names}
    outcomes = {outcome for kind in KINDS.values() for outcome in kind.rules.outcomes}
    listed = set(re.findall(r"`([\w-]+)`", (ROOT / "docs/files.md").read_text("utf-8")))
    assert "escape-roll" in kinds
    assert (kinds | prompts | outcomes) - listed == set()
    assert all(end.word for kind in KINDS.values() for end in kind.rules.outcomes.values())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for target, heading in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.is_file(), target
        titles = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
        anchors = [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]
        assert not heading or heading in anchors
