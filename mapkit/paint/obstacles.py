"""Walls and cover. Each fills its own shape, so that the paint says exactly what stops sight."""

from collections.abc import Callable, Iterator
from math import atan2, degrees, dist

import cv2
import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from mapkit.geometry.shapes import XY, polygons
from mapkit.model.look import WallLook
from mapkit.paint.canvas import Canvas, rgb, rise
from mapkit.paint.frame import Field, Frame, along
from mapkit.paint.props import barrel, crate
from mapkit.paint.themes import Theme

THICKNESS = 0.95
"""Of a wall that is drawn as a line. It shows on both sides of a red border's posts."""
_MOST_PIECES = 12
"""A side of a heap has at most so many crates or barrels, however large it is."""


def paint_obstacle(
    canvas: Canvas, theme: Theme, shape: BaseGeometry, look: WallLook, top: float
) -> None:
    is_line = shapely.get_dimensions(shape) == 1
    area = shape.buffer(THICKNESS / 2, cap_style="flat", join_style="mitre") if is_line else shape
    for part in polygons(area):
        canvas.seed_from(part)
        _LOOKS[look](canvas, theme, part, top)


def paint_window(canvas: Canvas, shape: BaseGeometry, top: float) -> None:
    """Glass in a low frame: it stops walkers, and not sight."""
    lines = shape if shapely.get_dimensions(shape) == 1 else shape.boundary
    canvas.block(lines.buffer(THICKNESS / 2, cap_style="flat"), top, "7d8791", bevel=0.05)
    canvas.block(lines.buffer(THICKNESS / 2 - 0.12, cap_style="flat"), top - 0.05, "c4ecf7")


def _lumps(canvas: Canvas, area: Polygon, metres: float) -> tuple[Field, Field]:
    """Break an area's patch into cells: each pixel's way to a crack, and its cell's tone."""
    shape = canvas.patch(area).cover.shape
    count = max(round(shape[0] * shape[1] / (metres * canvas.scale) ** 2), 2)
    seeds = np.ones(shape, np.uint8)
    seeds[tuple(canvas.random.integers(shape, size=(count, 2)).T)] = 0
    _, cell = cv2.distanceTransformWithLabels(seeds, cv2.DIST_L2, 5, labelType=cv2.DIST_LABEL_PIXEL)
    whole = (cell == np.roll(cell, 1, 0)) & (cell == np.roll(cell, 1, 1))
    return canvas.depth(whole), canvas.random.uniform(-1, 1, count + 1).astype(np.float32)[
        cell.astype(int)
    ]


def _mound(
    canvas: Canvas, area: Polygon, top: float, colour: str, lump: float, dome: float
) -> None:
    to_crack, tone = _lumps(canvas, area, lump)
    inward = canvas.depth(canvas.patch(area).cover > 0.5)
    edge = np.minimum(inward, to_crack + 0.12)
    heights: Field = top - 0.5 + 0.7 * np.minimum(inward, 0.8) + dome * np.minimum(edge, 0.3 * lump)
    heights = cv2.GaussianBlur(heights + 0.1 * lump * tone, (0, 0), 0.8)
    shade = (1 + 0.07 * tone) * (0.8 + 0.2 * rise(to_crack, 0, 0.1))
    canvas.block(area, lambda x, y: heights, rgb(colour) * shade[..., None])


def _rock(canvas: Canvas, theme: Theme, area: Polygon, top: float) -> None:
    _mound(canvas, area, top, str(canvas.random.choice(theme.stones[:3])), lump=1.3, dome=0.7)


def _hedge(canvas: Canvas, _: Theme, area: Polygon, top: float) -> None:
    _mound(canvas, area, top, "6f9455", lump=0.3, dome=0.9)


def _pieces(area: Polygon, size: float) -> Iterator[tuple[Frame, XY]]:
    """The middles and half sizes of boxes that fill an area, square to its longest side."""
    first, second, _, last = shapely.get_coordinates(area.oriented_envelope)[:4].tolist()
    turn = degrees(atan2(second[1] - first[1], second[0] - first[0]))
    corner = Frame(first[0], first[1], turn)
    lengths = dist(first, second), float(corner.uv(*np.array(last))[1])
    counts = [int(np.clip(round(abs(length) / size), 1, _MOST_PIECES)) for length in lengths]
    long, wide = (length / count for length, count in zip(lengths, counts, strict=True))
    for u in range(counts[0]):
        for v in range(counts[1]):
            middle = corner.at((u + 0.5) * long, (v + 0.5) * wide)
            if (middle.box(-long / 2, -wide / 2, long / 2, wide / 2) & area).area > 0.6 * abs(
                long * wide
            ):
                yield middle, (long / 2, abs(wide) / 2)


def _crates(canvas: Canvas, theme: Theme, area: Polygon, top: float) -> None:
    canvas.block(area, top - 0.35, rgb(theme.crates[0]) * 0.6)
    for frame, (long, wide) in _pieces(area, 1.7):
        colour = rgb(str(canvas.random.choice(theme.crates)))
        crate(
            canvas, frame, (long - 0.05, wide - 0.05), top + canvas.random.uniform(0, 0.3), colour
        )


def _barrels(canvas: Canvas, theme: Theme, area: Polygon, top: float) -> None:
    canvas.block(area, top - 0.7, "8f7a62", bevel=0.05)
    for frame, half in _pieces(area, 1.2):
        colour = str(canvas.random.choice(theme.crates))
        barrel(canvas, frame.at(0, 0, canvas.random.uniform(0, 360)), min(half) - 0.04, top, colour)


def _brick(canvas: Canvas, _: Theme, area: Polygon, top: float) -> None:
    """Coping stones round its edge. On a thin wall, the two rows meet."""
    colour = rgb("b5623f")
    canvas.block(area, top - 0.03, "e2d3bf")
    if core := area.buffer(-0.62, join_style="mitre"):
        canvas.block(core, top - 0.12, "cdbba2", bevel=0.05)
    for ring in shapely.get_rings(area):
        for frame in along(ring, max(0.9, ring.length / 400), start=0.45):
            stone = frame.box(-0.41, -0.45, 0.41, 0.45) & area
            if stone.area > 0.02:
                canvas.block(stone, top, colour * canvas.random.uniform(0.9, 1.14))


def _metal(canvas: Canvas, _: Theme, area: Polygon, top: float) -> None:
    canvas.block(area, top, "59636f", bevel=0.1)
    for inset, height, colour in (
        (0.16, 0.06, "9aa5b1"),
        (0.38, 0.02, "8ff0ff"),
        (0.56, 0.15, "66727f"),
    ):
        if core := area.buffer(-inset, join_style="mitre"):
            canvas.block(core, top + height, colour)


_LOOKS: dict[WallLook, Callable[[Canvas, Theme, Polygon, float], None]] = {
    "rock": _rock,
    "hedge": _hedge,
    "crate": _crates,
    "barrel": _barrels,
    "brick": _brick,
    "metal": _metal,
}
