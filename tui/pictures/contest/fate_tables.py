"""Fate tables at a glance, an entry a line."""

from collections.abc import Mapping

from core.contest.fates import RollTable
from core.contest.table_dice import die_name
from tui.lines import Line, clip


def draw_tables(tables: Mapping[str, RollTable], width: int, height: int) -> list[Line]:
    """The tables share the height, and one that is cut short ends in an ellipsis."""
    tables = {name: table for name, table in tables.items() if table.entries}
    lines: list[Line] = []
    for name, table in tables.items():
        margin = max(len(fate.span) for fate in table.entries) + 1
        rows: list[Line] = [
            [(fate.span.ljust(margin), "accent"), (clip(fate.words, width - margin), "")]
            for fate in sorted(table.entries, key=lambda fate: fate.section)
        ]
        if len(rows) > (room := max(height // len(tables) - 1, 1)):
            rows[room - 1 :] = [[("…", "dim")]]
        lines += [[(name, "heading"), (f" · {die_name(table.die)}", "dim")], *rows]
    return lines
