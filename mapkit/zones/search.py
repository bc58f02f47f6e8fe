"""A local search for few zones, in a number of steps that depends only on the problem.

It keeps one zone fewer than the best cover so far, and remakes a zone round a pair that is left
out. That pair grows heavier each time, which steers the search off plateaus, as in row-weighting
local search for set cover. Beside it runs a search for a lower bound, and they stop if they meet.
"""

from collections.abc import Iterator
from random import Random

import numpy as np

from mapkit.geometry.raster import Mask
from mapkit.geometry.shapes import Floats, Ints
from mapkit.progress import Progress
from mapkit.zones.bounds import Bound, Pairs
from mapkit.zones.groups import Group, group_of, matrix_of, members

_MOST_STEPS = 24_000
_MOST_WORK = 150_000_000
"""The search's budget: it stops once its steps × the pairs to cover would pass this."""
_PROVABLE = 500
"""With more pairs than this, a proof by exhaustion is hopeless."""
_SETTLED = 100
"""Steps without a better cover after which a proof is tried."""


def search_cover(
    must: Mask, allowed: Mask, progress: Progress, effort: float
) -> tuple[list[Group], int]:
    """The best cover found, and a count of zones that no cover can be below."""
    whole, zones, least = Pairs(must, allowed), [], 0
    most = min(_MOST_STEPS, int(_MOST_WORK * effort) // (whole.count + 1) + 1)
    for part in _parts(whole):
        regions, ends = np.unique([whole.a[part], whole.b[part]], return_inverse=True)
        own = np.zeros((len(regions), len(regions)), bool)
        own[tuple(ends.reshape(2, -1))] = True
        steps = max(most * len(part) // whole.count, min(most, 12 * len(part)))
        found, bound = _search(own | own.T, allowed[np.ix_(regions, regions)], steps, progress)
        zones += [group_of(regions[list(members(zone))].tolist()) for zone in found]
        least += bound
    return zones, least


def _parts(pairs: Pairs) -> Iterator[list[int]]:
    """Sets of pairs that can have no zone in common, and so are separate problems."""
    left = np.ones(pairs.count, bool)
    while left.any():
        part = [int(left.argmax())]
        left[part] = False
        for index in part:
            if not left.any():
                break
            found = (pairs.fitting_with(index) & left).nonzero()[0]
            left[found] = False
            part += found.tolist()
        yield part


def _search(must: Mask, allowed: Mask, steps: int, progress: Progress) -> tuple[list[Group], int]:
    pairs = Pairs(must, allowed)
    cover, bound = _Cover(pairs, _greedy_cover(must, allowed)), Bound(pairs)
    patience = pairs.count * max(12, pairs.count // 40)
    best, improved = list(cover.zones), 0
    for step in range(steps):
        while not len(left_out := cover.left_out()):
            best, improved = list(cover.zones), step
            cover.drop_a_zone()
        idle = step - improved
        hopeful = pairs.count <= _PROVABLE and idle in (min(_SETTLED, pairs.count), 10 * _SETTLED)
        if len(best) == bound.count or (hopeful and bound.rules_out(len(best) - 1)):
            return best, len(best)
        if idle > patience:
            break
        if step % 256 == 0:
            progress("Packing zones", step, steps)
        if step < _MOST_STEPS // 10:
            bound.swap_a_pair()
        cover.remake_a_zone(left_out)
    return best, bound.count


class _Cover:
    def __init__(self, pairs: Pairs, zones: list[Group]) -> None:
        self._pairs, self._random, self._clock = pairs, Random(0), 0
        self._weight = np.ones(pairs.count)
        self._holders = np.zeros(pairs.count, np.intp)
        # The sum of the places of the zones that hold a pair, which names its holder if it has one.
        self._holder = np.zeros(pairs.count, np.intp)
        self._remade = np.zeros(len(zones))
        self._held: dict[int, Ints] = {}
        self.zones = list(zones)
        for place, zone in enumerate(zones):
            self._put(place, zone)

    def left_out(self) -> Ints:
        return np.equal(self._holders, 0).nonzero()[0]

    def drop_a_zone(self) -> None:
        place = int(self._losses(self._holders == 1).argmin())
        self._lift(len(self.zones) - 1)
        last = self.zones.pop()
        if place < len(self.zones):
            self._lift(place)
            self._put(place, last)

    def remake_a_zone(self, left_out: Ints) -> None:
        """Of the zones that would lose least by it, the longest unchanged; never the last one."""
        index = int(left_out[int(self._random.random() * len(left_out))])
        self._weight[index] += 1
        possible, remade = self._pairs.fitting_with(index), self._remade[: len(self.zones)]
        losses = self._losses((self._holders == 1) > possible) * (_MOST_STEPS + 1) + remade
        losses[remade == self._clock] = np.inf
        place = int(losses.argmin())
        remade[place] = self._clock = self._clock + 1
        self._lift(place)
        wanted = (possible & (self._holders == 0)).nonzero()[0]
        self._put(place, self._zone_of([index, *self._ranked(wanted)]))

    def _ranked(self, wanted: Ints) -> list[int]:
        """Heavy pairs first, and the pairs of regions that have many."""
        a, b, weight = self._pairs.a[wanted], self._pairs.b[wanted], self._weight[wanted]
        regions = len(self._pairs.allowed)
        load = np.bincount(a, weight, regions) + np.bincount(b, weight, regions)
        ranked: list[int] = wanted[(-weight - load[a] - load[b]).argsort(kind="stable")].tolist()
        return ranked

    def _zone_of(self, wanted: list[int]) -> Group:
        """A zone with as many of these pairs as fit, and then anyone else who fits."""
        allowed, ends = self._pairs.allowed_groups, self._pairs.ends
        zone, fits = 0, -1
        for index in wanted:
            a, b = ends[index]
            if fits >> a & fits >> b & 1:
                zone |= 1 << a | 1 << b
                fits &= allowed[a] & allowed[b]
        for other in sorted(members(fits & ~zone), key=lambda _: self._random.random()):
            if fits >> other & 1:
                fits &= allowed[other]
        return fits

    def _losses(self, lost: Mask) -> Floats:
        pairs = lost.nonzero()[0]
        losses = np.bincount(self._holder[pairs], self._weight[pairs], len(self.zones))
        return np.asarray(losses, float)

    def _lift(self, place: int) -> None:
        held = self._held.pop(place)
        self._holders[held] -= 1
        self._holder[held] -= place

    def _put(self, place: int, zone: Group) -> None:
        held = self._pairs.within(matrix_of([zone], len(self._pairs.allowed))[0]).nonzero()[0]
        self.zones[place], self._held[place] = zone, held
        self._holders[held] += 1
        self._holder[held] += place


def _greedy_cover(must: Mask, allowed: Mask) -> list[Group]:
    """Start each zone from the region with the least choice, and add whoever brings most pairs."""
    pending, zones = must.copy(), []
    for first in np.argsort(allowed.sum(axis=1), kind="stable").tolist():
        while pending[first].any():
            zone, fits = [], allowed[first].copy()
            gain, region = np.ones(len(must), np.int32), first
            while fits[region]:
                zone.append(region)
                fits &= allowed[region]
                fits[region] = False
                gain += pending[region]
                region = int((gain * fits).argmax())
            pending[np.ix_(zone, zone)] = False
            zones.append(group_of(zone))
    return zones
