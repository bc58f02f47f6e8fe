"""Rows of numbered cells to move a marker along."""

import math
from collections.abc import Sequence

from mapkit.render.blocks import Block, column, row, words
from mapkit.render.palette import INK, MUTED, ink_on, paler
from mapkit.render.scene import Shape, rounded_box


def track(
    numbers: range,
    width: float,
    cell: float,
    colour: str,
    *,
    strong: int | None = None,
    ready: int | None = None,
    most_rows: int = 2,
) -> Block:
    """A cell for each number, or if that is too many, a row for each decimal place.

    The `strong` one is filled, and the `ready` one says so.
    """
    across = int(width / (cell * 0.82))
    if len(numbers) > across * most_rows:
        return _by_digits(max(numbers), width, cell, colour)
    slots = len(numbers) + (ready is not None)
    across = math.ceil(slots / math.ceil(slots / across))
    each = min(width / across, cell * 1.25)
    cells = [
        _cell("Ready", 2 * each, cell, colour, True)
        if number == ready
        else _cell(str(number), each, cell, colour, number == strong)
        for number in numbers
    ]
    return column(row(part) for part in _in_rows(cells, across * each))


def _in_rows(cells: Sequence[Block], width: float) -> list[list[Block]]:
    rows: list[list[Block]] = [[]]
    for cell in cells:
        if sum(other.width for other in rows[-1]) + cell.width > width + 1e-6:
            rows.append([])
        rows[-1].append(cell)
    return rows


def _by_digits(most: int, width: float, cell: float, colour: str) -> Block:
    """One marker in each row; the number is their sum."""
    each, rows = min(width / 10, cell * 1.25), []
    for unit in (10**power for power in reversed(range(len(str(most))))):
        numbers = range(0, min(most, 9 * unit) + 1, unit)
        rows.append(row(_cell(str(number), each, cell, colour, False) for number in numbers))
    said = f"Up to {most:,}: one marker a row, added up."
    return column([*rows, words(said, min(cell * 0.5, 2.8), colour=MUTED).within(width, cell)])


def _cell(text: str, width: float, height: float, colour: str, is_strong: bool) -> Block:
    fill = colour if is_strong else paler(colour, 0.1)
    face = Shape(
        rounded_box((0.2, 0.2, width - 0.2, height - 0.2), height * 0.14), fill, colour, 0.15
    )
    ink = ink_on(colour) if is_strong else INK
    label = words(text, min(height * 0.58, 4.4), "bold", ink).within(width - 0.9, height)
    return Block(
        width, height, [face, label.at((width - label.width) / 2, (height - label.height) / 2)]
    )
