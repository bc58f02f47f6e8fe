"""The ways between storeys: at the edge of a floor, one walks on, or falls."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from mapkit.derive.storeys.cells import NOBODY, Owners
from mapkit.derive.storeys.solids import Built
from mapkit.derive.storeys.stack import Stack
from mapkit.derive.walls import screens_of
from mapkit.geometry.neighbours import SHORTEST_BORDER
from mapkit.geometry.patches import walkable_patches
from mapkit.geometry.raster import Mask
from mapkit.geometry.shapes import XY, Ints
from mapkit.model import Crossing, Link, Pair, Region, pair

_FAIR_SHARE = 0.1
"""Of a region. A smaller patch of its ground, such as the top of a crate, leads nowhere."""
_LEAST_EDGE = 0.2
"""The shortest edge to drop from, as a share of the smaller region's width."""
_MUCH = 0.25
_FARTHEST_STRIDE = 8


@dataclass(frozen=True, eq=False)
class Floor:
    """A storey, with the region from which one gets to each cell, and the cells of its walls."""

    built: Built
    owners: Owners
    barriers: Mask

    @property
    def number(self) -> int:
        return self.built.storey.number


def floors_of(stack: Stack, built: list[Built]) -> list[Floor]:
    return [Floor(one, _ground_of_regions(stack, one), _barriers(stack, one)) for one in built]


def walks_within(stack: Stack, floor: Floor) -> list[Pair]:
    """The regions of one storey between which one can walk, if need be over ground in no region."""
    storey, met = floor.built.storey, Counter[Pair]()
    for owners, heights in ((floor.owners, storey.floor), (floor.owners.T, storey.floor.T)):
        one, other = owners[:-1], owners[1:]
        meet = (one != other) & (one >= 0) & (other >= 0)
        meet &= np.abs(heights[:-1] - heights[1:]) <= stack.step
        twos = zip(one[meet].tolist(), other[meet].tolist(), strict=True)
        met.update(pair(storey.regions[a].id, storey.regions[b].id) for a, b in twos)
    return sorted(two for two, count in met.items() if count * stack.cells.size > SHORTEST_BORDER)


def links_between(stack: Stack, floors: list[Floor]) -> dict[Pair, Link]:
    """One link for each two regions. A way to walk outranks a drop."""
    found: dict[Pair, Link] = {}
    for index, upper in enumerate(floors):
        below = [floor for floor in floors[:index] if floor.number < upper.number]
        ways = sorted(_ways(stack, upper, below[::-1]), key=lambda way: way.is_drop)
        falls = Counter[str]()
        for way in ways:
            falls[way.start.id] += len(way.edge) * way.is_drop
        for way in ways:
            if _is_real(way, stack.cells.size, falls[way.start.id]):
                two = pair(way.start.id, way.end.id)
                crossing = Crossing.CLIMB if way.is_drop else Crossing.OPEN
                found.setdefault(two, Link(two, crossing, True, _middle(stack, way.edge)))
    return dict(sorted(found.items()))


@dataclass(frozen=True, eq=False)
class _Way:
    """`edge` has the cells that lead from one region to the other, `direct` of them at once."""

    start: Region
    end: Region
    is_drop: bool
    edge: Ints
    direct: int


def _is_real(way: _Way, cell: float, all_falls: int) -> bool:
    """A crack may be a thin wall, so one drops across it only to where much of the edge leads."""
    if not way.is_drop:
        return len(way.edge) * cell > SHORTEST_BORDER
    width = math.sqrt(min(way.start.shape.area, way.end.shape.area))
    edge = len(way.edge) if len(way.edge) >= _MUCH * all_falls else way.direct
    return edge * cell > max(_LEAST_EDGE * width, SHORTEST_BORDER)


def _ways(stack: Stack, upper: Floor, below: list[Floor]) -> Iterator[_Way]:
    """From each region of a floor to each on the floors `below` it, which are top first."""
    for (index, is_drop), parts in _strides(stack, upper, below).items():
        cells, landings, distances = np.concatenate(parts, axis=1)
        lower = below[index]
        owners = np.c_[upper.owners.flat[cells], lower.owners.flat[landings]]
        for a, b in np.unique(owners, axis=0).tolist():
            start, end = upper.built.storey.regions[a], lower.built.storey.regions[b]
            own = (owners == (a, b)).all(axis=1)
            if is_drop and b in lower.built.storey.hidden:
                own &= upper.built.storey.holes.flat[landings]
            direct = len(np.unique(cells[own & (distances == 1)]))
            yield _Way(start, end, is_drop, np.unique(cells[own]), direct)


def _strides(stack: Stack, upper: Floor, below: list[Floor]) -> dict[tuple[int, bool], list[Ints]]:
    """By the floor reached and whether one falls: cells, where they lead, and how far that is."""
    floor, columns = upper.built.storey.floor, stack.cells.shape[1]
    standing = np.flatnonzero((upper.owners >= 0) & ~upper.barriers)
    found: dict[tuple[int, bool], list[Ints]] = {}
    for stride in (1, -1, columns, -columns):
        cells = standing
        # Two heightmaps seldom meet exactly, so a crack between them is stepped over.
        for distance in range(1, min(stack.crack, _FARTHEST_STRIDE) + 2):
            there = (cells + distance * stride).clip(0, floor.size - 1)
            off = np.isnan(floor.flat[there]) & ~upper.barriers.flat[there]
            cells, there = cells[off], there[off]
            height, falling = floor.flat[cells], ~upper.built.rock.flat[there]
            going, ended = np.ones(len(cells), bool), np.zeros(len(cells), bool)
            strides = np.stack([cells, there, np.full_like(cells, distance)])
            for index, lower in enumerate(below):
                fall = height - lower.built.storey.floor.flat[there]
                ended |= going & lower.barriers.flat[there]
                lands = going & (lower.owners.flat[there] >= 0)
                walks, drops = np.abs(fall) <= stack.step, falling & (fall > stack.step)
                for is_drop, taken in ((False, lands & walks), (True, lands & drops)):
                    found.setdefault((index, is_drop), []).append(strides[:, taken])
                    ended |= taken
                going &= np.isnan(fall) & ~lower.built.rock.flat[there] & ~ended
            cells = cells[~ended]
    return found


def _barriers(stack: Stack, built: Built) -> Mask:
    """The cells of walls that nobody gets past. One with a top can be climbed."""
    screens = screens_of(built.storey.board, [])
    return stack.cells.under([shape for shape, top in screens if top == np.inf])


def _ground_of_regions(stack: Stack, built: Built) -> Owners:
    """Each region's fair patches, and the ground in no region that one soon walks to from them."""
    storey = built.storey
    floor = np.where(_barriers(stack, built) | storey.lids, np.float32("nan"), storey.floor)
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
