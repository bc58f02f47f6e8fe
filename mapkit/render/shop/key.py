"""The name, credit and legend as cards that can stand in the spare room of a shop's board."""

import math
from collections.abc import Iterator

from mapkit.render.blocks import Block, column, row
from mapkit.render.pages import legend
from mapkit.render.pages.legend_band import heading
from mapkit.render.pages.plate import Plate
from mapkit.render.palette import INK, PANEL
from mapkit.render.scene import Shape, rounded_box

_PADDING, _GAP = 4.0, 3.0


def key_forms(plate: Plate, size: float) -> Iterator[list[Block]]:
    """Each way to set the key, the tidiest first: as one card, or as two."""
    cells = legend.cells(plate.drawing, spires=bool(plate.counters))
    cells.insert(0, heading(plate.title, plate.drawing.plan.board.credit, legend.ENTRY))
    for cards in (1, 2):
        each = math.ceil(len(cells) / cards)
        for across in (2, 1, 3, 4):
            parts = (cells[start : start + each] for start in range(0, len(cells), each))
            yield [_card(part, across).scaled(size) for part in parts]


def _card(cells: list[Block], across: int) -> Block:
    rows = (cells[start : start + across] for start in range(0, len(cells), across))
    table = column([row((c.widened(legend.ENTRY) for c in some), _GAP, 0) for some in rows], 2.2)
    width, height = table.width + 2 * _PADDING, table.height + 2 * _PADDING
    back = Shape(rounded_box((0, 0, width, height), 2.5), PANEL, INK, 0.3)
    return Block(width, height, [back, table.at(_PADDING, _PADDING)])
