"""Triangles as columns of solid spans on a grid: the first stage of Recast (Mononen, 2009).

Recast clips each triangle to each cell. Here a triangle is cut along the two lines through each
cell's centre, which are the only ways that a walker crosses the grid, and which numpy can do.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mapkit.geometry.raster import Mask
from mapkit.geometry.shapes import Floats, Ints, spans
from mapkit.model import Level

CELLS_IN_HEADROOM = 9
"""So 0.2 m, at which a walker finds a way through a door 0.8 m wide."""
SKY = 1 << 20
"""The ceiling of a span with nothing above it."""
MOST_CELLS = 8_000_000
_MOST_PIECES, _PIECES_AT_ONCE = 40_000_000, 200_000
_OFF_GRID = 0.0137
"""Levels are built on round numbers. Cells are not, so that rounding never picks a wall's cell."""
_FRONT, _BACK, _UP = 1, 2, 4
"""A piece's flags. The first two are for gentle faces, and a two-sided face has both."""
_HEIGHT = (1 << 16) - 1

Keys = NDArray[np.int64]
_Singles = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Grid:
    """Columns `cell` metres wide from `corner`, numbered along rows. Heights count in `rung`s."""

    corner: Floats
    cell: float
    rung: float
    width: int
    depth: int

    def centres_of(self, columns: Ints) -> Floats:
        rows = columns // self.width
        cells = np.array([columns - rows * self.width, rows]) + 0.5
        return np.asarray(self.corner[:2, None] + cells * self.cell).T

    def columns_at(self, points: Floats) -> Ints:
        """The column under each point. Those off the grid get its rim, where nothing stands."""
        cells = np.nan_to_num((points[:, :2] - self.corner[:2]) / self.cell)
        across, rows = np.clip(cells, 0, (self.width - 1, self.depth - 1)).astype(np.intp).T
        return np.asarray(rows * self.width + across)

    def rungs_in(self, metres: float) -> int:
        return round(metres / self.rung)


@dataclass(frozen=True, eq=False)
class Spans:
    """The solids of each column, from the lowest up. Gaps too low to stand in count as solid.

    A `walkable` top is gentle enough to stand on. It may be the `front` of a face or the back,
    and that of a `two_sided` face is a front. One that is `inside` has the back of a floor over it,
    as the inside of a box does.
    """

    grid: Grid
    column: Ints
    bottom: NDArray[np.int32]
    top: NDArray[np.int32]
    ceiling: NDArray[np.int32]
    walkable: Mask
    front: Mask
    two_sided: Mask
    inside: Mask
    keys: Keys

    def find_gaps(
        self, columns: Ints, heights: NDArray[np.int32]
    ) -> tuple[Ints, NDArray[np.int32]]:
        """The highest span that ends at or under each height, or -1, and the ceiling over it."""
        above = np.searchsorted(self.keys, columns << 16 | heights.clip(0, _HEIGHT), "right")
        under, over = above - 1, above.clip(max=len(self.keys) - 1)
        roofed = (self.column.take(over) == columns) & (over == above)
        found = np.where(self.column.take(under) == columns, under, -1)
        return found, np.where(roofed, self.bottom.take(over), np.int32(SKY))


def find_spans(
    corners: Floats, two_sided: Mask, box: Floats, level: Level, most_cells: int = MOST_CELLS
) -> Spans:
    """The spans of the triangles, as far as they lie in a box of (low and high, xyz)."""
    axes = np.ascontiguousarray((corners - box[0]).T, np.float32)
    far = (box[1] - box[0])[:, None] + level.step
    inside = ((axes.max(axis=1) >= -level.step) & (axes.min(axis=1) <= far)).all(axis=0)
    x, y, z = axes if inside.all() else axes[:, :, inside]
    normal = _normals(x, y, z)
    grid = _choose_grid(x, y, np.abs(normal[2]) / 2, box, level, most_cells)
    shift = (box[0] - grid.corner).astype(np.float32)
    x, y, z = (x + shift[0]) / grid.cell, (y + shift[1]) / grid.cell, (z + shift[2]) / grid.rung
    size = np.sqrt(np.square(normal).sum(axis=0))
    gentle = (math.cos(math.radians(level.slope)) - 1e-3) * size
    flags = (normal[2] > gentle) * _FRONT | (-normal[2] > gentle) * _BACK
    flags |= ((flags > 0) & two_sided[inside]) * (_FRONT | _BACK)
    flags |= (normal[2] > 0.05 * size) * _UP
    # Rows alone meet all of a broad floor, but could pass either side of a wall or a plank.
    longest = np.maximum(np.ptp(x, axis=0), np.ptp(y, axis=0))
    narrow = (flags & 3 == 0) | (np.abs(normal[2]) / grid.cell**2 < longest)
    pieces = [
        *_slice(x, y, z, flags, (grid.width, grid.depth), (1, grid.width)),
        *_slice(
            y[:, narrow],
            x[:, narrow],
            z[:, narrow],
            flags[narrow],
            (grid.depth, grid.width),
            (grid.width, 1),
        ),
    ]
    return _merge(np.concatenate([np.empty(0, np.int64), *pieces]), grid, level)


def _normals(x: _Singles, y: _Singles, z: _Singles) -> _Singles:
    (ax, bx), (ay, by), (az, bz) = (axis[[2, 1]] - axis[0] for axis in (x, y, z))
    return np.array([ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx])


def _choose_grid(
    x: _Singles, y: _Singles, areas: _Singles, box: Floats, level: Level, most_cells: int
) -> Grid:
    """The usual cell, or a wider one if the level is so large that memory would run out."""
    extent = box[1] - box[0]
    wide, deep = (np.ptp(v.clip(0, far), axis=0) for v, far in zip((x, y), extent, strict=False))
    area = float(np.minimum(areas, wide * deep).sum(dtype=float))
    length = float((wide + deep).sum(dtype=float))
    cell = level.headroom / CELLS_IN_HEADROOM
    while (
        area / cell**2 > most_cells
        or length / cell > _MOST_PIECES
        or np.prod(extent[:2] / cell + 4) > 1 << 27
    ):
        cell *= 1.25
    rung = max(level.headroom / 90, (extent[2] + 4 * level.headroom) / 60_000)
    steps = np.array([cell, cell, rung])
    corner = (np.floor(box[0] / steps + 0.31) - 2 - _OFF_GRID) * steps
    width, depth = (np.ceil((box[1] - corner)[:2] / cell) + 2).astype(int).tolist()
    return Grid(corner, cell, rung, width, depth)


def _slice(
    u: _Singles,
    v: _Singles,
    z: _Singles,
    flags: Ints,
    counts: tuple[int, int],
    strides: tuple[int, int],
) -> Iterator[Keys]:
    """Cut triangles, each axis as (corner, triangle), along the middle of each row of `v`.

    Each cell's piece is one number, which sorts by column and then by bottom.
    """
    first, last = (
        np.ceil(edge - 0.5).clip(1, counts[1] - 1).astype(np.intp)
        for edge in (v.min(axis=0), v.max(axis=0))
    )
    met = np.flatnonzero(last > first)
    work = np.cumsum((last - first)[met] * (1 + np.ptp(u[:, met].clip(0, counts[0]), axis=0) / 2))
    cuts = np.searchsorted(work, np.arange(0, work[-1] if len(work) else 0, _PIECES_AT_ONCE))
    for some in np.split(met, np.unique(cuts)[1:]):
        order = np.argsort(v[:, some], axis=0)
        triangle, row = spans(first[some], last[some])
        (left, low), (right, high) = _cross(
            u[order, some], v[order, some], z[order, some], triangle, row
        )
        swap = left > right
        left, right = np.minimum(left, right), np.maximum(left, right)
        low, high = np.where(swap, high, low), np.where(swap, low, high)
        start = left.clip(1, counts[0] - 1).astype(np.intp)
        stop = (right + 1).clip(1, counts[0] - 1).astype(np.intp)
        base = row * strides[1] << 35 | flags[some][triangle]
        # Most pieces are of level floors and ceilings, whose heights need no working out.
        level = np.abs(high - low) < 0.25
        height = _rungs(low[level])
        each = base[level] | height << 19 | height << 3
        sizes = stop[level] - start[level]
        stride = strides[0] << 35
        each += (start[level] - (np.cumsum(sizes) - sizes)) * stride
        yield np.repeat(each, sizes) + np.arange(sizes.sum()) * stride
        rest = np.flatnonzero(~level)
        piece, cell = spans(start[rest], stop[rest])
        piece = rest[piece]
        run, rise, foot = (right - left)[piece], (high - low)[piece], low[piece]
        near = cell.astype(np.float32) - left[piece]
        upright = run < 1e-4
        run[upright] = 1
        one = foot + rise * (near / run).clip(0, 1)
        other = foot + rise * np.maximum(((near + 1) / run).clip(0, 1), upright)
        bottom, top = _rungs(np.minimum(one, other)), _rungs(np.maximum(one, other))
        yield base[piece] + cell * stride | bottom << 19 | top << 3


def _cross(
    u: _Singles, v: _Singles, z: _Singles, triangle: Ints, row: Ints
) -> list[tuple[_Singles, _Singles]]:
    """The two points, as u and z, where each row crosses its triangle. Corners rise in v."""
    line, count = row.astype(np.float32) + np.float32(0.5), u.shape[1]
    past = (line >= v[1][triangle]) * count
    u, v, z = u.ravel(), v.ravel(), z.ravel()
    ends = []
    for a, b in ((triangle, triangle + 2 * count), (triangle + past, triangle + past + count)):
        share = (line - v[a]) / np.maximum(v[b] - v[a], np.float32(1e-20))
        ends.append((u[a] + share * (u[b] - u[a]), z[a] + share * (z[b] - z[a])))
    return ends


def _rungs(heights: _Singles) -> Keys:
    return (heights + np.float32(0.5)).clip(0, _HEIGHT).astype(np.int64)


def _merge(pieces: Keys, grid: Grid, level: Level) -> Spans:
    pieces.sort()
    column = pieces >> 35
    top, flags = (pieces >> 3 & _HEIGHT).astype(np.int32), pieces.astype(np.uint8)
    # With room between columns, one running maximum serves them all.
    reached = np.maximum.accumulate(column << 17 | top)
    begins = np.ones(len(pieces), bool)
    bottoms = column << 17 | pieces >> 19 & _HEIGHT
    begins[1:] = bottoms[1:] - reached[:-1] >= grid.rungs_in(level.headroom)
    first = np.flatnonzero(begins)
    tops = (reached[np.r_[first[1:], len(pieces)][: len(first)] - 1] & _HEIGHT).astype(np.int32)
    span = np.cumsum(begins, dtype=np.int32) - 1
    on_top = top >= tops[span] - grid.rungs_in(level.step)
    front, two_sided, walkable = np.zeros((3, len(first)), bool)
    two_sided[span[on_top & (flags & 3 == 3)]] = True
    front[span[on_top & (flags & _FRONT > 0)]] = True
    walkable[span[on_top & (flags & 3 > 0)]] = True
    column, bottom = column[first], (bottoms[first] & _HEIGHT).astype(np.int32)
    roofed = np.r_[column[1:] == column[:-1], False][: len(first)]
    ceiling = np.where(roofed, np.roll(bottom, -1), np.int32(SKY))
    inside = roofed & np.roll(flags[first] & _UP > 0, -1)
    keys = column << 16 | tops
    return Spans(grid, column, bottom, tops, ceiling, walkable, front, two_sided, inside, keys)
