"""The height of each region's floor, as far as it tells who is on a region and who beneath it."""

from collections.abc import Iterator, Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.geometry.shapes import Area, Floats, Ints, roomiest
from mapkit.matches.levels import LEDGE
from mapkit.matches.play import JUMP, Play
from mapkit.model import Map

ASTRAY = 2.5
"""Metres by which a good fit may still be off."""
AT_THEIR_FEET = 0.5
"""Metres in height, within which a player is on a floor."""
_LEAST_SPOTS = 3
WELL_TRODDEN = 5
"""Spots that show a floor, if they are further from its edge than a poor fit would put them."""


def inner_part(shape: Area, metre: float, whole: BaseGeometry | None = None) -> BaseGeometry:
    """The part of a region that is further in than a poor fit would put those beside it.

    If it is part of a `whole` deck, only the edges of that count.
    """
    depth = min(ASTRAY * metre, roomiest(shape)[1] / 2)
    return shape & (whole or shape).buffer(-depth)


class RegionFloors:
    """`heights` is each region's floor, and `streets` is the floor that runs on beneath a deck.

    Either is NaN if no player showed it. The main floor comes first. A floor over it or under it
    is where players stood well above or below that one.
    """

    def __init__(
        self,
        board: Map,
        ids: Sequence[str],
        shapes: Sequence[Area],
        spots: Sequence[Ints],
        play: Play,
        pixels: Floats,
        metre: float,
    ) -> None:
        """`spots` are the sightings on floors within each shape, and `pixels` all their places."""
        self._board, self._ids, self._shapes, self._spots = board, ids, shapes, spots
        self._play, self._pixels, self._metre = play, pixels, metre
        self._storeys = [board.storey(board.regions[id_].panel) or 0 for id_ in ids]
        self.heights, self.streets = np.full((2, len(ids)), np.nan)
        cover = np.bincount(np.concatenate([np.empty(0, np.intp), *spots]), minlength=len(pixels))
        unstacked = []
        for region in sorted(range(len(ids)), key=lambda r: abs(self._storeys[r])):
            own = play.at[spots[region], 1]
            if others := list(self._stacked_on(region)):
                self._part_from(region, own, others)
                continue
            unstacked.append(region)
            bare = own[cover[spots[region]] == 1]
            # If it is all under something, its floor is the lowest that is busy.
            is_bare = len(bare) >= _LEAST_SPOTS
            self.heights[region] = _quantile(bare, 0.5) if is_bare else _quantile(own, 0.2)
        for region in unstacked:
            if board.regions[ids[region]].elevation and np.isfinite(self.heights[region]):
                self._spare_deck(region)

    def _part_from(self, region: int, own: Floats, others: list[int]) -> None:
        heights = self.heights
        if self._storeys[region] < 0:
            heights[region] = _quantile(own[own < np.fmin.reduce(heights[others]) - LEDGE], 0.5)
            return
        # If nobody went beneath, the few who strayed off a deck must not pass for a street.
        for other in (r for r in others if not self._board.regions[self._ids[r]].over):
            points = shapely.points(self._pixels[self._spots[other]])
            is_clear = ~shapely.dwithin(self._shapes[region], points, ASTRAY * self._metre)
            if is_clear.sum() < WELL_TRODDEN:
                heights[other] = np.fmin(heights[other], self._find_street(other))
        self.streets[region] = np.fmax.reduce(heights[others])
        heights[region] = _quantile(own[~(own <= self.streets[region] + LEDGE)], 0.15)

    def _spare_deck(self, region: int) -> None:
        """Players who only skirt a raised region, at the height of the street beside it, are in
        that street. They do not show that the region is low.
        """
        lower = self.heights[[r for r, rise in self._beside(region) if rise < 0]]
        level = lower[np.abs(lower - self.heights[region]) <= AT_THEIR_FEET]
        if not len(level):
            return
        spots, street = self._spots[region], level.max()
        own = self._play.at[spots, 1]
        low, inner = spots[own < street + JUMP], inner_part(self._shapes[region], self._metre)
        deep = low[shapely.intersects_xy(inner, *self._pixels[low].T)]
        if len(deep) < WELL_TRODDEN:
            self.streets[region] = street
            self.heights[region] = _quantile(own[own > street + LEDGE], 0.5)

    def _find_street(self, region: int) -> float:
        """The height of a region and of those beside it that the board has at its elevation."""
        alike = [region, *(r for r, rise in self._beside(region) if not rise)]
        return _quantile(self._play.at[np.concatenate([self._spots[r] for r in alike]), 1], 0.3)

    def _beside(self, region: int) -> Iterator[tuple[int, int]]:
        """The regions at or beside one, each with how much higher the board has it."""
        near = shapely.dwithin(self._shapes[region], self._shapes, self._metre)
        for other in np.flatnonzero(near).tolist():
            yield other, self._board.rise(self._ids[region], self._ids[other])

    def _stacked_on(self, region: int) -> Iterator[int]:
        """The regions in line with one that are nearer to the main floor."""
        over, storey = self._board.regions[self._ids[region]].over, self._storeys[region]
        for other, id_ in enumerate(self._ids if over or storey else ()):
            is_nearer = 0 <= self._storeys[other] * storey < storey**2
            if id_ in over or (is_nearer and self._shapes[other].intersects(self._shapes[region])):
                yield other


def _quantile(heights: Floats, share: float) -> float:
    return float(np.quantile(heights, share)) if len(heights) >= _LEAST_SPOTS else np.nan
