"""Checking a still's camera against its raised regions, each of which must stand on its foot."""

import numpy as np
import shapely

from mapkit.errors import listed
from mapkit.geometry.projection import Projection
from mapkit.geometry.shapes import Area, Floats, repair_shape
from mapkit.model import Map, Region

_POINTS = 40
_SHARES = np.linspace(0.1, 2.6, 26)
"""Where ground is looked for under a roof's edge, in shares of the drop that the camera gives."""
_RIGHT = 0.7, 1.6
"""The shares between which a foot is where it should be, to within a slip of the hand."""
_SWALLOWED = 0.6
"""A roof that would stand on this much of a region's floor cannot be standing beside it."""
_CLEARLY = 0.25
"""How much more of the box's top its roof holds at the true height than at another."""


def describe_misplaced(board: Map, view: Projection) -> tuple[str, str] | None:
    """A fault and its cure, if the raised regions say that the camera is too high or too low."""
    regions = board.regions.values()
    raised = [region for region in regions if region.elevation and not region.over]
    if roof := next((r for r in raised if _is_roof_of_box(board, r, view)), None):
        assert board.camera
        return (
            f"the camera's box is {board.camera.box_height} high, but its roof, "
            f'"{roof.title}", is at elevation {roof.elevation}',
            "change the one that is wrong",
        )
    floors, roofs = (
        shapely.STRtree([repair_shape(r.shape) for r in regions if bool(r.elevation) == high])
        for high in (False, True)
    )
    shown = (region for region in raised if view.is_above(region.elevation))
    drops = {region.title: _measure_drop(region, floors, roofs, view) for region in shown}
    short = [f'"{title}"' for title, drop in drops.items() if drop < _RIGHT[0]]
    long = [f'"{title}"' for title, drop in drops.items() if drop > _RIGHT[1]]
    if not (short or long):
        return None
    cause = (
        "if the camera's box is two elevations high, say so; or lower the region"
        if len(short) >= len(long)
        else "the camera's box may be lower than one elevation, or the region higher than painted"
    )
    many = len(short) + len(long) > 1
    lands = "land far from their feet" if many else "lands far from its foot"
    return f"seen through the camera, {listed([*short, *long])} {lands}", cause


def _is_roof_of_box(board: Map, region: Region, view: Projection) -> bool:
    """Whether a region lies on the box's top, and not where its own elevation would put that.

    This needs no foot, so it holds where the ground is traced right up to the roof.
    """
    camera = board.camera
    if not camera or sum(upright[:2] in camera.ground for upright in camera.uprights) < 2:
        return False
    heights, roof = (camera.box_height, region.elevation), repair_shape(region.shape)
    tops = (shapely.MultiPoint(view.raise_points(np.array(camera.ground), h)) for h in heights)
    laid, painted = ((top.convex_hull & roof).area / top.convex_hull.area for top in tops)
    return bool(laid > max(0.5, painted + _CLEARLY))


def foot_of(region: Region, view: Projection) -> Area:
    """Where the picture would show the ground that a raised region stands on."""
    return shapely.transform(repair_shape(region.shape), lambda xy: _drop(xy, region, view))


def _drop(points: Floats, region: Region, view: Projection) -> Floats:
    plan = view.cast_points(points, region.elevation)
    return view.project(np.c_[plan, np.zeros(len(plan))])


def _measure_drop(
    region: Region, floors: shapely.STRtree, roofs: shapely.STRtree, view: Projection
) -> float:
    """How far below its near edge the ground begins, as a share of what the camera says.

    It is 1 where nothing says otherwise.
    """
    roof = repair_shape(region.shape)
    under, is_low = floors.query(roof), np.ones(len(floors), bool)
    near = floors.geometries[under]
    is_low[under] = shapely.area(shapely.intersection(roof, near)) <= shapely.area(near) / 2
    along = shapely.line_interpolate_point(
        roof.boundary, np.linspace(0, 1, _POINTS), normalized=True
    )
    edge = shapely.get_coordinates(along)
    if not is_low.any() or not view.shows(edge, region.elevation).all():
        return 1.0
    way = _drop(edge, region, view) - edge
    spots = np.asarray(shapely.points(edge[:, None] + way[:, None] * _SHARES[:, None])).ravel()
    on_ground, on_high = np.zeros((2, _POINTS, len(_SHARES)), bool)
    spot, floor = floors.query(spots, "intersects")
    on_ground.flat[spot[is_low[floor]]] = True
    on_high.flat[roofs.query(spots, "intersects")[0]] = True
    first = on_ground.argmax(axis=1)
    is_front = on_ground.any(axis=1) & (on_high.cumsum(axis=1)[np.arange(len(first)), first] == 0)
    # Ground that was traced right up to the roof has the façade in it, and does not show the foot.
    shows_foot = is_front & (first > 1)
    if shows_foot.sum() > max(is_front.sum() / 2, 3):
        return float(np.median(_SHARES[first[shows_foot]]))
    foot = shapely.make_valid(foot_of(region, view))
    is_swallowed = (
        floor.intersection(foot).area > _SWALLOWED * floor.area and floor.area > foot.area / 2
        for floor in floors.geometries[[n for n in floors.query(foot) if is_low[n]]]
    )
    return 0.5 if any(is_swallowed) else 1.0
