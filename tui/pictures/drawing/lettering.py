"""Letters and digits drawn in blocks, to be read from across a table."""

# Each is five rows of dots, from the top. There are letters for the outcomes and the app's name.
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
    ".": ". . . . #",
    ",": ". . . # #",
    "%": "##..# ##.#. ..#.. .#.## #..##",
    "?": "### ..# .## ... .#.",
    "A": ".#. #.# ### #.# #.#",
    "C": ".## #.. #.. #.. .##",
    "D": "##. #.# #.# #.# ##.",
    "E": "### #.. ##. #.. ###",
    "G": ".### #... #.## #..# .###",
    "H": "#.# #.# ### #.# #.#",
    "L": "#.. #.. #.. #.. ###",
    "N": "#..# ##.# #.## #..# #..#",
    "O": ".##. #..# #..# #..# .##.",
    "P": "##. #.# ##. #.. #..",
    "R": "##. #.# ##. #.# #.#",
    "S": ".## #.. .#. ..# ##.",
    "T": "### .#. .#. .#. .#.",
    "U": "#.# #.# #.# #.# ###",
    "W": "#...# #...# #.#.# #.#.# .#.#.",
    "Y": "#.# #.# .#. .#. .#.",
    "Б": "### #.. ##. #.# ##.",
    "В": "##. #.# ##. #.# ##.",
    "Г": "### #.. #.. #.. #..",
    "И": "#..# #..# #.## ##.# #..#",
    "К": "#.# #.# ##. #.# #.#",
    "Л": ".### .#.# .#.# .#.# #..#",
    "М": "#...# ##.## #.#.# #...# #...#",
    "П": "### #.# #.# #.# #.#",
    "У": "#.# #.# .## ..# ##.",
    "Ь": "#.. #.. ##. #.# ##.",
}
_LOOKALIKES = str.maketrans("АЕНОРСТ", "AEHOPCT")
_HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}
SMALL, LARGE, HUGE = 3, 5, 10


def lettering(text: str, width: int, height: int) -> list[str]:
    """The largest drawing of some text that fits, or failing any, the text itself."""
    glyphs = [_GLYPHS.get(each, "").split() for each in text.upper().translate(_LOOKALIKES)]
    if text and all(glyphs):
        dots = [".".join(row) for row in zip(*glyphs, strict=True)]
        # A cell is twice as tall as it is wide.
        if scale := min(height // LARGE, width // (2 * len(dots[0]))):
            cells = str.maketrans({"#": "██" * scale, ".": "  " * scale})
            return [row.translate(cells) for row in dots for _again in range(scale)]
        if height >= SMALL and len(dots[0]) <= width:
            dots.append("." * len(dots[0]))
            pairs = zip(dots[::2], dots[1::2], strict=True)
            return ["".join(_HALVES[a + b] for a, b in zip(*pair, strict=True)) for pair in pairs]
    return [text.upper()]
