"""Where a line that explains an answer meets each region."""

from collections.abc import Iterable

from shapely import LineString

from mapkit.geometry.shapes import XY, roomiest
from mapkit.model import Map


def spot(board: Map, region: str) -> XY:
    shape = board.regions[region].shape
    return roomiest(shape)[0] if board.kind.has_own_shapes else (shape.centroid.x, shape.centroid.y)


def line_between(board: Map, regions: Iterable[str]) -> LineString:
    return LineString([spot(board, region) for region in regions])
