import compileall
import gc
import os
from datetime import datetime, timedelta

import pyperclip
import pytest
import time_machine
from hypothesis import HealthCheck, settings
from textual.css.stylesheet import Stylesheet

from core.wording.language import reader
from saves.resources.catalogues import use_language

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_configure(config):
    """Compile the source as an installer does, or each command that a test runs may do so anew."""
    for package in ("core", "saves", "tui"):
        compileall.compile_dir(config.rootpath / package, quiet=1)


def pytest_collection_finish():
    """Collect garbage as seldom as the app's own process does."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True, scope="session")
def styles_parsed_once():
    """Textual parses every style sheet again for each app, and the tests start hundreds."""
    parse, parsed = Stylesheet._parse_rules, {}

    def parse_once(sheet, *arguments, **more):
        key = (*sheet._variables.items(), *arguments, *more.items())
        if key not in parsed:
            parsed[key] = parse(sheet, *arguments, **more)
        return parsed[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Stylesheet, "_parse_rules", parse_once)
        yield


@pytest.fixture(autouse=True)
def system_clipboard(monkeypatch):
    """What has been copied, in place of the user's own clipboard."""
    copied = [""]
    monkeypatch.setattr(pyperclip, "copy", copied.append)
    monkeypatch.setattr(pyperclip, "paste", lambda: copied[-1])
    return copied


@pytest.fixture
def clock():
    """It is 20:00 today. Setting `days` moves that on by so many, and `go_to` sets the hour."""
    evening = datetime.now().replace(hour=20, minute=0, second=0)
    with time_machine.travel(evening.timestamp()) as traveller:

        class Clock:
            def go_to(self, days, hour=20, minute=0):
                moment = evening.replace(hour=hour, minute=minute) + timedelta(days=days)
                traveller.move_to(moment.timestamp())

            days = property(fset=go_to)

        yield Clock()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the user's own campaigns, settings, locale or colours."""
    folder = tmp_path / "home"
    monkeypatch.setenv("GETAWAY_HOME", str(folder))
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("COLORTERM", "truecolor")
    # Nothing listens there, and no test may reach Discord itself.
    monkeypatch.setenv("GETAWAY_DISCORD_API", "http://127.0.0.1:9")
    unwanted = ("NO_COLOR", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "TERM_PROGRAM")
    proxies = [name for name in os.environ if name.lower().endswith("_proxy")]
    for variable in (*unwanted, *proxies, "GETAWAY_DISCORD_TOKEN"):
        monkeypatch.delenv(variable, raising=False)
    # However busy the machine, a key sent at once finds the list that it is meant for.
    monkeypatch.setattr("tui.keyboard._WORKER_SECONDS", 10)
    use_language("en")
    reader.metric = False
    return folder
