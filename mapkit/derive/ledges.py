"""Border classes from painted elevations and walls, for a board with `ledges`."""

import math
from collections.abc import Iterable
from contextlib import suppress

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.derive.walls import walls_of
from mapkit.edits.borders import set_crossings
from mapkit.errors import MapkitError
from mapkit.game.graph import border_entries, border_lengths, neighbourhood_of
from mapkit.geometry.lines import Lines
from mapkit.model import Border, Crossing, Map, Pair, pair
from mapkit.model.panels import panel_map, panel_maps

_TOO_NARROW = 0.04
"""An opening that nobody fits through, in widths of the smaller region."""
_LEAST_REACH = 2.0
"""Pixels. A traced border may stray so far from its wall, whatever the tolerance."""


def crossings_from_ledges(board: Map, twos: Iterable[Pair] | None = None) -> dict[Pair, Crossing]:
    """Red where endless walls run all along, blue at a lower wall or a ledge, and else black."""
    walls, found = walls_of(board), {}
    shapes = np.array([shape for shape, _ in walls], object)
    tops, tree = np.array([top for _, top in walls]), shapely.STRtree(shapes)
    lines = neighbourhood_of(board).lines if walls else {}
    reach = max(board.tolerance, _LEAST_REACH)
    for a, b in border_lengths(board) if twos is None else twos:
        one, other = board.regions[a], board.regions[b]
        found[a, b] = Crossing.OPEN if one.elevation == other.elevation else Crossing.CLIMB
        if (line := lines.get((a, b))) is None:
            continue
        slit = max(reach, _TOO_NARROW * math.sqrt(min(one.shape.area, other.shape.area)))
        near = tree.query(line, "dwithin", reach)
        near = near[tops[near] > min(one.elevation, other.elevation)]
        if _run_along(shapes[near], line, reach, slit):
            endless = _run_along(shapes[near[np.isinf(tops[near])]], line, reach, slit)
            found[a, b] = Crossing.BLOCKED if endless else Crossing.CLIMB
    return found


def follow_ledges(before: Map, after: Map) -> Map:
    """Finish an edit of a board with `ledges`: class the borders that it may have changed."""
    if not after.ledges:
        return after
    entries = border_entries(after)
    for id_, panel in panel_maps(after).items():
        if panel.ground.has_heights:
            continue
        twos = _find_changed_borders(panel_map(before, id_), panel)
        derived = crossings_from_ledges(panel, twos) if twos else {}
        drifted = {
            two: crossing
            for two, crossing in derived.items()
            if crossing != (entry := entries.get(two) or Border(two)).crossing
            and not (
                entry.locked or entry.apart or (entry.opaque and entry.crossing is Crossing.BLOCKED)
            )
        }
        if drifted and panel.matches and panel.matches.is_lined_up:
            drifted = _keep_ways_open(panel, drifted)
        after = set_crossings(after, drifted) if drifted else after
    return after


def _keep_ways_open(board: Map, crossings: dict[Pair, Crossing]) -> dict[Pair, Crossing]:
    """An edit shuts no border that real players cross. Lint reports a match that cannot be read."""
    from mapkit.derive.ground.kinds import ground_of

    with suppress(MapkitError):
        ways = ground_of(board).trodden()
        return {two: ways[two].widen(c) if two in ways else c for two, c in crossings.items()}
    return crossings


def _find_changed_borders(before: Map, after: Map) -> list[Pair]:
    """The borders of the regions that differ, or that a wall which differs is near."""
    if not before.ledges:
        return list(border_lengths(after))
    walls = [wall.shape for wall in set(before.walls.values()) ^ set(after.walls.values())]
    changed = {
        id_
        for id_, now in after.regions.items()
        if (old := before.regions.get(id_)) is None
        or (old is not now and (old.elevation, old.shape) != (now.elevation, now.shape))
        or (walls and shapely.dwithin(now.shape, walls, after.tolerance).any())
    }
    freed = {
        pair(*border.between)
        for border in set(before.borders) - set(after.borders)
        if border.locked
    }
    if not changed and not freed:
        return []
    return [two for two in border_lengths(after) if two in freed or not changed.isdisjoint(two)]


def _run_along(walls: Lines, line: BaseGeometry, reach: float, slit: float) -> bool:
    """Whether walls lie within `reach` of all but a slit of a line."""
    if not len(walls):
        return False
    left, top, right, bottom = line.bounds
    margin = 2 * reach
    near = shapely.clip_by_rect(walls, left - margin, top - margin, right + margin, bottom + margin)
    covered = shapely.union_all(shapely.buffer(near, reach + 1e-3, quad_segs=2))
    return bool(line.difference(covered).length <= min(slit, line.length / 4))
