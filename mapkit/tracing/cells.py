"""The cells that a drawing's lines enclose, each reaching to the middle of its lines."""

import heapq
from dataclasses import dataclass

import numpy as np

from mapkit.geometry import masks, patches
from mapkit.geometry.masks import Field, Labels, Mask
from mapkit.tracing.ink import LineArt

_BREAK = 1 / 120
"""Of the drawing's longer side: the widest break in a line that is closed."""
_SPECK = 1 / 300
"""Of the same: the side of the smallest square that is a cell, and not the eye of a letter."""
_POCKET = 1 / 100
"""The same over a screenshot, whose shadows shut in pockets beside the lines."""
_INKED = 0.35
"""The share of a border that must be drawn. Dashed lines reach it."""


def cells_of(drawing: LineArt) -> Labels:
    """Every pixel's cell, the paper round the board included. All 0 if there is none."""
    longest = max(drawing.ink.shape)
    room = masks.distance_to(drawing.ink).clip(max=longest)
    seeds = _trap_balls(room, max(longest * _BREAK / 2, drawing.width, 4))
    with np.errstate(divide="ignore"):
        cells = patches.flood_from_seeds(seeds, 1 / room)
    speck = _POCKET if drawing.over_screenshot else _SPECK
    least = max(longest * speck, 2 * drawing.width, 8) ** 2
    # Specks go first, or the light dots of a patterned line would be ways through it.
    paper = masks.pieces(~drawing.ink)
    specks = (masks.sizes(paper) < least)[paper] & ~drawing.ink
    cells[specks] = 0
    cells = _rejoin_cells(cells, drawing.ink | specks, drawing.heaviest, least)[cells]
    cells[(masks.sizes(cells) < least)[cells]] = 0
    return patches.nearest(cells)


def without_slivers(cells: Labels, drawing: LineArt, but: Mask) -> Labels:
    """Share out the cells that are only the space between two strokes of one line."""
    roomy = masks.sizes(cells, masks.distance_to(drawing.ink) > max(drawing.width * 0.7, 2.5)) > 0
    return _in_one_piece(patches.nearest(np.where((roomy | but)[cells], cells, 0)))


def _trap_balls(room: Field, radius: float) -> Labels:
    """Where a ball can roll without leaving by a break; smaller balls find the smaller cells."""
    seeds = np.zeros(room.shape, np.int32)
    while True:
        found = masks.pieces(room > radius)
        fresh = masks.sizes(found, seeds > 0) == 0
        fresh[0] = False
        numbers = np.where(fresh, np.cumsum(fresh) + seeds.max(), 0).astype(np.int32)
        seeds += numbers[found]
        if radius == 0:
            return seeds
        radius = radius / 1.7 if radius > 3 else 0


@dataclass(frozen=True)
class _Seam:
    """The pixels of border between two cells: in all, and along a line."""

    length: float = 0
    drawn: float = 0

    def __add__(self, other: "_Seam") -> "_Seam":
        return _Seam(self.length + other.length, self.drawn + other.drawn)


def _rejoin_cells(cells: Labels, ink: Mask, heaviest: float, least: float) -> Labels:
    """Each cell's new number, once those that no real line parts are one again.

    The barest borders go first, and each merge makes longer borders, which are judged more surely.
    """
    touching = patches.contacts(patches.nearest(cells))
    drawn = touching.lengths - touching.totals(~ink)
    size, merges = masks.sizes(cells), []
    seams: list[dict[int, _Seam]] = [{} for _ in size]
    queue = []
    for (a, b), *numbers in zip(touching.pairs.tolist(), touching.lengths, drawn, strict=True):
        seams[a][b] = seams[b][a] = seam = _Seam(*map(float, numbers))
        queue.append((seam.drawn / seam.length, a, b))
    heapq.heapify(queue)
    while queue and queue[0][0] < 1:
        share, *two = heapq.heappop(queue)
        a, b = sorted(two, key=size.__getitem__)
        seam = seams[a].get(b, _Seam(1, 1))
        # Across a narrow place, a border is inked only where it runs into the line on each side.
        minor = seam.drawn <= 2 * heaviest + 4 or size[a] < 16 * least
        if share != seam.drawn / seam.length or (share >= _INKED and not minor):
            continue
        merges.append((a, b))
        size[b] += size[a]
        del seams[a][b], seams[b][a]
        while seams[a]:
            other, seam = seams[a].popitem()
            del seams[other][a]
            seams[b][other] = seams[other][b] = seam = seam + seams[b].get(other, _Seam())
            heapq.heappush(queue, (seam.drawn / seam.length, b, other))
    heirs = np.arange(len(size), dtype=np.int32)
    for a, b in reversed(merges):
        heirs[a] = heirs[b]
    return heirs


def _in_one_piece(cells: Labels) -> Labels:
    """Stray pixels, cut off from their cell at a corner, go to the cell around them."""
    parts = patches.label_pieces(cells)
    size, owner = masks.sizes(parts), np.zeros(int(parts.max()) + 1, np.int32)
    owner[parts] = cells
    largest = np.zeros(int(cells.max()) + 1, np.intp)
    np.maximum.at(largest, owner, size)
    stray = size < largest[owner]
    if not stray[1:].any():
        return cells
    return patches.flood_from_seeds(
        np.where(stray[parts], 0, cells), np.ones(cells.shape, np.float32), 1
    )
