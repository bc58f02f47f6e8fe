"""Making one half of a board from the other."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

import shapely

from mapkit.edits.hexes import set_spires
from mapkit.edits.regions import delete_regions, put_regions, redirect, set_zones
from mapkit.edits.symmetry.following import mirror_edit
from mapkit.edits.symmetry.keys import mirror_keys
from mapkit.edits.symmetry.obstacles import mirror_obstacles
from mapkit.edits.symmetry.regions import find_holders, lies_across, without_hairs
from mapkit.edits.symmetry.spanning import keep_what_spanned
from mapkit.errors import MapkitError
from mapkit.game.hexes import grid_of
from mapkit.game.sight import Sightlines
from mapkit.game.twins import Twins, floor_of
from mapkit.geometry.axis import Axis
from mapkit.geometry.cutting import unite_shapes, without
from mapkit.geometry.lines import lines_without
from mapkit.geometry.shapes import XY, repair_shape, snap_to_grid
from mapkit.model import Map, Pit, Region, Wall, id_from
from mapkit.model.symmetry import Symmetry

_Part = TypeVar("_Part", Region, Wall, Pit)
_LEAST_INHERITED = 0.1
"""The share of a replaced region's ground that a new one must have, to stand in for it."""
_TOUCHING = 0.02
"""Pixels."""


def mirror_board(board: Map, symmetry: Symmetry, keep: XY | None = None) -> Map:
    """Keep the half that holds `keep`, or else the fuller one, and make the other its image."""
    board, axis = replace(board, symmetry=symmetry), symmetry.axis
    twins = Twins(board, symmetry)
    keep = keep or _fuller_side(twins)
    if shapely.Point(keep).distance(shapely.Point(axis.image_of_point(keep))) < 1e-6:
        raise MapkitError("the point to keep is on the axis", "give one inside the half to keep")
    if not board.kind.has_own_shapes:
        return _mirror_hexes(twins, keep)
    half = _own_half(twins, keep)
    bare = replace(half, regions={}, walls={}, pits={}, borders=(), links=(), expect=())
    gone = [region for id_, region in board.regions.items() if id_ not in half.regions]
    whole = _take_old_ids(mirror_edit(bare, half, keep), half, gone)
    heirs = {id_: [*found] for id_, found in find_holders(gone, whole, _LEAST_INHERITED).items()}
    whole = keep_what_spanned(board, whole, heirs)
    return _make_room(_mirror_zones(Twins(whole, symmetry), half, board))


def _fuller_side(twins: Twins) -> XY:
    """The middle of the regions. Spires and marks tip it, where the regions alone are even."""
    board = twins.board
    regions = [r for r in board.regions.values() if twins.is_concerned(r)]
    if not board.kind.has_own_shapes:
        marked = [r.shape for r in regions if r != Region(r.id, r.shape)]
        shapes = [*marked, *(grid_of(board).shapes[name] for name in board.kind.spires)]
    else:
        shapes = [repair_shape(region.shape) for region in regions]
    middle = shapely.GeometryCollection(shapes).centroid
    x, y = middle.coords[0][:2] if middle else twins.axis.centre
    return x - 1e-2, y - 3e-3


def _own_half(twins: Twins, keep: XY) -> Map:
    """The board without what lies on the far side. What lies across the axis is made whole."""
    board, axis = twins.board, twins.axis
    regions = _halve(twins, keep, board.regions)
    if axis.toward:
        far = [region for id_, region in board.regions.items() if id_ not in regions]
        regions = _reach_the_line(axis, axis.half(keep), regions, far)
    board = put_regions(delete_regions(board, board.regions.keys() - regions), regions.values())
    return replace(
        board, walls=_halve(twins, keep, board.walls), pits=_halve(twins, keep, board.pits)
    )


def _halve(twins: Twins, keep: XY, parts: Mapping[str, _Part]) -> dict[str, _Part]:
    side = twins.axis.half(keep)
    cut = (_own_part(twins.axis, side, p) if twins.is_concerned(p) else p for p in parts.values())
    return {part.id: part for part in cut if not part.shape.is_empty}


def _reach_the_line(
    axis: Axis, side: shapely.Polygon, kept: dict[str, Region], far: list[Region]
) -> dict[str, Region]:
    """Give the kept regions the strips that far ones had on this side, or a gulf would open."""
    kept = dict(kept)
    for old in far:
        strip = without_hairs(repair_shape(repair_shape(old.shape) & side))
        reach = strip.buffer(_TOUCHING, join_style="mitre")
        for own in [r for r in kept.values() if r.shape.intersects(reach)] if strip else ():
            shape = repair_shape(own.shape)
            edge = shape & reach
            swept = shapely.GeometryCollection([edge, axis.image(edge)]).convex_hull
            gain = without_hairs(repair_shape(swept & strip)) if swept else None
            if gain and floor_of(own) == floor_of(old):
                kept[own.id] = replace(own, shape=without_hairs(unite_shapes([shape, gain])))
                strip = without(strip, gain)
    return kept


def _own_part(axis: Axis, side: shapely.Polygon, part: _Part) -> _Part:
    """A mirror cuts at its line. A half turn has none, so it keeps or drops whole shapes."""
    shape = repair_shape(part.shape) if part.shape.area else part.shape
    if not shape.area and shape.hausdorff_distance(axis.image(shape)) < _TOUCHING:
        return part
    is_central = shape.centroid.dwithin(shapely.Point(axis.centre), 1)
    is_mine = is_central or side.intersects(shape.centroid)
    if shape.area and lies_across(axis, repair_shape(shape)):
        own = snap_to_grid(shape & side)
        return replace(
            part, shape=without_hairs(unite_shapes([own, snap_to_grid(axis.image(own))]))
        )
    if axis.toward is None:
        return part if is_mine else replace(part, shape=shapely.Polygon())
    if side.covers(shape):
        return part
    if not shape.area:
        return replace(part, shape=lines_without(shape, axis.image(side).buffer(-0.1)))  # type: ignore[arg-type]
    return replace(part, shape=snap_to_grid(shape & side) if is_mine else shapely.Polygon())


def _take_old_ids(whole: Map, half: Map, gone: list[Region]) -> Map:
    """A new twin takes the id and the name of the region that lay there."""
    holders, regions, ids = find_holders(gone, whole), dict(whole.regions), {}
    for old in gone:
        for id_, shared in holders[old.id].items():
            if id_ not in half.regions and shared > regions[id_].shape.area / 2:
                regions[id_] = replace(regions[id_], name=old.name or regions[id_].name)
                ids[id_] = old.id
    # Another new twin may have been given such an id.
    for id_ in sorted((regions.keys() & ids.values()) - ids.keys()):
        ids[id_] = id_from(id_, {*regions, *ids.values()})
    renamed = (replace(region, id=ids.get(id_, id_)) for id_, region in regions.items())
    whole = replace(whole, regions={region.id: region for region in renamed})
    return redirect(whole, {old: [new] for old, new in ids.items()})


def _mirror_zones(twins: Twins, half: Map, old: Map) -> Map:
    """Each zone gets a twin, so that sight is alike even before it is derived again.

    A zone that reached over the axis still does, as far as the kept half agrees with it.
    """
    sight, twin_of = Sightlines(half), twins.regions
    zones = {number: set(ids) for number, ids in half.zones.items()}
    for number, zone in zones.items():
        for far in (r for r in old.zones[number] if r in twin_of and r not in half.regions):
            on_kept_side = {twin_of.get(id_) for id_ in zone} & half.regions.keys()
            if on_kept_side <= sight.sees(twin_of[far]) | {twin_of[far]}:
                zone.add(far)
    for zone in list(zones.values()):
        image = {twin_of.get(id_, id_) for id_ in zone}
        if not any(image <= other for other in zones.values()):
            zones[max([*zones, *old.zones]) + 1] = image
    numbers = {id_: [n for n, zone in zones.items() if id_ in zone] for id_ in twins.board.regions}
    return set_zones(twins.board, numbers)


def _make_room(board: Map) -> Map:
    """A blank page grows to hold the new half."""
    if board.size is None or board.picture or not board.regions:
        return board
    left, top, right, bottom = shapely.total_bounds([r.shape for r in board.regions.values()])
    if right <= board.size[0] and bottom <= board.size[1]:
        return board
    size = max(board.size[0], right + max(left, 0)), max(board.size[1], bottom + max(top, 0))
    return replace(board, size=(round(size[0]), round(size[1])))


def _mirror_hexes(twins: Twins, keep: XY) -> Map:
    board, grid, side = twins.board, grid_of(twins.board), twins.axis.half(keep)
    if 2 * len(twins.hexes) < len(grid.shapes):
        hint = "put it through the middle of the board, along or across the rows of hexes"
        raise MapkitError("this axis does not take hexes to hexes", hint)
    is_near = {name: side.intersects(shape.centroid) for name, shape in grid.shapes.items()}
    # Of two twins that both lie on a half turn's dividing line, the first by name is kept.
    far = {h for h, twin in twins.hexes.items() if (is_near[h], twin) < (is_near[twin], h)}
    spires = [name for name in board.kind.spires if name not in far]
    board = set_spires(board, [*spires, *(twins.hexes.get(name, name) for name in spires)])
    half = delete_regions(board, far)
    cleared = put_regions(half, (Region(h, grid.shapes[h]) for h in far if h in board.regions))
    whole = replace(cleared, regions={h: cleared.regions[h] for h in board.regions})
    bare = replace(half, regions={}, borders=(), links=(), expect=())
    symmetry = board.symmetry or Symmetry()
    whole = mirror_keys(bare, half, Twins(whole, symmetry))
    whole = keep_what_spanned(board, whole, {h: [h] for h in far})
    walls, pits = _halve(twins, keep, board.walls), _halve(twins, keep, board.pits)
    return mirror_obstacles(
        Twins(replace(whole, walls={}, pits={}), symmetry),
        Twins(replace(whole, walls=walls, pits=pits), symmetry),
    )
