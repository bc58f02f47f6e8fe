"""A board's regions from its places: all at once, or one more, moved or less."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from threading import Lock

import numpy as np
import shapely
from shapely import Point
from shapely.geometry.base import BaseGeometry

from mapkit.edits.regions import delete_regions, put_regions
from mapkit.edits.reshaping import settle
from mapkit.errors import MapkitError, listed
from mapkit.geometry.shapes import XY, Area, repair_shape, roomiest, wider_than
from mapkit.geometry.snapping import paint_over
from mapkit.geometry.widths import gap_width
from mapkit.model import Map, Region, id_from
from mapkit.tracing import places
from mapkit.tracing.colours import ground_of_picture
from mapkit.tracing.places import GroundTiles
from mapkit.tracing.raised import propose_again, raise_ringed
from mapkit.tracing.screenshot import Screenshot
from mapkit.tracing.traced_walls import cover_of, solid_ground, stopping_lines

_TILING = Lock()
_SLIP = 1 / 200
"""Of the picture's longer side: how far a click may miss the ground that it means."""

Named = tuple[BaseGeometry, str | None]
"""A place, which is a point or a stroke, and the name of its region."""


def grow_regions(board: Map, shot: Screenshot, named: Sequence[Named]) -> tuple[Map, list[XY]]:
    """The board with one region for each place, and a spot in each walled-in room that has none."""
    tiling, ids = tiling_of(board, shot), list[str]()
    for number, (_, name) in enumerate(named, 1):
        ids.append(id_from(name or f"r{number:0{len(str(len(named)))}}", ids))
    seeds = _seeds(tiling, {n: place for n, (place, _) in enumerate(named, 1)})
    owners, empty = places.fill_closets(tiling, places.grow_places(tiling, seeds))
    areas = places.draw_tiles(tiling, owners, owners > 0)
    for number, (place, _) in enumerate(named, 1):
        if number not in areas:
            raise _make_crowding_error(place)
    regions = [
        Region(id_, areas[number], None if name == id_ else name, place=place)
        for number, (id_, (place, name)) in enumerate(zip(ids, named, strict=True), 1)
    ]
    board = put_regions(delete_regions(board, board.regions), regions)
    return raise_ringed(board, tiling.ground, ids), [(x, y) for x, y in tiling.centres[empty]]


def places_kept_in(board: Map) -> list[Named]:
    """Where each region grows from, if most of them did grow from a place."""
    regions = [region for region in board.regions.values() if not region.over]
    if 2 * sum(region.place is not None for region in regions) <= len(regions):
        return []
    return [(place_of(region), region.title) for region in regions]


def add_place(board: Map, shot: Screenshot, place: BaseGeometry, name: str | None) -> Map:
    """One more region, the last, which takes its ground from those round it."""
    numbered = (f"r{number:02}" for number in itertools.count(1))
    id_ = id_from(name or next(k for k in numbered if k not in board.regions), board.regions)
    new = Region(id_, shapely.Polygon(), None if name == id_ else name, place=place)
    # Ground that was painted, or that a heightmap shows, stays as high as it was.
    for region in board.regions.values():
        is_known = region.place is None or "elevation" in region.locked or board.ground.has_heights
        if is_known and region.elevation and region.shape.intersects(place.representative_point()):
            locked = ("elevation",) if "elevation" in region.locked else ()
            new = replace(new, elevation=region.elevation, locked=locked)
    return _regrow(board, shot, new)


def move_place(board: Map, shot: Screenshot, id_: str, place: BaseGeometry | None) -> Map:
    """Grow a region from somewhere else. With None, its neighbours share out its ground."""
    if place is None and board.region(id_).over:  # The ground beneath is taken already.
        return delete_regions(board, [board.region(id_).id])
    return _regrow(board, shot, replace(board.region(id_), place=place))


def is_off_the_ground(shot: Screenshot, place: BaseGeometry) -> bool:
    """Whether a place lies beyond the level, and not merely on its outline."""
    reach = _SLIP * max(shot.extent)
    return not (shot.mask_of(place.buffer(reach)) & shot.level).any()


def tiling_of(board: Map, shot: Screenshot) -> GroundTiles:
    walls = tuple(sorted(stopping_lines(board, shot.lines), key=shapely.to_wkb))
    with _TILING:  # A click that comes while the picture is being got ready waits for that.
        return _tile(shot, walls, solid_ground(board), cover_of(board), gap_width(board.tolerance))


@lru_cache(maxsize=1)
def _tile(
    shot: Screenshot,
    walls: tuple[BaseGeometry, ...],
    solids: tuple[Area, ...],
    cover: tuple[Area, ...],
    gap: float,
) -> GroundTiles:
    ground = ground_of_picture(shot, places.COUNT, walls, solids)
    return places.tile_ground(ground, gap, cover)


def _regrow(board: Map, shot: Screenshot, changed: Region) -> Map:
    """Only the ground that the changed region wins or gives up changes hands."""
    tiling = tiling_of(board, shot)
    others = [r for r in board.regions.values() if r.id != changed.id and not r.over]
    regions, own = [*others, changed], len(others) + 1
    shapes = {n: repair_shape(r.shape) for n, r in enumerate(regions, 1) if not r.shape.is_empty}
    before = tiling.owners_of_tiles(list(shapes.values()))
    seeds = {t: n for n, r in enumerate(others, 1) for t in tiling.tiles_under(place_of(r))}
    mine = list(_seeds(tiling, {own: changed.place})) if changed.place else []
    if mine and all(tile in seeds for tile in mine):
        raise _make_crowding_error(changed.place)
    seeds = dict.fromkeys(mine, own) | seeds
    after, _ = places.fill_closets(tiling, places.grow_places(tiling, seeds))
    # Ground in no region goes only to a place in it, and a drawn region is only cut by one.
    is_free = np.array([False, *(r.place is not None for r in others), True])
    is_free[before[mine]] = True
    after[(after == own) & ~is_free[before] & (before > 0)] = 0
    for piece in places.pieces_of(tiling, before == 0):
        if set(piece).intersection(mine) and len(piece) > 8:
            after[piece] = own
    wanted = (before == own) | ((after == own) & (is_free[before] | _is_walled_in(tiling, before)))
    beside = [shape.boundary for shape in shapes.values()]
    patches = places.draw_tiles(tiling, np.where(wanted, after, before), wanted, beside)
    scrap = tiling.across * tiling.ground.window.scale / 8
    areas = paint_over(shapes, patches, own, scrap)
    if changed.place and own not in areas:
        cause = f"there is no room for a region at {_where(changed.place)}"
        raise MapkitError(cause, "put the place further from walls, and from other places")
    if changed.place and not shapes.keys() <= areas.keys():
        raise _make_crowding_error(changed.place)
    redrawn = [
        replace(r, shape=areas[n], label=None)
        for n, r in enumerate(regions, 1)
        if n in areas and (n == own or _differs(areas[n], shapes[n], board.tolerance))
    ]
    new = _keep_roofs_over(put_regions(board, redrawn), redrawn)
    new = propose_again(
        board, new if changed.place else delete_regions(new, [changed.id]), tiling.ground
    )
    return settle(board, new)


def _keep_roofs_over(board: Map, redrawn: Sequence[Region]) -> Map:
    """A roof is over whichever regions have taken the ground beneath it."""

    def with_floors(roof: Region) -> Region:
        shape, floors = repair_shape(roof.shape), (r for r in redrawn if not r.over)
        under = (r.id for r in floors if wider_than(shape & r.shape, board.tolerance))
        return replace(roof, over=tuple(dict.fromkeys((*roof.over, *under))))

    return put_regions(board, [with_floors(r) for r in board.regions.values() if r.over])


def _is_walled_in(tiling: GroundTiles, owners: np.ndarray) -> np.ndarray:
    """The tiles in no region that touch none, such as a closet beside a new room."""
    found = np.zeros(len(owners), bool)
    for piece in places.pieces_of(tiling, owners == 0):
        found[piece] = not any(owners[other] for tile in piece for other in tiling.ways[tile])
    return found


def _differs(new: Area, old: Area, tolerance: float) -> bool:
    return not new.symmetric_difference(old).buffer(-min(tolerance / 4, 0.25)).is_empty


def place_of(region: Region) -> BaseGeometry:
    """Where a region grows from. One that was drawn, or redrawn since, has its roomiest spot."""
    shape = repair_shape(region.shape)
    if region.place and shape.dwithin(region.place, shape.length / 100):
        return region.place
    return Point(roomiest(region.shape)[0])


def _seeds(tiling: GroundTiles, numbered: Mapping[int, BaseGeometry]) -> dict[int, int]:
    """The owner of each tile under a place. A point outranks a stroke that passes by it."""
    seeds: dict[int, int] = {}
    under = {number: tiling.tiles_under(place) for number, place in numbered.items()}
    if off := [_where(numbered[number]) for number, tiles in under.items() if not tiles]:
        cause = f"the level's ground does not reach {listed(off)}"
        raise MapkitError(cause, "put each place where a character can stand, in picture pixels")
    for number in sorted(under, key=lambda number: len(under[number])):
        place, tiles = numbered[number], under[number]
        if all(tile in seeds for tile in tiles):
            # Two places may share a tile and still be two, as a roof is and the room under it.
            free = [other for tile in tiles for other in tiling.ways[tile] if other not in seeds]
            if not free or place.dwithin(numbered[seeds[tiles[0]]], tiling.ground.window.scale):
                raise _make_crowding_error(place)
            tiles = [min(free, key=lambda tile: place.distance(Point(tiling.centres[tile])))]
        seeds = dict.fromkeys(tiles, number) | seeds
    return seeds


def _make_crowding_error(place: BaseGeometry | None) -> MapkitError:
    cause = f"the place at {_where(place)} is too close to another for both to have a region"
    return MapkitError(cause, "move them further apart")


def _where(place: BaseGeometry | None) -> str:
    return "({:.0f}, {:.0f})".format(*shapely.get_coordinates(place)[0])
