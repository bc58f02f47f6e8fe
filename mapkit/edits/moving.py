"""Moving, turning and duplicating regions, with the walls and cover that stand on them."""

import math
import re
from collections.abc import Collection
from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.edits.regions import put_regions
from mapkit.edits.reshaping import settle, unused_id
from mapkit.edits.shapes import clear_area
from mapkit.errors import MapkitError
from mapkit.geometry.cutting import unite_shapes
from mapkit.geometry.shapes import XY, Floats, repair_shape, wider_than
from mapkit.geometry.transforms import shift, transform_points, turn
from mapkit.geometry.vertices import HAIR
from mapkit.model import Map, Region, id_from, pair


def move_regions(
    board: Map, ids: Collection[str], by: XY = (0, 0), degrees: float = 0, *, copy: bool = False
) -> Map:
    """Turn regions clockwise about their middle, and then shift them. They take the ground that
    they land on. With `copy`, the regions stay and copies of them go.
    """
    board.kind.require("reshape")
    regions = [board.region(id_) for id_ in ids]
    if not regions:
        raise MapkitError("no region was named to move", "give one or more")
    if not math.isfinite(degrees):
        raise MapkitError(f"a region cannot be turned by {degrees}", "give a number of degrees")
    ground = unite_shapes(repair_shape(region.shape) for region in regions)
    left, top, right, bottom = ground.bounds
    x, y = (left + right) / 2, (top + bottom) / 2
    matrix = shift(x + by[0], y + by[1]) @ turn(degrees) @ shift(-x, -y)
    landing = repair_shape(_moved(matrix, ground))
    if any(wider_than(repair_shape(pit.shape) & landing, HAIR) for pit in board.pits.values()):
        raise MapkitError(
            "this would put a region in a pit", "move it elsewhere, or delete the pit"
        )
    new_ids = _copy_ids(board, regions) if copy else {r.id: r.id for r in regions}
    moved = [_moved_region(region, matrix, new_ids) for region in regions]
    # Out of the way, so that only the other regions give up ground. A roof takes none.
    others = {k: r for k, r in board.regions.items() if copy or k not in new_ids}
    floors = unite_shapes(repair_shape(r.shape) for r in moved if not r.over)
    rest = clear_area(replace(board, regions=others), floors) if floors else board
    after = put_regions(replace(rest, regions={**board.regions, **rest.regions}), moved)
    if copy:
        after = _copy_entries(after, new_ids)
    return settle(board, _carry_walls(after, ground, matrix, copy))


def _moved(matrix: Floats, shape: BaseGeometry) -> BaseGeometry:
    return shapely.transform(shape, lambda xy: transform_points(matrix, xy).round(2) + 0.0)


def _moved_region(region: Region, matrix: Floats, new_ids: dict[str, str]) -> Region:
    moved = replace(
        region,
        shape=repair_shape(_moved(matrix, region.shape)),
        place=region.place and _moved(matrix, region.place),
        label=region.label and tuple(transform_points(matrix, region.label).round(2).tolist()),
    )
    if (id_ := new_ids[region.id]) == region.id:
        return moved
    # A copy is somewhere else, so it sees other things and is nobody's spawn.
    name = region.name and f"{re.sub(r' [0-9]+$', '', region.name)} {id_.rpartition('_')[2]}"
    over = tuple(new_ids.get(below, below) for below in region.over)
    locked = tuple(key for key in region.locked if key != "zones")
    return replace(
        moved, id=id_, name=name, over=over, locked=locked, zones=(), spawn=None, inset=None
    )


def _copy_ids(board: Map, regions: list[Region]) -> dict[str, str]:
    taken, ids = set(board.regions), {}
    for region in regions:
        stem = re.sub(r"_\d+$", "", region.id)
        ids[region.id] = id_from(stem, {stem, *taken})
        taken.add(ids[region.id])
    return ids


def _copy_entries(board: Map, ids: dict[str, str]) -> Map:
    """The borders among the regions that were copied."""
    inner = (border for border in board.borders if set(border.between) <= ids.keys())
    copies = (replace(b, between=pair(ids[b.between[0]], ids[b.between[1]])) for b in inner)
    return replace(board, borders=(*board.borders, *copies))


def _carry_walls(board: Map, ground: BaseGeometry, matrix: Floats, copy: bool) -> Map:
    """A traced wall stays where the picture has it."""
    reach, walls = ground.buffer(board.tolerance, join_style="mitre"), dict(board.walls)
    for wall in board.walls.values():
        if not wall.traced and reach.covers(wall.shape):
            id_ = unused_id(re.sub(r"_\d+$", "", wall.id), walls) if copy else wall.id
            walls[id_] = replace(wall, id=id_, shape=_moved(matrix, wall.shape))
    return replace(board, walls=walls)
