"""Which shapes are neighbours, and along which lines. The rule is part of the file format."""

from collections.abc import Mapping
from functools import cached_property, lru_cache

import numpy as np
import shapely
from shapely import MultiLineString

from mapkit.geometry.outlines import FREE, stretches
from mapkit.geometry.shapes import Area, repaired, wider_than

SHORTEST_BORDER = 3.0
"""Pixels. Hand-traced regions that meet at a corner share up to this much outline."""


class Neighbourhood:
    """How a set of named shapes lie against each other. Get one from `neighbourhood`."""

    def __init__(self, shapes: Mapping[str, Area], tolerance: float) -> None:
        self.tolerance = tolerance
        self.shapes = {name: repaired(shape) for name, shape in shapes.items()}
        self._names = list(shapes)
        self._array = np.array(list(self.shapes.values()), dtype=object)
        self._pieces = stretches(self._array, tolerance)

    @cached_property
    def lengths(self) -> dict[tuple[str, str], float]:
        """Each sorted pair of neighbours, with the length of its border."""
        totals, shortest = self._totals, max(self.tolerance, SHORTEST_BORDER) + 1e-5
        found = {}
        for a, b in sorted({(min(two), max(two)) for two in totals}):
            length = min(totals.get((a, b), 0.0), totals.get((b, a), 0.0))
            if length > shortest or self._overlap(a, b):
                found[a, b] = round(length, 3)
        return found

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

    @cached_property
    def _totals(self) -> dict[tuple[str, str], float]:
        pieces, names = self._pieces, self._names
        bordering = pieces.other != FREE
        keys = pieces.owner[bordering] * len(names) + pieces.other[bordering]
        found, group = np.unique(keys, return_inverse=True)
        sums = np.bincount(group, np.hypot(*(pieces.end - pieces.start)[bordering].T))
        totals = {
            (names[key // len(names)], names[key % len(names)]): total
            for key, total in zip(found.tolist(), sums.tolist(), strict=True)
        }
        # Shapes with the very same outline lie in each other, though nothing is outward of them.
        twins: dict[tuple[float, ...], str] = {}
        for name, bounds in zip(names, shapely.bounds(self._array).tolist(), strict=True):
            twin = twins.setdefault(tuple(bounds), name)
            if twin != name and self.shapes[twin].equals(self.shapes[name]):
                totals[twin, name] = totals[name, twin] = self.shapes[name].length
        return totals

    @cached_property
    def _entering(self) -> set[frozenset[str]]:
        pieces = self._pieces
        twos = set(
            zip(*(ids[pieces.inside].tolist() for ids in (pieces.owner, pieces.other)), strict=True)
        )
        return {frozenset((self._names[a], self._names[b])) for a, b in twos}

    def _overlap(self, a: str, b: str) -> bool:
        if frozenset((a, b)) not in self._entering:
            return False
        return wider_than(self.shapes[a].intersection(self.shapes[b]), self.tolerance)


class _Shapes(dict[str, Area]):
    """Shapes as a cache key, compared by their bytes."""

    def __init__(self, shapes: Mapping[str, Area]) -> None:
        super().__init__(shapes)
        self.key = (*self, *shapely.to_wkb(np.array(list(self.values()), dtype=object)))

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(self.key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Shapes) and self.key == other.key


_cached = lru_cache(maxsize=4)(Neighbourhood)


def neighbourhood(shapes: Mapping[str, Area], tolerance: float) -> Neighbourhood:
    """The neighbourhood of these shapes, worked out once however often it is asked for."""
    return _cached(_Shapes(shapes), tolerance)
