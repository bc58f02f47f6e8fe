"""A match laid on a board: where its places are on the picture, and in which regions."""

from functools import cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.geometry.lines import Lines
from mapkit.geometry.raster import Mask
from mapkit.geometry.shapes import Area, Floats, Ints, repair_shape
from mapkit.matches.fit import Fit
from mapkit.matches.levels import LEDGE, Levels
from mapkit.matches.play import JUMP
from mapkit.matches.region_floors import ASTRAY, AT_THEIR_FEET, RegionFloors
from mapkit.matches.survey import survey_matches
from mapkit.model import Map, Matches

NOWHERE = -1
_ON_A_DECK = 2 * LEDGE
"""Metres over its street, from which one is on a deck whose own height is unknown."""
_OUTWARD = np.array([-1, -1, 1, 1])


def matches_by_panel(board: Map) -> dict[str | None, Matches]:
    """The matches of the main picture, under None, and those of each separate view."""
    views = {id_: panel.matches for id_, panel in board.panels.items() if panel.storey is None}
    return {id_: found for id_, found in ({None: board.matches} | views).items() if found}


def place_matches(board: Map) -> list["Placed"]:
    """Each picture's matches, if they are lined up."""
    tables = matches_by_panel(board).items()
    return [Placed(board, panel, matches) for panel, matches in tables if matches.is_lined_up]


class Placed:
    """The matches of one picture. Regions are counted by their places in `ids`, lowest first."""

    def __init__(self, board: Map, panel: str | None, matches: Matches) -> None:
        self.board, self.panel, self.matches = board, panel, matches
        self.survey, self.fit = survey_matches(matches.files), Fit(matches.anchors)
        self.play = self.survey.play
        regions = [
            region
            for region in board.regions.values()
            if region.panel == panel or (panel is None and board.storey(region.panel))
        ]
        regions.sort(key=lambda r: (board.storey(r.panel) or 0, self._depth_of_stack(r.id)))
        self.ids = [region.id for region in regions]
        self.shapes: list[Area] = [repair_shape(region.shape) for region in regions]
        self._storeys = [board.storey(region.panel) or 0 for region in regions]

    @property
    def levels(self) -> Levels:
        return self.matches.levels or self.survey.cuts[0]

    def floor_of(self, heights: Floats) -> Ints:
        """The floor that each height is on, from the lowest. There may be more than three."""
        return np.digitize(heights, self.matches.levels or self.survey.cuts[1])

    @property
    def has_own_levels(self) -> bool:
        """Whether the designer has set the cuts."""
        return self.matches.levels is not None

    @cached_property
    def usual_level(self) -> int:
        """The elevation of the main floor: the lowest that has a fair share of the ground."""
        levels = np.digitize(self.play.at[self.survey.spots, 1], self.levels)
        areas = np.bincount(levels, minlength=1)
        return int((areas >= 0.4 * areas.max()).argmax())

    @cached_property
    def pixels(self) -> Floats:
        """Where each sighting is on the picture."""
        return self.fit.to_picture(self.play.at)

    @cached_property
    def regions(self) -> Ints:
        """The region of each sighting."""
        heights = self.play.at[:, 1]
        return self._mend_strays(self._choose(self._held, heights), self.pixels, heights)

    @cached_property
    def hit_regions(self) -> Ints:
        """The regions of each hit, as (hit, shooter and target)."""
        return self.find_regions(self.play.hits.ends.reshape(-1, 3)).reshape(-1, 2)

    @cached_property
    def spots(self) -> list[Ints]:
        """For each region, the sightings that stand for its floor."""
        spots = self.survey.spots
        own = self.regions[spots]
        own[self._is_beneath(own, self.play.at[spots, 1])] = NOWHERE
        return [spots[own == region] for region in range(len(self.ids))]

    @cached_property
    def off_board(self) -> float:
        """The share of the hits' ends that are in no region, or of the sightings if none hit.

        Hits say more, since players wait in spawn rooms that pictures leave out.
        """
        regions = self.hit_regions if len(self.hit_regions) else self.regions
        return float((regions == NOWHERE).mean())

    def draw_steps(self, steps: Ints) -> Lines:
        """Some steps as lines on the picture."""
        ends = np.stack([self.pixels[steps], self.pixels[steps + 1]], axis=1)
        return np.asarray(shapely.linestrings(ends))

    def find_within(self, area: BaseGeometry) -> Mask:
        """Which sightings are in an area of the picture."""
        (x, y), (left, top, right, bottom) = self.pixels.T, shapely.bounds(area)
        found = np.asarray((x >= left) & (x <= right) & (y >= top) & (y <= bottom))
        found[found] = shapely.intersects_xy(area, x[found], y[found])
        return found

    def find_regions(self, places: Floats) -> Ints:
        """The region at each x, y and z of the game. Of stacked ones, that whose floor is below."""
        pixels, heights = self.fit.to_picture(places), places[:, 1]
        return self._mend_strays(self._choose(self._find_holders(pixels), heights), pixels, heights)

    def _mend_strays(self, regions: Ints, pixels: Floats, heights: Floats) -> Ints:
        """Heights are exact, where the fit is not. One who is far off a region's floor, and just
        beside a region whose floor is at their feet, or may be, is in that one.
        """
        floors = self._floors.heights
        off = heights - np.r_[floors, np.nan][regions]
        strays = np.flatnonzero((np.abs(off) > LEDGE) | self._is_beneath(regions, heights))
        points, reach = np.asarray(shapely.points(pixels[strays])), ASTRAY * self.fit.metre
        boxes = shapely.box(*(shapely.bounds(self.shapes).reshape(-1, 4) + reach * _OUTWARD).T)
        beside, near = shapely.STRtree(points).query(boxes)
        fits = np.abs(heights[strays[near]] - floors[beside]) < AT_THEIR_FEET
        fits |= (heights[strays[near]] > self._unseen_decks[beside]) & (off[strays[near]] > 0)
        shapes = np.array(self.shapes, object)[beside[fits]]
        fits[fits] = shapely.dwithin(shapes, points[near[fits]], reach)
        regions[strays[near[fits]]] = beside[fits]
        return regions

    def _is_beneath(self, regions: Ints, heights: Floats) -> Mask:
        return np.asarray(heights < np.r_[self._floors.streets, np.nan][regions] + JUMP)

    def _find_holders(self, pixels: Floats) -> list[Ints]:
        """For each region, the points that lie in its outline."""
        order = np.argsort(pixels[:, 0])
        x, y = pixels[order].T
        found = []
        for shape in self.shapes:
            left, top, right, bottom = np.nan_to_num(shapely.bounds(shape))
            near = np.arange(*np.searchsorted(x, (left, right + 1e-9)))
            near = near[(y[near] >= top) & (y[near] <= bottom)]
            found.append(order[near[shapely.intersects_xy(shape, x[near], y[near])]])
        return found

    def _choose(self, held: list[Ints], heights: Floats) -> Ints:
        regions, floors = np.full(len(heights), NOWHERE), self._floors.heights
        for region in sorted(range(len(held)), key=lambda r: np.isnan(floors[r])):
            points, least = held[region], np.fmin(floors[region] - JUMP, self._unseen_decks[region])
            takes = (regions[points] == NOWHERE) | (heights[points] > least)
            regions[points[takes]] = region
        return regions

    @cached_property
    def _held(self) -> list[Ints]:
        return self._find_holders(self.pixels)

    @cached_property
    def _floors(self) -> RegionFloors:
        is_spot = np.zeros(len(self.pixels), bool)
        is_spot[self.survey.spots] = True
        spots = [points[is_spot[points]] for points in self._held]
        return RegionFloors(
            self.board, self.ids, self.shapes, spots, self.play, self.pixels, self.fit.metre
        )

    @cached_property
    def _unseen_decks(self) -> Floats:
        """The least height of each deck on which nobody stood. NaN for other regions."""
        is_unseen = np.isnan(self._floors.heights) & self.on_own_storey
        return np.where(is_unseen, self._floors.streets + _ON_A_DECK, np.nan)

    def _depth_of_stack(self, id_: str) -> int:
        """Enough to put a deck after the deck that it is over."""
        over = self.board.regions[id_].over
        return bool(over) + any(self.board.regions[r].over for r in over if r in self.board.regions)

    @cached_property
    def on_own_storey(self) -> Mask:
        """Which regions are on the picture itself, and not on a storey over or under it."""
        return np.asarray(np.array(self._storeys) == 0)
