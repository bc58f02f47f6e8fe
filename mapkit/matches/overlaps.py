"""The spots at which players go both over and under: bridges, balconies and upper rooms."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.geometry.shapes import Floats, Ints
from mapkit.matches.placing import Placed

_HEADROOM = 2.2
_IN_LINE = 0.6
"""Metres. Two sightings in one square of this side are one above the other."""
_ONE_OVERLAP = 2.0
_LEAST_SQUARES = 3
_ACROSS = 0.3
"""Metres. Those at the top and the foot of a ledge are in line too, but only along its edge."""


@dataclass(frozen=True, eq=False)
class Overlap:
    """An area of the picture, and the elevations of the floors under it and over it."""

    area: BaseGeometry
    lower: int
    upper: int


def find_overlaps(placed: Placed) -> Iterator[Overlap]:
    play = placed.play
    level = np.where(placed.survey.footing, np.digitize(play.at[:, 1], placed.levels), -1)
    for lower, upper in combinations(range(3), 2):
        under, over = (np.flatnonzero(level == one) for one in (lower, upper))
        if not len(under) or not len(over):
            continue
        # A sighting is true, where the line between two may cut a corner. So each floor must have
        # sightings on the other's lines.
        under = _find_in_line(placed, under, _walk_floor(placed, level == upper), 1)
        over = _find_in_line(placed, over, _walk_floor(placed, level == lower), -1)
        points = shapely.points(placed.pixels[np.r_[under, over]])
        reach = _ONE_OVERLAP * placed.fit.metre
        for patch in shapely.get_parts(shapely.union_all(shapely.buffer(points, reach, 2))):
            sides = [s[shapely.intersects_xy(patch, *placed.pixels[s].T)] for s in (under, over)]
            if _is_overlap(placed, *sides):
                hull = shapely.multipoints(placed.pixels[np.r_[*sides]]).convex_hull
                yield Overlap(patch & hull.buffer(reach / 2), lower, upper)


def _walk_floor(placed: Placed, on_floor: Ints) -> Floats:
    """Places all along the steps that stay on one floor."""
    play = placed.play
    steps = np.flatnonzero(on_floor[:-1] & on_floor[1:] & play.unbroken)
    counts = (play.run[steps] // _IN_LINE).astype(np.intp)
    step = np.repeat(steps, counts)
    share = (np.arange(len(step)) - np.repeat(counts.cumsum() - counts, counts)) / counts.repeat(
        counts
    )
    along = play.at[step] + share[:, None] * (play.at[step + 1] - play.at[step])
    return np.r_[play.at[on_floor], along]


def _find_in_line(placed: Placed, sightings: Ints, others: Floats, side: int) -> Ints:
    """One sighting for each square in which other places are well above it, or with -1 below."""
    squares, first = np.unique(_squares(placed.play.at[sightings]), return_index=True)
    theirs = _squares(others)
    index = np.searchsorted(squares, theirs).clip(max=len(squares) - 1)
    gap = side * (others[:, 1] - placed.play.at[sightings[first[index]], 1])
    return np.asarray(
        sightings[first[np.unique(index[(squares[index] == theirs) & (gap > _HEADROOM)])]]
    )


def _squares(places: Floats) -> Ints:
    x, z = (places[:, ::2] // _IN_LINE).astype(np.int64).T
    return np.asarray(x * (1 << 20) + z)


def _is_overlap(placed: Placed, under: Ints, over: Ints) -> bool:
    if min(len(under), len(over)) < _LEAST_SQUARES or len(set(placed.play.player[under])) < 2:
        return False
    # The edge of a ledge may turn a corner, so it is the breadth at each spot that counts.
    places = placed.play.at[np.r_[under, over], ::2]
    near = (places[np.hypot(*(places - place).T) <= _ONE_OVERLAP] for place in places[:200])
    breadths = [np.linalg.eigvalsh(np.cov(some.T, bias=True))[0] for some in near if len(some) > 3]
    return sum(breadth > _ACROSS**2 for breadth in breadths) >= max(3, min(len(places), 200) / 3)
