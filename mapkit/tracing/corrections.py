"""Bringing a board into line with new clues, without tracing it again.

Only what the clues change is touched, so the designer's own work elsewhere stays.
"""

from contextlib import suppress
from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.edits.pits import clear_shores
from mapkit.edits.reshaping import unused_id
from mapkit.edits.shapes import fill_area
from mapkit.edits.slivers import clear_ground
from mapkit.errors import MapkitError
from mapkit.geometry import masks
from mapkit.geometry.cutting import without
from mapkit.geometry.lines import lines_without
from mapkit.geometry.shapes import Area, area_of, polygons, repair_shape, wider_than
from mapkit.geometry.widths import gap_width
from mapkit.model import Map, Wall
from mapkit.tracing.clues import area_in
from mapkit.tracing.raised import obey_high_sides
from mapkit.tracing.screenshot import Screenshot
from mapkit.tracing.sources import pin_of, screenshot_of
from mapkit.tracing.traced_walls import put_traced_pits, put_traced_walls, surroundings_in

_OVERHANG = 6
"""Pixels of the level's mask by which a region's outline may stray beyond it."""


def follow_clues(before: Map, after: Map, *, fill: bool = True) -> Map:
    """`after` has other clues than `before`. With `fill`, new floor beside regions gets its own."""
    old, new = screenshot_of(before), screenshot_of(after)
    board, drained = _drain_pits(after, old, new)
    if any(wall.traced for wall in board.walls.values()):
        board = _follow_lines(board, old, new, drained)
    elif any(clue.is_about_a_line for clue in after.clues):
        board = put_traced_walls(board, new)
    if new.pits != old.pits:
        board = put_traced_pits(board, new, pin_of(board))
    lost = masks.open_mask(old.level & ~new.level & ~new.mask_of(area_of(new.pits)), 1.5)
    if board.regions and lost.any():
        lost = ~new.level & (masks.distance_to(lost) < _OVERHANG)
        board, _ = clear_ground(board, area_in(new, lost), pin_of(board))
    if board.regions and fill and (gained := new.level & ~old.level).any():
        with suppress(MapkitError):  # It may be in regions already, or too small for one.
            board = fill_area(board, area_in(new, gained))
    return obey_high_sides(board, [s for s in new.lines.uphill if s not in old.lines.uphill])


def _drain_pits(board: Map, old: Screenshot, new: Screenshot) -> tuple[Map, Area]:
    """The board without what clues no longer show to be a pit, and the area that was drained."""
    slack = 2 * gap_width(board.tolerance)
    dry = polygons(shapely.union_all(old.pits) - shapely.union_all(new.pits))
    drained = area_of(part for part in dry if wider_than(part, slack))
    pits = {}
    for id_, pit in board.pits.items():
        shape = repair_shape(pit.shape)
        if wider_than(shape & drained, slack):
            left = (
                part
                for part in polygons(without(shape, drained))
                if part.intersects(area_of(new.pits))
            )
            pit = replace(pit, shape=area_of(part for part in left if wider_than(part, slack)))
        if not pit.shape.is_empty:
            pits[id_] = pit
    return replace(board, pits=pits), drained


def _follow_lines(board: Map, old: Screenshot, new: Screenshot, drained: Area) -> Map:
    """Walls go, come, or turn into windows, as the lines that they lie on have."""
    was, now = _by_line(old), _by_line(new)
    reach = max(old.lines.width, 2.0)
    changed = [line for line in was if now.get(line) != was[line]]
    bands = shapely.buffer(changed, reach, quad_segs=2)
    tree, walls = shapely.STRtree(bands), {}
    for id_, wall in board.walls.items():
        line = next((changed[n] for n in tree.query(wall.shape) if _lies_in(wall, bands[n])), None)
        if line is None:
            walls[id_] = wall
        elif line in now:
            walls[id_] = replace(wall, see_through=now[line])
        elif not wall.traced and line not in {*new.lines.ledges, *new.lines.ignored}:
            walls[id_] = wall
    fresh = [line for line in now if line not in was or line.dwithin(drained, 4 * reach)]
    for line in fresh:
        near = (wall.shape for wall in walls.values() if wall.shape.dwithin(line, reach))
        taken = shapely.union_all([shape.buffer(0.5, 1) for shape in near])
        if not (left := lines_without(line, taken, 2 * reach)).is_empty:
            id_ = unused_id("wall", walls)
            walls[id_] = Wall(
                id_,
                line if left.length > line.length - 2 else left,
                traced=True,
                see_through=now[line],
            )
    wet = [
        pit.shape
        for pit in board.pits.values()
        if shapely.dwithin(pit.shape, fresh, 4 * reach).any()
    ]
    board = replace(board, walls=walls)
    return clear_shores(board, wet, surroundings_in(new)) if wet else board


def _by_line(shot: Screenshot) -> dict[BaseGeometry, bool]:
    """The lines that stop walkers, and whether one sees through each."""
    return dict.fromkeys(shot.lines.walls, False) | dict.fromkeys(shot.lines.windows, True)


def _lies_in(wall: Wall, band: BaseGeometry) -> bool:
    is_line = shapely.get_dimensions(wall.shape) == 1
    return bool(is_line and wall.shape.intersection(band).length > 0.9 * wall.shape.length)
