"""Finding the mirror or the half turn of a picture that looks symmetric."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mapkit.geometry.shapes import Floats
from mapkit.model import Symmetry

_Pixels = NDArray[Any]
_SIDE = 160
"""Pixels along the picture's diagonal while searching: enough for rooms, too few for props."""
_LEAST_LIKENESS = 0.6
_MOST_OFF_CENTRE = 0.2
"""Of the diagonal. Further out, a picture's image covers too little of it to be judged."""


def find_symmetry(picture: Image.Image, size: tuple[float, float]) -> Symmetry | None:
    """In the coordinates of a board of this size. None if no axis makes it much like itself.

    For each way of flipping the picture, one correlation gives the best place for that axis.
    """
    factor = _SIDE / float(np.hypot(*size))
    across, down = (max(round(side * factor), 4) for side in size)
    small = picture.convert("L").resize((across, down), Image.Resampling.BOX)
    grey = np.asarray(small, np.float32)
    # Edges are compared, since the sun lights the two halves differently.
    detail: _Pixels = cv2.magnitude(*(cv2.Sobel(grey, -1, *way) for way in ((1, 0), (0, 1))))
    detail = cv2.GaussianBlur(np.sqrt(detail), (0, 0), 1)
    detail = cv2.subtract(detail, cv2.GaussianBlur(detail, (0, 0), 8))
    field = np.zeros((2 * _SIDE, 2 * _SIDE), np.float32)
    top, left = (_SIDE - side // 2 for side in detail.shape)
    field[top : top + detail.shape[0], left : left + detail.shape[1]] = detail
    if not field.any():
        return None
    spectrum = cv2.dft(field)
    rough = max(range(0, 180, 2), key=lambda degrees: _likeness(field, spectrum, degrees)[0])
    tries: list[float | None] = [None, *np.arange(rough - 1.5, rough + 2, 0.5).tolist()]
    degrees = max(tries, key=lambda degrees: _likeness(field, spectrum, degrees)[0])
    likeness, centre = _likeness(field, spectrum, degrees)
    if likeness < _LEAST_LIKENESS:
        return None
    centre = (centre + 0.5 - (left, top)) * np.divide(size, detail.shape[::-1])
    if degrees is None:
        return Symmetry(turn=tuple(centre.round(1).tolist()))
    along = 0.4 * min(size) * _direction(degrees)
    return Symmetry(mirror=tuple(np.r_[centre - along, centre + along].round(1).tolist()))


def _direction(degrees: float) -> Floats:
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


def _likeness(field: _Pixels, spectrum: _Pixels, degrees: float | None) -> tuple[float, Floats]:
    """The best correlation of a field with its image, and a point of the axis that gives it.

    The image is in a line of this slope, or with None by a half turn.
    """
    along = np.zeros(2) if degrees is None else _direction(degrees)
    flip, middle = 2 * np.outer(along, along) - np.eye(2), np.full(2, float(_SIDE))
    image = cv2.warpAffine(field, np.c_[flip, middle - flip @ middle], field.shape)
    product = cv2.mulSpectrums(spectrum, cv2.dft(image), 0, conjB=True)
    scores = np.fft.fftshift(cv2.idft(product, flags=cv2.DFT_SCALE | cv2.DFT_REAL_OUTPUT))
    reach = round(2 * _MOST_OFF_CENTRE * _SIDE)
    shifts = np.stack(np.meshgrid(*[np.arange(-reach, reach + 1)] * 2), axis=-1)
    # A shift along a mirror's line would be a glide, which is no mirror.
    scores = scores[_SIDE - reach : _SIDE + reach + 1, _SIDE - reach : _SIDE + reach + 1]
    scores = np.where(abs(shifts @ along) < 0.75, scores, -np.inf)
    best = np.unravel_index(scores.argmax(), scores.shape)
    return float(scores[best] / np.square(field).sum()), middle + shifts[best] / 2
