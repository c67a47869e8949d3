import os

import pytest

from tests.chat.stand_in import TOKEN, StandIn


@pytest.fixture
def discord(monkeypatch):
    stand_in = StandIn()
    monkeypatch.setenv("GETAWAY_DISCORD_API", stand_in.url)
    monkeypatch.setenv("GETAWAY_DISCORD_TOKEN", TOKEN)
    # The stand-in speaks plain HTTP, and loading the system's certificates is slow.
    monkeypatch.setenv("SSL_CERT_FILE", os.devnull)
    for module in ("client", "sending"):
        monkeypatch.setattr(f"saves.discord.{module}.PAUSES", (0, 0, 0))
    monkeypatch.setattr("saves.discord.sync.SECONDS_BETWEEN_ROUNDS", 0.05)
    yield stand_in
    stand_in.close()


@pytest.fixture(autouse=True)
def in_the_evening(clock):
    """A pasted "Today at 1:00 PM" must be in the past, whenever the tests are run."""
