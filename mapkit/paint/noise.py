"""Seeded textures that cover the canvas."""

from dataclasses import dataclass

import cv2
import numpy as np

from mapkit.paint.canvas import Canvas
from mapkit.paint.frame import Field


def clouds(canvas: Canvas, metres: float, octaves: int = 3) -> Field:
    """Smooth noise of about unit spread, whose largest features are this far apart."""
    total: Field = np.zeros((2, 2), np.float32)
    for octave in range(octaves):
        across, down = (int(side / canvas.scale / metres * 2**octave) + 2 for side in canvas.size)
        total = cv2.resize(total, (across, down), interpolation=cv2.INTER_CUBIC)
        total = total + canvas.random.standard_normal((down, across), np.float32) * 0.55**octave
    return cv2.resize(total, canvas.size, interpolation=cv2.INTER_CUBIC)


def warped(canvas: Canvas, field: Field, dx: Field, dy: Field, *, smooth: bool = True) -> Field:
    """A field read at an offset, in metres, from each pixel."""
    x, y = (np.arange(side, dtype=np.float32) for side in canvas.size)
    how = cv2.INTER_LINEAR if smooth else cv2.INTER_NEAREST
    return cv2.remap(
        field, x + dx * canvas.scale, y[:, None] + dy * canvas.scale, how, None, cv2.BORDER_REFLECT
    )


@dataclass(frozen=True)
class Slabs:
    """The canvas broken up as rock and dried mud break: Voronoi cells with wandering edges."""

    index: Field
    centres: tuple[Field, Field]
    to_crack: Field

    def flattened(self, field: Field) -> Field:
        """A field in which each slab has the value at its centre."""
        return np.take(field[self.centres], self.index)


def slabs(canvas: Canvas, metres: float) -> Slabs:
    count = max(int(canvas.size[0] * canvas.size[1] / (metres * canvas.scale) ** 2), 1)
    seeds = np.ones(canvas.size[::-1], np.uint8)
    seeds[
        canvas.random.integers(canvas.size[1], size=count),
        canvas.random.integers(canvas.size[0], size=count),
    ] = 0
    _, labels = cv2.distanceTransformWithLabels(
        seeds, cv2.DIST_L2, 5, labelType=cv2.DIST_LABEL_PIXEL
    )
    dx, dy = (clouds(canvas, metres / 2) * metres * 0.035 for _ in "xy")
    index = warped(canvas, labels.astype(np.float32), dx, dy, smooth=False).astype(np.int32) - 1
    whole = (index == np.roll(index, 1, 0)) & (index == np.roll(index, 1, 1))
    rows, columns = np.nonzero(seeds == 0)
    return Slabs(index, (rows, columns), canvas.depth(whole))
