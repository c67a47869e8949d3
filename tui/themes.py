"""The themes: dark and light, each for many colours, for sixteen and for none.

All text has a contrast of 4.5 or more with whatever it can be drawn on.
"""

from typing import Literal, NamedTuple

from textual.theme import Theme

Depth = Literal["many", "sixteen", "none"]
Tone = Literal[
    "",
    "dim",
    "faint",
    "strong",
    "prose",
    "heading",
    "odds",
    "accent",
    "good",
    "bad",
    "lit",
    "selected",
    "quarry",
    "hunter",
    "quarry-band",
    "hunter-band",
]

# Each tone as a Textual style, in the colours of whichever theme is in use.
TONES: dict[Tone, str] = {
    "": "",
    "dim": "$muted",
    # For grids and walls, never for words.
    "faint": "$frame",
    "strong": "bold",
    "prose": "italic",
    "heading": "bold $primary",
    "odds": "$primary",
    "accent": "bold $accent",
    "good": "$success",
    "bad": "bold $error",
    "lit": "bold $lit on $lit-ground",
    "selected": "bold $background on $primary",
    # The side that would get away, and the side that would stop it.
    "quarry": "$quarry",
    "hunter": "$hunter",
    "quarry-band": "bold $background on $quarry",
    "hunter-band": "bold $background on $hunter",
}


class Palette(NamedTuple):
    ink: str
    muted: str
    primary: str
    accent: str
    good: str
    bad: str
    quarry: str
    hunter: str
    frame: str
    # The grounds: of the screen, of a line to type in, and of the bars.
    ground: str
    surface: str
    panel: str
    # The row that is pointed at.
    lit: str
    lit_ground: str


_DARK = Palette(
    ink="#e4e1d9",
    muted="#a8aeb8",
    primary="#86b7f0",
    accent="#f0c674",
    good="#9fd68b",
    bad="#ffa194",
    quarry="#7fe6c4",
    hunter="#ff9660",
    frame="#566070",
    ground="#15181d",
    surface="#24272d",
    panel="#2b2e35",
    lit="#ffd98a",
    lit_ground="#3b414d",
)
_LIGHT = Palette(
    ink="#22252a",
    muted="#55575c",
    primary="#14528a",
    accent="#6b3400",
    good="#1c5f1a",
    bad="#a01c14",
    quarry="#005f55",
    hunter="#a02a00",
    frame="#9a9484",
    ground="#faf7f0",
    surface="#ebe8e0",
    panel="#e3e0d8",
    lit="#4d2a00",
    lit_ground="#f3d99c",
)

# Each of these is drawn as the terminal's own colour of that name. Terminals disagree on the
# shades, so only the pairs that are legible in the usual sets are used.
_BLACK, _RED, _BLUE, _MAGENTA, _GREY = "#000000", "#aa0000", "#0000aa", "#aa00aa", "#aaaaaa"
_DARK_GREY, _BRIGHT_RED, _GREEN, _YELLOW = "#555555", "#ff5555", "#55ff55", "#ffff55"
_CYAN, _WHITE = "#55ffff", "#ffffff"


def _two_tone(ink: str, ground: str) -> Palette:
    plain = Palette._make([ink] * len(Palette._fields))
    return plain._replace(frame=_DARK_GREY, ground=ground, surface=ground, panel=ground, lit=ground)


_PALETTES: dict[tuple[str, Depth], Palette] = {
    ("dark", "many"): _DARK,
    ("light", "many"): _LIGHT,
    ("dark", "sixteen"): _two_tone(_WHITE, _BLACK)._replace(
        muted=_GREY,
        primary=_CYAN,
        accent=_YELLOW,
        good=_GREEN,
        bad=_BRIGHT_RED,
        quarry=_GREEN,
        hunter=_BRIGHT_RED,
        lit_ground=_YELLOW,
    ),
    ("light", "sixteen"): _two_tone(_BLACK, _WHITE)._replace(
        accent=_MAGENTA, good=_BLUE, bad=_RED, quarry=_BLUE, hunter=_RED, lit_ground=_BLUE
    ),
    ("dark", "none"): _two_tone(_WHITE, _BLACK)._replace(muted=_GREY),
    ("light", "none"): _two_tone(_BLACK, _WHITE),
}


def _theme(shade: str, depth: Depth, palette: Palette) -> Theme:
    return Theme(
        name=f"getaway-{shade}-{depth}",
        primary=palette.primary,
        accent=palette.accent,
        success=palette.good,
        error=palette.bad,
        foreground=palette.ink,
        background=palette.ground,
        surface=palette.surface,
        panel=palette.panel,
        dark=shade == "dark",
        variables={
            "muted": palette.muted,
            "frame": palette.frame,
            "quarry": palette.quarry,
            "hunter": palette.hunter,
            "lit": palette.lit,
            "lit-ground": palette.lit_ground,
            "input-cursor-foreground": palette.ground,
            "input-cursor-background": palette.ink,
        },
    )


THEMES = {key: _theme(*key, palette) for key, palette in _PALETTES.items()}
