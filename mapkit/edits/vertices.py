"""Dragging, adding and removing a vertex, in all the regions and pits that share it."""

from collections.abc import Iterable
from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.edits.regions import put_regions
from mapkit.edits.reshaping import regions_near, settle
from mapkit.errors import MapkitError
from mapkit.geometry.shapes import XY, Area, repair_shape, wider_than
from mapkit.geometry.vertices import HAIR, move_shared_vertex, on_grid, remove_shared_vertex
from mapkit.model import Map, Pit, Region

_INLAND = 10
"""A vertex with no free ground within this many tolerances is not on the board's edge."""


def move_vertex(board: Map, start: XY, end: XY) -> Map:
    """Move the point of the outlines at `start`. If it is not a vertex yet, it becomes one."""
    x, y = on_grid([end])[0].tolist()
    shapes = _shapes(board)
    changed = move_shared_vertex(shapes, start, (x, y), board.tolerance)
    after = _with_shapes(board, changed)
    # At the board's edge, giving up ground is the point of the drag.
    around = shapely.Point(start).buffer(_INLAND * max(board.tolerance, 1))
    free = around - _ground(shapes[i] for i in shapely.STRtree(shapes).query(around))
    if not wider_than(free, max(board.tolerance, HAIR)):
        _refuse_gap(shapes, changed, max(board.tolerance, 2 * HAIR))
    return after


def remove_vertex(board: Map, vertex: XY) -> Map:
    shapes = _shapes(board)
    changed = remove_shared_vertex(shapes, vertex, board.tolerance)
    after = _with_shapes(board, changed)
    if len(changed) > 1:
        exact = shapely.coverage_is_valid([shapes[i] for i in changed], gap_width=board.tolerance)
        _refuse_gap(shapes, changed, 2 * HAIR if exact else board.tolerance)
    return after


def _refuse_gap(shapes: list[Area], changed: dict[int, Area], width: float) -> None:
    if wider_than(_ground(shapes[i] for i in changed) - _ground(changed.values()), width):
        cause = "borders meet at this vertex, and this would open a gap between them"
        raise MapkitError(cause, "move it only a little way, or merge two of the regions")


def _ground(shapes: Iterable[Area]) -> BaseGeometry:
    return shapely.union_all([repair_shape(shape) for shape in shapes])


def _parts(board: Map) -> list[Region | Pit]:
    return [*board.regions.values(), *board.pits.values()]


def _shapes(board: Map) -> list[Area]:
    return [part.shape for part in _parts(board)]


def _with_shapes(board: Map, changed: dict[int, Area]) -> Map:
    if not changed:
        raise MapkitError("there is no vertex to change here", "start on a corner or an edge")
    parts, regions, pits = _parts(board), [], dict(board.pits)
    for index, shape in changed.items():
        part = parts[index]
        title = part.title if isinstance(part, Region) else part.id
        if shape.is_empty:
            raise MapkitError(f'"{title}" needs at least three corners', "delete it instead")
        # A bow-tie may stay one for now: dragging its corners is the way to mend it.
        if part.shape.is_valid and not shape.is_valid:
            raise MapkitError(f'the outline of "{title}" would cross itself', "move it less far")
        if isinstance(part, Region):
            regions.append(replace(part, shape=shape))
        else:
            pits[part.id] = replace(part, shape=shape)
    after = replace(put_regions(board, regions), pits=pits)
    for region in regions:
        _refuse_overlap(board, after, region)
    return settle(board, after)


def _refuse_overlap(before: Map, after: Map, region: Region) -> None:
    shape, was = repair_shape(region.shape), repair_shape(before.regions[region.id].shape)
    for id_, other in regions_near(after, shape).items():
        if id_ == region.id or after.stacked(region.id, id_):
            continue
        other_was = repair_shape(before.regions[id_].shape)
        common = was & other_was
        inexact = wider_than(common, HAIR) or HAIR < was.distance(other_was) <= before.tolerance
        # A crack may not grow into a fault, but an overlap that is one already may be worked on.
        new = (shape & other) - common if wider_than(common, before.tolerance) else shape & other
        if wider_than(new, before.tolerance if inexact else 2 * HAIR):
            cause = f'"{region.title}" would overlap "{after.regions[id_].title}"'
            raise MapkitError(cause, "move it less far, or onto that region's outline")
