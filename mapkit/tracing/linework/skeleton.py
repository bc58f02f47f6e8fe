"""The centre lines of a sparse mask. The work goes with its pixels, not with the picture's."""

from itertools import chain, cycle

import numpy as np
import shapely

from mapkit.geometry.lines import Lines
from mapkit.geometry.masks import Mask
from mapkit.geometry.shapes import Ints

_AROUND = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))


def centre_lines(mask: Mask, least: float = 0) -> Lines:
    """Lines through the pixels' centres, each from one end or junction to the next.

    Those of fewer than `least` steps are left out.
    """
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
    pixels, line = _follow_steps(ends)
    long = (np.bincount(line) > least)[line]
    points = np.stack([pixels % width, pixels // width], axis=1)[long] - 0.5
    indices = np.unique(line[long], return_inverse=True)[1]
    return (
        np.asarray(shapely.linestrings(points, indices=indices))
        if long.any()
        else np.empty(0, object)
    )


def _follow_steps(ends: Ints) -> tuple[Ints, Ints]:
    """String steps between two pixels into lines. Gives their pixels in order, and each one's line.

    It does what merging one-pixel lines in GEOS does, without making a shape of each.
    """
    pixels = ends.ravel()  # Step n has the ends 2n and 2n + 1.
    order = np.argsort(pixels, kind="stable")
    _, first, counts = np.unique(pixels[order], return_index=True, return_counts=True)
    one, other = order[first[counts == 2]], order[first[counts == 2] + 1]
    joined = np.full(len(pixels), -1)
    joined[one], joined[other] = other, one
    onward, is_walked = joined.tolist(), bytearray(len(ends))
    walked: list[int] = []
    starts = []
    # Loops have no loose end to start from, so they come last.
    for end in chain(np.flatnonzero(joined < 0).tolist(), range(0, len(pixels), 2)):
        if not is_walked[end >> 1]:
            starts.append(len(walked))
            walked.append(end)
            while end >= 0 and not is_walked[end >> 1]:
                is_walked[end >> 1] = True
                walked.append(end ^ 1)
                end = onward[end ^ 1]
    return pixels[walked], np.repeat(np.arange(len(starts)), np.diff([*starts, len(walked)]))


def _thin(flat: Mask, width: int) -> Ints:
    """Peel the mask in place (Guo and Hall, 1989), and give the pixels that are left."""
    around = [down * width + right for down, right in _AROUND]
    pixels = due = np.flatnonzero(flat)
    # A pixel that both passes have kept stays, until a neighbour goes.
    passes_due = flat.view(np.uint8) * np.uint8(2)
    for table in cycle(_removable()):
        if not len(due):
            break
        code, corner = np.zeros(len(due), np.uint8), due - width - 1
        for step in reversed(around):
            code += code + flat[width + 1 + step :].take(corner)
        gone = due.compress(table.take(code))
        flat[gone] = False
        passes_due[due] -= 1
        next_due = [due.compress(flat.take(due) & (passes_due.take(due) > 0))]
        for step in around:
            beside = (gone + step).compress(flat.take(gone + step))
            next_due.append(beside.compress(passes_due.take(beside) == 0))
            passes_due[beside] = 2
        due = np.sort(np.concatenate(next_due), kind="stable")
    return pixels[flat[pixels]]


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
