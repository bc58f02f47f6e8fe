"""The elevations of the regions in which players stood."""

from dataclasses import dataclass
from itertools import compress

import numpy as np
import shapely

from mapkit.edits.regions import set_elevations
from mapkit.game.twins import twins_of
from mapkit.geometry.raster import Mask
from mapkit.geometry.shapes import Floats, Ints
from mapkit.matches.levels import LEDGE
from mapkit.matches.placing import Placed, place_matches
from mapkit.matches.terraces import shift_terraces
from mapkit.model import Map

_LEAST_SPOTS = 3
_MARGIN = 1.5
"""Metres. A spot so near a border may well be the neighbour's."""
_A_FLOOR = 8
"""Spots: about as much ground as the smallest region has."""
_SHOWN = 5.0
"""Metres round a spot, within which the floor is likely to be the same."""
_MOST_READINGS = 8


@dataclass(frozen=True)
class Heights:
    floors: list[tuple[Placed, Floats]]
    """Each picture's matches, with their `floor_heights`, which twins share."""
    elevations: dict[str, int]
    overruled: list[str]
    """The regions that take their twin's floor, though players stood on another."""


def read_heights(board: Map, measured: dict[str, int]) -> Heights:
    """Who is on a deck and who beneath it depends on the board's elevations in turn.

    So they are read again until they hold, and deriving twice is the same as deriving once.
    """
    free = {id_ for id_, region in board.regions.items() if "elevation" not in region.locked}
    readings, found = dict[tuple[int, ...], Heights](), dict[str, int]()
    while (state := tuple(r.elevation for r in board.regions.values())) not in readings:
        floors, overruled = [], list[str]()
        for placed in place_matches(board):
            own = floor_heights(placed)
            leaders = _find_leaders(placed, own)
            floors.append((placed, own[leaders]))
            overruled += compress(placed.ids, np.abs(own - own[leaders]) >= LEDGE)
            found |= _find_elevations(placed, own[leaders], leaders, measured)
        found |= measured
        held = {id_: board.regions[id_].elevation for id_ in free & found.keys()}
        readings[state] = Heights(floors, found | held, overruled)
        if len(readings) == _MOST_READINGS:
            return readings[state]
        board = set_elevations(board, {id_: found[id_] for id_ in held if found[id_] != held[id_]})
    # If they go round in a circle, the same one of them is always taken.
    states = list(readings)
    return readings[min(states[states.index(state) :])]


def _find_leaders(placed: Placed, floors: Floats) -> Ints:
    """For each region, itself, or on a symmetric board its twin if that is the better trodden."""
    own, twins = np.arange(len(floors)), twins_of(placed.board)
    if not twins:
        return own
    trodden = np.isfinite(floors) * [len(spots) for spots in placed.spots]
    twin, free = twins.order(placed.ids), _find_unlocked(placed)
    is_led = (trodden[twin] > trodden) | ((trodden[twin] == trodden) & (twin < own))
    return np.where(is_led & free & free[twin], twin, own)


def _find_unlocked(placed: Placed) -> Mask:
    regions = (placed.board.regions[id_] for id_ in placed.ids)
    return np.array(["elevation" not in region.locked for region in regions], bool)


def floor_heights(placed: Placed) -> Floats:
    """The height of each region's chief floor, in the game's metres. NaN where nobody stood."""
    floors = np.full(len(placed.ids), np.nan)
    for region, spots in enumerate(placed.spots):
        heights, weights = placed.play.at[spots, 1], _weigh_spots(placed, region)
        is_trodden = len(spots) >= _LEAST_SPOTS and weights.sum() >= _LEAST_SPOTS / 2
        if is_trodden and not _are_in_a_corner(placed, region):
            floor = placed.floor_of(heights)
            floors[region] = np.median(heights[floor == np.bincount(floor, weights).argmax()])
    return floors


def _find_elevations(
    placed: Placed, floors: Floats, leaders: Ints, measured: dict[str, int]
) -> dict[str, int]:
    """Where other evidence has `measured` some regions, the rest are put on the same scale.

    The elevations of another storey count from its own floor, which a match does not show.
    """
    known = np.flatnonzero(np.isfinite(floors) & placed.on_own_storey)
    levels = np.digitize(floors[known], placed.levels)
    if gauges := {
        at: measured[placed.ids[r]] for at, r in enumerate(known) if placed.ids[r] in measured
    }:
        levels = _put_on_scale(floors[known], levels, gauges)
    elif not placed.has_own_levels:
        levels = shift_terraces(placed, known, floors[known], levels, leaders[known])
    found = {placed.ids[r]: level for r, level in zip(known, levels.tolist(), strict=True)}
    if measured:
        return found
    found = _carry_unvisited(placed, floors, found) | found
    twos = zip(placed.ids, (placed.ids[leader] for leader in leaders), strict=True)
    return {id_: found[leader] for id_, leader in twos if leader in found}


def _put_on_scale(floors: Floats, levels: Ints, gauges: dict[int, int]) -> Ints:
    """Each floor has the elevation of the gauge nearest in height, unless it is well past all."""
    places, elevations = np.array(list(gauges.items())).T
    nearest = np.abs(floors[:, None] - floors[places]).argmin(axis=1)
    is_past = np.abs(floors - floors.clip(floors[places].min(), floors[places].max())) >= LEDGE
    return np.asarray(
        (elevations[nearest] + is_past * (levels - levels[places[nearest]])).clip(0, 2)
    )


def _carry_unvisited(placed: Placed, floors: Floats, found: dict[str, int]) -> dict[str, int]:
    """Where nobody went, a region stays as far over the nearest of the main floor as it was.

    So when a sunken square puts the streets at elevation 1, their side rooms do not become pits.
    """
    usual, regions = placed.usual_level, [placed.board.regions[id_] for id_ in placed.ids]
    free = placed.on_own_storey & _find_unlocked(placed) & ~shapely.is_empty(placed.shapes)
    main = np.flatnonzero(
        free & np.isfinite(floors) & (np.digitize(floors, placed.levels) == usual)
    )
    unvisited = np.flatnonzero(free & np.isnan(floors))
    if not len(main) or not len(unvisited):
        return {}
    shapes, old = np.array(placed.shapes, object), np.array([r.elevation for r in regions])
    new = np.array([found[placed.ids[region]] for region in main])
    nearest = shapely.STRtree(shapes[main]).nearest(shapely.point_on_surface(shapes[unvisited]))
    carried = {}
    for region, level in zip(unvisited, new[nearest].tolist(), strict=True):
        lift = level - int(np.bincount(old[main[new == level]]).argmax())
        if lift > 0 or level < usual:
            carried[placed.ids[region]] = int(np.clip(old[region] + lift, 0, 2))
    for region in unvisited:
        if under := [found[id_] for id_ in regions[region].over if id_ in found]:
            own = carried.get(placed.ids[region], int(old[region]))
            carried[placed.ids[region]] = min(max(own, max(under) + 1), 2)
    return carried


def find_two_floors(placed: Placed) -> dict[str, tuple[tuple[int, float], tuple[int, float]]]:
    """The regions that a ledge runs through, with the level and the share of each floor."""
    found = {}
    for region in np.flatnonzero(placed.on_own_storey).tolist():
        heights, weights = placed.play.at[placed.spots[region], 1], _weigh_spots(placed, region)
        level: Ints = np.digitize(heights, placed.levels)
        areas = np.bincount(level, weights, 3)
        low, high = sorted(np.argsort(-areas, kind="stable")[:2].tolist())
        if min(areas[[low, high]]) >= max(_A_FLOOR, areas.sum() / 4):
            lower, upper = heights[level == low], heights[level == high]
            if np.percentile(upper, 25) - np.percentile(lower, 75) >= LEDGE:
                shares = (areas / areas.sum()).tolist()
                found[placed.ids[region]] = (low, shares[low]), (high, shares[high])
    return found


def _are_in_a_corner(placed: Placed, region: int) -> bool:
    """A few spots in one corner of a wide region may be on a crate, or on a balcony beside it."""
    if len(spots := placed.spots[region]) >= _A_FLOOR:
        return False
    around = shapely.MultiPoint(placed.pixels[spots]).convex_hull.buffer(_SHOWN * placed.fit.metre)
    return bool((around & placed.shapes[region]).area < placed.shapes[region].area / 4)


def _weigh_spots(placed: Placed, region: int) -> Floats:
    points = shapely.points(placed.pixels[placed.spots[region]])
    depth = shapely.distance(placed.shapes[region].boundary, points) / placed.fit.metre
    return np.asarray(np.clip(depth / _MARGIN, 0.1, 1))
