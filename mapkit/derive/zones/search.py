"""A local search for few zones, in a number of steps that depends only on the problem.

It keeps one zone fewer than the best cover so far, and remakes a zone round a pair that is left
out. Pairs grow heavier while they are left out, which steers it off plateaus, as in row-weighting
local search for set cover.
"""

from random import Random

import numpy as np
from numpy.typing import NDArray

from mapkit.derive.raster import Mask
from mapkit.derive.zones.groups import Group, groups_of, matrix_of, members
from mapkit.geometry.shapes import Floats, Ints
from mapkit.progress import Progress

_MOST_STEPS = 24_000
_MOST_WORK = 150_000_000
"""Steps times pairs."""
_PATIENCE = 12
"""Steps without a better cover, for each pair, before it gives up."""


def searched(must: Mask, allowed: Mask, progress: Progress) -> tuple[list[Group], int]:
    """The best cover found, and a count of zones that no cover can be below."""
    if not must.any():
        return [], 0
    search = _Search(must, allowed)
    best, least = list(search.zones), search.lower_bound()
    steps = min(_MOST_STEPS, _MOST_WORK // len(search.weight))
    improved, next_bound = 0, 64
    for step in range(steps):
        while not len(left_out := search.left_out()):
            best, improved = list(search.zones), step
            search.drop_a_zone()
        if step == next_bound:
            least, next_bound = max(least, search.lower_bound()), 2 * next_bound
        if len(best) <= least or step - improved > _PATIENCE * len(search.weight):
            break
        if step % 256 == 0:
            progress("Packing zones", step, steps)
        search.remake_a_zone(left_out)
    return best, least


class _Search:
    def __init__(self, must: Mask, allowed: Mask) -> None:
        self._allowed = allowed & must.any(axis=0)
        self._allowed_groups = groups_of(self._allowed)
        self._a, self._b = np.nonzero(np.triu(must))
        self._ends = list(zip(self._a.tolist(), self._b.tolist(), strict=True))
        self._random = Random(0)
        self.weight: Floats = np.ones(len(self._a))
        self._holders = np.zeros(len(self._a), np.intp)
        # The sum of the places of the zones that hold a pair, which names its holder if it has one.
        self._holder = np.zeros(len(self._a), np.intp)
        self.zones: list[Group] = []
        self._held: list[NDArray[np.intp]] = []
        self._recent = 0
        for zone in _greedy_cover(must, self._allowed):
            self.zones.append(0)
            self._held.append(np.empty(0, np.intp))
            self._put(len(self.zones) - 1, zone)

    def left_out(self) -> Ints:
        return np.equal(self._holders, 0).nonzero()[0]

    def drop_a_zone(self) -> None:
        place, last = int(self._losses(self._holders == 1).argmin()), self.zones[-1]
        self._lift(len(self.zones) - 1)
        if place < len(self.zones) - 1:
            self._lift(place)
            self._put(place, last)
        del self.zones[-1], self._held[-1]
        self._recent = 0

    def remake_a_zone(self, left_out: Ints) -> None:
        self.weight[left_out] += 1
        a, b = self._ends[left_out[int(self._random.random() * len(left_out))]]
        possible = self._within(self._allowed[a] & self._allowed[b])
        losses = self._losses((self._holders == 1) > possible)
        losses[self._recent] = np.inf
        self._recent = place = int(losses.argmin())
        self._lift(place)
        wanted = (possible & (self._holders == 0)).nonzero()[0]
        heaviest = wanted[(-self.weight[wanted]).argsort(kind="stable")]
        self._put(place, self._zone_round(a, b, heaviest.tolist()))

    def lower_bound(self) -> int:
        """Pairs of which no two fit in one zone need a zone each. Heavy pairs are likely ones."""
        choices = np.array(
            [(self._allowed_groups[a] & self._allowed_groups[b]).bit_count() for a, b in self._ends]
        )
        order = np.argsort(choices * choices / self.weight, kind="stable")
        a, b, count = self._a[order], self._b[order], 0
        while len(a):
            common = self._allowed[a[0]] & self._allowed[b[0]]
            apart = ~(common[a] & common[b])
            a, b, count = a[apart], b[apart], count + 1
        return count

    def _zone_round(self, a: int, b: int, wanted: list[int]) -> Group:
        """A zone with a and b, then as many wanted pairs as fit, then anyone else who fits."""
        allowed = self._allowed_groups
        zone, fits = 1 << a | 1 << b, allowed[a] & allowed[b]
        for index in wanted:
            c, d = self._ends[index]
            if fits >> c & fits >> d & 1:
                zone |= 1 << c | 1 << d
                fits &= allowed[c] & allowed[d]
        others = list(members(fits & ~zone))
        for other in sorted(others, key=lambda _: self._random.random()):
            if fits >> other & 1:
                fits &= allowed[other]
        return fits

    def _losses(self, lost: Mask) -> Floats:
        pairs = lost.nonzero()[0]
        losses = np.bincount(self._holder[pairs], self.weight[pairs], len(self.zones))
        return np.asarray(losses, float)

    def _within(self, regions: Mask) -> Mask:
        return regions.take(self._a) & regions.take(self._b)

    def _lift(self, place: int) -> None:
        self._holders[self._held[place]] -= 1
        self._holder[self._held[place]] -= place

    def _put(self, place: int, zone: Group) -> None:
        held = self._within(matrix_of([zone], len(self._allowed))[0]).nonzero()[0]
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
            zones.append(sum(1 << region for region in zone))
    return zones
