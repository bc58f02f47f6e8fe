"""Lighting the canvas: a warm sun that casts soft shadows, and a cool sky that hollows lose."""

from math import atan2, hypot

import cv2
import numpy as np

from mapkit.paint.canvas import SHADOW, Canvas, blur, rise
from mapkit.paint.frame import Field
from mapkit.workers import run_in_threads

_SUN = np.array([0.40, 0.37, 0.30])
_SKY = np.array([0.66, 0.69, 0.765])
"""The sky is strong, so that borders and badges still read in a shadow."""
RED_ROCK = (0.22, 0.08, 0.02)
_ROWS_AT_ONCE = 64


def lit(canvas: Canvas, bounce: tuple[float, float, float] = RED_ROCK, shrink: int = 1) -> Field:
    """The finished picture, as red, green and blue bytes. The canvas's colours are used up.

    Light that is lost in a hollow comes back with the colour `bounce`. Shadows are soft, so they
    may be worked out on a copy that is `shrink` times smaller.
    """
    relief = cv2.GaussianBlur(canvas.relief, (0, 0), 0.6)
    small = cv2.resize(relief, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
    sunny = cv2.resize(1 - _shadows(small, canvas.scale / shrink), canvas.size)
    if canvas.thin:
        sunny = np.minimum(sunny, 1 - canvas.blurred(canvas.shade, 0.03) * 0.85)
    sun = _facing(relief, canvas.scale) * sunny
    lost = _lost_sky(relief, canvas.scale, ((0.08, 0.2),))
    wide = _lost_sky(small, canvas.scale / shrink, ((0.3, 0.17), (0.9, 0.12), (1.8, 0.09)))
    cv2.add(lost, cv2.resize(wide, canvas.size), lost)
    mixing = np.c_[_SUN, bounce - _SKY, np.zeros(3), _SKY]
    picture = canvas.colour

    def light(top: int) -> None:
        rows = slice(top, top + _ROWS_AT_ONCE)
        picture[rows] *= cv2.transform(cv2.merge([sun[rows], lost[rows], lost[rows]]), mixing)

    run_in_threads(light, range(0, len(picture), _ROWS_AT_ONCE))
    for shape, colour in canvas.thin:
        found = canvas.patch(shape)
        under: Field = picture[found.window]
        under += (colour - under) * found.cover[..., None]
    return cv2.convertScaleAbs(picture, alpha=255)


def _facing(relief: Field, scale: float) -> Field:
    """How squarely the sun strikes each pixel, where level ground is 1."""
    dx, dy = (cv2.Sobel(relief, -1, *way, ksize=1, scale=scale / 2) for way in ((1, 0), (0, 1)))
    toward: Field = cv2.addWeighted(dx, 1.7 * SHADOW[0], dy, 1.7 * SHADOW[1], 1)
    toward /= cv2.magnitude(cv2.magnitude(dx, dy, dx), np.ones_like(dx), dx)
    facing: Field = np.clip(toward, 0, 1.45, out=toward)
    return facing


def _shadows(relief: Field, scale: float) -> Field:
    """The share of the sun that is hidden. A few suns side by side soften the longer shadows.

    The edge of each sun's shadow is swept eastward, falling as it goes until it meets the ground.
    """
    turns, stretches = np.array([[-0.05, 0.05, 0, 0], [1, 1, 0.94, 1.06]], np.float32)[..., None]
    drift = np.tan(atan2(SHADOW[1], SHADOW[0]) + turns)
    fall = np.hypot(1, drift) / scale / hypot(*SHADOW) / stretches
    columns = cv2.transpose(relief)
    edge = np.repeat(columns[:, None], len(drift), axis=1)
    for x in range(1, len(edge)):
        before = edge[x - 1]
        carried = before[:, 1:] * (1 - drift) + before[:, :-1] * drift - fall
        np.maximum(edge[x, :, 1:], carried, out=edge[x, :, 1:])
    hidden = rise(edge - columns[:, None], 0.01, 0.12).mean(axis=1)
    return np.asarray(cv2.GaussianBlur(cv2.transpose(hidden), (0, 0), 0.75))


def _lost_sky(relief: Field, scale: float, reaches: tuple[tuple[float, float], ...]) -> Field:
    """Ambient occlusion: a pixel that lies below the ground within each reach sees less sky."""
    lost = np.zeros_like(relief)
    for metres, weight in reaches:
        below = np.maximum(blur(relief, metres * scale) - relief, 0)
        lost += cv2.divide(below, below + 0.7 * metres, scale=weight)
    return lost
