"""The spots at which players go both over and under: bridges, balconies and upper rooms."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.geometry.raster import Mask
from mapkit.geometry.shapes import Area, Floats, Ints, polygons, repair_shape, spans
from mapkit.matches.doors import Obstacles
from mapkit.matches.floors import cells_of
from mapkit.matches.placing import Placed
from mapkit.matches.play import JUMP
from mapkit.matches.region_floors import ASTRAY, inner_part
from mapkit.matches.survey import Survey
from mapkit.model import Map, Matches, Region

_HEADROOM = 2.2
_IN_LINE = 0.6
"""Metres. Two sightings in one square of this side are one above the other."""
_ONE_OVERLAP = 2.0
_LEAST_SQUARES = 3
_ACROSS = 0.3
"""Metres. Those at the top and the foot of a ledge are in line too, but only along its edge."""
_ASIDE = 1.2
"""Metres that a passage reaches to each side of a step."""
_TRIED, _MOST_LINES = 12, 400


def find_covered(placed: Placed) -> Mask:
    """The sightings that have a floor over them, which is the one that the picture shows."""
    return _find_covered(placed.matches, placed.survey)


@lru_cache(maxsize=1)  # Tracing asks before it has regions, and again after.
def _find_covered(matches: Matches, _survey: Survey) -> Mask:
    placed = Placed(Map(), None, matches)
    level = np.digitize(placed.play.at[:, 1], placed.levels)
    covered = np.zeros(len(level), bool)
    for area, upper in _find_overlaps(placed):
        covered |= placed.find_within(area) & (level < upper)
    return covered


def find_passages(placed: Placed, deck: Region, covered: Mask) -> Iterator[tuple[float, Area]]:
    """Where players go beneath a raised region, each with the height at which they do.

    They are seen further in than a poor fit could put them, or with others over them, or they
    come out on the far side with no time to have gone round.
    """
    play, metre, pixels = placed.play, placed.fit.metre, placed.pixels
    level = np.where(placed.survey.footing, np.digitize(play.at[:, 1], placed.levels), 3)
    within = placed.find_within(deck.shape)
    heights = play.at[within & placed.survey.footing, 1]
    tops = heights[np.digitize(heights, placed.levels) >= deck.elevation]
    if 2 * len(tops) < len(heights):  # Most are beneath it, so one on a cart is no sign of its top.
        tops = tops[tops > np.median(heights) + _HEADROOM]
    # A passage may run just where two parts of one deck meet.
    level_with = [r.shape for r in placed.board.regions.values() if r.elevation == deck.elevation]
    is_near = shapely.dwithin(deck.shape, level_with, ASTRAY * metre)
    inner = inner_part(deck.shape, metre, shapely.union_all(np.array(level_with)[is_near]))
    is_deep = within & (covered | placed.find_within(inner))
    is_low = play.at[:, 1] < (np.median(tops) - _HEADROOM if len(tops) else np.inf)
    on_foot = is_low[:-1] & is_low[1:] & play.unbroken & (np.abs(play.rise) <= JUMP)
    low, high = np.reshape(deck.shape.bounds, (2, 2))
    ends = np.stack([pixels[:-1], pixels[1:]])
    on_foot &= ((ends.max(axis=0) >= low) & (ends.min(axis=0) <= high)).all(axis=1)
    solid = Obstacles(placed, np.array([deck.shape]))
    for lower in range(deck.elevation):
        steps = np.flatnonzero(on_foot & (np.minimum(level[:-1], level[1:]) == lower))
        lines = placed.draw_steps(steps)
        is_under = is_deep[steps] | is_deep[steps + 1]
        for index in np.flatnonzero(~is_under & shapely.intersects(inner, lines))[:_TRIED]:
            is_under[index] = solid.left_no_way_round(steps[index])
        lines, steps = lines[is_under][:_MOST_LINES], steps[is_under][:_MOST_LINES]
        for patch in polygons(
            shapely.union_all(shapely.buffer(lines, _ASIDE * metre, quad_segs=1))
        ):
            own = steps[shapely.intersects(patch, lines)]
            if len(own) >= _LEAST_SQUARES and len(set(play.player[own])) > 1:
                hull = repair_shape(patch.convex_hull.simplify(metre / 2))
                yield float(np.median(play.at[own, 1])), hull


def _find_overlaps(placed: Placed) -> Iterator[tuple[BaseGeometry, int]]:
    """Areas of the picture, each with the elevation of its upper floor."""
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
        for patch in shapely.get_parts(
            shapely.union_all(shapely.buffer(points, reach, quad_segs=2))
        ):
            sides = [s[shapely.intersects_xy(patch, *placed.pixels[s].T)] for s in (under, over)]
            if _is_overlap(placed, *sides):
                hull = shapely.MultiPoint(placed.pixels[np.r_[*sides]]).convex_hull
                yield patch & hull.buffer(reach / 2), upper


def _walk_floor(placed: Placed, on_floor: Mask) -> Floats:
    """Places all along the steps that stay on one floor."""
    play = placed.play
    steps = np.flatnonzero(on_floor[:-1] & on_floor[1:] & play.unbroken)
    counts = (play.run[steps] // _IN_LINE).astype(np.intp)
    step = np.repeat(steps, counts)
    share = spans(np.zeros_like(counts), counts)[1] / counts.repeat(counts)
    along = play.at[step] + share[:, None] * (play.at[step + 1] - play.at[step])
    return np.vstack([play.at[on_floor], along])


def _find_in_line(placed: Placed, sightings: Ints, others: Floats, side: int) -> Ints:
    """One sighting for each square in which other places are well above it, or with -1 below."""
    squares, first = np.unique(cells_of(placed.play.at[sightings], _IN_LINE), return_index=True)
    theirs = cells_of(others, _IN_LINE)
    index = np.searchsorted(squares, theirs).clip(max=len(squares) - 1)
    gap = side * (others[:, 1] - placed.play.at[sightings[first[index]], 1])
    return np.asarray(
        sightings[first[np.unique(index[(squares[index] == theirs) & (gap > _HEADROOM)])]]
    )


def _is_overlap(placed: Placed, under: Ints, over: Ints) -> bool:
    if min(len(under), len(over)) < _LEAST_SQUARES or len(set(placed.play.player[under])) < 2:
        return False
    # The edge of a ledge may turn a corner, so it is the breadth at each spot that counts.
    places = placed.play.at[np.r_[under, over], ::2]
    near = (places[np.hypot(*(places - place).T) <= _ONE_OVERLAP] for place in places[:200])
    breadths = [np.linalg.eigvalsh(np.cov(some.T, bias=True))[0] for some in near if len(some) > 3]
    return sum(breadth > _ACROSS**2 for breadth in breadths) >= max(3, min(len(places), 200) / 3)
