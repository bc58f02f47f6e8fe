"""Floors, as Recast finds them: gentle slopes with headroom, joined by steps, less their rims."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mapkit.geometry.raster import Mask
from mapkit.geometry.shapes import Floats, Ints
from mapkit.level3d.spans import Spans
from mapkit.model import Level

_RIM = 3
"""Cells from a wall or an edge to where a walker fits, going round a corner."""
_NUDGES = [(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)]
_AT_ONCE = 1 << 15
"""So many spans' values stay in the processor's cache."""
_LEAP = 1.4
"""In headrooms: how far out one gets by vaulting, dropping or jumping."""


@dataclass(frozen=True, eq=False)
class Floors:
    """Arrays with an entry for each of the spans.

    `beside` is (direction, span): the span that one steps to, going +x, +y, -x or -y, or -1.
    `roomy` ones are clear of walls and edges, and `walled` ones have a wall beside them.
    """

    spans: Spans
    beside: NDArray[np.int32]
    roomy: Mask
    walled: Mask

    def places_of(self, spans: Ints) -> Floats:
        grid = self.spans.grid
        heights = grid.corner[2] + self.spans.top[spans] * grid.rung
        # Each axis lies together in memory, where numpy finds its least or its mean much faster.
        return np.array([*grid.centres_of(self.spans.column[spans]).T, heights]).T

    def find_under(self, points: Floats, step: float) -> Ints:
        """The span of the nearest floor under each point, or up to a step over it. -1 for none.

        Cells at a wall's foot are the wall's, so there the floor beside them is taken.
        """
        spans, grid = self.spans, self.spans.grid
        rungs = np.nan_to_num((points[:, 2] + step - grid.corner[2]) / grid.rung + 0.5)
        rungs = rungs.clip(0, 1 << 16).astype(np.int32)
        found = np.full(len(points), -1)
        settled = np.zeros(len(points), bool)
        for nudge in _NUDGES:
            columns = grid.columns_at(points[:, :2] + np.multiply(nudge, grid.cell))
            there, over = spans.find_gaps(columns, rungs)
            free = over > rungs - grid.rungs_in(step / 2)
            fresh = ~settled & free & (there >= 0) & spans.walkable[there]
            found[fresh] = there[fresh]
            settled |= fresh | (free & (there < 0) & (nudge == (0, 0)))
        return found

    def steps_among(self, chosen: Mask) -> tuple[Ints, Ints]:
        """Each two chosen spans that are a step apart, once."""
        onward = self.beside[:2]
        steps = np.flatnonzero(chosen & np.r_[chosen, False].take(onward))
        return steps - len(chosen) * (steps >= len(chosen)), onward.take(steps).astype(np.intp)

    def spread_labels(self, labels: Ints, rounds: int = _RIM, among: Mask | None = None) -> Ints:
        """Hand labels on by steps, to the spans that have -1, or to those `among` some."""
        waiting = np.r_[(self.spans.walkable if among is None else among) & (labels < 0), False]
        labels, front = np.r_[labels, -1], np.flatnonzero(waiting)
        for _ in range(rounds):
            labels[front] = labels.take(self.beside.take(front, axis=1)).max(axis=0)
            reached = front[labels[front] >= 0]
            waiting[reached] = False
            onward = self.beside.take(reached, axis=1).ravel()
            front = np.unique(onward[waiting[onward]])
        return np.asarray(labels[:-1])


def find_floors(spans: Spans, level: Level) -> Floors:
    grid, count = spans.grid, len(spans.top)
    step, headroom = grid.rungs_in(level.step), grid.rungs_in(level.headroom)
    beside = np.full((4, count), -1, np.int32)
    walled, edge = np.zeros((2, count + 1), bool)
    walkable = np.flatnonzero(spans.walkable)
    for here in np.split(walkable, range(_AT_ONCE, len(walkable), _AT_ONCE)):
        column, top, ceiling = spans.column[here], spans.top[here], spans.ceiling[here]
        for direction, stride in enumerate(_strides(spans)[:2]):
            there, over = spans.find_gaps(column + stride, top + step)
            rise = spans.top.take(there) - top
            fits = np.minimum(ceiling, over) - top - rise.clip(min=0) >= headroom
            walked = fits & (there >= 0) & (rise >= -step) & spans.walkable.take(there)
            start, end = here[walked], there[walked]
            beside[direction][start], beside[direction + 2][end] = end, start
    for direction, stride in enumerate(_strides(spans)):
        rim = np.flatnonzero(spans.walkable & (beside[direction] < 0))
        there, over = spans.find_gaps(spans.column[rim] + stride, spans.top[rim] + step)
        fits = np.minimum(spans.ceiling[rim], over) - spans.top[rim] >= headroom
        falls = fits & ((there < 0) | (spans.top[there] < spans.top[rim] - step))
        edge[rim[falls]], walled[rim[~falls]] = True, True
    # A cell on an edge hangs partly over it, so the walker keeps a cell clear of that too.
    edge[-1] = True
    roomy = spans.walkable & ~np.any([edge.take(onward) for onward in beside], axis=0)
    return Floors(spans, beside, roomy, walled[:-1])


def label_joined(count: int, a: Ints, b: Ints) -> Ints:
    """Number the groups of things that are joined by some pairs, in the order of their first.

    This is Shiloach and Vishkin's method. SciPy's takes longer to import than this takes to run.
    """
    root = np.arange(count)
    np.minimum.at(root, np.maximum(a, b), np.minimum(a, b))
    # Each points to an earlier one, so a part is soon settled once those before it are.
    for part in np.split(root, range(_AT_ONCE, count, _AT_ONCE)):
        while not np.array_equal(part, higher := root.take(part)):
            part[:] = higher
    numbers = np.cumsum(root == np.arange(count)) - 1
    group: Ints = numbers.take(root)
    a, b = group.take(a), group.take(b)
    apart = a != b
    return label_joined(numbers[-1] + 1, a[apart], b[apart]).take(group) if apart.any() else group


def label_patches(floors: Floors, chosen: Mask, kinds: Ints | None = None) -> Ints:
    """Number the patches of chosen spans that steps join within one kind. Others get -1."""
    a, b = floors.steps_among(chosen)
    if kinds is not None:
        alike = kinds.take(a) == kinds.take(b)
        a, b = a[alike], b[alike]
    index, labels = np.cumsum(chosen) - 1, np.full(len(chosen), -1)
    labels[chosen] = label_joined(int(chosen.sum()), index[a], index[b])
    return labels


def find_leaps(floors: Floors, standing: Mask, level: Level) -> tuple[Ints, Ints]:
    """Where one gets to from the rim of the standing spans by other means than walking.

    That is off a ledge, over anything lower than the walker, or across a gap. Each leap has the
    span that it starts from, and that on which it ends: -1 for a fall into nothing.
    """
    spans, grid = floors.spans, floors.spans.grid
    step, headroom = grid.rungs_in(level.step), grid.rungs_in(level.headroom)
    stands = np.r_[standing, False]
    at_rim = np.flatnonzero(standing & ~stands.take(floors.beside))
    direction, start = np.divmod(at_rim, len(standing))
    stride = np.array(_strides(spans))[direction]
    column, height, ceiling = spans.column[start], spans.top[start], spans.ceiling[start]
    leapt, starts, ends = np.zeros(len(start), bool), [], []
    for _ in range(max(round(_LEAP * level.headroom / grid.cell), 2)):
        column = column + stride
        highest = np.minimum(spans.top[start], height) + headroom
        there, over = spans.find_gaps(column, np.maximum(highest, height))
        void = there < 0
        top = np.where(void, height, spans.top[there])
        fits = np.minimum(ceiling, over) - np.maximum(height, top) >= headroom
        leapt |= void | (np.abs(top - height) > step) | ~spans.walkable[there]
        rim = (column % grid.width % (grid.width - 1) == 0) | (
            column // grid.width % (grid.depth - 1) == 0
        )
        done = fits & leapt & (stands[there] | rim)
        starts.append(start[done])
        ends.append(there[done])
        on = fits & ~stands[there] & ~rim
        start, stride, column, leapt = start[on], stride[on], column[on], leapt[on]
        height, ceiling, void = top[on], over[on], void[on]
    return np.concatenate([*starts, start[void]]), np.concatenate([*ends, np.full(void.sum(), -1)])


def _strides(spans: Spans) -> tuple[int, int, int, int]:
    return 1, spans.grid.width, -1, -spans.grid.width
