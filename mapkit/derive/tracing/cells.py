"""The cells that a drawing's lines enclose, each reaching to the middle of its lines."""

import numpy as np

from mapkit.derive.tracing import masks, patches
from mapkit.derive.tracing.ink import Drawing
from mapkit.derive.tracing.masks import Field, Labels

_BREAK = 1 / 120
"""Of the drawing's longer side: the widest break in a line that is closed."""
_SPECK = 1 / 300
"""Of the same: the side of the smallest square that is a cell, and not the eye of a letter."""
_INKED = 0.35
"""The share of a border that must be drawn. Dashed lines reach it."""


def cells_of(drawing: Drawing) -> Labels:
    """Every pixel's cell, the paper round the board included. All 0 if there is none."""
    longest = max(drawing.ink.shape)
    room = masks.distance_to(drawing.ink).clip(max=longest)
    seeds = _trapped(room, max(longest * _BREAK / 2, drawing.width, 4))
    with np.errstate(divide="ignore"):
        cells = patches.flooded(seeds, 1 / room)
    least = max(longest * _SPECK, 2 * drawing.width, 4) ** 2
    cells = _rejoined(cells, drawing, least)[cells]
    cells[(masks.sizes(cells) < least)[cells]] = 0
    return _in_one_piece(patches.nearest(cells))


def _trapped(room: Field, radius: float) -> Labels:
    """Where a ball can roll without leaving by a break; smaller balls find the smaller cells."""
    seeds = np.zeros(room.shape, np.int32)
    while True:
        found = masks.pieces(room > radius)
        fresh = masks.sizes(found, seeds > 0) == 0
        fresh[0] = False
        numbers = np.where(fresh, np.cumsum(fresh) + seeds.max(), 0).astype(np.int32)
        seeds += numbers[found]
        if radius < 2:
            return seeds
        radius = max(radius / 1.7, 1.5)


def _rejoined(cells: Labels, drawing: Drawing, least: float) -> Labels:
    """Each cell's new number, once those that only a narrow place parted are one again."""
    touching = patches.contacts(patches.nearest(cells))
    bare = touching.totals(~drawing.ink)
    drawn = touching.lengths - bare
    broken = (drawn >= _INKED * touching.lengths) & (drawn > 2 * drawing.width + 4)
    size, heirs = masks.sizes(cells), np.arange(int(cells.max()) + 1, dtype=np.int32)

    def heir(cell: int) -> int:
        while heirs[cell] != cell:
            heirs[cell] = heirs[heirs[cell]]
            cell = int(heirs[cell])
        return cell

    order = np.argsort(drawn / touching.lengths, kind="stable")
    for index in order[bare[order] > 0]:
        a, b = sorted((heir(int(cell)) for cell in touching.pairs[index]), key=size.__getitem__)
        if a != b and (not broken[index] or size[a] < 4 * least):
            heirs[a] = b
            size[b] += size[a]
    return np.array([heir(cell) for cell in range(len(heirs))], np.int32)


def _in_one_piece(cells: Labels) -> Labels:
    """Stray pixels, cut off from their cell at a corner, go to the cell around them."""
    parts = patches.parted(cells)
    size, owner = masks.sizes(parts), np.zeros(int(parts.max()) + 1, np.int32)
    owner[parts] = cells
    largest = np.zeros(int(cells.max()) + 1, np.intp)
    np.maximum.at(largest, owner, size)
    stray = size < largest[owner]
    if not stray[1:].any():
        return cells
    return patches.flooded(np.where(stray[parts], 0, cells), np.ones(cells.shape, np.float32), 1)
