"""The ground that sight passes over: a heightmap, or else the regions at their elevations."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.derive.cracks import crack_of, in_cells, without_cracks
from mapkit.derive.raster import Grid, Mask, runs_of
from mapkit.derive.walls import Screen
from mapkit.files.heightmaps import Heights
from mapkit.geometry.shapes import Area, Floats, area_of, polygons, repair_shape
from mapkit.model import Map


def pits_of(board: Map) -> BaseGeometry:
    return shapely.union_all([repair_shape(pit.shape) for pit in board.pits.values()])


def heights_to_sight(board: Map, heights: Heights) -> Grid:
    """The heightmap as sight meets it, with its voids, cracks and pits."""
    void = np.isnan(heights.values)
    if not board.pits and not void.any():
        return heights.values
    values = np.where(void, np.float32(-np.inf), heights.values)
    if board.sight.outside == "wall":
        values[without_cracks(void, in_cells(heights, crack_of(board)))] = np.inf
    pits = runs_of([heights.in_grid(pits_of(board))], values.shape)
    for row, start, stop in zip(pits.row, pits.start, pits.stop, strict=True):
        values[row, start:stop] = -np.inf
    return values


def cliffs_of(board: Map, eye: float) -> list[Screen]:
    """With no heightmap: the sides of raised regions, and the edge of the ground in no region."""
    shapes = {id_: repair_shape(region.shape) for id_, region in board.regions.items()}
    pits, outlines = pits_of(board), []
    lowest_eye = min((region.elevation for region in board.regions.values()), default=0) + eye
    for top in (top for top in (1, 2) if top > lowest_eye):
        solid = [shapes[r.id] for r in board.regions.values() if r.elevation == top and not r.over]
        raised = join_over_gaps(solid, board.tolerance)
        outlines.append((raised.difference(pits) if board.pits else raised, float(top)))
    if board.sight.outside == "wall":
        outlines.append((join_over_gaps([*shapes.values(), pits], crack_of(board)), np.inf))
    slack = board.tolerance / 4  # Outlines are no truer than this, and segments cost time.
    return [(area.simplify(slack).boundary, top) for area, top in outlines if not area.is_empty]


class Decks:
    """With no heightmap, a region `over` another stops the lines that pass through its floor."""

    def __init__(self, board: Map) -> None:
        decks = [region for region in board.regions.values() if region.over]
        self._floors: dict[int, Area] = {}
        for height in {deck.elevation for deck in decks}:
            shapes = [repair_shape(deck.shape) for deck in decks if deck.elevation == height]
            self._floors[height] = join_over_gaps(shapes, board.tolerance)
            shapely.prepare(self._floors[height])

    def clear(self, start: Floats, end: Floats) -> Mask:
        """Whether each line passes every deck. Ends are (xyz, line)."""
        clear = np.ones(start.shape[1], bool)
        for height, floor in self._floors.items():
            lines = np.flatnonzero((start[2] - height) * (end[2] - height) < 0)
            one, other = start[:, lines], end[:, lines]
            x, y, _ = one + (other - one) * (height - one[2]) / (other[2] - one[2])
            clear[lines[shapely.intersects_xy(floor, x, y)]] = False
        return clear


def join_over_gaps(shapes: list[BaseGeometry] | list[Area], gap: float) -> Area:
    """The union of some areas and of the gaps of at most this width between them."""
    reach = gap / 2 + 1e-3
    whole = shapely.union_all(shapes)
    closed = whole.buffer(reach, join_style="mitre").buffer(-reach, join_style="mitre")
    return area_of(polygons(closed))
