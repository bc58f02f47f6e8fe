"""Which boxes touch which, on plain arrays.

An `STRtree` answers the same question, but only of geometries, and making one geometry for every
segment of every outline costs more than the search.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from mapkit.geometry.shapes import Floats, Ints, spans

# Few enough pairs that the work on them stays in the processor's cache.
_BATCH = 40_000


def touching_boxes(first: Floats, second: Floats) -> tuple[Ints, Ints]:
    """Index pairs of the boxes (x0, y0, x1, y1) in two arrays that touch, each pair once."""
    one, other = zip(*touching_batches(first, second), strict=True)
    return np.concatenate(one), np.concatenate(other)


def touching_batches(first: Floats, second: Floats) -> Iterator[tuple[Ints, Ints]]:
    """The same pairs in one batch or more, so that they need never all be in memory."""
    if not len(first) or not len(second):
        yield np.empty(0, np.intp), np.empty(0, np.intp)
        return
    # By columns, which numpy reduces and gathers from far faster than from rows of four.
    first, second = np.asfortranarray(first), np.asfortranarray(second)
    origin = np.minimum(first[:, :2].min(axis=0), second[:, :2].min(axis=0))
    cell = _cell_size(first, second, origin)
    a_cells, b_cells = (
        ((boxes - np.tile(origin, 2)) / cell).astype(np.intp) for boxes in (first, second)
    )
    rows = int(max(a_cells[:, 3].max(), b_cells[:, 3].max())) + 1
    a, a_key, a_edge = _entries(a_cells, rows)
    b, b_key, b_edge = _entries(b_cells, rows)
    # Most cells are empty, so they share the slots of a hash table.
    slots = 4 * len(b) + 1
    b_slot, a_slot = b_key % slots, a_key % slots
    order = np.argsort(b_slot)
    b, b_key, b_edge = b[order], b_key[order], b_edge[order]
    ends = np.concatenate([[0], np.bincount(b_slot, minlength=slots).cumsum()])
    starts, stops = ends[a_slot], ends[a_slot + 1]
    so_far = (stops - starts).cumsum()
    breaks = np.searchsorted(so_far, np.arange(_BATCH, so_far[-1], _BATCH))
    for begin, end in pairwise([0, *breaks, len(a)]):
        left, right = spans(starts[begin:end], stops[begin:end])
        left += begin
        # Of the cells that two boxes share, the first is in a first column and a first row.
        once = np.flatnonzero(((a_edge[left] | b_edge[right]) == 3) & (a_key[left] == b_key[right]))
        one, other = a[left[once]], b[right[once]]
        for axis in (0, 1):
            (low, high), (near, far) = first.T[axis::2], second.T[axis::2]
            touch = np.flatnonzero((low[one] <= far[other]) & (near[other] <= high[one]))
            one, other = one[touch], other[touch]
        yield one, other


def _cell_size(first: Floats, second: Floats, origin: Floats) -> float:
    """The smallest of a doubling series at which a box lies in only a few cells on average."""
    size = np.hstack([first.T[2:] - first.T[:2], second.T[2:] - second.T[:2]])
    extent = float(max((first[:, 2:] - origin).max(), (second[:, 2:] - origin).max()))
    area, sides = float((size[0] * size[1]).mean()), float(size.mean()) * 2
    cell = max(extent / 2**24, 1e-3)
    while area / cell**2 + sides / cell > 2:
        cell *= 2
    return cell


def _entries(cells: Ints, rows: int) -> tuple[Ints, Ints, Ints]:
    """Each box in each of its cells: the box, the cell, and bits for its first column and row."""
    left, top, right, bottom = cells.T
    box, column = spans(left, right + 1)
    strip, row = spans(top[box], bottom[box] + 1)
    box, column = box[strip], column[strip]
    edge = (column == left[box]).astype(np.int8) + 2 * (row == top[box]).astype(np.int8)
    return box, column * rows + row, edge
