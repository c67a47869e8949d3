"""A game's file: its record, its formats, and recovery from damage."""
