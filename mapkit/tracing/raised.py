"""Proposing the ground that a picture's ledges ring as raised, with ramps where they open.

A dashed line does not say which side is up. Roofs, balconies and walkways are more closely hemmed
in than the streets below them, and above all by other ledges, so that side is taken.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache

import numpy as np
import shapely
from shapely import LineString, Point

from mapkit.derive.doors import open_borders
from mapkit.edits.borders import change_border
from mapkit.edits.regions import set_elevations
from mapkit.game.graph import border_entries, border_lengths, neighbourhood_of
from mapkit.geometry.shapes import XY, Area, Floats
from mapkit.geometry.widths import gap_width
from mapkit.model import Crossing, Map, Region
from mapkit.tracing.barriers import Barriers, draw_lines
from mapkit.tracing.split import Ground

_RINGED = 0.2
"""The least share of a raised region's outline that is ledge. The rest may be wall."""
_FAN = np.linspace(-1.3, 1.3, 9)
_STEPS_ACROSS = 20


def raise_ringed(board: Map, ground: Ground, ids: Collection[str]) -> Map:
    """Give elevation 1 to those of some new regions that lie on the high side of their ledges."""
    if ground.barriers is None or not len(ground.barriers.ledges) or not ids:
        return board
    raised = {id_: 1 for id_ in ids if _is_ringed(board.regions[id_].shape, ground)}
    return _open_ramps(set_elevations(board, raised), ground.barriers, ids)


def propose_again(before: Map, after: Map, ground: Ground) -> Map:
    """After places have changed, propose afresh for the regions that they redrew.

    An elevation that is locked, or is not what was proposed for the old outline, is left. So is a
    raised region whose own place has not moved, or it would rise and fall with each new neighbour.
    """
    if ground.barriers is None or not len(ground.barriers.ledges) or after.ground.has_heights:
        return after
    changed: dict[str, int] = {}
    for region in after.regions.values():
        old = before.regions.get(region.id)
        if (
            region.place is None
            or "elevation" in region.locked
            or (old and old.shape is region.shape)
            or (old and old.elevation and old.place == region.place)
        ):
            continue
        if region.elevation == (_is_ringed(old.shape, ground) if old else 0):
            elevation = int(_is_ringed(region.shape, ground))
            changed |= {region.id: elevation} if elevation != region.elevation or not old else {}
    for two, entry in border_entries(before).items():
        was = {before.regions[id_].elevation for id_ in two if id_ in before.regions}
        is_ramp = entry.crossing is Crossing.OPEN and len(was) == 2
        if is_ramp and entry in after.borders and not changed.keys().isdisjoint(two):
            after = change_border(after, *two, locked=())
    return _open_ramps(set_elevations(after, changed), ground.barriers, changed)


def obey_high_sides(board: Map, uphill: Sequence[tuple[LineString, XY]]) -> Map:
    """Put the regions on the high side of each ledge above those on the other, unless locked."""
    for ledge, high in uphill:
        stops = np.linspace(0.02, 0.98, 25) * ledge.length
        stops = np.r_[ledge.project(Point(high)), stops]
        behind, at, ahead = (
            shapely.get_coordinates(shapely.line_interpolate_point(ledge, (stops + d).clip(0)))
            @ (1, 1j)
            for d in (-2, 0, 2)
        )
        aside = 1j * np.exp(1j * np.angle(ahead - behind)) * gap_width(board.tolerance)
        aside *= np.sign(((complex(*high) - at[0]) * aside[0].conjugate()).real)
        above, below = (_regions_at(board, (at + way)[1:]) for way in (aside, -aside))
        for (up, down), count in Counter(zip(above, below, strict=True)).most_common():
            if up and down and up != down and count > 1:
                board = _put_above(board, board.regions[up], board.regions[down])
    return board


def _regions_at(board: Map, points: np.ndarray) -> list[str]:
    found = np.full(len(points), "", object)
    for region in board.regions.values():
        found[shapely.intersects_xy(region.shape, points.real, points.imag)] = region.id
    return list(found)


def _put_above(board: Map, up: Region, down: Region) -> Map:
    if up.elevation > down.elevation:
        return board
    low = down.elevation if "elevation" in down.locked else min(up.elevation, 1)
    wanted = {up: min(low + 1, 2), down: low}
    return set_elevations(
        board, {r.id: e for r, e in wanted.items() if "elevation" not in r.locked}
    )


def _is_ringed(shape: Area, ground: Ground) -> bool:
    assert ground.barriers
    sides, step = sides_of_ledges(ground, ground.barriers), ground.barriers.across / _STEPS_ACROSS
    above, below = (shapely.intersects_xy(shape, *side.T) for side in sides)
    return bool(step * (int(above.sum()) - int(below.sum())) > _RINGED * shape.length)


@lru_cache(maxsize=1)
def sides_of_ledges(ground: Ground, barriers: Barriers) -> tuple[Floats, Floats]:
    """Points along the ledges, a little way onto the high side, and onto the low."""
    window, step = ground.window, barriers.across / _STEPS_ACROSS
    counts = np.maximum(shapely.length(barriers.ledges) // step, 1).astype(np.intp)
    ledge = np.repeat(np.arange(len(counts)), counts)
    passed = (np.concatenate([np.arange(count) for count in counts]) + 0.5) * step
    at, ahead = (
        shapely.get_coordinates(shapely.line_interpolate_point(barriers.ledges[ledge], way))
        @ (1, 1j)
        for way in (passed, passed + step / 4)
    )
    aside = 1j * np.exp(1j * np.angle(ahead - at))
    on_ledge, stops = draw_lines(barriers.ledges, window), barriers.solid | (ground.floors == 0)
    stops[[0, -1]] = stops[:, [0, -1]] = True
    reach = np.arange(step + 4 * window.scale, 2 * barriers.across, 2 * window.scale)
    room = []
    for side in (aside, -aside):
        rays = at[:, None, None] + (side[:, None] * np.exp(1j * _FAN))[..., None] * reach
        rays = (rays - complex(*window.origin)) / window.scale
        y = rays.imag.astype(np.intp).clip(0, stops.shape[0] - 1)
        x = rays.real.astype(np.intp).clip(0, stops.shape[1] - 1)
        stopped = stops[y, x]
        stopped[..., -1] = True
        end = stopped.argmax(axis=2)[..., None]
        by_ledge = np.take_along_axis(on_ledge[y, x], end, axis=2)
        room.append(np.bincount(ledge, (reach[end] * np.where(by_ledge, 0.4, 1)).sum(axis=(1, 2))))
    up = aside * np.where(room[0] < room[1], step, -step)[ledge]
    return np.c_[(at + up).real, (at + up).imag], np.c_[(at - up).real, (at - up).imag]


def _open_ramps(board: Map, barriers: Barriers, ids: Collection[str]) -> Map:
    """Where no line is drawn between two elevations, the picture shows a way up."""
    lines, entries = neighbourhood_of(board).lines, border_entries(board)
    tree, ramps = shapely.STRtree(barriers.drawn), []
    for a, b in border_lengths(board):
        rise = abs(board.regions[a].elevation - board.regions[b].elevation)
        is_set = (a, b) in entries and (entries[a, b].locked or entries[a, b].opaque)
        if rise == 1 and (a in ids or b in ids) and not is_set and (line := lines.get((a, b))):
            near = barriers.drawn[tree.query(line, "dwithin", barriers.across / 20)]
            free = line.difference(shapely.union_all(shapely.buffer(near, barriers.across / 20)))
            if len(near) and free.length > barriers.across / 16:
                ramps.append((a, b))
    return open_borders(board, ramps)
