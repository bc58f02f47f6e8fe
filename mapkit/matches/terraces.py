"""Elevations that agree with the differences in height between the regions that meet.

Two cuts suit a level with three floors. On one with more, or on a hillside, they leave some ledges
within one elevation. But only regions that meet are ever compared, so a terrace at one end of the
level may move up or down without regard to the floors at the other.
"""

import numpy as np
import shapely

from mapkit.geometry.shapes import Floats, Ints
from mapkit.matches.levels import FLAT, IN_A_FIGHT, LEDGE, sheerness, weigh_rises
from mapkit.matches.placing import Placed
from mapkit.matches.play import JUMP

_FEW_HITS = 15
"""With this many across ledges, real hits say half as much as they would if there were many."""
_NEVER_LOST = 1.0
"""As a share of all ledges, the worth of one between regions that touch."""
_FALSE_STEP = 0.06
"""The same, for the cost of a step where the ground between two regions has none."""
_MOVE, _TINT = 0.06, 0.15
"""The same, for the cost of moving every region, and of raising every one of the main floor."""
_LEAST_GROUND = 1 / 3
"""The share of the regions that must stay at elevation 0, whatever it would pay."""
_MOST_REGIONS = 300
"""Each two are weighed, so with more the cuts stand."""
_TRIES, _HEATS = 48, np.geomspace(3, 0.01, 24)


def shift_terraces(placed: Placed, regions: Ints, floors: Floats, levels: Ints, ties: Ints) -> Ints:
    """Better `levels` for some regions, in rising order, given the heights of their `floors`.

    Those with the same number in `ties` move as one.
    """
    if not 1 < (count := len(regions)) <= _MOST_REGIONS:
        return levels
    shapes = np.array(placed.shapes, object)[regions]
    touch = np.zeros((count, count), bool)
    touch[*shapely.STRtree(shapes).query(shapes, "dwithin", placed.fit.metre)] = True
    np.fill_diagonal(touch, False)
    rise = floors[:, None] - floors
    worth = (_weigh_by_nearness(placed, regions, rise) + _weigh_by_hits(placed, regions, rise)) / 2
    worth[touch & (rise >= LEDGE) & (levels[:, None] > levels)] += _NEVER_LOST
    apart = np.arange(3)[:, None] - np.arange(3)
    # Ground that touches keeps to one elevation if it is level, and to two if it has no ledge.
    most = np.digitize(np.abs(rise), (FLAT / 2, LEDGE)).clip(np.abs(levels[:, None] - levels))
    gains = worth[..., None, None] * (apart < 0) + worth.T[..., None, None] * (apart > 0)
    gains -= _FALSE_STEP * (touch[..., None, None] & (np.abs(apart) > most[..., None, None]))
    is_moved = levels[:, None] != np.arange(3)
    costs = is_moved * (_MOVE + _TINT * (levels[:, None] == 0)) / count
    _, firsts, tie = np.unique(ties, return_index=True, return_inverse=True)
    tied_gains, tied_costs = np.zeros((len(firsts), len(firsts), 3, 3)), np.zeros((len(firsts), 3))
    np.add.at(tied_gains, np.ix_(tie, tie), gains * (tie[:, None] != tie)[..., None, None])
    np.add.at(tied_costs, tie, costs)
    tries = np.vstack([levels, _anneal(levels[firsts], tied_gains, tied_costs)[:, tie]])
    each = np.arange(count)
    tries = tries[(tries == 0).sum(axis=1) >= min(count * _LEAST_GROUND, (levels == 0).sum())]
    scores = [
        gains[each[:, None], each, one, one[:, None]].sum() / 2 - costs[each, one].sum()
        for one in tries
    ]
    return np.asarray(tries[np.argmax(np.round(scores, 9))])


def _anneal(levels: Ints, gains: Floats, costs: Floats) -> Ints:
    """Many tries at once. `gains` is by region, other region, other's elevation, and own.

    A terrace gains only if it moves whole, so regions move by chance at first, and at last by gain.
    """
    count, rng, one_of = len(levels), np.random.default_rng(0), np.eye(3)
    tries, gains = np.tile(one_of[levels], (_TRIES, 1, 1)), gains.reshape(count, -1, 3)
    for heat in (*_HEATS / count, 0, 0):
        luck = heat * rng.gumbel(size=(count, _TRIES, 3)) - costs[:, None]
        for region in range(count):
            gain = tries.reshape(_TRIES, -1) @ gains[region] + luck[region]
            tries[:, region] = one_of[gain.argmax(axis=1)]
    return np.asarray(tries.argmax(axis=2))


def _weigh_by_nearness(placed: Placed, regions: Ints, rise: Floats) -> Floats:
    """What it is worth to put one region over another, if near and large ones meet most often."""
    spots = [placed.play.at[placed.spots[region], ::2] @ (1, 1j) for region in regions]
    areas = np.array([len(s) for s in spots])
    middles = np.array([s.sum() for s in spots]) / areas.clip(1)  # A twin may have none.
    near = np.outer(areas, areas) * np.exp(-np.abs(middles[:, None] - middles) / IN_A_FIGHT)
    np.fill_diagonal(near, 0)
    return weigh_rises(rise, near)


def _weigh_by_hits(placed: Placed, regions: Ints, rise: Floats) -> Floats:
    """The same, by the real heights of the hits. One that the floors don't bear out is a jump."""
    ends = placed.hit_regions
    rows = np.isin(ends, regions).all(axis=1) & (ends[:, 0] != ends[:, 1])
    ends, real = np.searchsorted(regions, ends[rows]), np.diff(placed.play.hits.ends[rows, :, 1])
    twos, real = tuple(np.r_[ends, ends[:, ::-1]].T), np.r_[-real, real].ravel()
    ledges, flats = np.zeros_like(rise), np.zeros_like(rise)
    np.add.at(ledges, twos, sheerness(real) * (rise[twos] * np.sign(real) > JUMP))
    np.add.at(flats, twos, np.abs(real) <= FLAT)
    ledges /= np.abs(ledges).sum() / 2 + _FEW_HITS
    return np.asarray(ledges - flats / (flats.sum() / 2 + 3 * _FEW_HITS))
