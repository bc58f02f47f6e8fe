"""Which shapes are neighbours, and along which lines. The rule is part of the file format."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache

import numpy as np
import shapely
from shapely import MultiLineString

from mapkit.geometry.outlines import FREE, stretches
from mapkit.geometry.shapes import Area, repair_shape, wider_than

SHORTEST_BORDER = 3.0
"""Pixels. Hand-traced regions that meet at a corner share up to this much outline."""


class Neighbourhood:
    """How a set of named shapes lie against each other. Get one from `neighbourhood`."""

    def __init__(self, shapes: Mapping[str, Area], tolerance: float) -> None:
        self.tolerance = tolerance
        self._names = sorted(shapes)
        self._array = np.array([shapes[name] for name in self._names], dtype=object)
        for broken in np.flatnonzero(~shapely.is_valid(self._array)):
            self._array[broken] = repair_shape(self._array[broken])
        self.shapes = dict(shapes) | dict(zip(self._names, self._array, strict=True))
        self._pieces = stretches(self._array, tolerance)

    @cached_property
    def lengths(self) -> dict[tuple[str, str], float]:
        """Each sorted pair of neighbours, with the length of its border."""
        pieces, count = self._pieces, len(self._names)
        bordering = np.flatnonzero(pieces.other != FREE)
        owner, other = pieces.owner[bordering], pieces.other[bordering]
        keys = np.minimum(owner, other) * count + np.maximum(owner, other)
        keys, group = np.unique(keys, return_inverse=True)
        length = np.hypot(*(pieces.end - pieces.start).T)[bordering]
        totals = np.bincount(2 * group + (owner < other), length, 2 * len(keys))
        shared = np.minimum(totals[::2], totals[1::2])
        real = shared > max(self.tolerance, SHORTEST_BORDER) + 1e-5
        a, b = np.divmod(keys, max(count, 1))
        entering = np.bincount(group, pieces.inside[bordering], len(keys)) > 0
        for i in np.flatnonzero(entering & ~real):
            real[i] = wider_than(self._array[a[i]] & self._array[b[i]], self.tolerance)
        names = np.array(self._names, dtype=object)
        twos = zip(names[a[real]], names[b[real]], strict=True)
        found = dict(zip(twos, shared[real].round(3).tolist(), strict=True))
        return found | dict(self._twins())

    @cached_property
    def lines(self) -> dict[tuple[str, str | None], MultiLineString]:
        """For (a, b), the part of a's outline that borders b; for (a, None), what borders nothing.

        Lines keep their direction: a lies on the side of (-dy, dx). Pairs that touch too briefly
        to be neighbours are here too.
        """
        pieces = self._pieces
        if not len(pieces.owner):
            return {}
        order = np.lexsort((pieces.other, pieces.owner))
        start, end = pieces.start[order], pieces.end[order]
        owner, other = pieces.owner[order], pieces.other[order]
        opens_group = np.r_[True, (np.diff(owner) != 0) | (np.diff(other) != 0)]
        opens_line = opens_group | np.r_[True, np.abs(start[1:] - end[:-1]).max(axis=1) > 1e-4]
        first, line = np.flatnonzero(opens_line), np.cumsum(opens_line) - 1
        points = np.insert(end, first, start[first], axis=0)
        lines = np.asarray(shapely.linestrings(points, indices=np.insert(line, first, line[first])))
        lines = shapely.simplify(lines, 1e-4, preserve_topology=False)
        groups = shapely.multilinestrings(lines, indices=np.cumsum(opens_group)[first] - 1)
        twos = zip(owner[opens_group], other[opens_group], np.asarray(groups), strict=True)
        names = self._names
        return {(names[a], None if b == FREE else names[b]): shape for a, b, shape in twos}

    def _twins(self) -> Iterator[tuple[tuple[str, str], float]]:
        """Shapes with one outline lie in each other, though nothing is outward of them."""
        bounds = shapely.bounds(self._array)
        order = np.lexsort(bounds.T)
        for i in np.flatnonzero((np.diff(bounds[order], axis=0) == 0).all(axis=1)):
            a, b = order[i : i + 2]
            if self._array[a].equals(self._array[b]):
                yield (self._names[a], self._names[b]), round(self._array[a].length, 3)


class Neighbourhoods:
    """The neighbourhoods of shapes that lie on different planes, read as one."""

    def __init__(self, planes: Iterable[Neighbourhood]) -> None:
        self._planes = list(planes)
        self.shapes = {name: area for plane in self._planes for name, area in plane.shapes.items()}

    @cached_property
    def lengths(self) -> dict[tuple[str, str], float]:
        return dict(sorted(item for plane in self._planes for item in plane.lengths.items()))

    @cached_property
    def lines(self) -> dict[tuple[str, str | None], MultiLineString]:
        return {two: line for plane in self._planes for two, line in plane.lines.items()}


class _Shapes(dict[str, Area]):
    """Shapes as a cache key, compared by their bytes."""

    def __init__(self, shapes: Mapping[str, Area]) -> None:
        super().__init__(shapes)
        self.key = (*self, *shapely.to_wkb(np.array(list(self.values()), dtype=object)))

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(self.key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Shapes) and self.key == other.key


_cached = lru_cache(maxsize=12)(Neighbourhood)


def neighbourhood(shapes: Mapping[str, Area], tolerance: float) -> Neighbourhood:
    """The neighbourhood of these shapes, worked out once however often it is asked for."""
    return _cached(_Shapes(shapes), tolerance)
