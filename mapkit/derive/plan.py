"""A perspective still's board as it would look from straight above."""

from dataclasses import replace

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.derive.cracks import crack_of
from mapkit.derive.walls import Screen, join_over_gaps, opaque_borders, walls_of, without_doorways
from mapkit.edits.camera import middle_row_of
from mapkit.errors import listed
from mapkit.files.pictures import board_size
from mapkit.geometry.camera import CameraError, FittedCamera, fit_camera
from mapkit.geometry.projection import Projection
from mapkit.geometry.raster import edges_of
from mapkit.geometry.shapes import Area, area_of, polygons, repair_shape, wider_than
from mapkit.geometry.transforms import transform_shapes
from mapkit.model import Map, Pit, Region, Wall, limits
from mapkit.model.ground_kind import GroundKind
from mapkit.model.panels import panel_maps

HIDDEN = ""
"""The id of the plan's pit that is all the ground which the camera cannot see."""

_LEAST_FLOOR = 0.1
"""A strip of floor that is less of its region is the slip of the hand that traced a façade."""
_ON_THE_EDGE = 4
"""Pixels beside a roof within which a wall still stands on it."""
_SLIPS = (0.5, 1)
"""The least and most that is closed beside a block, as shares of the depth that it hides."""
_DOUBT_SHARE, _DOUBT_WIDTH = 0.5, 0.012
"""A post's top is in doubt if it may be off by this share of the post, and of the picture."""
_CROP_SHARE, _CROP_WIDTH = 0.3, 0.004
"""The same, for what hangs on a crop. It is stricter, as a crop moves every post at once."""


def camera_of(board: Map) -> FittedCamera:
    camera = board.camera
    assert camera
    limits.within(len(camera.uprights), limits.UPRIGHTS, "uprights", "a handful is enough")
    ground = tuple((*corner,) for corner in camera.ground)
    uprights = tuple((*upright,) for upright in camera.uprights)
    return fit_camera(ground, uprights, (*middle_row_of(camera, board_size(board)),))


def camera_errors(board: Map) -> list[CameraError]:
    """What is wrong with each camera that is in use, with its whole key in the map file."""
    errors = []
    for id_, alone in panel_maps(board).items():
        try:
            if alone.ground is GroundKind.CAMERA:
                check_in_view(alone, camera_of(alone).projection)
        except CameraError as error:
            if error.key[0] not in ("regions", "walls", "pits"):
                is_own = id_ is not None and board.panels[id_].camera
                error.key = (*(("panels", str(id_)) if is_own else ()), "camera", *error.key)
            errors.append(error)
    return list({error.key: error for error in errors}.values())


def doubtful_regions(board: Map) -> list[str]:
    """Those where the camera's idea of an elevation may be far out."""
    camera, regions = camera_of(board), list(board.regions.values())
    feet = np.array([shapely.get_coordinates(region.shape).mean(axis=0) for region in regions])
    posts = np.hypot(*(camera.projection.raise_points(feet) - feet).T)
    width = board_size(board)[0]
    is_weak = camera.doubt(feet) > np.maximum(_DOUBT_SHARE * posts, _DOUBT_WIDTH * width)
    is_weak |= camera.doubt_of_crop(feet) > np.maximum(_CROP_SHARE * posts, _CROP_WIDTH * width)
    return [region.id for region, weak in zip(regions, is_weak, strict=True) if weak]


def check_in_view(board: Map, view: Projection) -> None:
    """Refuse whatever the picture cannot show lying on a floor."""
    for region in board.regions.values():
        if not view.is_above(region.elevation):
            raise CameraError(
                f'"{region.title}" is at elevation {region.elevation}, which is as high as the '
                "camera, so the picture cannot show its floor",
                "lower it, or check that the camera's uprights are only one level high",
                ("regions", region.id, "elevation"),
            )
    for table, parts in (("regions", board.regions), ("walls", board.walls), ("pits", board.pits)):
        beyond = [
            part
            for part in parts.values()
            if not view.shows(shapely.get_coordinates(part.shape), _elevation(part)).all()
        ]
        if beyond:
            names = listed(f'"{p.title if isinstance(p, Region) else p.id}"' for p in beyond)
            kind = table if len(beyond) > 1 else table[:-1]
            raise CameraError(
                f"the {kind} {names} {'reach' if len(beyond) > 1 else 'reaches'} the horizon or "
                "beyond, where the picture shows no ground",
                "draw only floors, not the sky or a cliff's face; or mend the camera's rectangle",
                (table, beyond[0].id, "shape"),
            )


def plan_of(board: Map) -> Map:
    """An overhead board with the same floors and walls. A region that is all façade is left out."""
    camera = camera_of(board)
    view = camera.projection
    check_in_view(board, view)
    regions, hidden = _floors(board, camera)
    elevations = _Elevations(board)
    drawn = without_doorways(board, walls_of(board, windows=False))
    walls = [piece for wall in drawn for piece in _cast_wall(wall, elevations, view)]
    for two, line in opaque_borders(board).items():
        walls.append((view.cast_shape(line, max(board.regions[r].elevation for r in two)), None))
    hidden += [view.shadow(shape, top, 0) for shape, top in walls if top and view.is_above(top)]
    pits = {}
    for number, pit in enumerate(board.pits.values()):
        shape = repair_shape(pit.shape)
        pits[str(number)] = Pit(pit.id, view.cast_shape(shape, elevations.under(shape.boundary)))
    floors = shapely.union_all([region.shape for region in regions.values()])
    unseen = _area(shapely.union_all(hidden).difference(floors))
    walls += _walls_behind_roofs(board, elevations, view, unseen)
    return Map(
        tolerance=board.tolerance,
        sight=board.sight,
        regions=regions,
        links=tuple(
            replace(link, under=view.cast_shape(link.under, regions[link.between[0]].elevation))
            for link in board.links
            if link.under and link.between[0] in regions
        ),
        walls={str(i): Wall(str(i), shape, top) for i, (shape, top) in enumerate(walls)},
        pits=pits if unseen.is_empty else pits | {HIDDEN: Pit(HIDDEN, unseen)},
    )


def _floors(board: Map, camera: FittedCamera) -> tuple[dict[str, Region], list[BaseGeometry]]:
    """Each region where it lies, without the façades traced into it; and the open ground.

    The highest come first, since a block hides only what is lower.
    """
    view = camera.projection
    found: dict[str, Region] = {}
    blocks: dict[int, BaseGeometry] = {}
    ground: list[BaseGeometry] = []
    for height in sorted({region.elevation for region in board.regions.values()}, reverse=True):
        as_high = [region for region in board.regions.values() if region.elevation == height]
        covered = shapely.union_all([view.shadow(b, top, height) for top, b in blocks.items()])
        for region in as_high:
            whole = view.cast_shape(repair_shape(region.shape), height)
            # A room that has a roof over it is meant to lie under whatever is higher.
            floor = whole if _is_roofed(board, region) else _area(whole.difference(covered))
            shown = transform_shapes(view.floor(height), floor)
            if floor.area > _LEAST_FLOOR * whole.area or wider_than(shown, 2 * _ON_THE_EDGE):
                found[region.id] = replace(region, shape=floor)
        # Far away, a crack of the picture is a wide gap in the plan, so close it first.
        joined = join_over_gaps([repair_shape(region.shape) for region in as_high], crack_of(board))
        ground.append(view.shadow(repair_shape(view.cast_shape(joined, height)), height, 0))
        solid = [found[r.id].shape for r in as_high if r.id in found and not r.over]
        if height and solid:
            blocks[height] = join_over_gaps(solid, board.tolerance)
    slips = _slips(blocks, shapely.union_all(ground), camera)
    return {id_: found[id_] for id_ in board.regions if id_ in found}, ground + slips


def _slips(
    blocks: dict[int, BaseGeometry], ground: BaseGeometry, camera: FittedCamera
) -> list[BaseGeometry]:
    """The slivers between each block and the ground traced up to its foot.

    A camera that is a little off leaves them, and they would stand round the block as a wall.
    A wider gap is real scenery, so the surer the camera is, the less is closed.
    """
    view = camera.projection
    slips: list[BaseGeometry] = []
    for top, block in ((top, part) for top, some in blocks.items() for part in polygons(some)):
        corners = shapely.get_coordinates(block)
        behind = view.cast_points(view.project(np.c_[corners, [top] * len(corners)]), 0)
        foot = view.project([*corners.mean(axis=0), 0])
        doubt = camera.doubt(foot) / (np.hypot(*(view.raise_points(foot) - foot)) + 1e-9)
        share = float(np.clip(3 * doubt, *_SLIPS))
        reach = share * float(np.median(np.hypot(*(behind - corners).T)))
        near = view.shadow(block, top, 0).buffer(reach, join_style="mitre", mitre_limit=2)
        around = ground.intersection(near.buffer(2 * reach + 1, quad_segs=2))
        slips.append(_area(join_over_gaps([_area(around)], reach).intersection(near)))
    return slips


class _Elevations:
    """Which elevation lies under a line of the picture."""

    def __init__(self, board: Map) -> None:
        reach, regions = max(board.tolerance, _ON_THE_EDGE), board.regions.values()
        self._areas = {
            height: shapely.union_all(
                [repair_shape(r.shape) for r in regions if r.elevation == height]
            ).buffer(reach)
            for height in sorted({region.elevation for region in regions} - {0}, reverse=True)
        }

    def under(self, line: BaseGeometry, below: float | None = None) -> int:
        """The highest that at least half of it is on."""
        for height, area in self._areas.items():
            is_low_enough = below is None or height < below
            if is_low_enough and area.intersection(line).length >= line.length / 2:
                return height
        return 0


def _cast_wall(
    wall: Screen, elevations: _Elevations, view: Projection
) -> list[tuple[BaseGeometry, float | None]]:
    """Each stretch of a wall stands on the region under it."""
    shape, top = wall[0], None if np.isinf(wall[1]) else wall[1]
    if shapely.get_dimensions(shape) == 2:
        return [(view.cast_shape(shape, elevations.under(shape.boundary, top)), top)]
    stretches = map(shapely.LineString, np.stack(edges_of([shape])[:2], axis=1))
    cast = [view.cast_shape(line, elevations.under(line, top)) for line in stretches]
    return [(shapely.line_merge(shapely.MultiLineString(cast)), top)] if cast else []


def _walls_behind_roofs(
    board: Map, elevations: _Elevations, view: Projection, unseen: Area
) -> list[tuple[BaseGeometry, float | None]]:
    """What is drawn on a roof may as well stand on the ground that the roof hides, so it does both.

    The picture shows the two at one place, and nothing else can close that ground to sight.
    """
    found = []
    for wall in board.walls.values():
        if not (wall.traced or wall.see_through):
            is_area = shapely.get_dimensions(wall.shape) == 2
            shape = repair_shape(wall.shape) if is_area else wall.shape
            roof = elevations.under(shape.boundary if is_area else shape, wall.top)
            behind = view.cast_shape(shape, 0).intersection(unseen)
            parts = [part for part in shapely.get_parts(behind) if part.length]
            if roof or not is_area:
                found += [(part, wall.top and wall.top - roof) for part in parts]
    return found


def _is_roofed(board: Map, region: Region) -> bool:
    return any(region.id in other.over for other in board.regions.values())


def _elevation(part: Region | Wall | Pit) -> int:
    return part.elevation if isinstance(part, Region) else 0


def _area(shape: BaseGeometry) -> Area:
    return area_of(polygons(shape))
