"""A first guess at how a match lies on the picture, for the designer's hand to finish."""

import cv2
import numpy as np
from numpy.typing import NDArray

from mapkit.geometry import masks
from mapkit.geometry.masks import Field, Mask
from mapkit.geometry.shapes import XY, Floats
from mapkit.matches.survey import Survey
from mapkit.model.settings import Anchor

_ACROSS = 80
"""Pixels across the level, in the search."""
_TURNS = 36
_SIZES = 0.35 * 1.17 ** np.arange(9)
"""Of the scale at which the match spreads as widely as the level does."""
_OFF_LEVEL = 7.0
"""How unlikely a fight is off the level, as a logarithm."""
_MIRROR_DOUBT = 0.15
"""A mirror image is taken only if it is clearly better, since many levels are symmetric."""
_MOST_PLACES = 1500

_Places = NDArray[np.complex128]
"""Each as x + iy."""
_Fit = tuple[float, complex, complex, bool]
"""How likely it is, its turn and scale, where its middle lies, and whether it is mirrored."""


def guess_anchors(survey: Survey, level: Mask, extent: XY) -> tuple[Anchor, ...]:
    """Three anchors that turn, scale and shift the match onto the level, or onto one arena of it.

    `level` is stretched over `extent`. The best fit is the likeliest, if players might be anywhere
    on the level: it keeps them on it, and yet makes the level as small as it can in metres.
    """
    places = _choose_places(survey)
    middle, pixel = places.mean(), np.divide(extent, level.shape[::-1])
    spread = max(places.std(), 1.0)
    pieces = masks.pieces(level if level.any() else ~level)
    areas = masks.sizes(pieces)[1:]
    fits = (
        _fit_arena(places - middle, spread, pieces == piece + 1, pixel)
        for piece in np.flatnonzero(areas > areas.max() / 4)[:6]
    )
    _, turn, origin, mirrored = max(fits, key=lambda fit: fit[0])
    game = spread * np.exp(2j * np.pi * np.arange(3) / 3)
    picture = origin + turn * (game.conj() if mirrored else game)
    rows = np.c_[picture.real, picture.imag, (game + middle).real, (game + middle).imag]
    return tuple(map(tuple, rows.round(2).tolist()))


def _choose_places(survey: Survey) -> _Places:
    """Spots of floor near the fighting, since pictures leave out the spawn rooms."""
    play = survey.play
    floor = play.at[survey.spots if len(survey.spots) > 9 else slice(None)]
    spots, hits = (
        places[:: len(places) // _MOST_PLACES + 1, ::2] @ (1, 1j)
        for places in (floor, play.hits.ends.reshape(-1, 3))
    )
    is_near = (np.abs(spots[:, None] - hits) < 5).sum(axis=1) > 1
    return np.asarray(spots[is_near] if is_near.mean() > 0.3 else spots)


def _fit_arena(places: _Places, spread: float, arena: Mask, pixel: Floats) -> _Fit:
    left, top, width, height = cv2.boundingRect(arena.view(np.uint8))
    cell = max(width * pixel[0], height * pixel[1]) / _ACROSS
    size = np.maximum(np.rint(np.array([width, height]) * pixel / cell), 1).astype(int).tolist()
    cut = arena[top : top + height, left : left + width].astype(np.float32)
    small = np.asarray(cv2.resize(cut, size, interpolation=cv2.INTER_AREA), np.float32)
    y, x = np.nonzero(small > small.max() / 2)
    scale = max((x + 1j * y).std(), 1) / spread

    def attempt(turn: complex, mirrored: bool) -> _Fit:
        on_level, origin = _slide(np.multiply(turn, places.conj() if mirrored else places), small)
        likelihood = np.log(abs(turn) ** 2 / small.sum()) - _OFF_LEVEL * (1 - on_level)
        return likelihood - _MIRROR_DOUBT * mirrored, turn, origin, mirrored

    turns = np.outer(scale * _SIZES, np.exp(2j * np.pi * np.arange(_TURNS) / _TURNS)).ravel()
    rough = [attempt(turn, mirrored) for mirrored in (False, True) for turn in turns]
    rough.sort(key=lambda fit: -fit[0])
    nudges = np.outer((0.95, 1, 1.05), np.exp(2j * np.pi / _TURNS / 3 * np.arange(-1, 2))).ravel()
    fine = (attempt(turn * nudge, flip) for _, turn, _, flip in rough[:12] for nudge in nudges)
    likelihood, turn, origin, mirrored = max(fine, key=lambda fit: fit[0])
    return likelihood, turn * cell, origin * cell + complex(*pixel * (left, top)), mirrored


def _slide(places: _Places, level: Field) -> tuple[float, complex]:
    """The greatest share of some places that a shift puts on the level, and where 0 then lies."""
    x, y = (
        np.rint(part).astype(np.intp).clip(-_ACROSS, _ACROSS) for part in (places.real, places.imag)
    )
    left, top, right, bottom = -x.min(), -y.min(), x.max(), y.max()
    width = left + right + 1
    counts = np.bincount((y + top) * width + x + left, minlength=(top + bottom + 1) * width)
    padded = np.pad(level, ((top, bottom), (left, right)))
    shared = cv2.matchTemplate(padded, counts.reshape(-1, width).astype(np.float32), cv2.TM_CCORR)
    _, most, _, (column, row) = cv2.minMaxLoc(shared)
    return most / len(places), complex(column + 0.5, row + 0.5)
