"""The knife, the pen and the hole. None of them leaves a gap or an overlap unless asked."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Literal

import shapely
from shapely import LineString

from mapkit.edits.regions import put_regions
from mapkit.edits.reshaping import divide, regions_near, settle, unused_id
from mapkit.errors import MapkitError, listed
from mapkit.geometry.cutting import carve_hole, cut, enclosed_area, fit_among, unite_shapes, without
from mapkit.geometry.shapes import XY, Area, polygons, repair_shape, wider_than
from mapkit.geometry.vertices import HAIR
from mapkit.geometry.widths import sliver_width
from mapkit.hints import advise
from mapkit.model import Map, Region

Meeting = Literal["clip", "carve", "over", "under"]
"""Where a new region meets others, it gives way, takes their ground, or lies on top or beneath."""

_FRINGE = 0.03
"""Of the side of a square as large as the level."""


class NothingCutError(MapkitError):
    """The paths part no region, though another path might complete them."""


def cut_regions(board: Map, *paths: Sequence[XY], only: Collection[str] = ()) -> Map:
    """Cut each region that the paths cross from side to side, or only those named."""
    near = regions_near(board, shapely.MultiLineString([drawn_line(path) for path in paths]))
    pieces = {k: cut(s, paths, board.tolerance) for k, s in near.items() if not only or k in only}
    pieces = {id_: parts for id_, parts in pieces.items() if len(parts) > 1}
    if not pieces:
        hint = "end it on an outline or beyond; a region with a hole or an island takes two cuts"
        raise NothingCutError("this path does not cut any region in two", hint)
    return settle(board, divide(board, pieces))


def covered_cuts(before: Map, after: Map) -> list[str]:
    """Say which regions a cut went through unseen, under a roof."""
    covered = {below for region in before.regions.values() for below in region.over}
    unseen = [
        f'"{region.title}"'
        for region in before.regions.values()
        if region.id in covered and after.regions[region.id].shape.area < 0.999 * region.shape.area
    ]
    return [f"The cut also went through {listed(unseen)}, on the floor below."] if unseen else []


def draw_region(board: Map, path: Sequence[XY], meeting: Meeting = "clip") -> Map:
    """Add a region. One drawn wholly on others is carved out of them, unless it is to be over."""
    if meeting == "clip":
        free = fit_among(path, _surroundings(board, drawn_line(path)), board.tolerance)
        if not free.is_empty:
            return add_regions(board, free)
    area = drawn_area(board, path)
    id_ = unused_id("region", board.regions)
    if meeting == "over":
        under = tuple(_find_covered_regions(board, area, board.tolerance))
        return settle(board, put_regions(board, [Region(id_, area, over=under)]))
    if meeting == "under":
        return _draw_under(board, area)
    rest, slivers = _carve(board, area)
    region = Region(unused_id("region", rest.regions), unite_shapes([area, *slivers]))
    return settle(board, put_regions(rest, [region]))


def _draw_under(board: Map, area: Area) -> Map:
    """The roofs stay whole. A floor that is under them already gives up its ground."""
    covered = _find_covered_regions(board, area, board.tolerance)
    if not covered:
        raise MapkitError("there is no region here to go under", "draw it on a roof")
    floors = {below for id_ in covered for below in board.regions[id_].over}
    roofs = [id_ for id_ in covered if id_ not in floors or board.regions[id_].over]
    rest, slivers = _carve(board, area, spared=roofs)
    room = Region(unused_id("region", rest.regions), unite_shapes([area, *slivers]))
    above = (replace(rest.regions[r], over=(*rest.regions[r].over, room.id)) for r in roofs)
    return settle(board, put_regions(rest, [*above, room]))


def fill_area(board: Map, area: Area) -> Map:
    """Make regions of whatever part of an area is still free."""
    free = without(area, unite_shapes(_surroundings(board, area)))
    # Beside regions that were traced another way, much of what is free is only a fringe.
    fringe = _FRINGE * area.area**0.5 if board.regions else 0
    width = max(4 * board.tolerance, sliver_width(board.tolerance), fringe)
    parts = [part for part in polygons(free) if wider_than(part, width)]
    if not parts:
        raise MapkitError("all of the level is in a region already", "cut it up with the knife")
    return add_regions(board, unite_shapes(parts))


def add_regions(board: Map, area: Area) -> Map:
    """Make each part of an area a region."""
    after = board
    for part in sorted(polygons(area), key=lambda part: -part.area):
        after = put_regions(after, [Region(unused_id("region", after.regions), part)])
    return settle(board, after)


def cut_hole(board: Map, path: Sequence[XY]) -> Map:
    """Take what a path encloses out of the regions under it."""
    area = drawn_area(board, path)
    if not _find_covered_regions(board, area, HAIR):
        raise MapkitError("there is no region here to cut a hole in", "draw it over a region")
    return clear_area(board, area)


def clear_area(board: Map, area: Area, spared: Collection[str] = ()) -> Map:
    return settle(board, _carve(board, area, spared)[0])


def drawn_line(path: Sequence[XY]) -> LineString:
    if len(set(path)) < 2:
        raise MapkitError("a path needs at least two points", advise("give-more-points"))
    return LineString(path)


def drawn_area(board: Map, path: Sequence[XY]) -> Area:
    area = enclosed_area(path)
    solid = [part for part in polygons(area) if wider_than(part, sliver_width(board.tolerance))]
    if not solid:
        raise MapkitError("this outline encloses nothing", advise("give-more-corners"))
    return unite_shapes(solid)


def _surroundings(board: Map, shape: shapely.Geometry) -> list[Area]:
    """What a new region must keep out of. Its far side may be well away from what was drawn."""
    near = regions_near(board, shapely.envelope(shape).buffer(shapely.length(shape)))
    return [*near.values(), *(repair_shape(pit.shape) for pit in board.pits.values())]


def _find_covered_regions(board: Map, area: Area, width: float) -> dict[str, Area]:
    return {k: s for k, s in regions_near(board, area).items() if wider_than(s & area, width)}


def _carve(board: Map, area: Area, spared: Collection[str] = ()) -> tuple[Map, list[Area]]:
    pieces, slivers = {}, list[Area]()
    for id_, shape in _find_covered_regions(board, area, HAIR).items():
        if id_ in spared:
            continue
        pieces[id_], thin = carve_hole(shape, area, board.tolerance)
        slivers += thin
        if not pieces[id_]:
            cause = f'this would leave nothing of "{board.regions[id_].title}"'
            raise MapkitError(cause, "delete that region first, or draw round it")
    return divide(board, pieces), slivers
