"""What the sections of both reports share."""

from collections.abc import Mapping, Sequence

from mapkit.model import Pair
from mapkit.render.report_parts import Section

ROWS = 8
"""The most that a table of regions lists."""


def table_or_note(
    title: str,
    if_none: str,
    head: tuple[str, ...],
    rows: Sequence[Sequence[object]],
    name_columns: int = 1,
) -> Section:
    return Section(title, [], head, rows, name_columns) if rows else Section(title, [if_none])


def broken_road_notes(stage: str, steps: Sequence[Pair], names: Mapping[str, str]) -> list[str]:
    return [
        f'The road of "{stage}" is cut: no walker can go from {names[a]} to {names[b]}.'
        for a, b in steps[:ROWS]
    ]
