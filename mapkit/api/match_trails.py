"""A map's matches as trails over its picture, which a designer drags into place."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import shapely

from mapkit.edits.matches import matches_of
from mapkit.files.pictures import board_size
from mapkit.geometry.raster import Mask, masks_of
from mapkit.geometry.shapes import XY, Floats, Ints, repair_shape
from mapkit.matches.fit import Fit
from mapkit.matches.guess import guess_anchors
from mapkit.matches.remarks import TOO_FAR_OFF
from mapkit.matches.survey import Survey, survey_matches
from mapkit.model import Map
from mapkit.model.settings import Anchor

_MOST_STEPS = 5000
_SHADES = 7
_MASK = 500


@dataclass(frozen=True, eq=False)
class Trails:
    """`steps` is (step, from and to, xy). Each has one of `shades`, which are rising heights."""

    steps: Floats
    shade_of: Ints
    shades: list[float]
    off_board: float
    """The share of the fighting that lies off the level."""

    @property
    def is_far_off(self) -> bool:
        return self.off_board > TOO_FAR_OFF


def draw_trails(board: Map, anchors: Sequence[Anchor]) -> Trails:
    """The matches as these anchors lay them. With fewer than two, the best guess does the rest."""
    survey = survey_matches(matches_of(board).files)
    play, fit, level = survey.play, _fit_of(board, anchors), _level_of(board)
    steps = _choose_steps(survey)
    heights = play.at[steps, 1]
    low, high = np.percentile(heights, (1, 99.5))
    shades = np.linspace(low, max(high, low + 3), _SHADES)
    ends = np.where(np.r_[play.unbroken, False][steps], steps + 1, steps)
    fights = play.hits.ends.reshape(-1, 3) if len(play.hits.time) else play.at
    pixels = fit.to_picture(fights[:: len(fights) // _MOST_STEPS + 1])
    x, y = np.floor(pixels / board_size(board) * level.shape[::-1]).T
    on = (x >= 0) & (x < level.shape[1]) & (y >= 0) & (y < level.shape[0])
    return Trails(
        fit.to_picture(play.at[np.c_[steps, ends]]),
        np.abs(heights[:, None] - shades).argmin(axis=1),
        shades.round(1).tolist(),
        1 - float(level[y[on].astype(np.intp), x[on].astype(np.intp)].sum()) / len(pixels),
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
    level = _level_of(board)
    survey = survey_matches(matches_of(board).files)
    return _guess(survey, level.tobytes(), level.shape, board_size(board))


def _fit_of(board: Map, anchors: Sequence[Anchor]) -> Fit:
    if len(anchors) > 1:
        return Fit(anchors)
    guess = np.array(guess_match(board))
    for x, y, *game in anchors:
        guess[:, :2] += (x, y) - Fit(guess.tolist()).to_picture(game)
    return Fit(guess.tolist())


@lru_cache(maxsize=2)
def _guess(survey: Survey, level: bytes, shape: tuple[int, ...], size: XY) -> tuple[Anchor, ...]:
    return guess_anchors(survey, np.frombuffer(level, bool).reshape(shape), size)


def _choose_steps(survey: Survey) -> Ints:
    """Steps along the floor, which show its shape. Flight would only blur it."""
    standing = np.flatnonzero(survey.footing)
    steps = standing if len(standing) else np.arange(len(survey.footing))
    return steps[:: len(steps) // _MOST_STEPS + 1]


def _level_of(board: Map) -> Mask:
    """Where the regions are, or until there are some, where the picture shows the level."""
    size = board_size(board)
    if board.regions or not board.picture:
        shapes = [repair_shape(region.shape) for region in board.regions.values()]
        return _mask_regions(tuple(shapes), size)
    from mapkit.tracing.sources import screenshot_of

    level = screenshot_of(board).level
    stride = max(level.shape) // _MASK + 1
    return np.ascontiguousarray(level[::stride, ::stride])


@lru_cache(maxsize=2)
def _mask_regions(shapes: tuple[shapely.Geometry, ...], size: XY) -> Mask:
    scale = _MASK / max(size)
    small = shapely.transform(np.array(shapes, object), lambda xy: xy * scale)
    shape = max(round(size[1] * scale), 1), max(round(size[0] * scale), 1)
    return np.asarray(masks_of([shapely.union_all(small).buffer(0.5)], shape)[0])
