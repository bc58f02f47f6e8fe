"""Which pixels lie in a shape: those whose centres do. So neighbours share no pixel."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from mapkit.geometry.shapes import Floats, Ints, spans

Mask = NDArray[np.bool_]
Grid = NDArray[np.float32]
Shapes = Sequence[BaseGeometry] | NDArray[np.object_]


@dataclass(frozen=True)
class Runs:
    """Pixels from column `start` up to `stop` in one row, sorted by the shape that owns them."""

    owner: Ints
    row: Ints
    start: Ints
    stop: Ints

    def sample(self, count: int) -> tuple[Ints, Ints, Ints]:
        """The owners that have pixels, and for each the rows and columns of `count` of them.

        They are evenly spread, and repeat in a shape that has fewer.
        """
        ends = np.cumsum(self.stop - self.start)
        totals = np.bincount(self.owner, self.stop - self.start).astype(np.intp)
        owners = np.flatnonzero(totals)
        # An even stride could fall on the same column of every row, so it wanders within a stride.
        steps = np.arange(count)
        shares = (steps + (steps * 0.6180339887 + 0.5) % 1) / count
        firsts = (np.cumsum(totals) - totals)[owners, None]
        places = firsts + (shares * totals[owners, None]).astype(np.intp)
        run = np.searchsorted(ends, places, "right")
        return owners, self.row[run], self.stop[run] - (ends[run] - places)


def edges_of(shapes: Shapes) -> tuple[Floats, Floats, Ints]:
    """The start and end of every segment of some lines and outlines, and the shape that has it."""
    parts, owner = shapely.get_parts(np.asarray(shapes, dtype=object), return_index=True)
    rings, ring_part = shapely.get_rings(parts, return_index=True)
    is_line = shapely.get_dimensions(parts) == 1
    lines, owner = np.r_[rings, parts[is_line]], np.r_[owner[ring_part], owner[is_line]]
    points, line = shapely.get_coordinates(lines, return_index=True)
    joined = (line[1:] == line[:-1]) & (points[1:] != points[:-1]).any(axis=1)
    return points[:-1][joined], points[1:][joined], owner[line[1:][joined]]


def runs_of(areas: Shapes, size: tuple[int, ...]) -> Runs:
    """The pixels of each valid area, in a grid of (rows, columns)."""
    start, end, owner = edges_of(areas)
    # From top to bottom, so that both shapes on a border cross it at the very same place.
    down = (start[:, 1] <= end[:, 1])[:, None]
    top, bottom = np.where(down, start, end), np.where(down, end, start)
    first_row, past_row = _first_centre(top[:, 1], size[0]), _first_centre(bottom[:, 1], size[0])
    edge, row = spans(first_row, past_row)
    (x, y), (across, fall) = top.T, (bottom - top).T
    slope = across / np.where(past_row > first_row, fall, 1)
    # Owner, row and column as the bits of one number, so that one sort pairs up the crossings.
    row_bits, column_bits = size[0].bit_length(), size[1].bit_length()
    keys = _first_centre(x[edge] + (row + 0.5 - y[edge]) * slope[edge], size[1])
    keys |= ((owner << row_bits)[edge] | row) << column_bits
    keys.sort()
    filled = np.flatnonzero(keys[1::2] > keys[::2])
    first, last = keys[::2][filled], keys[1::2][filled]
    line, columns = first >> column_bits, (1 << column_bits) - 1
    return Runs(line >> row_bits, line & (1 << row_bits) - 1, first & columns, last & columns)


def masks_of(areas: Shapes, size: tuple[int, ...]) -> Mask:
    """A mask of (rows, columns) for each valid area."""
    runs = runs_of(areas, size)
    row = (runs.owner * size[0] + runs.row) * size[1]
    turns = np.r_[
        0, np.c_[row + runs.start, row + runs.stop].ravel(), len(areas) * size[0] * size[1]
    ]
    is_inside = np.arange(len(turns) - 1) % 2 == 1
    return np.repeat(is_inside, np.diff(turns)).reshape(len(areas), size[0], size[1])


def _first_centre(position: Floats, count: int) -> Ints:
    return np.asarray(np.clip(np.ceil(position - 0.5), 0, count), np.intp)
