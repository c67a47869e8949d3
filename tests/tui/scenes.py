"""One sample campaign, and the keys that lead to each screen: for snapshots and for the manual."""

import os
from pathlib import Path
from typing import NamedTuple

import tomli_w

from saves.campaign.folder import Campaign
from saves.game.file import GameFile
from saves.resources.catalogues import use_language
from saves.settings import home, remember_game, save_settings
from tests.chat import chatting
from tests.playing import chase, contest
from tests.tui.driving import SIZE, paste, press, settle, write_game
from tui.app import GetawayApp

LARGE = (120, 36)
LONG = "Aldegunda " * 6
WORDS = {
    "en": {
        "campaign": "The marsh",
        "pred": "Serpent",
        "prey": "Wren",
        "party": "The party",
        "gnolls": "Gnolls",
        "ship": "The Gull",
        "pirates": "Pirates",
        "note": "Wren hums to keep her spirits up.",
        "titles": {"finished": "The first gulp", "dungeon": "Under the old mill"},
        "table": "Mishaps",
        "fates": ["A boot is lost.", "A second shadow appears.", "Turned to a pattern of scales."],
    },
    "ru": {
        "campaign": "Топи",
        "pred": "Змей",
        "prey": "Варя",
        "party": "Отряд",
        "gnolls": "Гноллы",
        "ship": "Чайка",
        "pirates": "Пираты",
        "note": "Варя напевает, чтобы не унывать.",
        "titles": {"finished": "Первый глоток", "dungeon": "Под старой мельницей"},
        "table": "Напасти",
        "fates": ["Потерян сапог.", "Появляется вторая тень.", "Узор из чешуек."],
    },
}


def _games(words):
    """Each game's setup and answers."""
    names = {"pred": words["pred"], "prey": words["prey"]}
    sides = {"name": words["party"]}, {"name": words["gnolls"], "wants_treasure": True}
    ships = {"name": words["ship"], "size": 1}, {"name": words["pirates"], "size": 2}
    woods = {"name": words["party"]}, {"name": words["gnolls"]}
    rules = "fatal_rolls", "sentience", "re_imbibed"
    days = ["next", "4,17", "12,12", f"note={words['note']}", "9,1", "3,16", "5,17", "5", "2,18"]
    return {
        "finished": (contest(**names), "3,9 9,1 12,4 2 2,9 1,20"),
        "water": (chase("water", (120, 150), *ships), "88 3,4,2,5 run run"),
        "wilderness": (
            chase("wilderness", (60, 120), *woods, modifier=25),
            "82 2 71 flee 90 3 64 flee 77 4 93",
        ),
        "dungeon": (chase("dungeon", (90, 120), *sides), "4,5 run delay=1 run"),
        "contest": (contest(*rules, pool=8, stay=1, **names), [*days, "4,8"]),
    }


_FLIGHT = "99 " + " flee 99 ".join(str(n * n % 7 + 1) for n in range(60))
PARTY = {
    "name": "The party",
    "members": [
        {"name": "Aldric", "speed": 60},
        {"name": "Bree", "speed": 120},
        {"name": "Retainers", "speed": 90, "count": 2},
        {"name": "Mule", "speed": 120},
    ],
}
IN_A_DUNGEON = chase("dungeon", (60, 90), distance=120) | {"fleeing": PARTY}
ON_HEXES = chase("wilderness", (60, 90), terrain="forest", start_hex="0507") | {"fleeing": PARTY}
EXTREMES = {
    "party-in-a-dungeon": (IN_A_DUNGEON, "obstacle=2:Oil run leave=Mule"),
    "party-on-hexes": (ON_HEXES, "99 NE 99 flee 99"),
    "party-caught": (IN_A_DUNGEON, "stand"),
    "gap-of-1": (chase("dungeon", (90, 120), distance=1), ""),
    "gap-of-100000": (chase("water", (90, 120), distance=100_000), "99"),
    "flight-of-60-days": (chase("wilderness", (90, 90)), _FLIGHT),
    "long-names": (contest("sentience", pred=LONG, prey=LONG, stay=365), "senseless"),
    "long-names-on-a-lane": (chase("dungeon", (90, 90), {"name": LONG}, {"name": LONG}), "6,6"),
    "gone": (contest("gone_and_back", "sentience"), "destroy 2,9 9,2"),
    "exhausted": (chase("dungeon", (90, 90), {"rounds_run": 29}), "3,3 run out-of-sight"),
    "marked-up-name": (contest(prey="Wren [/] [b", pred="龍の巣の蛇🐉"), "5,15"),
}


class Scene(NamedTuple):
    """Where the app opens, as a path in the campaign or None for home, and what is then pressed."""

    start: str | None
    keys: str = ""
    size: tuple[int, int] = SIZE
    language: str = "en"
    theme: str = "dark"
    players: bool = False

    def app(self):
        """Write the campaign in the home folder, which becomes the working one."""
        folder = _write_campaign(WORDS[self.language])
        os.chdir(home())
        save_settings(language=self.language, theme=self.theme)
        use_language(self.language)
        if self.start in EXTREMES:
            write_game(*EXTREMES[self.start], self.start, folder)
        if self.start in ("chat", "chat-game"):
            folder = _write_chat_campaign(dated=self.start == "chat")
            return GetawayApp(
                folder if self.start == "chat" else GameFile.open(folder / "tam.toml")
            )
        if self.start is None:
            return GetawayApp()
        path = Path(folder.name, f"{self.start}.toml")
        if self.start == "damaged":
            path.write_bytes(path.with_stem("contest").read_bytes()[:-20])
            return GetawayApp(path)
        return GetawayApp(GameFile.open(path) if self.start else folder, players=self.players)

    async def play(self, pilot):
        await settle(pilot)
        for key in self.keys.split():
            if key == "PASTE":
                await paste(pilot, _PASTED)
            else:
                await press(pilot, *(key[1:] if key.startswith("'") else [key]))


def _write_chat_campaign(dated):
    """Its dates count from today, so a scene that shows one is not `dated`."""
    folder = chatting.chat_campaign(name="The fen").folder
    games = {"Fern": (0, "9,3"), "Pip": (-2, "pred=7"), "Tam": (0, "5,15")}
    for number, (prey, (first_day, answers)) in enumerate(games.items()):
        setup = {"first_day": chatting.day(first_day)} if dated else {}
        pred = "Bog troll" if prey == "Fern" else "Grumblemaw"
        path = chatting.public_game(prey, answers=answers, pred=pred, seed=number, **setup)
        os.utime(path, (number, number))
    return folder


_PASTED = "".join(
    [
        chatting.avrae("tamsin", 14),
        chatting.avrae("old grum", 9, comment="Tam"),
        chatting.avrae("pip_pip", 6),
        chatting.avrae("tamsin", 11),
        chatting.avrae("tamsin", 3),
        chatting.from_bot("Dice Maiden", "🎲 pip_pip Request: 1d20+3 Roll: [14] = 17"),
        chatting.avrae("old grum", 12),
    ]
)


def _write_campaign(words):
    folder = home() / "marsh"
    for number, (name, (setup, answers)) in enumerate(_games(words).items()):
        path = write_game(setup | {"title": words["titles"].get(name, "")}, answers, name, folder)
        os.utime(path, (number, number))
    remember_game(path, GameFile.open(path).narrator.title)
    first, second, last = words["fates"]
    library = {
        "name": words["campaign"],
        "roster": [
            {"name": words["party"], "kind": "party", "speed": "90' (30')", "size": 5},
            {"name": words["gnolls"], "speed": "120' (40')", "size": "1d6 (3d6)"},
            {"name": words["ship"], "kind": "ship", "speed": "360' (120')"},
        ],
        "tables": {
            words["table"]: [
                {"section": 1, "text": first},
                {"section": 1, "text": second},
                {"section": 4, "text": last, "effect": "senseless", "points": -1},
            ]
        },
    }
    Campaign(folder).library_path.write_text(tomli_w.dumps(library), encoding="utf-8")
    return folder


# A word after ' is typed letter by letter.
_RULES = "tab tab tab tab space down down space down down space down '5"
MAIN = {
    "home": Scene(None),
    "campaign": Scene(""),
    "contest-setup": Scene("", f"f3 enter {_RULES}"),
    "chase-setup": Scene("", "f3 down down enter enter '8 enter '90"),
    "contest": Scene("contest"),
    "dungeon": Scene("dungeon"),
    "wilderness": Scene("wilderness"),
    "water": Scene("water"),
    "recap": Scene("finished"),
    "menu": Scene("dungeon", "f2"),
    "review": Scene("contest", "f3"),
    "odds": Scene("contest", "f4"),
    "help": Scene("contest", "f1"),
    "roster": Scene("", "f4"),
    "tables": Scene("", "ctrl+f"),
    "settings": Scene(None, "f9"),
}
OTHERS = {
    "members": Scene("party-in-a-dungeon", "ctrl+g"),
    "split": Scene("party-in-a-dungeon", "ctrl+g ctrl+s space '4"),
    "obstacle": Scene("party-in-a-dungeon", "'6 enter"),
    "terrain": Scene("party-on-hexes", "down enter"),
    "rules": Scene("contest", "ctrl+t"),
    "who-is-caught": Scene("party-caught", "f8"),
    "new-game": Scene("", "f3"),
    "setup-mistake": Scene("", "f3 enter down down '400"),
    "refused-answer": Scene("water", "'9 enter"),
    "note": Scene("contest", "ctrl+n 'Hush"),
    "one-die": Scene("gone", "'Wren space '14 enter"),
    "fix": Scene("contest", "f3 up enter"),
    "fix-before": Scene("dungeon", "f3 ctrl+n"),
    "fix-preview": Scene("contest", "f3 up enter '3,18 enter"),
    "roster-entry": Scene("", "f4 enter"),
    "table-entry": Scene("", "ctrl+f down enter"),
    "import": Scene("", "ctrl+f ctrl+o '1-3.Fog enter '4-6.Rain"),
    "file-picker": Scene(None, "ctrl+o 'marsh/"),
    "campaign-log": Scene("", "ctrl+e"),
    "share": Scene("contest", "f3 f7"),
    "rulebook": Scene(None, "f1 enter down"),
    "players": Scene("wilderness", players=True),
    "chat": Scene("chat", "ctrl+o ctrl+o", size=(110, 14)),
    "inbox": Scene("chat-game", "PASTE"),
    "waiting-for-players": Scene("chat-game"),
    "who-plays": Scene("chat", "f2 'whom enter"),
    "discord": Scene("chat-game", "f2 'channel enter"),
    "damaged": Scene("damaged"),
    "light": Scene("contest", theme="light"),
    "wide": Scene("wilderness", size=(120, 40)),
    "narrow": Scene("contest", size=(50, 24)),
    "advice": Scene("contest", "ctrl+a"),
    "players-large": Scene("contest", size=LARGE, players=True),
    "party-large": Scene("party-in-a-dungeon", size=LARGE),
    "hexes-large": Scene("party-on-hexes", size=LARGE),
    "contest-large-ru": Scene("contest", size=LARGE, language="ru"),
    "contest-vast": Scene("contest", size=(180, 50)),
} | {
    f"{name}-large": MAIN[name]._replace(size=LARGE)
    for name in ("home", "campaign", "contest-setup", "chase-setup", "contest", "recap", "odds")
}
SCENES = (
    MAIN
    | OTHERS
    | {name: Scene(name) for name in EXTREMES}
    | {f"{name}-ru": scene._replace(language="ru") for name, scene in MAIN.items()}
)
