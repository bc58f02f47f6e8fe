"""On a symmetric board, a pair of regions is asked what its twin pair is asked."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from mapkit.game.twins import twins_of
from mapkit.geometry.raster import Mask
from mapkit.geometry.shapes import Floats, Ints
from mapkit.model import Map, Pair, pair


@dataclass(frozen=True, eq=False)
class TwinPairs:
    """`order` has the place of each region's twin, and `alike` the pairs that follow theirs."""

    order: Ints
    alike: Mask

    def twins(self, pairs: Mask) -> Mask:
        """The pairs that follow any of these."""
        return pairs[np.ix_(self.order, self.order)] & self.alike

    def average(self, values: Floats) -> Floats:
        """Standing spots are not mirrored, so twin pairs measure a little differently."""
        theirs = values[np.ix_(self.order, self.order)]
        return np.where(self.alike & ~np.isnan(theirs), (values + theirs) / 2, values)


def twin_pairs(board: Map, ids: list[str]) -> TwinPairs | None:
    """Over some of a board's regions. None if it has no symmetry."""
    twins = twins_of(board)
    return TwinPairs(twins.order(ids), twins.alike(ids)) if twins and ids else None


def twins_of_pairs(board: Map, pairs: Iterable[Pair]) -> dict[Pair, Pair]:
    """The twin of each pair that must be like it."""
    if not (twins := twin_pairs(board, ids := list(board.regions))):
        return {}
    place = {id_: at for at, id_ in enumerate(ids)}
    return {
        (a, b): pair(ids[twins.order[place[a]]], ids[twins.order[place[b]]])
        for a, b in pairs
        if twins.alike[place[a], place[b]]
    }
