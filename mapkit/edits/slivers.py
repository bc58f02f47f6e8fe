"""Taking ground away from regions, so that no sliver is left which cannot hold a pin."""

from dataclasses import replace
from statistics import median

import shapely

from mapkit.edits.regions import delete_regions, put_regions
from mapkit.edits.reshaping import divide, regions_near, settle
from mapkit.geometry.cutting import unite_shapes, without
from mapkit.geometry.shapes import Area, area_of, polygons, repair_shape, roomiest, wider_than
from mapkit.geometry.vertices import HAIR, with_vertices
from mapkit.geometry.widths import gap_width, sliver_width
from mapkit.model import Map

_LEAST_ROOM = 0.35
"""Of the usual region's room. For less, the whole board would have to be printed larger."""


def clear_ground(board: Map, area: Area, pin: float = 0, *, split: bool = True) -> tuple[Map, Area]:
    """The board with no region on an area, and the scraps beside it that had to go too.

    What is left of a region joins a neighbour if it has too little room, or less than a `pin` of
    this many pixels needs. A region with nothing left is deleted. Unless it may `split`, only
    its largest piece stays its own.
    """
    shapes = {k: s for k, s in regions_near(board, area).items() if wider_than(s & area, HAIR)}
    if not shapes:
        return board, area_of(())
    usual = median(2 * roomiest(region.shape)[1] for region in board.regions.values())
    least = max(pin, _LEAST_ROOM * usual, sliver_width(board.tolerance))
    pieces, slivers, scraps = {}, list[Area](), list[Area]()
    for id_, shape in shapes.items():
        rest = without(with_vertices(shape, shapely.get_coordinates(area)), area)
        scraps.append(fringe := _fringe(rest, area, gap_width(board.tolerance)))
        parts = sorted(polygons(without(rest, fringe)), key=lambda part: -part.area)
        # What was drawn small stays, unless it has shrunk.
        needed = min(least, 1.8 * roomiest(shape)[1])
        roomy = [
            part for part in parts if wider_than(part, needed) or not part.dwithin(area, least)
        ]
        roomy = roomy if split else roomy[:1]
        slivers += [part for part in parts if part not in roomy]
        pieces[id_] = [area_of(roomy)] if roomy and len(polygons(shape)) > 1 else [*roomy]
    cleared = delete_regions(board, [id_ for id_, left in pieces.items() if not left])
    cleared = divide(cleared, {id_: left for id_, left in pieces.items() if left})
    for sliver in slivers:
        if heir := _heir_of(cleared, sliver):
            whole = unite_shapes([repair_shape(cleared.regions[heir].shape), sliver])
            cleared = put_regions(cleared, [replace(cleared.regions[heir], shape=whole)])
        else:
            scraps.append(sliver)
    return settle(board, cleared), unite_shapes(scraps)


def _fringe(shape: Area, area: Area, width: float) -> Area:
    """The thin strips that a shape keeps along an area whose outline strays from its own."""
    body = shape.buffer(-width / 2, join_style="mitre").buffer(width / 2 + HAIR, join_style="mitre")
    thin = polygons(without(shape, body))
    return area_of(part for part in thin if part.length > 4 * width and part.dwithin(area, HAIR))


def _heir_of(board: Map, sliver: Area) -> str | None:
    """The region that a sliver shares most outline with, walls apart."""
    walls = [wall.shape for wall in board.walls.values() if wall.shape.dwithin(sliver, 2)]
    outline = sliver.boundary.difference(shapely.union_all(shapely.buffer(walls, 2)))
    near = {k: s for k, s in regions_near(board, sliver).items() if not board.regions[k].over}
    shared = {id_: outline.intersection(shape.buffer(HAIR)).length for id_, shape in near.items()}
    best = max(shared, key=shared.__getitem__, default=None)
    return best if best and shared[best] > sliver_width(board.tolerance) else None
