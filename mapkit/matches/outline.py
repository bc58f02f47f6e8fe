"""The level and its walls, and how closely a match's trails follow them."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.geometry.masks import Mask
from mapkit.geometry.shapes import Floats
from mapkit.matches.fit import Fit
from mapkit.matches.survey import Survey

_NUDGES = np.outer((2, 4), np.exp(2j * np.pi * np.arange(8) / 8)).ravel()
"""Metres by which the trails are moved, to see whether they would fit as well."""
_MOST_STEPS, _LEAST_CLASHES = 1500, 10
_AT_BEST = 0.25
"""The share of clashes that a true fit saves. Steps cut corners, and pictures leave out doors."""


@dataclass(frozen=True, eq=False)
class Outline:
    """Masks whose pixels are each `pixel` of the board's across."""

    level: Mask
    walls: Mask
    pixel: float

    @classmethod
    def of(cls, level: Mask, walls: Sequence[BaseGeometry], pixel: float) -> "Outline":
        drawn = np.zeros(level.shape, np.uint8)
        lines = map(shapely.get_coordinates, shapely.get_parts(np.array(walls, object)))
        cv2.polylines(drawn, [(line // pixel).astype(np.int32) for line in lines], False, 1)
        return cls(level.view(np.uint8) > 0, drawn > 0, pixel)

    def holds(self, points: Floats, mask: Mask | None = None) -> Mask:
        """Which points of the board, of shape (..., xy), are on the level, or in another mask."""
        padded = np.pad(self.level if mask is None else mask, 1)
        x, y = np.moveaxis((points / self.pixel + 1).astype(np.intp), -1, 0)
        return np.asarray(padded[y.clip(0, len(padded) - 1), x.clip(0, padded.shape[1] - 1)])


def measure_closeness(survey: Survey, fit: Fit, outline: Outline) -> float | None:
    """From 0 to 1: how many fewer steps meet a wall than if all were moved a few metres.

    The share that does would be no guide, since a match that is too small meets the fewest.
    """
    play, footing = survey.play, survey.footing
    steps = np.flatnonzero(footing[:-1] & footing[1:] & play.unbroken & (play.run > 1))
    steps = steps[survey.is_near_fights(play.at[steps])]
    steps = steps[:: len(steps) // _MOST_STEPS + 1]
    start, end = fit.to_picture(play.at[np.stack([steps, steps + 1])])
    along = start + np.linspace(0, 1, 20)[:, None, None] * (end - start)
    clear = outline.level & (cv2.blur(outline.walls.view(np.uint8) * 9, (3, 3)) == 0)
    here, *moved = (
        int((~outline.holds(along + np.array([by.real, by.imag]), clear)).any(axis=0).sum())
        for by in np.r_[0, _NUDGES * fit.metre]
    )
    if (usual := np.mean(moved)) < max(_LEAST_CLASHES, len(steps) / 20):
        return None
    return float(np.clip((1 - here / usual) / _AT_BEST, 0, 1))
