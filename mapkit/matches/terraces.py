"""Elevations that agree with the differences in height between the regions that meet.

Two cuts suit a level with three floors. On one with more, or on a hillside, they leave some ledges
within one elevation. But only regions that meet are ever compared, so a terrace at one end of the
level may move up or down without regard to the floors at the other.
"""

from collections.abc import Iterator

import numpy as np
import shapely

from mapkit.geometry.raster import Mask
from mapkit.geometry.shapes import Floats, Ints
from mapkit.matches.levels import IN_A_FIGHT, LEDGE, weigh_rises
from mapkit.matches.placing import NOWHERE, Placed

_FEW_HITS = 100
"""With this many between regions, hits say half as much as nearness does of which regions meet."""
_WORTH_A_MOVE, _NEVER_LOST = 0.02, 1e3
"""Shares of all ledges: what a move must gain, and the worth of one between regions that touch."""
_TINT = 0.3
"""The share of all ledges that it would take to pay for raising every region of the main floor."""
_LEAST_GROUND = 1 / 3
"""The share of the regions that must stay at elevation 0, whatever it would pay."""
_MOST_REGIONS = 1000
"""Each two are weighed, so with more the cuts stand."""


def shift_terraces(placed: Placed, regions: Ints, floors: Floats, levels: Ints) -> Ints:
    """Better `levels` for some regions, in rising order, given the heights of their `floors`."""
    if not 1 < len(regions) <= _MOST_REGIONS:
        return levels
    shapes = np.array(placed.shapes, object)[regions]
    touch = np.zeros((len(regions),) * 2, bool)
    touch[*shapely.STRtree(shapes).query(shapes, "dwithin", placed.fit.metre)] = True
    rise = floors[:, None] - floors
    worth = weigh_rises(rise, _weigh_meetings(placed, regions))
    worth[touch & (rise >= LEDGE) & (levels[:, None] > levels)] = _NEVER_LOST
    given, levels = levels, levels.copy()
    while True:
        apart, moves = levels[:, None] - levels, []
        for step in (1, -1):
            change = _score_pairs(worth, apart + step) - _score_pairs(worth, apart)
            tint = _TINT * ((levels + step > 0) * 1 - (levels > 0)) * (given == 0) / len(levels)
            np.fill_diagonal(change, -tint)
            order = np.argsort(-step * floors, kind="stable")
            order = order[np.isin(levels[order] + step, range(3))]
            terraces = _grow_terraces(order.tolist(), touch & (apart == 0), change)
            moves += [(gain, step, terrace) for gain, terrace in terraces]
        ground = min(len(levels) * _LEAST_GROUND, (levels == 0).sum())
        moves = [m for m in moves if m[1] < 0 or (np.delete(levels, m[2]) == 0).sum() >= ground]
        gain, step, terrace = max(moves, key=lambda move: move[0], default=(0, 0, []))
        if gain < _WORTH_A_MOVE:
            return levels
        levels[terrace] += step


def _score_pairs(worth: Floats, apart: Ints) -> Floats:
    return np.asarray(worth * (apart > 0) + worth.T * (apart < 0))


def _grow_terraces(
    order: list[int], joined: Mask, change: Floats
) -> Iterator[tuple[float, list[int]]]:
    """Each terrace, and the gain if it moves as one.

    Regions are taken in `order`, from the top or the bottom, and each joins the terraces that it
    touches. `change` is what each pair gains if its first region moves alone, and its diagonal
    is what the region itself does.
    """
    owner = np.full(len(joined), NOWHERE)
    terraces: dict[int, tuple[float, list[int]]] = {}
    for region in order:
        gain, terrace = change[region].sum(), [region]
        for other in sorted(set(owner[joined[region]].tolist()) - {NOWHERE}):
            more, beside = terraces.pop(other)
            between = np.ix_(terrace, beside)
            gain += more - (change[between] + change.T[between]).sum()
            terrace = terrace + beside
        owner[terrace], terraces[region] = region, (gain, terrace)
        yield gain, terrace


def _weigh_meetings(placed: Placed, regions: Ints) -> Floats:
    """For each two regions, how often they are compared: by their nearness, and by real hits."""
    spots = [placed.play.at[placed.spots[region], ::2] @ (1, 1j) for region in regions]
    areas, middles = np.array([len(s) for s in spots]), np.array([s.mean() for s in spots])
    near = np.outer(areas, areas) * np.exp(-np.abs(middles[:, None] - middles) / IN_A_FIGHT)
    ends = placed.hit_regions[np.isin(placed.hit_regions, regions).all(axis=1)]
    hits = np.zeros_like(near)
    np.add.at(hits, tuple(np.searchsorted(regions, ends).T), 1)
    hits = hits + hits.T
    for table in (near, hits):
        np.fill_diagonal(table, 0)
    return np.asarray(near / max(near.sum(), 1e-9) + hits / (hits.sum() + 2 * _FEW_HITS))
