"""The scene as layers of pixels, and the brushes that work on them in metres."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from scripts.dry_gulch import level
from scripts.dry_gulch.shapes import XY, Field, Frame

XYZ = tuple[float, float, float]
Surface = float | Callable[[Field, Field], Field]
"""A height, or the height at each x and y."""

SCALE = 3 * level.HEIGHTMAP_SCALE
"""Pixels in a metre while drawing: more than the picture keeps, which smooths its edges."""
SIZE = (level.WIDTH * SCALE, level.HEIGHT * SCALE)

SHADOW = (0.50, 0.36)
"""Where the shadow of a point falls, for each metre of its height. The sun is in the north-west."""
LEAN = 0.3
"""Thin things lean north by this much of their height, or a cactus would be only a dot."""


def rgb(colour: str) -> Field:
    return np.array(list(bytes.fromhex(colour)), np.float32) / 255


def rise(value: Field, low: float, high: float) -> Field:
    """0 at `low` and 1 at `high`, with a smooth step between."""
    t: Field = np.clip((value - low) / (high - low), 0, 1)
    step: Field = t * t * (3 - 2 * t)
    return step


def blurred(field: Field, metres: float) -> Field:
    """A Gaussian blur. A wide one is worked out on a smaller copy."""
    shrink = max(1, int(metres * SCALE / 3))
    size = field.shape[1], field.shape[0]
    small = cv2.resize(field, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
    return cv2.resize(cv2.GaussianBlur(small, (0, 0), metres * SCALE / shrink), size)


def depth(inside: Field) -> Field:
    """How far each pixel of a mask is from its edge, in metres."""
    return cv2.distanceTransform(inside.astype(np.uint8), cv2.DIST_L2, 5) / SCALE


@dataclass(frozen=True)
class Patch:
    """A window of the canvas, and how much of each of its pixels a shape covers."""

    window: tuple[slice, slice]
    cover: Field

    @property
    def xy(self) -> tuple[Field, Field]:
        y, x = np.ogrid[self.window]
        return ((x + 0.5) / SCALE).astype(np.float32), ((y + 0.5) / SCALE).astype(np.float32)


def patch(shape: BaseGeometry, margin: float = 0.1) -> Patch:
    """The pixels of an area, and a margin round them."""
    corners = np.reshape(shape.bounds, (2, 2)) + np.array([[-margin], [margin]])
    x0, y0 = np.clip(corners[0] * SCALE, 0, np.subtract(SIZE, 2)).astype(int)
    x1, y1 = np.clip(corners[1] * SCALE + 1, (x0 + 2, y0 + 2), SIZE).astype(int)
    fine = 1 if (x1 - x0) * (y1 - y0) > 1e6 else 3
    rings = [
        (((shapely.get_coordinates(ring) * SCALE - (x0, y0)) * fine - 0.5) * 16).astype(np.int32)
        for ring in shapely.get_rings(shapely.get_parts(shape))
    ]
    mask = np.zeros(((y1 - y0) * fine, (x1 - x0) * fine), np.uint8)
    cv2.fillPoly(mask, rings, 255, shift=4)
    cover = cv2.resize(mask, (x1 - x0, y1 - y0), interpolation=cv2.INTER_AREA)
    return Patch((slice(y0, y1), slice(x0, x1)), cover.astype(np.float32) / 255)


def covered(shape: BaseGeometry) -> Field:
    """How much of each pixel of the whole canvas an area covers."""
    found, whole = patch(shape), np.zeros(SIZE[::-1], np.float32)
    whole[found.window] = found.cover
    return whole


class Canvas:
    """What is seen from above, before it is lit."""

    def __init__(self, seed: int) -> None:
        self.random = np.random.default_rng(seed)
        self.colour = np.zeros((*SIZE[::-1], 3), np.float32)
        self.relief = np.zeros(SIZE[::-1], np.float32)
        """The height of everything, down to pebbles: what the light falls on."""
        self.solid = np.zeros(SIZE[::-1], np.float32)
        """The height of what stops a walker or a shot: the heightmap."""
        self.land = np.zeros(SIZE[::-1], np.float32)
        """The relief before anything stood on it."""
        self.shade = np.zeros(SIZE[::-1], np.float32)
        """The shadows of thin things, which a field of heights can't hold."""
        self.thin: list[tuple[BaseGeometry, Field]] = []
        """Those things, to be drawn once the rest is lit."""

    def floor(self, x: float, y: float) -> float:
        column, row = np.clip((x * SCALE, y * SCALE), 0, np.subtract(SIZE, 1)).astype(int)
        return float(self.land[row, column])

    def tint(self, amount: Field, colour: str | Field, window: Any = ...) -> None:
        """Mix a colour in, by an amount at each pixel."""
        under = self.colour[window]
        under += ((rgb(colour) if isinstance(colour, str) else colour) - under) * amount[..., None]

    def paint(
        self, shape: BaseGeometry, colour: str | Field, opacity: float = 1, soft: float = 0
    ) -> None:
        found = patch(shape, 0.1 + 3 * soft)
        cover = cv2.GaussianBlur(found.cover, (0, 0), soft * SCALE) if soft else found.cover
        self.tint(cover * opacity, colour, found.window)

    def block(
        self,
        shape: BaseGeometry,
        top: Surface,
        colour: str | Field,
        *,
        bevel: float = 0,
        solid: bool = False,
    ) -> None:
        """Stand a thing on the canvas, with its edges rounded off by `bevel`."""
        found = patch(shape)
        inside = found.cover > 0.5
        heights = top(*found.xy) if callable(top) else np.float32(top)
        if bevel:
            edge = 1 - np.minimum(cv2.GaussianBlur(depth(inside), (0, 0), 0.8) / bevel, 1)
            heights = heights - bevel * (1 - np.sqrt(1 - 0.9 * edge**2))
        for layer in (self.relief, self.solid) if solid else (self.relief,):
            np.copyto(layer[found.window], heights, where=inside)
        self.tint(found.cover, colour, found.window)

    def beam(self, frame: Frame, path: Sequence[XYZ], width: float, colour: str) -> None:
        """A pole, wire or branch through points above the floor at a frame, and its shadow."""
        path = [(*frame.xy(u, v), z) for u, v, z in path]
        shadow = LineString([(x + z * SHADOW[0], y + z * SHADOW[1]) for x, y, z in path])
        found = patch(shadow.buffer(width / 2))
        np.maximum(self.shade[found.window], found.cover, out=self.shade[found.window])
        seen = LineString([(x, y - z * LEAN) for x, y, z in path])
        sunny = shapely.transform(seen, lambda xy: xy - 0.14 * width)
        self.thin.append((seen.buffer(width / 2), rgb(colour) * 0.72))
        self.thin.append((sunny.buffer(width * 0.28), rgb(colour)))

    def letter(self, frame: Frame, text: str, size: XY, colour: str) -> None:
        """Paint words to fill a length and height, centred on a frame."""
        sheet = np.zeros((160, 100 * len(text)), np.uint8)
        cv2.putText(sheet, text, (20, 110), cv2.FONT_HERSHEY_DUPLEX, 3, 255, 7, cv2.LINE_AA)
        x, y, across, down = cv2.boundingRect(sheet)
        ink = cv2.GaussianBlur(sheet.astype(np.float32) / 255, (0, 0), down / size[1] / SCALE / 3)
        found = patch(frame.box(-size[0] / 2, -size[1] / 2, size[0] / 2, size[1] / 2))
        u, v = frame.uv(*found.xy)
        columns, rows = x + (u / size[0] + 0.5) * across, y + (v / size[1] + 0.5) * down
        self.tint(cv2.remap(ink, columns, rows, cv2.INTER_LINEAR), colour, found.window)
