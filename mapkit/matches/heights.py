"""The elevations of the regions in which players stood."""

from dataclasses import dataclass

import numpy as np
import shapely

from mapkit.edits.regions import set_elevations
from mapkit.game.twins import twins_of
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
    """Each picture's matches, with their `floor_heights`."""
    elevations: dict[str, int]


def read_heights(board: Map, measured: dict[str, int]) -> Heights:
    """Who is on a deck and who beneath it depends on the board's elevations in turn.

    So they are read again until they hold, and deriving twice is the same as deriving once.
    """
    free = {id_ for id_, region in board.regions.items() if "elevation" not in region.locked}
    readings, found = dict[tuple[int, ...], Heights](), dict[str, int]()
    while (state := tuple(r.elevation for r in board.regions.values())) not in readings:
        floors = [(placed, floor_heights(placed)) for placed in place_matches(board)]
        for placed, heights in floors:
            found |= _find_elevations(placed, heights, measured)
            for own, twin in _follow_twins(placed, heights, found):
                heights[own], found[placed.ids[own]] = heights[twin], found[placed.ids[twin]]
        found |= measured
        held = {id_: board.regions[id_].elevation for id_ in free & found.keys()}
        readings[state] = Heights(floors, found | held)
        if len(readings) == _MOST_READINGS:
            return readings[state]
        board = set_elevations(board, {id_: found[id_] for id_ in held if found[id_] != held[id_]})
    # If they go round in a circle, the same one of them is always taken.
    states = list(readings)
    return readings[min(states[states.index(state) :])]


def _follow_twins(placed: Placed, floors: Floats, found: dict[str, int]) -> list[tuple[int, int]]:
    """On a symmetric board, each region whose twin the matches show better, with that twin."""
    if not (twins := twins_of(placed.board)):
        return []
    shown = [
        (id_ in found, np.isfinite(floor), len(spots), id_)
        for id_, floor, spots in zip(placed.ids, floors, placed.spots, strict=True)
    ]
    order = enumerate(twins.order(placed.ids).tolist())
    return [(own, twin) for own, twin in order if shown[twin][0] and shown[twin] > shown[own]]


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


def _find_elevations(placed: Placed, floors: Floats, measured: dict[str, int]) -> dict[str, int]:
    """Where other evidence has `measured` some regions, the rest are put on the same scale.

    The elevations of another storey count from its own floor, which a match does not show.
    """
    known = np.flatnonzero(np.isfinite(floors) & placed.on_own_storey)
    levels = np.digitize(floors[known], placed.levels)
    if gauges := [region for region in known if placed.ids[region] in measured]:
        nearest = np.abs(floors[known, None] - floors[gauges]).argmin(axis=1)
        levels = np.array([measured[placed.ids[gauges[index]]] for index in nearest])
    elif not placed.has_own_levels:
        levels = shift_terraces(placed, known, floors[known], levels)
    found = {placed.ids[r]: level for r, level in zip(known, levels.tolist(), strict=True)}
    return found if measured else _carry_unvisited(placed, floors, found) | found


def _carry_unvisited(placed: Placed, floors: Floats, found: dict[str, int]) -> dict[str, int]:
    """Where nobody went, a region stays as far over the nearest of the main floor as it was.

    So when a sunken square puts the streets at elevation 1, their side rooms do not become pits.
    """
    usual, regions = placed.usual_level, [placed.board.regions[id_] for id_ in placed.ids]
    free = placed.on_own_storey & np.array(["elevation" not in r.locked for r in regions], bool)
    free &= ~shapely.is_empty(placed.shapes)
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
