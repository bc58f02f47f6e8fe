"""A board's regions from its 3D level, on all storeys at once."""

from dataclasses import replace

import numpy as np
import shapely

from mapkit.derive.ground.level3d import LevelGround
from mapkit.edits.regions import delete_regions, put_regions, set_elevations
from mapkit.errors import MapkitError, listed
from mapkit.files.pictures import board_size
from mapkit.geometry.shapes import Area, Floats, repair_shape
from mapkit.geometry.transforms import transform_points
from mapkit.geometry.widths import gap_width
from mapkit.hints import advise
from mapkit.level3d.placing import picture_matrix, scale_of
from mapkit.level3d.survey import Survey, survey_level
from mapkit.model import OBJECTIVE, Map, Region
from mapkit.progress import Progress
from mapkit.tracing.draft import reading_order
from mapkit.tracing.level3d.outlines import StoreyPlan, Widths
from mapkit.tracing.level3d.rooms import tile_floors

_USUAL_BOARD = 800
"""Millimetres. With no printed width, a pin fits if the longer side is printed at this."""
_THIN_WALL = 0.55
"""In headrooms: regions meet inside a wall that is no thicker."""
_TRIES = 3


def trace_level(board: Map, count: int, progress: Progress) -> tuple[Map, list[str]]:
    """The board with about `count` regions in place of those on its storeys, and notes."""
    if board.level is None:
        raise MapkitError("this map has no 3D level to trace", advise("import-level"))
    progress("Tracing", 0, _TRIES + 1)
    survey = survey_level(board.level)
    panels: dict[int | None, str | None] = {p.storey: p.id for p in board.panels.values()}
    panels[0] = None
    if not panels.keys() >= set(survey.storeys.numbers):
        raise MapkitError("the level has a storey that the map has not", advise("import-level"))
    areas = _cut_regions(board, survey, count, progress)
    if not areas:
        hint = advise("wider-print") if board.print.width else "check the size of the level's unit"
        raise MapkitError("no part of the level has room for a pin", hint)
    was = board.level
    if old := [id_ for id_, r in board.regions.items() if board.storey(r.panel) is not None]:
        # The levels were picked for those regions, and perhaps for an earlier export.
        board = replace(delete_regions(board, old), level=replace(was, levels=()))
    digits = len(str(len(areas)))
    ids = (id_ for n in range(1, 1 << 20) if (id_ := f"r{n:0{digits}}") not in board.regions)
    regions = [Region(next(ids), area, panel=panels[storey]) for storey, area in areas]
    board = put_regions(board, regions)
    ground = LevelGround(board)
    board = set_elevations(ground.record_settings(board), ground.elevations())
    board, notes = _mark_regions(board, survey, ground)
    if was.levels and board.level and not set(was.levels) <= set(board.level.levels):
        notes.insert(0, "the heights that part the elevations were picked afresh")
    lost = 1 - ground.holdings.share_held
    if lost >= 0.01:
        notes.append(f"{lost:.0%} of the floor is in no region, as it has no room for a pin")
    return board, notes


def _cut_regions(
    board: Map, survey: Survey, count: int, progress: Progress
) -> list[tuple[int, Area]]:
    """Each region's storey and shape. Where cramped ones had to join others, ask for more."""
    assert board.level
    matrix = picture_matrix(survey, board.level)
    metre, size, headroom = scale_of(matrix), board_size(board), board.level.headroom
    millimetre = size[0] / board.print.width if board.print.width else max(size) / _USUAL_BOARD
    pin = board.print.pin / 2 * millimetre / metre
    count = max(min(count, int(survey.reach.area / max(2.8 * pin, 0.8 * headroom) ** 2)), 1)
    tiling = tile_floors(survey, count)
    gap = max(_THIN_WALL * headroom, 1.5 * gap_width(board.tolerance) / metre)
    widths = Widths(tiling.across, max(1.05 * pin, min(tiling.across / 6.5, 1.2 * headroom)), gap)
    order = sorted(survey.storeys.numbers, key=lambda storey: (abs(storey), -storey))
    tries, asked = [], count
    for done in range(_TRIES):
        progress("Tracing", done + 1, _TRIES + 1)
        rooms = tiling.label_rooms(asked)
        plans = {storey: StoreyPlan(survey, storey, rooms, widths) for storey in order}
        short = count - sum(len({*np.unique(plan.labels)} - {0}) for plan in plans.values())
        tries.append((abs(short), plans))
        if short <= count // 40:
            break
        asked += short
    found = []
    for storey, plan in min(tries, key=lambda one: one[0])[1].items():
        areas = {
            room: _place(area, matrix @ plan.to_plan) for room, area in plan.draw_areas().items()
        }
        found += [(storey, areas[room]) for room in (reading_order(areas) if areas else ())]
    return found


def _place(area: Area, matrix: Floats) -> Area:
    return repair_shape(shapely.transform(area, lambda xy: transform_points(matrix, xy).round(1)))


def _mark_regions(board: Map, survey: Survey, ground: LevelGround) -> tuple[Map, list[str]]:
    """Make the regions under the level's markers spawns and objectives."""
    markers = [marker for marker in survey.solid.markers if marker.marks]
    ids = ground.holdings.find_regions(np.array([m.at for m in markers]).reshape(-1, 3))
    regions, notes, astray, used = dict(board.regions), [], [], []
    for marker, id_ in zip(markers, ids, strict=True):
        if id_ is None:
            astray.append(marker.name)
            continue
        region = regions[id_]
        if marker.team is None:
            regions[id_] = replace(region, tags=(OBJECTIVE,))
        elif region.spawn in (None, marker.team):
            regions[id_] = replace(region, spawn=marker.team)
        else:
            notes.append(f"{marker.name} is not marked, as {id_} is already {region.spawn}'s spawn")
            continue
        used.append(f"{marker.name} in {id_}")
    if used:
        notes.append(f"marked {listed(used)}")
    if astray:
        notes.append(f"not marked, as no region is under them: {listed(astray)}")
    return replace(board, regions=regions), notes
