"""From so many columns a screen has previews, and from so many rows it has room to spare."""

WIDE, TALL = 120, 28
