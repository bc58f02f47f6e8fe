"""Grouping small patches into compact regions whose borders are cheap to cut.

The aim is the least sum of two things: the cost of all borders, and the spread of each region
about its centre. As in multilevel graph partitioning (Karypis and Kumar, 1998), patches are merged
greedily, and then pieces change sides, from large ones to small, wherever that lowers the sum.
"""

import heapq
import math
from dataclasses import dataclass
from itertools import compress

import numpy as np

from mapkit.geometry.shapes import Floats, Ints

_PASSES = 8
_SHOVE = 12
_COARSE = 8
"""Pieces to a group, below which merging is no longer left to one greedy run."""


@dataclass(frozen=True)
class Mosaic:
    """Patches by index: their areas, their centres as x + iy, and the cost of parting two."""

    areas: list[float]
    centres: list[complex]
    ties: list[dict[int, float]]

    @classmethod
    def of(cls, areas: Floats, x: Floats, y: Floats, pairs: Ints, costs: Floats) -> "Mosaic":
        ties: list[dict[int, float]] = [{} for _ in areas]
        for (a, b), cost in zip(pairs.tolist(), costs.tolist(), strict=True):
            ties[a][b] = ties[b][a] = cost
        return cls(areas.tolist(), (x + 1j * y).tolist(), ties)

    def joined(self, groups: list[int]) -> "Mosaic":
        """The mosaic of groups, which are numbered from 0."""
        count = max(groups) + 1
        areas, sums = [0.0] * count, [0j] * count
        ties: list[dict[int, float]] = [{} for _ in range(count)]
        for patch, group in enumerate(groups):
            areas[group] += self.areas[patch]
            sums[group] += self.areas[patch] * self.centres[patch]
            for other, cost in self.ties[patch].items():
                if groups[other] != group:
                    ties[group][groups[other]] = ties[group].get(groups[other], 0.0) + cost
        return Mosaic(areas, [s / a for s, a in zip(sums, areas, strict=True)], ties)


def group_patches(mosaic: Mosaic, count: int, compactness: float) -> Ints:
    """Each patch's group, from 0. Groups are connected, so there may be more than `count`.

    `compactness` is the border cost that a unit of spread is worth.
    """
    if len(mosaic.areas) <= _COARSE * count:
        return _best(
            mosaic, [_merge_patches(mosaic, count, heed) for heed in (1, 0.5, 0.1)], compactness
        )
    groups = _merge_patches(mosaic, max(_COARSE * count, len(mosaic.areas) // 2), 1)
    if max(groups) + 1 == len(groups):
        return np.array(groups, np.intp)
    sides = group_patches(mosaic.joined(groups), count, compactness)[groups].tolist()
    return _best(mosaic, [sides], compactness)


def _best(mosaic: Mosaic, starts: list[list[int]], compactness: float) -> Ints:
    """The best of some groupings once refined.

    A border resists being moved a patch at a time, so each is also tried after a shove towards
    even sizes.
    """
    shoved = [_refine_groups(mosaic, list(start), _SHOVE * compactness) for start in starts]
    tries = [_refine_groups(mosaic, start, compactness) for start in (*starts, *shoved)]

    def total(sides: list[int]) -> float:
        whole = mosaic.joined(sides)
        # The spread within the groups is a constant less this.
        apart = sum(a * abs(c) ** 2 for a, c in zip(whole.areas, whole.centres, strict=True))
        return sum(sum(tie.values()) for tie in whole.ties) / 2 - compactness * apart

    return np.array(min(tries, key=total), np.intp)


def _merge_patches(mosaic: Mosaic, count: int, heed: float) -> list[int]:
    """Merge first the two that add the least spread for the border saved, to the power `heed`."""
    areas, centres = list(mosaic.areas), list(mosaic.centres)
    ties = [dict(tie) for tie in mosaic.ties]

    def price(a: int, b: int) -> float:
        spread = areas[a] * areas[b] / (areas[a] + areas[b]) * abs(centres[a] - centres[b]) ** 2
        return float(spread / ties[a][b] ** heed)

    queue = [(price(a, b), a, b) for a, tie in enumerate(ties) for b in tie if a < b]
    heapq.heapify(queue)
    merges: list[tuple[int, int]] = []
    while queue and len(areas) - len(merges) > count:
        quoted, a, b = heapq.heappop(queue)
        if b not in ties[a] or quoted != price(a, b):
            continue
        merges.append((a, b))
        centres[a] += (centres[b] - centres[a]) * areas[b] / (areas[a] + areas[b])
        areas[a] += areas[b]
        for other, cost in ties[b].items():
            del ties[other][b]
            if other != a:
                ties[a][other] = ties[other][a] = ties[a].get(other, 0.0) + cost
        ties[b] = {}
        for other in ties[a]:
            heapq.heappush(queue, (price(a, other), a, other))
    groups = np.arange(len(areas))
    for a, b in reversed(merges):
        groups[b] = groups[a]
    return list(np.unique(groups, return_inverse=True)[1].tolist())


def _refine_groups(mosaic: Mosaic, sides: list[int], compactness: float) -> list[int]:
    """Move patches to a neighbouring group while that pays, and leaves their own in one piece."""
    whole = mosaic.joined(sides)
    areas, centres = whole.areas, whole.centres

    # Only a patch beside another group can move, and most lie well inside their own.
    on_border = [
        any(sides[o] != own for o in tie) for own, tie in zip(sides, mosaic.ties, strict=True)
    ]
    for _ in range(_PASSES):
        before = list(sides)
        for patch in compress(range(len(sides)), on_border):
            own, area, tie = sides[patch], mosaic.areas[patch], mosaic.ties[patch]
            pulls = {own: 0.0}
            for other, cost in tie.items():
                pulls[sides[other]] = pulls.get(sides[other], 0.0) + cost
            if len(pulls) == 1 or area > areas[own] / 2:
                continue
            best, most = own, -math.inf
            for side, pull in pulls.items():
                after = areas[side] - area if side == own else areas[side] + area
                far = abs(mosaic.centres[patch] - centres[side])
                if (gain := pull - compactness * area * areas[side] / after * far**2) > most:
                    best, most = side, gain
            if best != own and _is_spare(mosaic, sides, patch):
                sides[patch] = best
                for other in tie:
                    on_border[other] = True
                for side, change in ((own, -area), (best, area)):
                    areas[side] += change
                    centres[side] += (mosaic.centres[patch] - centres[side]) * change / areas[side]
        if sides == before:
            break
    return sides


def _is_spare(mosaic: Mosaic, sides: list[int], patch: int) -> bool:
    """Whether the patch's group stays connected without it."""
    own = sides[patch]
    wanted = {other for other in mosaic.ties[patch] if sides[other] == own}
    if not wanted:
        return False
    queue = [wanted.pop()]
    seen = {patch, *queue}
    for here in queue:
        if not wanted:
            break
        fresh = [o for o in mosaic.ties[here] if sides[o] == own and o not in seen]
        seen.update(fresh)
        wanted.difference_update(fresh)
        queue += fresh
    return not wanted
