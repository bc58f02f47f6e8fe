"""Making a way beneath a walkway, and finding where a street seems to want one."""

import math
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import shapely
from shapely import LineString, Point

from mapkit.edits.borders import put_links
from mapkit.edits.regions import set_elevations
from mapkit.errors import MapkitError
from mapkit.game.graph import Graph, neighbourhood_of
from mapkit.game.underpasses import find_underpass
from mapkit.geometry.shapes import XY, repair_shape
from mapkit.model import Crossing, Link, Map, Pair, Region, pair

_LONGEST, _NARROWEST = 0.75, 0.08
"""An underpass that is offered, in sides of a square as large as the usual region."""
_STEPS = 25


def add_underpass(board: Map, start: XY, end: XY) -> Map:
    """Link the regions at two points by a way beneath what lies between them.

    Walkers, sight and a payload pass along it. A walkway that is no higher than the way is raised.
    """
    one, other = _region_at(board, start), _region_at(board, end)
    hint = "go from the street on one side of the walkway to the street on the other"
    if one is other:
        raise MapkitError(f'both ends of the underpass are in "{one.title}"', hint)
    line = LineString(np.round([start, end], 1))
    link = Link(pair(one.id, other.id), under=line)
    if (found := find_underpass(board, link)) is None or not found.decks:
        cause = f'there is nothing to pass under between "{one.title}" and "{other.title}"'
        raise MapkitError(cause, hint)
    floor = max(one.elevation, other.elevation)
    low = [id_ for id_ in found.decks if board.regions[id_].elevation <= floor]
    if low and floor == 2:
        raise MapkitError("nothing can lie over a way at elevation 2", "lower its two ends first")
    return put_links(set_elevations(board, dict.fromkeys(low, floor + 1)), {link.between: link})


def suggest_underpasses(board: Map) -> dict[Pair, LineString]:
    """For each way that a narrow walkway cuts in two, the line along which it would go on."""
    if not (board.kind.has_own_shapes and any(r.elevation for r in board.regions.values())):
        return {}
    graph, shapes = Graph(board), [region.shape for region in board.regions.values()]
    across = math.sqrt(np.median(shapely.area(shapes)))
    drops = {e.between for e in graph.edges if e.crossing is Crossing.CLIMB and not e.link}
    joined = {e.between for e in graph.edges if e.link or e.crossing is Crossing.OPEN}
    walls = shapely.GeometryCollection([wall.shape for wall in board.walls.values()])
    shapely.prepare(walls)
    ways: dict[tuple[str, str, str], list[LineString]] = defaultdict(list)
    for deck in (region for region in board.regions.values() if region.elevation):
        below = [
            region
            for region in board.regions.values()
            if pair(deck.id, region.id) in drops and region.elevation < deck.elevation
        ]
        for near, far, line in _ways_across(board, deck, below, across):
            if pair(near, far) not in joined and not walls.intersects(line):
                ways[deck.id, near, far].append(line)
    wide = sorted(ways.items(), key=lambda item: len(item[1]))
    return {
        pair(near, far): lines[len(lines) // 2]
        for (_, near, far), lines in wide
        if len(lines) >= _NARROWEST * _STEPS
    }


def _ways_across(
    board: Map, deck: Region, below: list[Region], across: float
) -> Iterator[tuple[str, str, LineString]]:
    """Lines square to a ledge that cross the deck, and come down on the same level beyond it."""
    borders, top, step = neighbourhood_of(board).lines, repair_shape(deck.shape), across / _STEPS
    for near in below if len(below) > 1 else ():
        for border in shapely.get_parts(shapely.line_merge(borders[deck.id, near.id])):
            stops = np.arange(step, border.length - step, step)
            behind, at, ahead = (
                shapely.get_coordinates(shapely.line_interpolate_point(border, stops + shift))
                for shift in (-step, 0, step)
            )
            for spot, (dx, dy) in zip(at, ahead - behind, strict=True):
                way = np.array([-dy, dx]) / max(math.hypot(dx, dy), 1e-9)
                way = way if top.intersects(Point(spot + way * step)) else -way
                ray = spot + way * step * np.arange(1, _LONGEST * _STEPS)[:, None]
                beyond = ray[~shapely.intersects_xy(top, *ray.T)][:2]
                for far in below if len(beyond) == 2 else ():
                    is_level = far is not near and far.elevation == near.elevation
                    if is_level and shapely.intersects_xy(far.shape, *beyond.T).all():
                        yield near.id, far.id, LineString([spot - way * 2 * step, beyond[1]])


def _region_at(board: Map, point: XY) -> Region:
    """The lowest region that holds a point."""
    if not board.kind.has_own_shapes:
        raise MapkitError("a hex board has no underpasses", "link the two hexes instead")
    found = [r for r in board.regions.values() if r.shape.dwithin(Point(point), board.tolerance)]
    if not found:
        cause = "there is no region at ({:.0f}, {:.0f})".format(*point)
        raise MapkitError(cause, "put each end of the underpass in a region")
    return min(found, key=lambda region: (region.elevation, region.shape.distance(Point(point))))
