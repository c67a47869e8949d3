"""Digits drawn in blocks, to be read from across a table."""

# Each is five rows of dots, from the top.
_GLYPHS = {
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# .## ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# ..# ..#",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    "?": "### ..# .## ... .#.",
}


def large_digits(text: str) -> list[str]:
    """The five rows that draw a number, or a question mark."""
    rows = (".".join(row) for row in zip(*(_GLYPHS[each].split() for each in text), strict=True))
    # A cell is twice as tall as it is wide.
    return [row.replace("#", "██").replace(".", "  ") for row in rows]
