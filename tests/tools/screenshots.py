"""Remakes the manual's pictures from the real app.

python -m tests.tools.screenshots
"""

import asyncio
import os
import re
import tempfile
from contextlib import chdir
from datetime import datetime
from pathlib import Path

import time_machine

from tests.tui.scenes import SCENES

ROOT = Path(__file__).parents[2]
IMAGES = ROOT / "docs" / "images"


def wanted():
    """The scenes that the READMEs and the manual show."""
    pages = (*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md"))
    text = "".join(page.read_text(encoding="utf-8") for page in pages)
    return sorted(set(re.findall(r"images/([\w-]+)\.svg", text)))


async def picture(scene):
    # The inbox's scene pastes the afternoon's rolls.
    evening = time_machine.travel(datetime.now().replace(hour=20).timestamp())
    with tempfile.TemporaryDirectory() as folder, chdir(folder), evening:
        os.environ["GETAWAY_HOME"] = folder
        async with scene.app().run_test(size=scene.size) as pilot:
            await scene.play(pilot)
            svg = pilot.app.export_screenshot(simplify=True)
    # Without this, some viewers drop the spaces that begin a run of text.
    return svg.replace("<svg ", '<svg xml:space="preserve" ', 1)


if __name__ == "__main__":
    os.environ.pop("NO_COLOR", None)
    os.environ["COLORTERM"] = "truecolor"
    IMAGES.mkdir(exist_ok=True)
    for name in wanted():
        (IMAGES / f"{name}.svg").write_text(asyncio.run(picture(SCENES[name])), encoding="utf-8")
        print(name)
