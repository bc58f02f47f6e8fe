"""Border classes, by flooding the ground of two neighbours.

Traced outlines are never exact, so the heights just across a border say little. What counts is
whether one patch of ground that can be walked holds a fair share of both regions.
"""

from functools import partial

import cv2
import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from mapkit.derive.cracks import crack_of, in_cells, without_cracks
from mapkit.derive.floors import Floors
from mapkit.derive.walls import Screen, join_over_gaps, pits_of, plugs, walls_of
from mapkit.game.graph import border_lengths
from mapkit.geometry.masks import pieces
from mapkit.geometry.patches import walking_lattice
from mapkit.geometry.raster import Grid, Mask, edges_of, masks_of
from mapkit.geometry.shapes import Area, Floats, repair_shape
from mapkit.model import Crossing, Map, Pair
from mapkit.progress import Progress
from mapkit.workers import run_in_threads

_FAIR_SHARE = 0.1


def crossings_of(
    board: Map, floors: Floors, step: float, progress: Progress
) -> dict[Pair, Crossing]:
    """The class of each border of which the heightmap shows both sides."""
    survey = _Survey(board, floors, step)
    twos = [(a, b) for a, b in border_lengths(board) if a in floors.shapes and b in floors.shapes]
    walking = partial(progress, "Walking the borders")
    found = run_in_threads(lambda two: survey.crossing(*two), twos, walking)
    return {two: crossing for two, crossing in zip(twos, found, strict=True) if crossing}


class _Survey:
    def __init__(self, board: Map, floors: Floors, step: float) -> None:
        self._board, self._floors, self._heights = board, floors, floors.heights
        self._step = step * (1 + 1e-4)  # Heights are single precision.
        self._walls, self._pits = walls_of(board), pits_of(board)
        self._wall_tree = shapely.STRtree([shape for shape, _ in self._walls])
        self._crack = in_cells(self._heights, max(crack_of(board), board.tolerance))

    def crossing(self, a: str, b: str) -> Crossing | None:
        showing = [self._floors.shapes[id_] for id_ in (a, b)]
        whole = [repair_shape(self._board.regions[id_].shape) for id_ in (a, b)]
        ground = join_over_gaps(whole, self._board.tolerance)
        window = _Window(self._floors, ground, margin=self._crack + 1)
        inside, pit, *masks = window.masks([ground, self._pits, *showing, *whole])
        known = np.isfinite(window.values) & ~pit
        sides = [mask & known for mask in masks[:2]]
        if not all(side.any() for side in sides):
            return None
        covered = [all_ & ~shown for shown, all_ in zip(masks[:2], masks[2:], strict=True)]
        heights = np.where(
            inside & ~pit, _bridge_cracks(window.values, self._crack), np.float32("nan")
        )
        walls = self._walls_on(ground)
        paths = walking_lattice(heights, self._step)
        if any(part.any() for part in covered):
            # Not `dwithin`, which is unsafe in threads if a region's shape has been prepared.
            if showing[0].distance(showing[1]) > self._board.tolerance:
                return None
            paths = _with_passages(paths, masks[2:], covered)
        tops = window.tops(walls)
        if tops is not None:
            paths &= ~(tops > _double_resolution(heights) + self._step)
        if _one_patch(paths, sides):
            return Crossing.OPEN
        solid = np.isnan(heights) & ~pit & (self._board.sight.outside == "wall")
        return Crossing.BLOCKED if _walled_off(inside, solid, tops, sides) else Crossing.CLIMB

    def _walls_on(self, ground: Area) -> list[Screen]:
        slit = self._board.tolerance
        walls = [self._walls[i] for i in self._wall_tree.query(ground, "dwithin", slit)]
        return walls + plugs(walls, [(ground.boundary, np.inf)], slit)


class _Window:
    """The part of the heightmap round an area."""

    def __init__(self, floors: Floors, area: Area, margin: int) -> None:
        self._heights = floors.heights
        bounds = np.nan_to_num(shapely.bounds(self._heights.in_grid(area))).reshape(2, 2)
        edges = np.clip(bounds + np.c_[[-margin, margin + 1]], 0, self._heights.values.shape[::-1])
        (left, top), (right, bottom) = edges.astype(int)
        self._corner = np.array([left, top], float)
        self.values = self._heights.values[top:bottom, left:right]

    def masks(self, areas: list[BaseGeometry]) -> Mask:
        if not self.values.size:
            return np.zeros((len(areas), *self.values.shape), bool)
        return masks_of(self._placed(areas), self.values.shape)

    def tops(self, walls: list[Screen]) -> Grid | None:
        """The height of the walls at each cell and between each two cells, if there are any."""
        if not walls:
            return None
        tops = np.full([2 * side - 1 for side in self.values.shape], -np.inf, np.float32)
        frame = (-2, -2, self.values.shape[1] + 2, self.values.shape[0] + 2)
        shapes = shapely.clip_by_rect(self._placed([shape for shape, _ in walls]), *frame)
        for top in sorted({top for _, top in walls}):
            some = shapes[[height == top for _, height in walls]]
            start, end, _ = edges_of(some)
            ends: Floats = np.stack([start, end], axis=1) * 2 - 1
            drawn = np.zeros(tops.shape, np.uint8)
            cv2.polylines(drawn, list(np.rint(ends * 16).astype(np.int32)), False, 1, 2, shift=4)
            tops[drawn > 0] = top
            if len(solids := some[shapely.get_dimensions(some) == 2]):
                solid = shapely.union_all([repair_shape(shape) for shape in solids])
                tops[::2, ::2][masks_of([solid], self.values.shape)[0]] = top
        return tops

    def _placed(self, shapes: list[BaseGeometry]) -> NDArray[np.object_]:
        in_grid = self._heights.in_grid(np.array(shapes, dtype=object))
        return np.asarray(shapely.transform(in_grid, lambda points: points - self._corner))


def _bridge_cracks(heights: Grid, crack: int) -> Grid:
    """Heights in which the sides of each crack have grown together."""
    void = np.isnan(heights)
    cracks = void & ~without_cracks(void, crack)
    for _ in range((crack + 1) // 2 if cracks.any() else 0):
        padded = np.pad(heights, 1, constant_values=np.nan)
        beside = np.fmax(
            np.fmax(padded[:-2, 1:-1], padded[2:, 1:-1]),
            np.fmax(padded[1:-1, :-2], padded[1:-1, 2:]),
        )
        heights = np.where(cracks & np.isnan(heights), beside, heights)
    return heights


def _with_passages(paths: Mask, regions: list[Mask], covered: list[Mask]) -> Mask:
    """The heightmap shows what is over a covered floor, so take that floor to join its region."""
    for region, hidden in zip(regions, covered, strict=True):
        for axis, steps in enumerate((paths[1::2, ::2], paths[::2, 1::2])):
            within, under = (np.swapaxes(mask, 0, axis) for mask in (region, hidden))
            touching = under[1:] | under[:-1]
            np.swapaxes(steps, 0, axis)[touching] = (within[1:] & within[:-1])[touching]
        paths[::2, ::2] |= hidden
    return paths


def _double_resolution(heights: Grid) -> Grid:
    return heights.repeat(2, axis=0).repeat(2, axis=1)[:-1, :-1]


def _walled_off(inside: Mask, solid: Mask, tops: Grid | None, sides: list[Mask]) -> bool:
    """Whether endless walls part two regions that a climber could otherwise pass between."""
    unwalled, free = (
        walking_lattice(np.where(m, np.float32(0), np.nan), 0) for m in (inside, inside & ~solid)
    )
    if tops is not None:
        free &= tops < np.inf
    return not _one_patch(free, sides) and _one_patch(unwalled, sides)


def _one_patch(paths: Mask, sides: list[Mask]) -> bool:
    patches = pieces(paths)[::2, ::2]
    count = patches.max() + 1
    held = [np.bincount(patches[side], minlength=count)[1:] / side.sum() for side in sides]
    return bool((np.minimum(*held) >= _FAIR_SHARE).any())
