"""Sharing floors out among as few storeys as keep them from lying over one another.

The floor is cut into tiles, and each is given a storey at the least cost: for cutting a way that
one walks, for floor that is hidden, and for putting a ledge's top on a lower storey than its foot.
Each cost is convex in the difference of two storeys, so one minimum cut finds the best answer
(Ishikawa, 2003).
"""

import math
from dataclasses import dataclass

import numpy as np

from mapkit.geometry.raster import Mask
from mapkit.geometry.shapes import Floats, Ints
from mapkit.level3d.floors import Floors, label_joined, label_patches
from mapkit.level3d.reach import Reach
from mapkit.model import Level, limits

MOST_STOREYS = limits.PANELS
_TILES = 2500
_ON_A_SLOPE, _OFF_A_LEDGE, _UPSIDE_DOWN = 0.4, 0.25, 4.0
"""What a metre of each kind of join costs, where one across a level floor costs 1."""
_HIDDEN, _OFF_ITS_HEIGHT, _MOVED = 12.0, 0.01, 40.0
"""What a square metre costs."""
_ENDLESS = 1 << 29

Joins = tuple[Ints, Ints, Floats]
"""Pairs of tiles, and how much there is of each pair."""


@dataclass(frozen=True, eq=False)
class Storeys:
    """`of` has each kept span's storey, where 0 is the main one. A `shown` span is in play, with
    no other of its storey above it. `samples` are rows of x, y, z and storey, one for each tile.
    """

    of: Ints
    shown: Mask
    samples: Floats

    @property
    def numbers(self) -> list[int]:
        return list(np.unique(self.samples[:, 3]).astype(int).tolist())


def sum_joins(a: Ints, b: Ints, amounts: Floats | float) -> Joins:
    """Each ordered pair of different labels once, with its total. -1 is no label."""
    real = (a != b) & (a >= 0) & (b >= 0)
    span = int(max(a.max(initial=0), b.max(initial=0))) + 1
    keys, which = np.unique(a[real] * span + b[real], return_inverse=True)
    totals = np.bincount(which, np.broadcast_to(amounts, a.shape)[real], len(keys))
    return keys // span, keys % span, totals.astype(float)


def label_squares(floors: Floors, chosen: Mask, side: int) -> Ints:
    """Tiles of the chosen spans, within squares of `side` cells that count from the origin."""
    grid = floors.spans.grid
    row, across = np.divmod(floors.spans.column, grid.width)
    left, top = np.rint(grid.corner[:2] / grid.cell).astype(int)
    return label_patches(floors, chosen, (row + top) // side * grid.width + (across + left) // side)


def find_storeys(floors: Floors, reach: Reach, level: Level, before: Floats) -> Storeys:
    """Floors stay on the storey that they have in `before`, an earlier result's `samples`."""
    tiles = _Tiles(floors, reach, level)
    if tiles.is_shared_out_by(before):
        storey = before[:, 3].astype(np.intp)
    else:
        was = tiles.recall(before) if len(before) else np.full(len(tiles.area), np.nan)
        storey = _start_afresh(tiles, was) if np.isnan(was).all() else _follow_on(tiles, was)
    of, kept = storey[tiles.of], np.flatnonzero(tiles.of >= 0)
    column, shown = floors.spans.column[kept], tiles.of >= 0
    for gap in range(1, 4):
        under = (column[:-gap] == column[gap:]) & (of[kept[:-gap]] == of[kept[gap:]])
        shown[kept[:-gap][under]] = False
    return Storeys(of, shown, np.c_[tiles.middles, storey])


def _start_afresh(tiles: "_Tiles", was: Floats) -> Ints:
    """The fewest storeys that will do. The lowest of the large ones is the main one."""
    for count in range(min(tiles.fewest_storeys, MOST_STOREYS), MOST_STOREYS + 1):
        storey = tiles.solve(0, count - 1, was)
        if not tiles.hides_too_much(storey, count):
            break
    storey = np.unique(storey, return_inverse=True)[1]
    areas = np.bincount(storey, tiles.area)
    return np.asarray(storey - np.argmax(areas >= 0.7 * areas.max()))


def _follow_on(tiles: "_Tiles", was: Floats) -> Ints:
    """The storeys that there were, and more above or below if new floor needs them."""
    lowest, highest = int(np.nanmin(was)), int(np.nanmax(was))
    storey = tiles.solve(lowest, highest, was)
    while (count := highest - lowest + 1) < MOST_STOREYS and tiles.hides_too_much(storey, count):
        tries = {
            ends: tiles.solve(*ends, was) for ends in ((lowest, highest + 1), (lowest - 1, highest))
        }
        (lowest, highest), better = min(tries.items(), key=lambda one: tiles.hidden(one[1]).sum())
        if tiles.hidden(better).sum() >= tiles.hidden(storey).sum():
            break
        storey = better
    return storey


class _Tiles:
    def __init__(self, floors: Floors, reach: Reach, level: Level) -> None:
        spans, cell = floors.spans, floors.spans.grid.cell
        self._level, self._whole = level, reach.area
        side = 4 * max(2, math.ceil(math.sqrt(reach.area / _TILES) / cell / 4))
        self._side = side * cell
        own = label_squares(floors, reach.kept & floors.roomy, side)
        self.of = np.where(reach.kept, floors.spread_labels(own), -1)
        inner = np.flatnonzero(own >= 0)
        places, tile = floors.places_of(inner), own[inner]
        self.area = np.bincount(tile) * cell**2
        means = np.transpose([np.bincount(tile, axis) / np.bincount(tile) for axis in places.T])
        off, least = np.square(places - means[tile]).sum(axis=1), np.full(len(means), np.inf)
        np.minimum.at(least, tile, off)
        best = np.flatnonzero(off == least[tile])
        self.middles: Floats = places[best[np.unique(tile[best], return_index=True)[1]]]
        a, b = floors.steps_among(self.of >= 0)
        a, b, length = sum_joins(self.of[a], self.of[b], cell)
        sloping = np.abs(means[a, 2] - means[b, 2]) > self._side / 8
        self._walks = a, b, length * np.where(sloping, _ON_A_SLOPE, 1)
        start, end = reach.leaps
        falls = spans.top[start] - spans.top[end] > spans.grid.rungs_in(level.step)
        self._drops = sum_joins(self.of[start[falls]], self.of[end[falls]], cell)
        stacked = np.flatnonzero(np.diff(spans.column[inner]) == 0)
        self._covers = sum_joins(tile[stacked + 1], tile[stacked], cell**2)
        # No fewer storeys will do than a good share of the floor has layers.
        layers = np.unique(spans.column[inner], return_counts=True)[1]
        as_deep = np.cumsum(np.bincount(layers)[::-1])[::-1] * cell**2
        self.fewest_storeys = max(int((as_deep[1:] > self._most_hidden).sum()), 1)

    @property
    def _most_hidden(self) -> float:
        return max(self._level.headroom**2 / 2, 0.02 * self._whole)

    def is_shared_out_by(self, before: Floats) -> bool:
        """Whether some samples are of these very tiles, and their storeys need no other."""
        if len(before) != len(self.middles) or np.abs(before[:, :3] - self.middles).max() > 0.01:
            return False
        storey = before[:, 3].astype(np.intp)
        return not self.hides_too_much(storey, int(np.ptp(storey)) + 1)

    def recall(self, before: Floats) -> Floats:
        """The storey of the nearest earlier sample on about the same floor. NaN if none is."""
        from scipy.spatial import KDTree

        steep = np.array([1, 1, 2 * self._side / self._level.headroom])
        tree = KDTree(before[:, :3] * steep)
        _, nearest = tree.query(self.middles * steep, distance_upper_bound=self._side)
        return np.asarray(np.r_[before[:, 3], np.nan][nearest])

    def hidden(self, storey: Ints) -> Floats:
        """The area of each stretch of floor that is not on a lower storey than what is over it."""
        upper, lower, area = self._covers
        lost = np.bincount(lower, area * (storey[upper] <= storey[lower]), len(storey))
        a, b, _ = self._walks
        both = (lost[a] > 0) & (lost[b] > 0)
        return np.bincount(label_joined(len(storey), a[both], b[both]), lost).astype(float)

    def hides_too_much(self, storey: Ints, count: int) -> bool:
        """A further storey is a further panel to print, so each must be better worth it."""
        hidden = self.hidden(storey)
        least = self._level.headroom**2 / 2
        stretch = max(least, self._whole * min(0.001 * count**2, 0.01))
        return bool(hidden.max() > stretch or hidden.sum() > self._most_hidden)

    def solve(self, lowest: int, highest: int, was: Floats) -> Ints:
        count, tiles, known = highest - lowest + 1, np.arange(len(self.area)), ~np.isnan(was)
        if count == 1:
            return np.full(len(tiles), lowest)
        from scipy.sparse import coo_array
        from scipy.sparse.csgraph import breadth_first_order, maximum_flow

        wanted = np.where(known, was - lowest, self._bands(count))
        pull = self.area * np.where(known, _MOVED, _OFF_ITS_HEIGHT) + 0.01
        # A tile's node k is on the source's side if the tile is on storey k or higher.
        source, sink = (count - 1) * len(tiles) + np.arange(2)
        node = np.r_[np.full(len(tiles), source), np.arange(source), np.full(len(tiles), sink)]
        node = node.reshape(count + 1, -1)
        (a, b, walk), (top, foot, drop), (upper, lower, area) = (
            self._walks,
            self._drops,
            self._covers,
        )
        edges = [(node[k, lower], node[k + 1, upper], area * _HIDDEN) for k in range(count)]
        for k in range(1, count):
            edges += [
                (node[k + 1], node[k], np.full(len(tiles), np.inf)),
                (node[k, a], node[k, b], walk),
                (node[k, b], node[k, a], walk),
                (node[k, top], node[k, foot], drop * _OFF_A_LEDGE),
                (node[k, foot], node[k, top], drop * _UPSIDE_DOWN),
                (node[0], node[k], pull * (wanted >= k)),
                (node[k], node[count], pull * (wanted < k)),
            ]
        tail, head, cost = (np.concatenate(column) for column in zip(*edges, strict=True))
        graph = coo_array((cost, (tail, head)), (sink + 1, sink + 1)).tocsr()
        scale = _ENDLESS / (cost[np.isfinite(cost)].sum() + 1)
        graph.data = np.minimum(np.ceil(graph.data * scale), _ENDLESS).astype(np.int32)
        graph.indices, graph.indptr = graph.indices.astype(np.int32), graph.indptr.astype(np.int32)
        spare = graph - maximum_flow(graph, int(source), int(sink)).flow
        high = np.zeros(sink + 1, bool)
        high[breadth_first_order(spare > 0, int(source), return_predecessors=False)] = True
        return np.asarray(high[node[1:count]].sum(axis=0) + lowest)

    def _bands(self, count: int) -> Ints:
        """Each tile's band, among so many bands of like height: k-means."""
        heights = self.middles[:, 2]
        middles = np.linspace(heights.min(), heights.max(), 2 * count + 1)[1::2]
        for _ in range(12):
            band = np.searchsorted((middles[1:] + middles[:-1]) / 2, heights)
            area = np.bincount(band, self.area, count)
            sums = np.bincount(band, self.area * heights, count)
            middles = np.where(area > 0, sums / np.maximum(area, 1e-9), middles)
        return np.asarray(band)
