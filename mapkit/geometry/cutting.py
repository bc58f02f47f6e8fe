"""Cutting areas apart, joining them, and fitting a new one among others, all on the grid."""

from collections.abc import Iterable, Sequence

import numpy as np
import shapely
from shapely import LineString, Point, Polygon
from shapely.geometry.base import BaseGeometry

from mapkit.geometry.lines import faces_of
from mapkit.geometry.shapes import GRID, XY, Area, area_of, polygons, snap_to_grid, wider_than
from mapkit.geometry.vertices import HAIR, on_grid, with_vertices
from mapkit.geometry.widths import sliver_width

_CORNER = 0.015
"""A bend that stands out by less than this share of a path's length is an unsteady hand."""
_ALONG = 10
"""A line that stays this many tolerances beside an outline follows it, and does not just cross."""
_SIDES = 0.15
"""The share of an outline that must lie along neighbours, for those sides to count as drawn."""
_FRINGE = 0.25
"""A gap that is deeper than this share of its length is a place of its own, such as a chasm."""


def enclosed_area(path: Sequence[XY]) -> Area:
    """What a path encloses once its ends are joined. It is empty if that is nothing."""
    return snap_to_grid(Polygon(path)) if len(set(path)) > 2 else Polygon()


def unite_shapes(shapes: Iterable[BaseGeometry]) -> Area:
    return _area(shapely.union_all(list(shapes), grid_size=GRID))


def without(shape: BaseGeometry, other: BaseGeometry) -> Area:
    return _area(shapely.difference(shape, other, grid_size=GRID))


def cut(shape: Area, paths: Sequence[Sequence[XY]], tolerance: float) -> list[Area]:
    """The pieces that some paths cut a shape into, largest first. A sliver is no piece."""
    reach = max(tolerance, HAIR)
    lines = [_extend_to_outline(shape, path, reach) for path in paths]
    ends = [shapely.get_point(line, end) for line in lines for end in (0, -1)]
    for end in ends:  # A path that ends on another must meet it at a vertex.
        lines = [shapely.snap(line, end, HAIR) for line in lines]
    line: BaseGeometry = shapely.MultiLineString(lines)
    shape = with_vertices(shape, shapely.get_coordinates(line))
    line = shapely.snap(line, shape, HAIR)
    whole, pieces = [], []
    for part in polygons(shape):
        faces = [f for f in faces_of([part.boundary, line]) if part.contains(f.point_on_surface())]
        found = _without_slivers(faces, sliver_width(tolerance))
        if len(found) > 1:
            pieces += found
        else:
            whole.append(part)
    if not pieces:
        return [shape]
    for part in whole:
        nearest = int(np.argmin(shapely.distance(part, pieces)))
        pieces[nearest] = unite_shapes([pieces[nearest], part])
    return sorted(pieces, key=lambda piece: -piece.area)


def carve_hole(shape: Area, hole: Area, tolerance: float) -> tuple[list[Area], list[Polygon]]:
    """What is left of a shape round a hole: its pieces, largest first, and its slivers."""
    shape = with_vertices(shape, shapely.get_coordinates(hole))
    parts = sorted(polygons(without(shape, hole)), key=lambda part: -part.area)
    width = sliver_width(tolerance)
    is_sliver = [part.dwithin(hole, HAIR) and not wider_than(part, width) for part in parts]
    solid = [part for part, thin in zip(parts, is_sliver, strict=True) if not thin]
    slivers = [part for part, thin in zip(parts, is_sliver, strict=True) if thin]
    # A region that was already in several parts is meant to be.
    return [area_of(solid)] if solid and len(polygons(shape)) > 1 else [*solid], slivers


def join_shapes(shapes: Sequence[Area], others: Sequence[Area], tolerance: float) -> Area:
    """The shapes as one, with the cracks between them filled, but no part of the others."""
    points = shapely.get_coordinates(list(shapes))
    shapes = [with_vertices(shape, points) for shape in shapes]
    filling = without(unite_shapes(_cracks(shapes, tolerance)), unite_shapes(others))
    return unite_shapes([*shapes, filling])


def fit_among(path: Sequence[XY], others: Sequence[Area], tolerance: float) -> Area:
    """The free ground that a path draws among other shapes.

    An open path that meets them only at its ends is the free side, and their outlines are the rest.
    """
    reach = max(tolerance, HAIR)
    points = on_grid(path)
    others = [with_vertices(other, points) for other in others]
    taken = unite_shapes([*others, *_cracks(others, tolerance)])
    free = polygons(without(enclosed_area(path), taken))
    if path[0] != path[-1] and all(taken.dwithin(Point(end), reach) for end in (path[0], path[-1])):
        walled = _walled_in(_extend_to_outline(taken, path, reach), taken)
        if _is_whole_outline(path, free, taken, reach):
            beyond = polygons(without(unite_shapes(walled), enclosed_area(path)))
            closing = LineString([path[-1], path[0]])
            free = polygons(unite_shapes([*free, *_find_fringes(beyond, closing, others)]))
        else:
            free = walled or free
    area = unite_shapes(part for part in free if wider_than(part, sliver_width(tolerance)))
    # A path that strays beside a neighbour's outline would leave slivers of nothing there.
    pockets = (Polygon(hole) for p in polygons(unite_shapes([area, taken])) for hole in p.interiors)
    slivers = [
        p for p in pockets if not wider_than(p, reach) and _measure_shared_outline(p, area) > HAIR
    ]
    return unite_shapes([area, *slivers])


def _is_whole_outline(path: Sequence[XY], free: list[Polygon], taken: Area, reach: float) -> bool:
    """Whether an open path draws its sides against its neighbours too, and so needs only closing.

    `free` is the free ground that it then encloses.
    """
    area, line = unite_shapes(free), LineString(path)
    if not wider_than(area, reach):
        return False
    corners = shapely.get_coordinates(line.simplify(_CORNER * line.length))[1:-1]
    if shapely.dwithin(taken, shapely.points(corners), reach).any():
        return True
    closing = LineString([path[-1], path[0]])
    if (closing & taken.boundary.buffer(reach)).length > _ALONG * reach:
        return True
    return (area.boundary & taken.buffer(reach)).length > _SIDES * area.length + 4 * reach


def _find_fringes(parts: list[Polygon], side: LineString, others: Sequence[Area]) -> list[Polygon]:
    """The parts that are only the gap between a straight side and a neighbour's uneven outline."""
    return [
        part
        for part in parts
        if (mouth := _measure_shared_outline(part, side)) > HAIR
        and not wider_than(part, _FRINGE * mouth)
        and sum(_measure_shared_outline(part, other) > 10 * HAIR for other in others) < 3
    ]


def _walled_in(line: LineString, taken: Area) -> list[Polygon]:
    """The free ground that a line shuts off. Of a yard that it divides, the smaller side."""
    taken = with_vertices(taken, shapely.get_coordinates(line))
    faces = faces_of([taken.boundary, shapely.snap(line, taken, HAIR)])
    free = [f for f in faces if not taken.contains(f.point_on_surface())]
    beside = sorted(
        (f for f in free if _measure_shared_outline(f, line) > 10 * HAIR), key=lambda f: f.area
    )
    yards = [Polygon(hole) for part in polygons(taken) for hole in part.interiors]
    divides = beside and any(yard.contains(beside[-1].point_on_surface()) for yard in yards)
    return beside[:-1] if divides and len(beside) > 1 else beside


def _cracks(shapes: Sequence[Area], tolerance: float) -> list[Polygon]:
    """The gaps within the tolerance between one shape and another."""
    if len(shapes) < 2:
        return []
    whole, half = unite_shapes(shapes), tolerance / 2 + HAIR
    closed = whole.buffer(half, join_style="mitre").buffer(-half, join_style="mitre")
    tree = shapely.STRtree(shapes)
    gaps = [gap for gap in polygons(without(closed, whole)) if gap.area > HAIR]
    return [gap for gap in gaps if len(tree.query(gap, "dwithin", HAIR)) > 1]


def _extend_to_outline(shape: Area, path: Sequence[XY], reach: float) -> LineString:
    """The path, carried on to the shape's outline where an end stops within reach of it."""
    points = on_grid(path)
    for _ in range(2):
        short = shapely.shortest_line(Point(points[-1]), shape.boundary)
        if HAIR < short.length <= reach and path[0] != path[-1]:
            foot = on_grid(shapely.get_coordinates(short)[1:])
            arrives = LineString(points[-2:]).intersection(shape.boundary).dwithin(short, reach)
            points = points if arrives else np.vstack([points[:-1], foot])
        points = points[::-1]
    return LineString(points)


def _without_slivers(faces: list[Polygon], width: float) -> list[Area]:
    """Each face that is too thin joins the piece with which it shares most outline."""
    pieces: list[Area] = [face for face in faces if wider_than(face, width)]
    slivers = [face for face in faces if face not in pieces]
    while pieces and slivers:
        shares = np.array(
            [[_measure_shared_outline(sliver, piece) for piece in pieces] for sliver in slivers]
        )
        sliver, piece = np.unravel_index(shares.argmax(), shares.shape)
        pieces[piece] = unite_shapes([pieces[piece], slivers.pop(sliver)])
    return pieces


def _measure_shared_outline(face: Polygon, other: BaseGeometry) -> float:
    """The length of a face's outline that runs along something."""
    return face.boundary.intersection(other.buffer(HAIR, cap_style="flat")).length


def _area(shape: BaseGeometry) -> Area:
    return shapely.set_precision(area_of(polygons(shape)), 0)
