"""Moving, turning and duplicating regions, with the walls and cover that stand on them."""

import math
import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import TypeVar

import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.edits.regions import put_regions
from mapkit.edits.reshaping import settle, unused_id
from mapkit.edits.shapes import clear_area
from mapkit.errors import MapkitError
from mapkit.geometry.cutting import unite_shapes
from mapkit.geometry.shapes import XY, Floats, polygons, repair_shape, wider_than
from mapkit.geometry.transforms import shift, transform_points, turn
from mapkit.geometry.vertices import HAIR
from mapkit.model import Border, Link, Map, Pair, Pit, Region, Wall, id_from, pair

_Part = TypeVar("_Part", Wall, Pit)
_Shape = TypeVar("_Shape", bound=BaseGeometry)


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
    # A pit that the regions enclose goes with them.
    whole = unite_shapes(shapely.Polygon(part.exterior) for part in polygons(ground))
    enclosed = [pit for pit in board.pits.values() if whole.buffer(HAIR).covers(pit.shape)]
    staying = (pit for pit in board.pits.values() if copy or pit not in enclosed)
    if any(wider_than(repair_shape(pit.shape) & landing, HAIR) for pit in staying):
        raise MapkitError(
            "this would put a region in a pit", "move it elsewhere, or delete the pit"
        )
    new_ids = _copy_ids(board, regions) if copy else {r.id: r.id for r in regions}
    moved = [_moved_region(region, matrix, new_ids) for region in regions]
    # Only the other regions give up ground. A roof takes none, and keeps its own.
    floors = unite_shapes(repair_shape(r.shape) for r in moved if not r.over)
    roofs = [region.id for region in board.regions.values() if region.over]
    after = _carry_entries(put_regions(board, moved), new_ids, matrix, copy)
    after = clear_area(after, floors, {*new_ids.values(), *roofs}) if floors else after
    # A traced wall stays where the picture has it.
    reach = ground.buffer(max(board.tolerance, HAIR), join_style="mitre")
    standing = [w for w in board.walls.values() if not w.traced and reach.covers(w.shape)]
    walls = _carry_parts(board.walls, standing, matrix, copy)
    pits = _carry_parts(board.pits, enclosed, matrix, copy)
    return settle(board, replace(after, walls=walls, pits=pits))


def _moved(matrix: Floats, shape: _Shape) -> _Shape:
    return shapely.transform(shape, lambda xy: transform_points(matrix, xy).round(2) + 0.0)


def _moved_point(matrix: Floats, point: XY | None) -> XY | None:
    return point and tuple(transform_points(matrix, point).round(2).tolist())


def _moved_region(region: Region, matrix: Floats, new_ids: dict[str, str]) -> Region:
    moved = replace(
        region,
        shape=repair_shape(_moved(matrix, region.shape)),
        place=region.place and _moved(matrix, region.place),
        label=_moved_point(matrix, region.label),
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


def _carry_entries(board: Map, ids: dict[str, str], matrix: Floats, copy: bool) -> Map:
    """The borders and links among the regions go with them."""

    def ends(entry: Border | Link) -> Pair:
        return pair(*(ids[end] for end in entry.between))

    borders = [replace(b, between=ends(b)) for b in board.borders if set(b.between) <= ids.keys()]
    links = {
        link: replace(
            link,
            between=ends(link),
            at=_moved_point(matrix, link.at),
            under=link.under and _moved(matrix, link.under),
        )
        for link in board.links
        if set(link.between) <= ids.keys()
    }
    if not copy:
        return replace(board, links=tuple(links.get(link, link) for link in board.links))
    return replace(board, borders=(*board.borders, *borders), links=(*board.links, *links.values()))


def _carry_parts(
    parts: Mapping[str, _Part], carried: list[_Part], matrix: Floats, copy: bool
) -> dict[str, _Part]:
    after = dict(parts)
    for part in carried:
        id_ = unused_id(re.sub(r"_\d+$", "", part.id), after) if copy else part.id
        after[id_] = replace(part, id=id_, shape=_moved(matrix, part.shape))
    return after
