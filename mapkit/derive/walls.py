"""Walls as exact segments, with the slits between them closed."""

from collections.abc import Iterable

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.derive.cracks import crack_of
from mapkit.game.graph import border_entries, neighbourhood_of
from mapkit.game.underpasses import underpasses_of
from mapkit.geometry.lines import longest_straight
from mapkit.geometry.passages import through_its_mouths
from mapkit.geometry.raster import edges_of
from mapkit.geometry.shapes import Area, Floats, area_of, polygons, repair_shape
from mapkit.model import Crossing, Map, Pair

Screen = tuple[BaseGeometry, float]
"""Lines or an area, and the height up to which they stand."""

_DOOR_WIDTH = 0.25
"""In widths of the smaller of the two regions."""


def walls_of(board: Map, *, windows: bool = True) -> list[Screen]:
    """What stops walkers. Without `windows`, what stops sight."""
    return [
        (
            repair_shape(wall.shape) if shapely.get_dimensions(wall.shape) == 2 else wall.shape,
            np.inf if wall.top is None else wall.top,
        )
        for wall in board.walls.values()
        if windows or not wall.see_through
    ]


def pits_of(board: Map) -> BaseGeometry:
    return shapely.union_all([repair_shape(pit.shape) for pit in board.pits.values()])


def opaque_borders(board: Map) -> dict[Pair, BaseGeometry]:
    """The line of each border that stops sight as an endless wall does."""
    twos = [two for two, border in border_entries(board).items() if border.opaque]
    lines = neighbourhood_of(board).lines if twos else {}
    return {two: lines[two] for a, b in twos for two in ((a, b), (b, a)) if two in lines}


def screens_of(board: Map, cliffs: list[Screen]) -> list[Screen]:
    """The board's walls and opaque borders with some cliffs, and no slit left between them."""
    walls = sight_walls_of(board)
    if board.links and not (passages := passages_of(board)).is_empty:
        walls = [(left, top) for shape, top in walls if not (left := shape - passages).is_empty]
    return [*walls, *cliffs, *plugs(walls, cliffs, max(board.tolerance, crack_of(board)))]


def sight_walls_of(board: Map) -> list[Screen]:
    opaque = [(line, np.inf) for line in opaque_borders(board).values()]
    return without_doorways(board, walls_of(board, windows=False)) + opaque


def without_doorways(board: Map, walls: list[Screen]) -> list[Screen]:
    """A door lets sight through as it does walkers, so a wall across one has a gap there.

    A door is a locked black border. If walls leave no gap in it, one is made in the middle of its
    longest straight.
    """
    doors = [
        two
        for two, border in border_entries(board).items()
        if border.locked
        and border.crossing is Crossing.OPEN
        and not (border.opaque or border.apart)
    ]
    if not doors or not walls:
        return walls
    lines, reach = neighbourhood_of(board).lines, max(board.tolerance, 2)
    shapes, gaps = np.array([shape for shape, _ in walls], object), []
    tree, least = shapely.STRtree(shapes), 2 * max(reach, crack_of(board))
    for two in doors:
        if (line := lines.get(two) or lines.get(two[::-1])) is None:
            continue
        near = shapely.union_all(shapely.buffer(shapes[tree.query(line, "dwithin", reach)], reach))
        if line.difference(near).length < min(reach, line.length / 4):
            room = min(board.regions[id_].shape.area for id_ in two) ** 0.5
            gaps.append(_doorway(line, max(_DOOR_WIDTH * room, least), reach))
    cut = shapely.union_all(gaps)
    left = ((shape - cut if shape.intersects(cut) else shape, top) for shape, top in walls)
    return [(shape, top) for shape, top in left if not shape.is_empty]


def _doorway(border: BaseGeometry, width: float, reach: float) -> BaseGeometry:
    middle = longest_straight(border).centroid
    # It stops short of the border's ends, where other walls meet this one.
    inner = border.intersection(middle.buffer(width / 2)) - border.boundary.buffer(reach)
    return inner.buffer(1.5 * reach, cap_style="flat")


def passages_of(board: Map) -> BaseGeometry:
    """The ground that underpasses keep clear."""
    return shapely.union_all([through_its_mouths(found.area) for found in underpasses_of(board)])


def plugs(walls: list[Screen], beside: list[Screen], slit: float) -> list[Screen]:
    """Short walls across the gaps of at most `slit` that walls leave to each other or `beside`."""
    if not walls:
        return []
    screens = walls + beside
    parts, owner = shapely.get_parts([shape for shape, _ in screens], return_index=True)
    tops = np.array([top for _, top in screens])[owner]
    mine = np.flatnonzero(owner < len(walls))
    first, last = shapely.get_point(parts[mine], 0), shapely.get_point(parts[mine], -1)
    # Two walls can come close more than once, and one wall can all but meet itself.
    probes, of = np.r_[parts[mine], first, last], np.tile(mine, 3)
    probe, part = shapely.STRtree(parts).query(probes, "dwithin", slit + 1e-6)
    closed = np.flatnonzero(shapely.dwithin(first, last, slit + 1e-6))
    near, far = np.r_[probes[probe], first[closed]], np.r_[parts[part], last[closed]]
    gaps = np.asarray(shapely.shortest_line(near, far))
    heights = np.r_[np.minimum(tops[of[probe]], tops[part]), tops[mine[closed]]]
    real = shapely.length(gaps) > 0
    return list(zip(gaps[real], heights[real].tolist(), strict=True))


def segments_of(screens: Iterable[Screen]) -> tuple[Floats, Floats, Floats]:
    """The start, end and top of every segment."""
    found = list(screens)
    start, end, owner = edges_of([shape for shape, _ in found])
    return start, end, np.array([top for _, top in found], float)[owner]


def join_over_gaps(shapes: list[BaseGeometry] | list[Area], gap: float) -> Area:
    """The union of some areas and of the gaps of at most this width between them."""
    reach = gap / 2 + 1e-3
    whole = shapely.union_all(shapes)
    with np.errstate(invalid="ignore"):  # GEOS sets that flag at some very sharp corners.
        closed = whole.buffer(reach, join_style="mitre").buffer(-reach, join_style="mitre")
    return area_of(polygons(closed))
