"""A map's matches as trails over its picture, which a designer drags into place."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import shapely
from PIL import Image
from shapely.geometry.base import BaseGeometry

from mapkit.edits.matches import matches_of
from mapkit.files.pictures import board_size
from mapkit.geometry.raster import masks_of
from mapkit.geometry.shapes import XY, Area, Floats, Ints, repair_shape
from mapkit.matches.fit import Fit
from mapkit.matches.floors import cells_of
from mapkit.matches.guess import guess_anchors
from mapkit.matches.outline import Outline, measure_closeness
from mapkit.matches.remarks import TOO_FAR_OFF
from mapkit.matches.survey import Survey, survey_matches
from mapkit.model import Map
from mapkit.model.settings import Anchor

_MOST_STEPS = 5000
_SHADES = 7
_MASK = 1000
_LOOSE = 30.0
"""Metres from an anchor, beyond which a picture may have bent away from the fit."""


@dataclass(frozen=True, eq=False)
class Trails:
    """`steps` is (step, from and to, xy). Each has one of `shades`, which are rising heights."""

    steps: Floats
    shade_of: Ints
    shades: list[float]
    off_board: float
    """The share of the fighting that lies off the level."""
    closeness: float | None
    """From 0 to 1, how well the trails follow the picture. None if it has too few walls to tell,
    and for a guess, which was chosen to look well."""
    odd_anchors: tuple[list[int], float] | None
    loose: XY | None
    """A busy spot that is far from every anchor, where one more would help most."""

    @property
    def is_far_off(self) -> bool:
        return self.off_board > TOO_FAR_OFF


def draw_trails(board: Map, anchors: Sequence[Anchor]) -> Trails:
    """The matches as these anchors lay them. With fewer than two, the best guess does the rest."""
    survey = survey_matches(matches_of(board).files)
    play, fit, outline = survey.play, _fit_of(board, anchors), _outline_of(board)
    steps = _choose_steps(survey)
    heights = play.at[steps, 1]
    low, street, high = np.percentile(heights, (1, 50, 99.5))
    # Shades lie closest round the main floor, so that its slopes show beside the roofs.
    lowest, highest = np.arcsinh(np.array([low, max(high, low + 3)]) - street)
    shades = street + np.sinh(np.linspace(lowest, highest, _SHADES))
    ends = np.where(np.r_[play.unbroken, False][steps], steps + 1, steps)
    fights = survey.fights[:: len(survey.fights) // _MOST_STEPS + 1]
    pixels = fit.to_picture(fights)
    is_on = outline.holds(pixels)
    return Trails(
        fit.to_picture(play.at[np.c_[steps, ends]]),
        np.abs(heights[:, None] - shades).argmin(axis=1),
        shades.round(1).tolist(),
        1 - float(is_on.mean()),
        measure_closeness(survey, fit, outline) if len(anchors) > 1 else None,
        fit.find_odd_anchors(),
        _find_loose_spot(fights[is_on], fit, anchors) if len(anchors) > 1 else None,
    )


def drag_match(board: Map, start: XY, end: XY, held: int | None) -> tuple[Anchor, ...]:
    """The anchors, once the point of the match at `start`, or the anchor `held`, is at `end`."""
    anchors = list(matches_of(board).anchors)
    fit = _fit_of(board, anchors)
    if held is not None and held < len(anchors):
        anchors[held] = (*end, *anchors[held][2:])
        return tuple(anchors)
    anchors.append((*end, *fit.to_game(start)))
    if len(anchors) == 2 and fit.mirrored:  # Two alone would turn it over, so a third says not to.
        one, other = np.array(anchors).reshape(2, 2, 2) @ (1, 1j)
        picture, game = (one + other) / 2 + (other - one) * (0.5j, -0.5j)
        anchors.append((picture.real, picture.imag, game.real, game.imag))
    return tuple(anchors)


def guess_match(board: Map) -> tuple[Anchor, ...]:
    """The best guess at the anchors."""
    return _guess(survey_matches(matches_of(board).files), _outline_of(board))[0]


def _fit_of(board: Map, anchors: Sequence[Anchor]) -> Fit:
    """One anchor moves the guess, and on a picture of several arenas it says which is meant."""
    if len(anchors) > 1:
        return Fit(anchors)
    guesses = np.array(_guess(survey_matches(matches_of(board).files), _outline_of(board)))
    if not anchors:
        return Fit(guesses[0].tolist())
    x, y, *game = anchors[0]
    shifts = (x, y) - np.array([Fit(guess.tolist()).to_picture(game) for guess in guesses])
    nearest = np.hypot(*shifts.T).argmin()
    return Fit((guesses[nearest] + (*shifts[nearest], 0, 0)).tolist())


_guess = lru_cache(maxsize=2)(guess_anchors)


def _find_loose_spot(fights: Floats, fit: Fit, anchors: Sequence[Anchor]) -> XY | None:
    gaps = np.abs((fights[:, None, ::2] - np.array(anchors)[:, 2:]) @ (1, 1j)).min(axis=1)
    if (gaps > _LOOSE).sum() <= len(fights) / 10:
        return None
    loose = fights[gaps > _LOOSE]
    _, square, counts = np.unique(cells_of(loose, 6), return_inverse=True, return_counts=True)
    x, y = fit.to_picture(loose[square == counts.argmax()].mean(axis=0)).tolist()
    return x, y


def _choose_steps(survey: Survey) -> Ints:
    """Steps along the floor, which show its shape. Flight would only blur it."""
    standing = np.flatnonzero(survey.footing)
    steps = standing if len(standing) else np.arange(len(survey.footing))
    return steps[:: len(steps) // _MOST_STEPS + 1]


def _outline_of(board: Map) -> Outline:
    """The regions, or until there are some, the level in the picture. Traced walls have doors
    cut by the match itself, so it is the picture's that judge the fit.
    """
    from mapkit.tracing.sources import screenshot_of

    shot = screenshot_of(board) if board.picture else None
    walls = shot.lines.walls if shot else (w.shape for w in board.walls.values() if not w.traced)
    shapes = tuple(region.shape for region in board.regions.values())
    level = shot.level if shot and not shapes else np.zeros((0, 0), bool)
    return _draw_outline(shapes, level.tobytes(), level.shape, tuple(walls), board_size(board))


@lru_cache(maxsize=2)
def _draw_outline(
    shapes: tuple[Area, ...],
    level: bytes,
    shape: tuple[int, ...],
    walls: tuple[BaseGeometry, ...],
    size: XY,
) -> Outline:
    pixel = max(size) / _MASK
    small = max(round(size[0] / pixel), 1), max(round(size[1] / pixel), 1)
    if level:
        mask = np.asarray(Image.fromarray(np.frombuffer(level, bool).reshape(shape)).resize(small))
    else:
        whole = shapely.union_all([repair_shape(one) for one in shapes]).buffer(pixel / 2)
        mask = masks_of([shapely.transform(whole, lambda xy: xy / pixel)], small[::-1])[0]
    return Outline.of(mask, walls, pixel)
