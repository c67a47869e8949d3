"""The two themes. Every colour is chosen to stay legible as a grey, under NO_COLOR."""

from typing import Literal

from textual.theme import Theme

Tone = Literal[
    "",
    "dim",
    "faint",
    "strong",
    "heading",
    "odds",
    "accent",
    "good",
    "bad",
    "lit",
    "selected",
    "quarry",
    "hunter",
]

THEMES = {
    "dark": Theme(
        name="getaway-dark",
        primary="#6fb7c9",
        accent="#f0c674",
        success="#9fd68b",
        error="#ffa194",
        foreground="#e4e1d9",
        background="#171b21",
        surface="#262c36",
        panel="#2f3845",
        dark=True,
        variables={
            "muted": "#a0a6b0",
            "frame": "#566070",
            "quarry": "#7fe6c4",
            "hunter": "#ff9660",
        },
    ),
    "light": Theme(
        name="getaway-light",
        primary="#14607a",
        accent="#8a4b00",
        success="#256b1d",
        error="#a82314",
        foreground="#22252a",
        background="#faf7f0",
        surface="#ebe5d6",
        panel="#ddd5c2",
        dark=False,
        variables={
            "muted": "#5d6169",
            "frame": "#9a9484",
            "quarry": "#00634f",
            "hunter": "#851f00",
        },
    ),
}

# Each tone as a Textual style, in the colours of whichever theme is in use.
TONES: dict[Tone, str] = {
    "": "",
    "dim": "$muted",
    # For grids and walls, never for words.
    "faint": "$frame",
    "strong": "bold",
    "heading": "bold $primary",
    "odds": "$primary",
    "accent": "bold $accent",
    "good": "$success",
    "bad": "bold $error",
    "lit": "bold $accent on $panel",
    "selected": "$background on $primary",
    # The side that would get away, and the side that would stop it.
    "quarry": "$quarry",
    "hunter": "$hunter",
}
