"""From so many columns a screen has previews, and from so many rows it has room to spare."""

WIDE, TALL = 120, 28

# The classes that a screen has for the style sheet, each with the size at which it begins.
WIDTHS = [(0, "-narrow"), (80, "-usual"), (WIDE, "-wide")]
HEIGHTS = [(0, "-low"), (TALL, "-tall")]


def size_classes(width: int, height: int) -> list[str]:
    return [
        next(name for least, name in reversed(classes) if size >= least)
        for size, classes in ((width, WIDTHS), (height, HEIGHTS))
    ]
