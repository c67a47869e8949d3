"""Fate tables at a glance, an entry a line."""

from collections.abc import Mapping

from core.contest.fates import Table
from tui.lines import Line, clip


def draw_tables(tables: Mapping[str, Table], width: int, height: int) -> list[Line]:
    """The tables share the height, and one that is cut short ends in an ellipsis."""
    tables = {name: table for name, table in tables.items() if table}
    lines: list[Line] = []
    for name, table in tables.items():
        rows: list[Line] = [
            [(f"{fate.section} ", "accent"), (clip(fate.words, width - 2), "")]
            for fate in sorted(table, key=lambda fate: fate.section)
        ]
        if len(rows) > (room := max(height // len(tables) - 1, 1)):
            rows[room - 1 :] = [[("…", "dim")]]
        lines += [[(name, "heading")], *rows]
    return lines
