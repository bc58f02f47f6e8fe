"""The floor that a picture shows at each pixel, by a match's heights and the picture's ledges.

The picture shows the top floor, and players go beneath it too. So those behind a drawn ledge must
outvote the ledge, and a deck keeps its outline even if nobody stood on it.
"""

import cv2
import numpy as np
import shapely

from mapkit.geometry import masks, patches
from mapkit.geometry.masks import Field, Labels, Mask
from mapkit.geometry.shapes import Floats, Ints
from mapkit.matches.levels import MOST_FLOORS
from mapkit.matches.overlaps import find_covered
from mapkit.matches.placing import Placed
from mapkit.tracing.raised import sides_of_ledges
from mapkit.tracing.split import Ground
from mapkit.tracing.tidy import tidy_floors

KINDS = MOST_FLOORS + 2
"""Labels that there may be: one for no floor, and one for decks over all that players found."""
NARROWEST = 1.2
"""Metres: half the width of a floor that is worth a region."""
_PIXEL = 0.6
"""Metres: the coarse pixels in which floors are found. Drawn lines then give their exact edges."""
_SPREAD, _FAINTEST = 17, 3.5e-3
"""Rounds in which each vote spreads, by about 2 m in all, and the least of it that counts."""
_LEDGE_VOTES = 3
"""A sighting has only one, since it may be beneath what the picture shows."""
_FAINTEST_LEDGE = 0.1
"""Below this a ledge's votes are dropped, so that they do not run on over open ground."""
_MUCH = 1 / 3
"""The share of a room or a cell that speaks for the rest of it."""
_LARGEST_DECK = 400
"""Square metres. A larger cell may well hold both a deck and its street."""


def map_floors(ground: Ground, placed: Placed) -> tuple[Labels, Mask]:
    """For each pixel, the number of its floor, from 1, and whether players show it to be a deck."""
    grid = _Grid(ground, placed.fit.metre)
    standing = placed.survey.footing & ~find_covered(placed)
    standing &= placed.find_within(shapely.box(*ground.window.box))
    floor = placed.floor_of(placed.play.at[:, 1])
    usual = int(np.bincount(floor[placed.survey.spots], minlength=1).argmax())
    votes = np.zeros((*grid.inside.shape, floor[standing].max(initial=usual + 1) + 1), np.float32)
    votes[*grid.pixels_of(placed.pixels[standing]), floor[standing]] = 1
    votes = grid.spread(votes)
    is_near_high = votes[..., usual + 1 :].max(axis=2) > _FAINTEST
    floors = _fill_unvisited(_elect(votes), grid.rooms, usual + 1)
    is_seen_high = floors > usual + 1
    if ground.barriers and len(ground.barriers.ledges):
        # A deck is on the upper floor that players found nearest, or else the first.
        upper = usual + 1 + votes[..., usual + 1 :].argmax(axis=2)
        sides = sides_of_ledges(ground, ground.barriers)
        votes[*np.indices(upper.shape), upper] += _vote_by_ledges(grid, *sides, _elect(votes))
        decked = _fill_unvisited(_elect(votes), grid.rooms, usual + 1)
        decked = _fill_decks(decked, grid.sample(ground.barriers.cells), usual + 1)
        is_made_up = _find_made_up(decked > usual + 1, grid.is_open, is_near_high)
        floors = np.where(is_made_up, floors, decked)
    radius = NARROWEST * placed.fit.metre / grid.side
    floors = patches.nearest(tidy_floors(floors * grid.inside, radius, 0)).clip(1)
    is_high = floors > usual + 1
    # A line has no votes, so it goes with the nearest ground.
    is_near_high = patches.nearest(((1 + is_near_high) * grid.is_open).astype(np.int32)) > 1
    is_deck = is_high & (is_near_high | is_seen_high)
    return grid.refine(floors), grid.refine(floors * is_deck) > 0


class _Grid:
    """The ground in coarse pixels, each `side` wide on the board."""

    def __init__(self, ground: Ground, metre: float) -> None:
        self._window = ground.window
        self._stride = max(round(_PIXEL * metre / ground.window.scale), 1)
        self.side = ground.window.scale * self._stride
        self.inside = self._coarsen((ground.floors > 0).astype(np.float32)) > 0.5
        self.passes = (1 - 0.5 * self._coarsen(ground.edges)) * self.inside
        if ground.barriers:
            self.passes[self._coarsen(ground.barriers.solid.astype(np.float32)) > 0] = 0
        self.is_open = self.passes > 0
        shut = self._coarsen(ground.barriers.openings.astype(np.float32)) if ground.barriers else 0
        self.rooms = masks.pieces(self.is_open & (shut == 0))

    def pixels_of(self, points: Floats) -> tuple[Ints, Ints]:
        """Rows and columns."""
        x, y = ((points - self._window.origin) // self.side).astype(np.intp).T
        return y.clip(0, self.inside.shape[0] - 1), x.clip(0, self.inside.shape[1] - 1)

    def spread(self, votes: Field) -> Field:
        """Let votes spread as heat does, held back by the picture's lines and edges.

        So each floor fills its own room, and the few sightings that a poor fit puts past a wall
        are outvoted.
        """
        share = np.dstack([self.passes] * votes.shape[2]) if votes.ndim > 2 else self.passes
        kept = 1 - share * cv2.blur(share, (3, 3))
        for _ in range(_SPREAD):
            votes = votes * kept + share * cv2.blur(votes * share, (3, 3))
        return np.asarray(votes * (share > 0), np.float32)

    def sample(self, labels: Labels) -> Labels:
        return labels[:: self._stride, :: self._stride]

    def refine(self, labels: Labels) -> Labels:
        width, height = self._window.size
        return labels.repeat(self._stride, axis=0).repeat(self._stride, axis=1)[:height, :width]

    def _coarsen(self, values: Field) -> Field:
        padded = np.pad(values, [(0, -side % self._stride) for side in values.shape])
        size = padded.shape[1] // self._stride, padded.shape[0] // self._stride
        return np.asarray(cv2.resize(padded, size, interpolation=cv2.INTER_AREA), np.float32)


def _elect(votes: Field) -> Labels:
    return np.where(votes.max(axis=2) > _FAINTEST, votes.argmax(axis=2) + 1, 0).astype(np.int32)


def _vote_by_ledges(grid: _Grid, above: Floats, below: Floats, seen: Labels) -> Field:
    """Votes for a deck, from the ledges whose low side is not `seen` to be the higher."""
    aside = (above - below) / 2  # Clear of the coarse line.
    high, low = grid.pixels_of(above + aside), grid.pixels_of(below - aside)
    weights = _LEDGE_VOTES * ((seen[low] <= seen[high]) | (seen[high] == 0))
    votes = np.zeros(seen.shape, np.float32)
    # The low side's votes cancel those that go round the end of the ledge.
    votes[high], votes[low] = weights, -weights
    return (grid.spread(votes) - _FAINTEST_LEDGE).clip(0)


def _fill_decks(floors: Labels, cells: Labels, usual: int) -> Labels:
    """A small cell that lines ring is all deck if much of it is, whoever went beneath the rest."""
    is_deck, sizes = floors > usual, masks.sizes(cells)
    is_whole = (masks.sizes(cells, is_deck) > sizes * _MUCH) & (sizes < _LARGEST_DECK / _PIXEL**2)
    return _fill_unvisited(floors * (is_deck | ~is_whole[cells]), cells, usual)


def _find_made_up(is_deck: Mask, is_open: Mask, is_near_high: Mask) -> Mask:
    """Decks on which nobody stood, and which lack a drawn edge: mere rims of a ringed square."""
    decks = masks.pieces(is_deck & is_open)
    undrawn, drawn = (
        masks.sizes(decks, masks.within(beside, 1)) for beside in (is_open & ~is_deck, ~is_open)
    )
    is_made_up = (undrawn > drawn / 3) & (masks.sizes(decks, is_near_high) == 0)
    return np.asarray(is_made_up[decks] & (decks > 0))


def _fill_unvisited(floors: Labels, rooms: Labels, usual: int) -> Labels:
    """Ground where nobody went is on the floor that much of its room is on, or else the `usual`.

    A line is on the nearest.
    """
    areas = np.bincount((rooms * KINDS + floors).ravel(), minlength=KINDS * (rooms.max() + 1))
    areas = areas.reshape(-1, KINDS)
    is_shown = areas[:, 1:].max(axis=1) > areas.sum(axis=1) * _MUCH
    commonest = np.where(is_shown, areas[:, 1:].argmax(axis=1) + 1, usual).astype(np.int32)
    return patches.nearest(np.where(floors > 0, floors, commonest[rooms]) * (rooms > 0))
