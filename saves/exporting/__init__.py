"""Logs for other people to read."""

# Each format, and the ending of its file.
SUFFIXES = {"text": ".txt", "markdown": ".md", "discord": ".txt", "html": ".html", "json": ".json"}
