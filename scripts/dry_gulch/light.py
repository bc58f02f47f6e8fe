"""Lighting the canvas: a warm sun that casts soft shadows, and a cool sky that hollows lose."""

from math import atan2, hypot, tan

import cv2
import numpy as np

from scripts.dry_gulch.canvas import SCALE, SHADOW, Canvas, blurred, patch, rise
from scripts.dry_gulch.shapes import Field

SUN = np.array([0.40, 0.37, 0.30], np.float32)
SKY = np.array([0.66, 0.69, 0.765], np.float32)
"""The sky is strong, so that borders and badges still read in a shadow."""


def lit(canvas: Canvas) -> Field:
    """The finished picture, as red, green and blue from 0 to 1."""
    relief = cv2.GaussianBlur(canvas.relief, (0, 0), 0.6)
    sun = _facing(relief) * (1 - np.maximum(_shadows(relief), blurred(canvas.shade, 0.03) * 0.85))
    sky = _open_sky(relief)
    # Light that is lost in a hollow comes back reddened by the rock.
    bounce = (1 - sky)[..., None] * np.array([0.22, 0.08, 0.02], np.float32)
    picture: Field = canvas.colour * (sun[..., None] * SUN + sky[..., None] * SKY + bounce)
    for shape, colour in canvas.thin:
        found = patch(shape)
        under = picture[found.window]
        under += (colour - under) * found.cover[..., None]
    return np.clip(picture, 0, 1)


def _facing(relief: Field) -> Field:
    """How squarely the sun strikes each pixel, where level ground is 1."""
    dy, dx = np.gradient(relief, 1 / SCALE)
    toward = 1 + 1.7 * (dx * SHADOW[0] + dy * SHADOW[1])
    facing: Field = np.clip(toward / np.sqrt(1 + dx * dx + dy * dy), 0, 1.45)
    return facing


def _shadows(relief: Field) -> Field:
    """The share of the sun that is hidden. A few suns side by side soften the longer shadows."""
    bearing, reach = atan2(SHADOW[1], SHADOW[0]), hypot(*SHADOW)
    suns = ((-0.05, 1.0), (0.05, 1.0), (0.0, 0.94), (0.0, 1.06))
    columns = np.ascontiguousarray(relief.T)
    total = np.zeros_like(columns)
    for turn, stretch in suns:
        total += rise(_buried(columns, tan(bearing + turn), reach * stretch), 0.01, 0.12)
    return blurred(np.ascontiguousarray(total.T) / len(suns), 0.025)


def _buried(columns: Field, drift: float, reach: float) -> Field:
    """How far below the edge of a shadow each pixel is, by sweeping that edge eastward."""
    fall = hypot(1, drift) / SCALE / reach
    edge = columns.copy()
    for x in range(1, len(edge)):
        before = edge[x - 1]
        carried = before[1:] * (1 - drift) + before[:-1] * drift - fall
        np.maximum(edge[x, 1:], carried, out=edge[x, 1:])
    return edge - columns


def _open_sky(relief: Field) -> Field:
    """Ambient occlusion: a pixel that lies below the ground round it sees less sky."""
    lost = np.zeros_like(relief)
    for metres, weight in ((0.08, 0.2), (0.3, 0.17), (1.0, 0.13), (3.0, 0.08)):
        below = np.maximum(blurred(relief, metres) - relief, 0)
        lost += weight * below / (below + 0.7 * metres)
    return 1 - lost
