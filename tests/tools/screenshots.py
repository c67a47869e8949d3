"""Remakes the manual's pictures from the real app.

python -m tests.tools.screenshots
"""

import asyncio
import os
import re
import tempfile
from contextlib import chdir
from pathlib import Path

from tests.tui.scenes import SCENES

ROOT = Path(__file__).parents[2]
IMAGES = ROOT / "docs" / "images"


def wanted():
    """The scenes that the READMEs and the manual show."""
    pages = (*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md"))
    text = "".join(page.read_text(encoding="utf-8") for page in pages)
    return sorted(set(re.findall(r"images/([\w-]+)\.svg", text)))


async def picture(scene):
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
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
