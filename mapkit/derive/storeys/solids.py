"""What is solid in each cell of each storey: its floor, its rock and its walls."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from mapkit.derive.storeys.cells import nearest_values
from mapkit.derive.storeys.stack import Stack, Storey
from mapkit.derive.walls import screens_of
from mapkit.geometry.raster import Grid, Mask
from mapkit.geometry.shapes import repair_shape

_ENDLESS = np.float32(np.inf)


@dataclass(frozen=True, eq=False)
class Solid:
    """For each cell, the heights between which it is solid. An empty one's top is -infinity."""

    bottom: Grid
    top: Grid


@dataclass(frozen=True, eq=False)
class Built:
    """A storey's solids. `rock` is its ground with no height, where that is a wall."""

    storey: Storey
    ground: Solid
    walls: Solid | None
    decks: Solid | None
    rock: Mask

    @property
    def solids(self) -> list[Solid]:
        return [solid for solid in (self.ground, self.walls, self.decks) if solid]


def build_solids(stack: Stack) -> list[Built]:
    """From the bottom up. Rock and endless walls rise to the next floor, or else for ever."""
    storeys = [storey for storey in stack.storeys if np.isfinite(storey.floor).any()]
    bases = [_base(storey) for storey in storeys]
    rocks = list(_rocks(stack, storeys, bases))
    ceiling, built = np.full(stack.cells.shape, _ENDLESS), list[Built]()
    for index in reversed(range(len(storeys))):
        storey, rock = storeys[index], rocks[index]
        has_floor = np.isfinite(storey.floor)
        base = bases[index] if index else np.full_like(ceiling, -_ENDLESS)
        top = np.where(has_floor, storey.floor, np.where(rock, ceiling, -_ENDLESS))
        walls = _walls(stack, storey, base, ceiling)
        built.insert(0, Built(storey, Solid(base, top), walls, _decks(stack, storey), rock))
        # Above the main picture, what stands below goes on through the air.
        ends = has_floor | rock | storey.holes | (storey.number <= 0)
        ceiling = np.where(ends, base, ceiling)
    return built


def _base(storey: Storey) -> Grid:
    """Where a storey begins. A floor reaches down to its lowest neighbour, so that no line of
    sight slips in under a step.
    """
    if not storey.board.heightmap:
        return np.full(storey.floor.shape, storey.lift, np.float32)
    known = np.isfinite(storey.floor)
    brush = np.ones((3, 3), np.uint8)
    lowest = np.asarray(cv2.erode(np.where(known, storey.floor, _ENDLESS), brush), np.float32)
    return np.where(known, lowest, nearest_values(lowest, known))


def _rocks(stack: Stack, storeys: list[Storey], bases: list[Grid]) -> Iterator[Mask]:
    below = np.full(stack.cells.shape, np.nan, np.float32)
    for storey, base in zip(storeys, bases, strict=True):
        # A floor that comes up this near leaves no room for a ceiling: it is a stairwell.
        stairwell = below + 2 * stack.eye > base
        void = np.isnan(storey.floor) & ~storey.holes & ~stairwell
        yield void & (storey.board.sight.outside == "wall")
        # A painted elevation is too rough a height to tell a stairwell by.
        measured = storey.floor if storey.board.heightmap else np.float32("nan")
        below = np.where(np.isnan(storey.floor), below, measured)


def _walls(stack: Stack, storey: Storey, base: Grid, ceiling: Grid) -> Solid | None:
    screens = screens_of(storey.board, [])
    if not screens:
        return None
    tops = np.full(stack.cells.shape, -_ENDLESS)
    for top in sorted({top for _, top in screens}):
        tops[stack.cells.under([shape for shape, height in screens if height == top])] = top
    return Solid(base, np.minimum(tops * storey.stretch + storey.lift, ceiling).astype(np.float32))


def _decks(stack: Stack, storey: Storey) -> Solid | None:
    """The painted regions that are `over` others on their own panel."""
    decks = [region for region in storey.regions if region.over and not storey.board.heightmap]
    if not decks:
        return None
    heights = [*(storey.lift + storey.stretch * deck.elevation for deck in decks), -np.inf]
    top = np.array(heights, np.float32)[stack.cells.owners([repair_shape(d.shape) for d in decks])]
    return Solid(top, top)
