"""Redrawing borders as a designer would: along an edge where there is one, else straight."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import shapely
from shapely import LineString
from shapely.ops import substring

from mapkit.geometry import masks, patches
from mapkit.geometry.masks import Field, Labels, Mask
from mapkit.geometry.shapes import Floats, Ints
from mapkit.tracing.outlines import Arcs, is_sound

_LONGEST_LEG = 40
"""How many of an arc's corners one straight line may cut."""
_SHORTEST_STRETCH = {False: 5, True: 14}
_SAMPLES = (np.arange(48) + 0.5) / 48


def straighten_arcs(
    arcs: Arcs, cost: Field, floors: Labels, edges: Field, across: float, drawn: Mask | None = None
) -> Arcs:
    """Give each arc as few corners as suit it. `across` is a region's usual width.

    The stretches that lie on the `drawn` lines stay there.
    """
    left, right = _sides(arcs, floors)
    arcs, whole, pinned = _split_at_lines(arcs, drawn)
    left, right = left[whole], right[whole]
    inland = (left > 0) & (right > 0)
    # A floor's outline pays for the ground that it adds or leaves out, so only notches go.
    straying = masks.distance_to(patches.seams(np.pad(floors, 1)))[1:-1, 1:-1]
    straying /= 4
    loosely = straying / np.float32(6)
    tree = shapely.STRtree(arcs.copy())
    for index in np.flatnonzero(~pinned):
        arc = arcs[index]
        near = tree.query(arc, "dwithin", across)
        others = arcs[near[near != index]]
        if left[index] == right[index]:
            toll, reach = cost, across / 3
        elif inland[index] and _mean_along(arc, edges) < 0.45:
            toll, reach = loosely, across / 6  # Where a ramp changes level is no exact place.
        else:
            toll, reach = straying, across / 16
        room = min(_clearance(arc, others), 3)
        for line in _proposals(arc, toll, across, reach):
            if is_sound(line, others) and _clearance(line, others) >= room:
                arcs[index] = line
                break
    return without_stubs(arcs, inland & ~pinned, across / 10)


def _split_at_lines(arcs: Arcs, drawn: Mask | None) -> tuple[Arcs, Ints, Mask]:
    """The arcs in stretches, the arc that each is of, and whether it lies on a drawn line."""
    if drawn is None:
        return arcs.copy(), np.arange(len(arcs)), np.zeros(len(arcs), bool)
    near, last = masks.within(drawn, 2.5), np.array(drawn.shape[::-1]) - 1
    stretches, whole, pinned = [], [], []
    for index, arc in enumerate(shapely.segmentize(arcs, 1)):
        points = shapely.get_coordinates(arc)
        on = near[*points[1:].astype(np.intp).clip(0, last).T[::-1]]
        for kind in (False, True):  # A short gap in a line is line, and crossing one is not.
            for start, stop in np.flatnonzero(np.diff(np.r_[0, on == kind, 0])).reshape(-1, 2):
                if stop - start < min(_SHORTEST_STRETCH[kind], len(on)):
                    on[start:stop] = not kind
        for start, stop in pairwise([0, *np.flatnonzero(np.diff(on)) + 1, len(on)]):
            stretches.append(LineString(points[start : stop + 1]).simplify(1e-6))
            whole.append(index)
            pinned.append(on[start])
    return np.array(stretches, object), np.array(whole, np.intp), np.array(pinned, bool)


def _sides(arcs: Arcs, floors: Labels) -> tuple[Labels, Labels]:
    """The floors on the two sides of each arc's first step, which is along the grid."""
    middles = shapely.get_coordinates(shapely.line_interpolate_point(arcs, 0.5))
    padded = np.pad(floors, 1)
    one, other = (padded[*(middles + 1 + side).astype(np.intp).T[::-1]] for side in (-0.25, 0.25))
    return one, other


def _mean_along(arc: LineString, values: Field) -> float:
    x, y = shapely.get_coordinates(arc.segmentize(2)).astype(np.intp).T
    return float(values[y.clip(max=len(values) - 1), x.clip(max=values.shape[1] - 1)].mean())


def _proposals(arc: LineString, cost: Field, across: float, reach: float) -> Iterator[LineString]:
    """Plainer lines within `reach` of the arc, the best first."""
    corners = shapely.get_coordinates(arc.simplify(0.8))
    for price in (across / 14, across / 50):
        line = _cheapest(corners, cost, price)
        if line.hausdorff_distance(arc) <= reach:
            yield line
    # Where an arc leaves another at a slant, a straight line from its very end would cut that.
    for keep in (1, 2, 4):
        if len(corners) > 2 * keep + 3:
            middle = _cheapest(corners[keep:-keep], cost, across / 14).coords
            line = LineString([*corners[:keep], *middle, *corners[-keep:]])
            if line.hausdorff_distance(arc) <= reach:
                yield line
    for share in (2, 4, 8):
        yield LineString(shapely.get_coordinates(arc.simplify(reach / share)))


def _cheapest(points: Floats, cost: Field, corner: float) -> LineString:
    """The cheapest line from the first point to the last by way of any others, in order."""
    spent, came_from = np.zeros(len(points)), [0]
    last = np.array(cost.shape[::-1]) - 1
    for end in range(1, len(points)):
        first = max(end - _LONGEST_LEG, 0)
        back = points[first:end] - points[end]
        along = np.minimum((points[end] + back[:, None] * _SAMPLES[:, None]).astype(np.intp), last)
        legs = cost[along[..., 1], along[..., 0]].mean(axis=1) * np.hypot(*back.T)
        offers = spent[first:end] + legs + corner
        spent[end] = offers.min()
        came_from.append(first + int(offers.argmin()))
    path = [len(points) - 1]
    while path[-1]:
        path.append(came_from[path[-1]])
    return LineString(points[path[::-1]])


def _clearance(line: LineString, others: Arcs) -> float:
    """How far it keeps from the others away from its ends. Little means a needle of a corner."""
    if line.length <= 16 or not len(others):
        return np.inf
    return float(shapely.distance(substring(line, 8, -8), others).min())


def without_stubs(arcs: Arcs, inland: Mask, shortest: float) -> Arcs:
    """Shrink very short borders to a corner: players could not tell whether they were one.

    A doorway is as short, but ends on the level's outline, and stays.
    """
    meeting: dict[tuple[float, ...], list[int]] = {}
    for index, arc in enumerate(arcs):
        for end in (arc.coords[0], arc.coords[-1]):
            meeting.setdefault(end, []).append(index)
    tree, kept = shapely.STRtree(arcs.copy()), np.ones(len(arcs), bool)
    for stub in np.flatnonzero(shapely.length(arcs) < shortest):
        ends = arcs[stub].coords[0], arcs[stub].coords[-1]
        limbs = sorted({arc for end in ends for arc in meeting.get(end, ())} - {stub})
        if len(limbs) != 4 or not inland[limbs].all() or not all(e in meeting for e in ends):
            continue
        trial, corner = arcs.copy(), tuple(np.mean(ends, axis=0))
        trial[limbs] = [
            LineString([corner if p in ends else p for p in a.coords]) for a in arcs[limbs]
        ]
        near = tree.query(arcs[stub], "dwithin", 20 * shortest)
        near = near[kept[near] & (near != stub)]
        if all(is_sound(trial[limb], trial[near[near != limb]]) for limb in limbs):
            arcs, kept[stub] = trial, False
            del meeting[ends[0]], meeting[ends[1]]
    return arcs[kept]
