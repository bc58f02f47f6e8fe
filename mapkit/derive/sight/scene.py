"""All that sight is derived from: the eyes in each region, and what stands between them."""

from collections.abc import Callable

import numpy as np
import shapely

from mapkit.derive.cracks import crack_of
from mapkit.derive.floors import open_floors
from mapkit.derive.raster import Mask
from mapkit.derive.sight.ground import Decks, cliffs_of, heights_to_sight, pits_of
from mapkit.derive.sight.screens import Screens
from mapkit.derive.sight.spots import SPOTS, spread_spots
from mapkit.derive.sight.terrain import Terrain
from mapkit.derive.walls import Screen, plugs, walls_of
from mapkit.files.heightmaps import Heights
from mapkit.game.graph import border_entries, neighbourhood_of
from mapkit.geometry.shapes import Floats, Ints, repair_shape
from mapkit.geometry.transforms import transform_points
from mapkit.model import Map

_Test = Callable[[Floats, Floats], Mask]


class Scene:
    """`eyes` is (region, spot, xyz) for the regions in `ids`: those where somebody can stand.

    The ids are sorted, so that a line is always traced from the same end.
    """

    def __init__(self, board: Map, heights: Heights | None, eye: float) -> None:
        walls = walls_of(board)
        self.ids, self.eyes = _eyes(board, heights, eye, walls)
        walls += _opaque_borders(board)
        cliffs = [] if heights else cliffs_of(board, eye)
        slit = max(board.tolerance, crack_of(board))
        self._screens = Screens([*walls, *cliffs, *plugs(walls, cliffs, slit)])
        ends = self.eyes.reshape(-1, 3)
        self._ground: _Test | None = None
        if heights:
            ends = np.c_[transform_points(heights.matrix, ends[:, :2]), ends[:, 2]]
            self._ground = Terrain(heights_to_sight(board, heights)).clear
        elif any(region.over for region in board.regions.values()):
            self._ground = Decks(board).clear
        self._ends = np.ascontiguousarray(ends.T)

    @property
    def has_ground(self) -> bool:
        """Whether anything but upright segments can stop a line."""
        return self._ground is not None

    def past_walls(self, near: Ints, far: Ints) -> Mask:
        """For pairs of regions, which lines of (pair, near spot, far spot) no segment stops."""
        return self._screens.clear(self.eyes[near], self.eyes[far])

    def over_ground(self, near: Ints, far: Ints, lines: Mask) -> Mask:
        """Those of some lines of (pair, near spot, far spot) that the ground does not stop."""
        if self._ground is None:
            return lines
        which = np.flatnonzero(lines)
        spots = np.arange(SPOTS)
        starts = np.repeat((near[:, None] * SPOTS + spots).ravel(), SPOTS).take(which)
        ends = np.repeat(far[:, None] * SPOTS + spots, SPOTS, axis=0).take(which)
        clear = np.zeros(lines.shape, bool)
        clear.reshape(-1)[which] = self._ground(
            self._ends.take(starts, axis=1), self._ends.take(ends, axis=1)
        )
        return clear


def _eyes(
    board: Map, heights: Heights | None, eye: float, walls: list[Screen]
) -> tuple[list[str], Floats]:
    shapes = (
        open_floors(board)
        if heights
        else {k: repair_shape(r.shape) for k, r in board.regions.items()}
    )
    ids = sorted(shapes)
    elevations = np.array([board.regions[id_].elevation for id_ in ids], float)
    solids = [(shape, top) for shape, top in walls if shapely.get_dimensions(shape) == 2]

    def floor_at(points: Floats, owner: Ints) -> Floats:
        return heights.at(points).astype(float) if heights else elevations[owner]

    def standable(points: Floats, owner: Ints) -> Mask:
        floor = floor_at(points, owner)
        usable = np.isfinite(floor)
        for shape, top in [*solids, (pits_of(board), np.inf)]:
            left, upper, right, lower = shapely.bounds(shape)
            x, y = points.T
            near = np.flatnonzero((x >= left) & (x <= right) & (y >= upper) & (y <= lower))
            near = near[floor[near] + eye < top]
            usable[near[shapely.intersects_xy(shape, x[near], y[near])]] = False
        return usable

    spots = spread_spots([shapes[id_] for id_ in ids], standable)
    found = np.flatnonzero(~np.isnan(spots[:, 0, 0]))
    floors = floor_at(spots[found].reshape(-1, 2), np.repeat(found, SPOTS)).reshape(-1, SPOTS, 1)
    return [ids[i] for i in found.tolist()], np.concatenate([spots[found], floors + eye], axis=2)


def _opaque_borders(board: Map) -> list[Screen]:
    twos = [two for two, border in border_entries(board).items() if border.opaque]
    lines = neighbourhood_of(board).lines if twos else {}
    return [(lines[two], np.inf) for a, b in twos for two in ((a, b), (b, a)) if two in lines]
