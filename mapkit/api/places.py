"""Growing regions from places, one at a time. Each job gives the board unsaved, and notes."""

from collections.abc import Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.api.clues import with_floor_under
from mapkit.api.screenshot import shape_of_place, trace_walls
from mapkit.errors import counted
from mapkit.geometry.shapes import XY, repair_shape
from mapkit.model import Map, limits
from mapkit.tracing import placing
from mapkit.tracing.sources import screenshot_of


def add_place(board: Map, path: Sequence[XY], name: str | None = None) -> tuple[Map, list[str]]:
    """The first place on a bare board also brings in the walls that the picture draws."""
    board.kind.require("trace")
    limits.within(len(board.regions) + 1, limits.REGIONS, "regions", "merge some")
    board = with_floor_under(board, [shape_of_place(path)])
    shot, notes = screenshot_of(board), []
    if shot.lines.walls and not board.regions and not any(w.traced for w in board.walls.values()):
        board, _ = trace_walls(board)
        walls = counted(sum(wall.traced for wall in board.walls.values()), "wall")
        notes = [f"Read {walls} from the picture. Regions stop at those, and at dashed lines."]
    return placing.add_place(board, shot, shape_of_place(path), name), notes


def move_place(board: Map, region: str, path: Sequence[XY] | None) -> Map:
    """With no path the region goes, and its neighbours grow over its ground."""
    board.kind.require("trace")
    place = shape_of_place(path) if path else None
    return placing.move_place(board, screenshot_of(board), region, place)


def describe_lost_ground(before: Map, after: Map, region: str) -> list[str]:
    """A note, if much of what a region gave up went to no other."""
    old = before.region(region)
    kept = shapely.union_all([repair_shape(r.shape) for r in after.regions.values()])
    if repair_shape(old.shape).difference(kept).area < old.shape.area / 10 or not after.regions:
        return []
    return [f'Ground that "{old.title}" had is now in no region, as no other place reaches it.']


def list_places(board: Map) -> dict[str, BaseGeometry]:
    """Where each region grows from. This also gets the picture ready for the next place."""
    placing.tiling_of(board, screenshot_of(board))
    return {r.id: placing.place_of(r) for r in board.regions.values() if not r.over}
