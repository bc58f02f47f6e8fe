"""A first guess at how a match lies on the picture, for the designer's hand to finish."""

import cv2
import numpy as np
from numpy.typing import NDArray

from mapkit.geometry import masks
from mapkit.geometry.masks import Field, Mask
from mapkit.matches.outline import Outline
from mapkit.matches.survey import Survey
from mapkit.model.settings import Anchor

_ACROSS = 110
"""Pixels across the level, in the search."""
_TURNS = 36
_SIZES = 0.41 * 1.17 ** np.arange(8)
"""Of the scale at which the match spreads as widely as the level does."""
_OFF_LEVEL, _ON_WALL = 12.0, 6.0
"""How unlikely a fight is off the level, and on a wall, as logarithms."""
_MIRROR_DOUBT = 0.5
"""A mirror image is taken only if it is clearly better, since many levels are symmetric."""
_MOST_PLACES = 1500

_Places = NDArray[np.complex128]
"""Each as x + iy."""
_Fit = tuple[float, complex, complex, bool]
"""How likely it is, its turn and scale, where its middle lies, and whether it is mirrored."""


def guess_anchors(survey: Survey, outline: Outline) -> list[tuple[Anchor, ...]]:
    """For each arena, likeliest first, three anchors that turn, scale and shift the match onto it.

    The best fit is the likeliest, if players might be anywhere on the level: it keeps them on it
    and off its walls, and yet makes the level as small as it can in metres.
    """
    floor = survey.play.at[survey.spots if len(survey.spots) > 9 else slice(None)]
    floor = floor[:: len(floor) // _MOST_PLACES + 1]
    places = floor[survey.is_near_fights(floor), ::2] @ (1, 1j)
    middle, spread = places.mean(), max(places.std(), 1.0)
    pieces = masks.pieces(outline.level if outline.level.any() else ~outline.level)
    areas = masks.sizes(pieces)[1:]
    fits = (
        _fit_arena(places - middle, spread, pieces == piece + 1, outline)
        for piece in np.flatnonzero(areas > areas.max() / 4)[:6]
    )
    game, found = spread * np.exp(2j * np.pi * np.arange(3) / 3), []
    for _, turn, origin, mirrored in sorted(fits, key=lambda fit: -fit[0]):
        picture = origin + turn * (game.conj() if mirrored else game)
        rows = np.c_[picture.real, picture.imag, (game + middle).real, (game + middle).imag]
        found.append(tuple(map(tuple, rows.round(2).tolist())))
    return found


def _fit_arena(places: _Places, spread: float, arena: Mask, outline: Outline) -> _Fit:
    left, top, width, height = cv2.boundingRect(arena.view(np.uint8))
    cell = max(width, height) / _ACROSS
    size = max(round(width / cell), 1), max(round(height / cell), 1)

    def shrink(mask: Mask) -> Field:
        cut = mask[top : top + height, left : left + width].astype(np.float32)
        return np.asarray(cv2.resize(cut, size, interpolation=cv2.INTER_AREA), np.float32)

    level, walls = shrink(arena), _ON_WALL * np.minimum(shrink(outline.walls) * cell, 1)
    odds, room = level * (_OFF_LEVEL - walls), (level * np.exp(-walls)).sum()
    y, x = np.nonzero(level > level.max() / 2)
    scale = max((x + 1j * y).std(), 1) / spread

    def attempt(turn: complex, mirrored: bool) -> _Fit:
        mean, origin = _slide(np.multiply(turn, places.conj() if mirrored else places), odds)
        likelihood = mean + np.log(abs(turn) ** 2 / room) - _MIRROR_DOUBT * mirrored
        return likelihood, turn, origin, mirrored

    turns = np.outer(scale * _SIZES, np.exp(2j * np.pi * np.arange(_TURNS) / _TURNS)).ravel()
    rough = [attempt(turn, mirrored) for mirrored in (False, True) for turn in turns]
    rough.sort(key=lambda fit: -fit[0])
    nudges = np.outer((0.95, 1, 1.05), np.exp(2j * np.pi / _TURNS / 3 * np.arange(-1, 2))).ravel()
    fine = (attempt(turn * nudge, flip) for _, turn, _, flip in rough[:12] for nudge in nudges)
    likelihood, turn, origin, mirrored = max(fine, key=lambda fit: fit[0])
    origin = (origin * cell + complex(left, top)) * outline.pixel
    return likelihood, turn * cell * outline.pixel, origin, mirrored


def _slide(places: _Places, odds: Field) -> tuple[float, complex]:
    """The greatest mean of the odds at some places that a shift can give, and where 0 then lies."""
    x, y = (
        np.rint(part).astype(np.intp).clip(-_ACROSS, _ACROSS) for part in (places.real, places.imag)
    )
    left, top, right, bottom = -x.min(), -y.min(), x.max(), y.max()
    width = left + right + 1
    counts = np.bincount((y + top) * width + x + left, minlength=(top + bottom + 1) * width)
    padded = np.pad(odds, ((top, bottom), (left, right)))
    shared = cv2.matchTemplate(padded, counts.reshape(-1, width).astype(np.float32), cv2.TM_CCORR)
    _, most, _, (column, row) = cv2.minMaxLoc(shared)
    return most / len(places), complex(column + 0.5, row + 0.5)
