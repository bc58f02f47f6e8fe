"""Terrain that the designer paints: cover, ledges, and who can then get where."""

from collections.abc import Sequence

import numpy as np
import shapely

from mapkit.edits.keeping import elevation_under
from mapkit.edits.walls import cover_area, draw_cover
from mapkit.errors import MapkitError
from mapkit.game.graph import Graph, border_lengths, neighbourhood_of
from mapkit.game.paths import distances
from mapkit.game.stages import doors_of, open_doors
from mapkit.geometry.shapes import XY, Area
from mapkit.lint.reach import starts_of
from mapkit.model import Map, Pair
from mapkit.model.ground_kind import GroundKind


def follow_ledges(before: Map, after: Map) -> Map:
    """Finish an edit: on a board with `ledges`, class the borders that it may have changed."""
    if not after.ledges:
        return after
    from mapkit.derive import ledges

    return ledges.follow_ledges(before, after)


def add_cover(board: Map, path: Sequence[XY], brush: float, elevations: float | None) -> Map:
    """Cover that stands so many elevations above the ground under it. With None it has no top."""
    area = cover_area(path, brush)
    if area.is_empty:
        raise MapkitError("this cover is too small to keep", "use a wider brush, or zoom out")
    if elevations is None:
        return draw_cover(board, area, None)
    floor, elevation_height = _measure_ground(board, area)
    return draw_cover(board, area, round(floor + elevations * elevation_height, 3))


def find_stranded(board: Map) -> tuple[list[str], list[str]]:
    """The regions that only climbers can get to, and those that nobody can.

    They go as lint has them go: from every spawn, and through the doors that stages open.
    """
    graph, regions = Graph(open_doors(board, doors_of(board))), board.regions
    starts = starts_of(board, graph.climbs)
    # With no spawn, climbers' main body may hold high ground that walkers never get onto.
    on_foot = starts_of(board, {id_: graph.walks[id_] for id_ in distances(graph.climbs, starts)})
    walked, climbed = distances(graph.walks, on_foot), distances(graph.climbs, starts)
    left = [id_ for id_ in regions if id_ not in walked]
    return [id_ for id_ in left if id_ in climbed], [id_ for id_ in left if id_ not in climbed]


def find_hidden_by_undrawn(board: Map, region: str) -> list[str]:
    """The regions that this one would see, but that ground in no region counts as a wall."""
    from mapkit.derive.undrawn_ground import hidden_by_undrawn

    return hidden_by_undrawn(board, [region]).get(board.region(region).id, [])


def measure_wall(board: Map, wall: str) -> dict[Pair, float]:
    """The borders that a wall runs along, each with the share of it that walls cover."""
    reach, own = max(board.tolerance, 2), board.walls[wall].shape
    beside, edges = own.buffer(reach), neighbourhood_of(board).lines
    lines = {
        two: line
        for two in border_lengths(board)
        if (line := edges.get(two)) is not None
        # A wall that only crosses a border is near it for a short way too.
        and line.intersection(beside).length > min(4 * reach, 0.9 * line.length)
    }
    shapes = [other.shape for other in board.walls.values()] if lines else []
    walled = shapely.union_all(shapely.buffer(shapes, reach))
    return {two: line.intersection(walled).length / line.length for two, line in lines.items()}


def lacks_evidence(board: Map) -> bool:
    """Whether most regions see each other, with next to nothing on the map to stop them."""
    from mapkit.derive.little_evidence import unfounded_sight

    return unfounded_sight(board) is not None


def _measure_ground(board: Map, area: Area) -> tuple[float, float]:
    """The height of the ground under an area, and of one elevation, as a wall's top is given."""
    if board.ground is GroundKind.LEVEL:
        raise MapkitError("the 3D level has its own cover", "draw a wall, if one is missing")
    if not board.ground.has_heights:
        return elevation_under(board, area), 1
    from mapkit.derive.ground.heightmap import HeightmapGround

    ground = HeightmapGround(board)
    heights = ground.heights.at(shapely.get_coordinates(area.segmentize(area.length / 50)))
    cuts = ground.cuts
    if cuts is None or not np.isfinite(heights).any():
        raise MapkitError("the heightmap has no ground here", "make this cover endless")
    return float(np.nanmedian(heights)), cuts[1] - cuts[0]
