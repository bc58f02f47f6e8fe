"""Giving the other side the outlines that an edit gave one side.

The *source* is the ground that changed hands. Each point of its image goes to the twin of the
region that now has that point of the source. So this needs to know nothing of the edit itself.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import shapely
from shapely import Polygon

from mapkit.edits.regions import put_regions, redirect, set_zones
from mapkit.edits.reshaping import divide, settle, unused_id
from mapkit.edits.stages import route_through_pieces
from mapkit.game.twins import Twins, floor_of
from mapkit.geometry.axis import Axis
from mapkit.geometry.cutting import unite_shapes, without
from mapkit.geometry.shapes import (
    XY,
    Area,
    area_of,
    polygons,
    repair_shape,
    snap_to_grid,
    wider_than,
)
from mapkit.geometry.widths import sliver_width
from mapkit.model import Map, Region

_ACROSS = 0.1
"""A region lies across the axis if its image covers this share of it. Less is a slip of the pen."""
_ASTRIDE = 0.6
"""The same for a region whose twin faces it over a mirror's line, and which it would swallow."""
_HAIR = 0.05
"""Pixels. Images are rounded, so on a slanted axis they miss their twins by less than this."""


def lies_across(axis: Axis, shape: Area, share: float = _ACROSS) -> bool:
    return (shape & repair_shape(axis.image(shape))).area > share * shape.area


def mirror_outlines(before: Twins, after: Twins, toward: XY | None = None) -> Map:
    """Where the edit changed both a point and its image, the side that faces `toward` decides."""
    old, board, axis = before.board.regions, after.board, after.axis
    changed = _find_changes(before, after)
    if not changed:
        return board
    shapes = {r.id: repair_shape(r.shape) for r in board.regions.values() if after.is_concerned(r)}
    twins = _pair_up(before, after, [id_ for id_ in changed if id_ in shapes], shapes)
    floors = {id_: floor_of(board.regions.get(id_) or board.regions[twins[id_]]) for id_ in shapes}
    ground: dict[object, list[Area]] = {}
    for id_ in changed:
        was = repair_shape(old[id_].shape) if id_ in old else Polygon()
        now = shapes.get(id_, Polygon())
        is_newly_whole = twins.get(id_) == id_ != before.regions.get(id_)
        if id_ in old and id_ in shapes and floor_of(old[id_]) == floors[id_]:
            parts = [without(was, now), now if is_newly_whole else without(now, was)]
            ground.setdefault(floors[id_], []).extend(parts)
        else:
            ground.setdefault(floor_of(old[id_]) if id_ in old else None, []).append(was)
            ground.setdefault(floors.get(id_), []).append(now)
    if axis.toward:
        _keep_to_own_sides(axis, shapes, twins, changed)
    new = dict(shapes)
    for floor, parts in ground.items():
        here = [id_ for id_ in shapes if floors[id_] == floor]
        kept = [shapes[id_] for id_ in here if id_ in old and id_ not in twins]
        if source := _one_way(axis, without(unite_shapes(parts), unite_shapes(kept)), toward):
            new |= _hand_over(axis, {id_: shapes[id_] for id_ in here}, twins, source)
    return _put_shapes(board, shapes, new, twins)


def _find_changes(before: Twins, after: Twins) -> list[str]:
    """The regions that are new, and those with twins that are reshaped or gone.

    One that still has a twin needs nothing: the edit was made on both sides already.
    """
    old, new = before.board.regions, after.board.regions

    def differs(was: Region, now: Region) -> bool:
        is_same = was.shape is now.shape or shapely.hausdorff_distance(was.shape, now.shape) < _HAIR
        return not is_same or floor_of(was) != floor_of(now)

    def is_settled(id_: str) -> bool:
        twin = after.regions.get(id_)
        return (
            twin is not None
            and (twin == id_ or twin not in old or id_ not in old)
            and (id_ not in old or before.regions.get(id_) != twin)
        )

    fresh = [r.id for r in new.values() if r.id not in old and after.is_concerned(r)]
    edited = [id_ for id_ in before.regions if id_ not in new or differs(old[id_], new[id_])]
    return [id_ for id_ in (*fresh, *edited) if not is_settled(id_)]


def _pair_up(
    before: Twins, after: Twins, changed: Iterable[str], shapes: dict[str, Area]
) -> dict[str, str]:
    """Each region's twin to be. A new twin is added to `shapes`, with no ground yet."""
    twins = dict(after.regions)
    for id_ in (id_ for id_ in changed if id_ not in twins):
        old_twin = before.regions.get(id_)
        faces_twin = after.axis.toward and old_twin != id_ and old_twin in shapes
        if lies_across(after.axis, shapes[id_], _ASTRIDE if faces_twin else _ACROSS):
            twins[id_] = id_
    for one, other in before.regions.items():
        if {one, other} <= shapes.keys() and twins.keys().isdisjoint((one, other)):
            twins[one], twins[other] = other, one
    for id_ in changed:
        if id_ not in twins and id_ not in before.board.regions:
            twin = unused_id("region", {*shapes, *after.board.regions, *before.board.regions})
            twins[id_], twins[twin], shapes[twin] = twin, id_, Polygon()
    return twins


def _keep_to_own_sides(
    axis: Axis, shapes: dict[str, Area], twins: Mapping[str, str], changed: Iterable[str]
) -> None:
    """Twins can meet only on the mirror's line, so what pokes over it belongs to the twin."""
    for id_ in changed:
        if (twin := twins.get(id_, id_)) != id_ and shapes[id_]:
            own = axis.half(_middle(shapes[id_]))
            if over := without(shapes[id_], own):
                shapes[id_] = without(shapes[id_], over)
                shapes[twin] = unite_shapes([shapes[twin], over])


def _middle(area: Area) -> XY:
    return area.centroid.x, area.centroid.y


def _one_way(axis: Axis, ground: Area, toward: XY | None) -> Area:
    """The ground without the half of it that is the image of the other half."""
    ground = without_hairs(ground)
    both = repair_shape(ground & snap_to_grid(axis.image(ground)))
    if both.is_empty:
        return ground
    own = axis.half(toward or _middle(ground))
    return without_hairs(without(ground, without(both, own)))


def _hand_over(
    axis: Axis, shapes: Mapping[str, Area], twins: Mapping[str, str], source: Area
) -> dict[str, Area]:
    """The new shapes of the regions on one floor that the source or its image reaches."""
    target, new = snap_to_grid(axis.image(source)), {}
    touched = [id_ for id_, s in shapes.items() if s.intersects(source) or s.intersects(target)]
    for id_ in sorted(touched, key=lambda id_: -(shapes[id_] & source).area):
        if id_ in new:
            continue
        twin, shape = twins.get(id_, ""), shapes[id_]
        gained = axis.image(repair_shape(shapes[twin] & source)) if twin in shapes else Polygon()
        if (shape & target).area > _HAIR or gained.area > _HAIR:
            shape = without_hairs(unite_shapes([without(shape, target), snap_to_grid(gained)]))
        new[id_] = shape
        if twin and twin != id_:
            new[twin] = snap_to_grid(axis.image(shape))
    return new


def without_hairs(area: Area) -> Area:
    """Without the spikes, cracks and needless corners that rounding leaves."""
    for by in (_HAIR, -2 * _HAIR, _HAIR):
        area = repair_shape(area.buffer(by, join_style="mitre", mitre_limit=50))
    return snap_to_grid(area.simplify(_HAIR))


def _put_shapes(
    board: Map, old: Mapping[str, Area], new: Mapping[str, Area], twins: Mapping[str, str]
) -> Map:
    """A region that is left with nothing goes, and one that is left in pieces is divided."""
    pieces, regions = {}, []
    for id_, shape in new.items():
        own = board.regions.get(id_)
        if own and (shape is own.shape or shape.equals(repair_shape(own.shape))):
            continue
        parts = [p for p in polygons(shape) if wider_than(p, sliver_width(board.tolerance))]
        source = board.regions.get(twins.get(id_, id_)) or board.regions[id_]
        if len(parts) > len(polygons(source.shape)) == 1:
            pieces[id_] = sorted(parts, key=lambda part: -part.area)
        over = tuple(twins.get(below, below) for below in source.over)
        blank = Region(id_, shape, panel=source.panel, over=over)
        regions.append(replace(own or blank, shape=area_of(parts)))
    if not regions:
        return board
    after = put_regions(board, regions)
    emptied = [board.regions.get(r.id, r) for r in regions if r.shape.is_empty]
    heirs = find_holders([replace(r, shape=old[r.id]) for r in emptied], after)
    gone = {id_: [*found][:1] for id_, found in heirs.items()}
    added = [r for r in regions if r.id not in board.regions and r.shape]
    parents = {k: next(iter(found)) for k, found in find_holders(added, board).items() if found}
    after = set_zones(after, {id_: board.regions[parent].zones for id_, parent in parents.items()})
    families: dict[str, list[str]] = {}
    for id_, parent in parents.items():
        families.setdefault(parent, [] if parent in gone else [parent]).append(id_)
    after = replace(after, regions={k: r for k, r in after.regions.items() if k not in gone})
    after = route_through_pieces(redirect(after, gone), families)
    return settle(board, divide(after, pieces))


def find_holders(
    regions: Iterable[Region], board: Map, least: float = 0.5
) -> dict[str, dict[str, float]]:
    """For each region, those on its floor that have more than a share of its ground, and how much.

    The one that has most comes first.
    """
    others = list(board.regions.values())
    tree, found = shapely.STRtree([other.shape for other in others]), {}
    for region in regions:
        shape = repair_shape(region.shape)
        near = (others[n] for n in sorted(tree.query(shape)))
        areas = {
            other.id: (repair_shape(other.shape) & shape).area
            for other in near
            if floor_of(other) == floor_of(region)
        }
        most_first = sorted(areas, key=lambda id_: -areas[id_])
        found[region.id] = {k: areas[k] for k in most_first if areas[k] > least * shape.area}
    return found
