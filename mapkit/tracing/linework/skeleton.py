"""The centre lines of a sparse mask. The work goes with its pixels, not with the picture's."""

import numpy as np
import shapely

from mapkit.geometry.lines import Lines, merge_lines
from mapkit.geometry.masks import Mask
from mapkit.geometry.shapes import Ints

_AROUND = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))


def centre_lines(mask: Mask) -> Lines:
    """Lines through the pixels' centres, each from one end or junction to the next."""
    grid = np.pad(mask, 1)
    width, flat = grid.shape[1], grid.reshape(-1)
    left = _thin(flat, width)
    east, south, west = flat[left + 1], flat[left + width], flat[left - 1]
    # A slanting step beside two straight ones would make a triangle of every stair.
    steps = {
        1: east,
        width: south,
        width + 1: flat[left + width + 1] & ~east & ~south,
        width - 1: flat[left + width - 1] & ~west & ~south,
    }
    ends = np.concatenate([np.c_[left[on], left[on] + step] for step, on in steps.items()])
    if not len(ends):
        return np.empty(0, object)
    points = np.stack([ends % width, ends // width], axis=2) - 0.5
    return merge_lines(np.asarray(shapely.linestrings(points)))


def _thin(flat: Mask, width: int) -> Ints:
    """Peel the mask in place (Guo and Hall, 1989), and give the pixels that are left."""
    left, tables = np.flatnonzero(flat), _removable()
    while True:
        before = len(left)
        for table in tables:
            code = np.zeros(len(left), np.uint8)
            for bit, (down, right) in enumerate(_AROUND):
                code |= flat[left + down * width + right].view(np.uint8) << bit
            gone = table[code]
            flat[left[gone]] = False
            left = left[~gone]
        if len(left) == before:
            return left


def _removable() -> tuple[Mask, Mask]:
    """For each of the two passes, whether a pixel goes, by its eight neighbours as bits."""
    n, ne, e, se, s, sw, w, nw = ((np.arange(256) >> bit & 1).astype(bool) for bit in range(8))
    pieces = np.sum([~n & (ne | e), ~e & (se | s), ~s & (sw | w), ~w & (nw | n)], axis=0)
    sides = np.minimum(
        np.sum([nw | n, ne | e, se | s, sw | w], axis=0),
        np.sum([n | ne, e | se, s | sw, w | nw], axis=0),
    )
    spare = (pieces == 1) & (sides >= 2) & (sides <= 3)
    return spare & ~((s | sw | ~nw) & w), spare & ~((n | ne | ~se) & e)
