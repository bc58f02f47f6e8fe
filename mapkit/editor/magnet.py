"""Paths that follow the picture's edges: Mortensen and Barrett's intelligent scissors."""

from threading import Lock
from typing import Any

import numpy as np
import shapely
from PIL import Image

from mapkit.geometry.shapes import XY

_WINDOW = 400
"""Pixels a side. Setting up costs more than in proportion to the area, so only this is searched."""


class Magnet:
    """Keeps the costs from the latest anchor, so that following the pointer is only a look-up."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._key: object = None
        self._scissors: Any = None

    def path(self, picture: Image.Image, size: XY, start: XY, end: XY, reach: float) -> list[XY]:
        """From start to end, in board pixels. Past `reach` from the start, it runs straight."""
        scale = np.array(picture.size) / size
        first, last = np.array(start) * scale, np.array(end) * scale
        half = max(reach * scale[0], 16)
        low = np.floor(np.clip(first - half, 0, picture.size))
        high = np.ceil(np.clip(first + half, 0, picture.size))
        if (high - low).min() < 4:
            return [start, end]
        shrink = max((high - low).max() / _WINDOW, 1)
        window = np.maximum(np.round((high - low) / shrink), 2).astype(int)
        zoom = window / (high - low)
        anchor, goal = (np.clip((p - low) * zoom, 0, window - 1).astype(int) for p in (first, last))
        with self._lock:
            if self._key != (key := (id(picture), start, reach)):
                part = picture.resize(tuple(window.tolist()), box=(*low, *high), reducing_gap=2)
                self._key, self._scissors = key, _scissors(part, anchor.tolist())
            contour = self._scissors.getContour(goal.tolist()).reshape(-1, 2)
        if len(contour) < 3:
            return [start, end]
        line = shapely.LineString(contour).simplify(1.3)
        points = ((shapely.get_coordinates(line) + 0.5) / zoom + low) / scale
        beyond = (np.abs(last - first) > half).any()
        return [start, *map(tuple, points[1 : None if beyond else -1].round(1).tolist()), end]


def _scissors(picture: Image.Image, anchor: list[int]) -> Any:
    import cv2

    pixels = cv2.GaussianBlur(np.asarray(picture.convert("RGB")), (0, 0), 1)
    scissors = cv2.segmentation.IntelligentScissorsMB()
    scissors.setEdgeFeatureCannyParameters(32, 100)
    scissors.setGradientMagnitudeMaxLimit(200)
    scissors.applyImage(pixels)
    scissors.buildMap(anchor)
    return scissors
