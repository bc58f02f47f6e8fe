"""What each pixel shows of a level that is cut at head height over one storey's floors.

Rays find it, so this needs no GPU and no display.
"""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from mapkit.geometry import masks, patches
from mapkit.geometry.masks import Field, Labels
from mapkit.geometry.shapes import Floats, Ints
from mapkit.geometry.transforms import scaling, shift
from mapkit.level3d.survey import Survey

NOTHING, SOLID = -1, -2
"""What a pixel may show instead of a triangle."""
BLOCK = 4
"""Pixels. Rays are cast this far apart, and then between those that met different things."""
_AROUND = 2.0
"""In headrooms: how much of what lies round the floors is shown."""

Window = tuple[slice, slice]
"""Some rows and columns of a picture."""


class Section:
    """`heights` are about the lowest and the highest of the storey's floors."""

    def __init__(self, survey: Survey, storey: int, to_picture: Floats) -> None:
        spans, grid, headroom = survey.floors.spans, survey.floors.spans.grid, survey.level.headroom
        pad = round(_AROUND * headroom / grid.cell) + 2
        shown = survey.storeys.shown & (survey.storeys.of == storey)
        # A stair goes on a little way into the next storey, and fades there.
        free = survey.reach.kept & ~np.isin(spans.column, spans.column[shown])
        onward = survey.floors.spread_labels(shown - 1, pad, free & survey.floors.roomy)
        own = np.flatnonzero(survey.floors.spread_labels(onward, 2, free) == 0)
        own = own[np.unique(spans.column[own], return_index=True)[1]]
        places = survey.floors.places_of(own)
        self.heights: list[float] = np.quantile(places[:, 2], [0.02, 0.98]).tolist()
        row, across = np.add(np.divmod(spans.column[own], grid.width), pad)
        cells = np.zeros((grid.depth + 2 * pad, grid.width + 2 * pad), np.int32)
        cells[row, across] = np.arange(1, len(own) + 1)
        self._places, self._nearest = places, patches.nearest(cells) - 1
        self._away = masks.distance_to(np.r_[False, shown[own]][cells])
        self._away *= grid.cell / (_AROUND * headroom)
        floor = places[:, 2].astype(np.float32)[self._nearest]
        self._lowest = cv2.erode(floor, np.ones((5, 5), np.uint8))
        self._rim = masks.depth(cells > 0) < 1.5
        # The top of a ledge may reach a little way into the cell beside it.
        ceiling = grid.corner[2] + spans.ceiling[own] * grid.rung
        beside = cv2.dilate(np.where(cells > 0, floor, -np.inf), np.ones((3, 3), np.uint8))
        cut = floor + 0.9 * headroom
        cut[row, across] = np.minimum(beside[row, across], ceiling - headroom) + 0.9 * headroom
        self._cut = np.maximum(cut, floor + 0.8 * headroom)
        self._rays = survey.solid.picture_rays
        self._to_plan = np.linalg.inv(to_picture) @ shift(0.5, 0.5)
        to_cells = shift(pad, pad) @ scaling(1 / grid.cell, 1 / grid.cell)
        self._to_cells = to_cells @ shift(*-grid.corner[:2]) @ self._to_plan

    def find_shown(self, window: Window) -> Labels | None:
        """What each pixel shows, if any shows anything."""
        rows, columns = window
        down, across = (np.arange(side.start, side.stop + 1, BLOCK) for side in window)
        shown = self._look(np.tile(across, len(down)), down.repeat(len(across)))
        if (shown == NOTHING).all():
            return None
        shown = shown.reshape(len(down), len(across))
        # The first search is wider, to follow a railing that only some of the rays have met.
        for step, wide in ((2, 3), (1, 2)):
            kernel, anchor = np.ones((wide, wide), np.uint8), (wide - 2, wide - 2)
            mixed = cv2.morphologyEx(
                shown.astype(np.float32), cv2.MORPH_GRADIENT, kernel, anchor=anchor
            )
            y, x = np.divmod(np.flatnonzero(mixed > 0), shown.shape[1])
            y, x = (2 * y + [[0], [1], [1]]).ravel(), (2 * x + [[1], [0], [1]]).ravel()
            shown = shown.repeat(2, axis=1).repeat(2, axis=0)
            shown[y, x] = self._look(columns.start + step * x, rows.start + step * y)
        return shown[: rows.stop - rows.start, : columns.stop - columns.start].copy()

    def find_floor(self, window: Window, step: int = 1) -> Field:
        """The lowest floor near each pixel, for pixels `step` apart."""
        return self._spread(self._lowest, window, step)

    def find_distance(self, window: Window, step: int = 1) -> Field:
        """How far each of those is from the storey's floor, where 1 is too far to be shown."""
        return self._spread(self._away, window, step)

    def _spread(self, cells: NDArray[Any], window: Window, step: int) -> Field:
        rows, columns = window
        matrix = shift(-0.5, -0.5) @ self._to_cells @ shift(columns.start, rows.start)
        matrix = matrix @ scaling(step, step) / matrix[2, 2]
        # The plainer warp is five times as fast.
        warp, used = (cv2.warpPerspective, 3) if matrix[2, :2].any() else (cv2.warpAffine, 2)
        size = [len(range(side.start, side.stop, step)) for side in (columns, rows)]
        how = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        pixels = warp(cells, matrix[:used], size, flags=how, borderMode=cv2.BORDER_REPLICATE)
        return np.asarray(pixels, np.float32)

    def _look(self, x: Ints, y: Ints) -> Labels:
        shown = np.full(len(x), NOTHING, np.int32)
        depth, width = self._away.shape
        across, row = (axis.astype(np.intp) for axis in _transform(self._to_cells, x, y))
        cell = row.clip(0, depth - 1) * width + across.clip(0, width - 1)
        near = np.flatnonzero(self._away.take(cell) < 1)
        if not len(near):
            return shown
        cell = cell[near]
        starts = np.array([*_transform(self._to_plan, x[near], y[near]), self._cut.take(cell)]).T
        # Levels are hollow, so a place is solid if it cannot be seen from the nearest floor.
        off = np.flatnonzero(self._rim.take(cell))
        eyes, ends = self._places.take(self._nearest.take(cell[off]), axis=0), starts[off]
        eyes[:, 2] = ends[:, 2]
        seen = np.ones(len(near), bool)
        seen[off] = self._rays.find_clear(eyes, ends)
        shown[near] = SOLID
        shown[near[seen]] = self._rays.find_hits(starts.T.compress(seen, axis=1).T, (0, 0, -1))
        return shown


def _transform(matrix: Floats, x: Ints, y: Ints) -> tuple[Floats, Floats]:
    """As `transform_points`, but numpy is several times faster with each axis on its own."""
    across, down, scale = matrix @ np.array([x, y, np.ones(len(x))])
    return across / scale, down / scale
