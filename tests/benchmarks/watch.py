"""The memory of `getaway sync --watch` over 10,000 rounds against the stand-in. POSIX only.

python -m tests.benchmarks.watch
"""

import os
import subprocess
import sys
import tempfile
import time

from tests.chat.chatting import chat_campaign, person, public_game, roll
from tests.chat.stand_in import CHANNEL, TOKEN, StandIn

ROUNDS, ROUNDS_BETWEEN_DAYS = 10_000, 100
WATCH = (
    "import saves.discord.sync as s, tui.__main__ as m; s.SECONDS_BETWEEN_ROUNDS = 0; exit(m.run())"
)


def mebibytes(process):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(process.pid)])) / 1024


def measure(discord, *, with_dice):
    """A round with nothing new is one request, and a few in a hundred make more."""
    discord.say(person("tamsin"), "Hello.")
    folder = chat_campaign(discord_channel=CHANNEL).folder
    public_game()
    command = [sys.executable, "-c", WATCH, "sync", folder, "--watch"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as watch:
        for done in range(ROUNDS_BETWEEN_DAYS, ROUNDS + 1, ROUNDS_BETWEEN_DAYS):
            while len(discord.requests) < done * 1.05:
                assert watch.poll() is None
                time.sleep(0.01)
            if with_dice:
                roll(discord, "tamsin", 5), roll(discord, "old grum", 15)
            if done in (2000, ROUNDS):
                print(f"{done:6} rounds {mebibytes(watch):6.1f} MiB, {len(discord.posts())} posts")
        watch.terminate()


if __name__ == "__main__":
    for with_dice in (False, True):
        with tempfile.TemporaryDirectory() as scratch:
            stand_in = StandIn()
            os.environ.update(
                GETAWAY_HOME=scratch,
                GETAWAY_DISCORD_API=stand_in.url,
                GETAWAY_DISCORD_TOKEN=TOKEN,
            )
            measure(stand_in, with_dice=with_dice)
