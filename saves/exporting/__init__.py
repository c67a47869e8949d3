"""Logs for other people to read."""

# Each format, and the ending of its file.
SUFFIXES = {"text": ".txt", "markdown": ".md", "discord": ".txt", "html": ".html", "json": ".json"}
# The formats that are made to be handed on, and so give the players' copy unless told otherwise.
FOR_PLAYERS = ("discord", "html")
