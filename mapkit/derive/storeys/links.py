"""The ways between storeys: at the edge of a floor, one walks on, or falls."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from mapkit.derive.raster import Mask
from mapkit.derive.storeys.cells import NOBODY, Owners, walkable_patches
from mapkit.derive.storeys.solids import Built
from mapkit.derive.storeys.stack import Stack
from mapkit.derive.walls import screens_of
from mapkit.geometry.neighbours import SHORTEST_BORDER
from mapkit.geometry.shapes import XY, Ints
from mapkit.model import Crossing, Link, Pair, pair

_FAIR_SHARE = 0.1
"""Of a region. A smaller patch of its ground, such as the top of a crate, leads nowhere."""
_LEAST_EDGE = 0.2
"""The shortest edge to drop from, as a share of the smaller region's width."""
_FARTHEST_STRIDE = 8


def links_between(stack: Stack, built: list[Built]) -> dict[Pair, Link]:
    """One link for each two regions. A way to walk outranks a drop."""
    floors = [_Floor(one, _ground_of_regions(stack, one), _barriers(stack, one)) for one in built]
    found: dict[Pair, Link] = {}
    for index, upper in enumerate(floors):
        below = [floor for floor in floors[:index] if floor.number < upper.number]
        for lower, crossing, cells, landings in _ways(stack, upper, below[::-1]):
            owners = np.c_[upper.owners.flat[cells], lower.owners.flat[landings]]
            for a, b in np.unique(owners[(owners >= 0).all(axis=1)], axis=0).tolist():
                ends = upper.built.storey.regions[a], lower.built.storey.regions[b]
                edge = np.unique(cells[(owners == (a, b)).all(axis=1)])
                width = math.sqrt(min(end.shape.area for end in ends))
                least = SHORTEST_BORDER if crossing is Crossing.OPEN else _LEAST_EDGE * width
                two = pair(ends[0].id, ends[1].id)
                if len(edge) * stack.cells.size > max(least, SHORTEST_BORDER):
                    found.setdefault(two, Link(two, crossing, True, _middle(stack, edge)))
    return dict(sorted(found.items()))


@dataclass(frozen=True, eq=False)
class _Floor:
    built: Built
    owners: Owners
    barriers: Mask

    @property
    def number(self) -> int:
        return self.built.storey.number


def _ways(
    stack: Stack, upper: _Floor, below: list[_Floor]
) -> Iterator[tuple[_Floor, Crossing, Ints, Ints]]:
    """The cells at a floor's edge that lead to each storey below, and where they lead."""
    floor, columns = upper.built.storey.floor, stack.cells.shape[1]
    standing = np.flatnonzero((upper.owners >= 0) & ~upper.barriers)
    ways: dict[tuple[int, bool], list[tuple[Ints, Ints]]] = {}
    for stride in (1, -1, columns, -columns):
        cells = standing
        # Two heightmaps seldom meet exactly, so a crack between them is stepped over.
        for distance in range(1, min(stack.crack, _FARTHEST_STRIDE) + 2):
            there = (cells + distance * stride).clip(0, floor.size - 1)
            off = np.isnan(floor.flat[there]) & ~upper.barriers.flat[there]
            cells, there = cells[off], there[off]
            height, falling = floor.flat[cells], ~upper.built.rock.flat[there]
            going, ended = np.ones(len(cells), bool), np.zeros(len(cells), bool)
            for index, lower in enumerate(below):
                fall = height - lower.built.storey.floor.flat[there]
                free = going & ~lower.barriers.flat[there]
                walks = free & (np.abs(fall) <= stack.step)
                drops = free & falling & (fall > stack.step)
                for is_drop, taken in ((False, walks), (True, drops)):
                    ways.setdefault((index, is_drop), []).append((cells[taken], there[taken]))
                    ended |= taken & (lower.owners.flat[there] >= 0)
                ended |= going & ~free
                going &= np.isnan(fall) & ~lower.built.rock.flat[there]
            cells = cells[~ended]
    for (index, is_drop), parts in sorted(ways.items()):
        starts, ends = (np.concatenate(side) for side in zip(*parts, strict=True))
        yield below[index], Crossing.CLIMB if is_drop else Crossing.OPEN, starts, ends


def _barriers(stack: Stack, built: Built) -> Mask:
    """The cells of walls that nobody gets past. One with a top can be climbed."""
    screens = screens_of(built.storey.board, [])
    return stack.cells.under([shape for shape, top in screens if top == np.inf])


def _ground_of_regions(stack: Stack, built: Built) -> Owners:
    """Each region's fair patches, and the ground in no region that one soon walks to from them."""
    storey = built.storey
    floor = np.where(_barriers(stack, built), np.float32("nan"), storey.floor)
    patches, named = walkable_patches(floor, stack.step, storey.owners), storey.owners >= 0
    if not named.any():
        return storey.owners
    sizes = np.bincount(storey.owners[named])
    fair = np.bincount(patches.ravel())[patches] >= _FAIR_SHARE * sizes[storey.owners.clip(0)]
    owners = np.where(named & fair & (patches > 0), storey.owners, NOBODY).astype(np.int32)
    free, columns = ~named & np.isfinite(floor), floor.shape[1]
    front = np.flatnonzero(owners >= 0)
    for _ in range(int(math.sqrt(np.median(sizes)))):
        reached = []
        for stride in (1, -1, columns, -columns):
            there = (front + stride).clip(0, floor.size - 1)
            walks = free.flat[there] & (np.abs(floor.flat[there] - floor.flat[front]) <= stack.step)
            owners.flat[there[walks]], free.flat[there[walks]] = owners.flat[front[walks]], False
            reached.append(there[walks])
        front = np.concatenate(reached)
    return owners


def _middle(stack: Stack, edge: Ints) -> XY:
    """The cell nearest the middle of the longest stretch of an edge."""
    cells = np.stack(np.divmod(edge, stack.cells.shape[1]), axis=1)
    local = cells - cells.min(axis=0)
    drawn = np.zeros(local.max(axis=0) + 1, np.uint8)
    drawn[local[:, 0], local[:, 1]] = 1
    stretch = np.asarray(cv2.connectedComponents(drawn)[1], np.intp)[local[:, 0], local[:, 1]]
    cells = cells[stretch == np.bincount(stretch).argmax()]
    x, y = stack.cells.centre(*cells[np.square(cells - cells.mean(axis=0)).sum(axis=1).argmin()])
    return round(float(x), 1), round(float(y), 1)
