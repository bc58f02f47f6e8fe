"""Which boxes touch which, on plain arrays.

An `STRtree` answers the same question, but only of geometries, and making one geometry for every
segment of every outline costs more than the search.
"""

import numpy as np

from mapkit.geometry.shapes import Floats, Ints, spans


def touching_boxes(first: Floats, second: Floats) -> tuple[Ints, Ints]:
    """Index pairs of the boxes (x0, y0, x1, y1) in two arrays that touch, each pair once."""
    if not len(first) or not len(second):
        return np.empty(0, np.intp), np.empty(0, np.intp)
    origin = np.minimum(first[:, :2].min(axis=0), second[:, :2].min(axis=0))
    cell = _cell_size(first, second, origin)
    a_cells, b_cells = (
        ((boxes - np.tile(origin, 2)) / cell).astype(np.intp) for boxes in (first, second)
    )
    rows = int(max(a_cells[:, 3].max(), b_cells[:, 3].max())) + 1
    a, a_key, a_edge = _entries(a_cells, rows)
    b, b_key, b_edge = _entries(b_cells, rows)
    order = np.argsort(b_key)
    b, b_key, b_edge = b[order], b_key[order], b_edge[order]
    left, right = spans(np.searchsorted(b_key, a_key), np.searchsorted(b_key, a_key, "right"))
    # Two boxes can share many cells. The first is in the first column of one and first row of one.
    once = (a_edge[left] | b_edge[right]) == 3
    a, b = a[left[once]], b[right[once]]
    for axis in (0, 1):
        touch = (first[a, axis] <= second[b, axis + 2]) & (second[b, axis] <= first[a, axis + 2])
        a, b = a[touch], b[touch]
    return a, b


def _cell_size(first: Floats, second: Floats, origin: Floats) -> float:
    """The smallest of a doubling series at which a box lies in only a few cells on average."""
    size = np.vstack([first[:, 2:] - first[:, :2], second[:, 2:] - second[:, :2]])
    extent = float(max((first[:, 2:] - origin).max(), (second[:, 2:] - origin).max()))
    area, sides = float((size[:, 0] * size[:, 1]).mean()), float(size.mean()) * 2
    cell = max(extent / 2**24, 1e-3)
    while area / cell**2 + sides / cell > 2:
        cell *= 2
    return cell


def _entries(cells: Ints, rows: int) -> tuple[Ints, Ints, Ints]:
    """Each box in each of its cells: the box, the cell, and bits for its first column and row."""
    box, column = spans(cells[:, 0], cells[:, 2] + 1)
    strip, row = spans(cells[box, 1], cells[box, 3] + 1)
    box, column = box[strip], column[strip]
    edge = (column == cells[box, 0]).astype(np.int8) + 2 * (row == cells[box, 1]).astype(np.int8)
    return box, column * rows + row, edge
