"""The dungeon chase."""
