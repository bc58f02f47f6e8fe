"""The scene as layers of pixels, and the brushes that work on them in metres."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from mapkit.geometry.shapes import XY
from mapkit.paint.frame import Field, Frame

XYZ = tuple[float, float, float]
Surface = float | Callable[[Field, Field], Field]
"""A height, or the height at each x and y."""

SHADOW = (0.50, 0.36)
"""Where the shadow of a point falls, for each metre of its height. The sun is in the north-west."""
LEAN = 0.3
"""Thin things lean north by this much of their height, or a cactus would be only a dot."""


def rgb(colour: str) -> Field:
    return np.array(list(bytes.fromhex(colour)), np.float32) / 255


def rise(value: Field, low: float, high: float) -> Field:
    """0 at `low` and 1 at `high`, with a smooth step between."""
    t: Field = np.clip((value - low) / (high - low), 0, 1)
    step: Field = t * t
    t *= -2
    t += 3
    step *= t
    return step


def blur(field: Field, pixels: float) -> Field:
    """A Gaussian blur. A wide one is worked out on a smaller copy."""
    shrink = max(1, min(int(pixels / 3), *field.shape[:2]))
    size = field.shape[1], field.shape[0]
    small = cv2.resize(field, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
    return cv2.resize(cv2.GaussianBlur(small, (0, 0), pixels / shrink), size)


@dataclass(frozen=True)
class Patch:
    """A window of the canvas, and how much of each of its pixels a shape covers."""

    window: tuple[slice, slice]
    cover: Field
    scale: float

    @property
    def xy(self) -> tuple[Field, Field]:
        y, x = np.ogrid[self.window]
        return (x + 0.5).astype(np.float32) / self.scale, (y + 0.5).astype(np.float32) / self.scale


class Canvas:
    """What is seen from above, before it is lit. `scale` is the pixels in a metre."""

    def __init__(self, metres: XY, scale: float, seed: int = 0) -> None:
        self.metres, self.scale = metres, scale
        across, down = (max(round(side * scale), 8) for side in metres)
        self.size = across, down
        self.random = np.random.default_rng(seed)
        self.colour = np.zeros((down, across, 3), np.float32)
        self.relief = np.zeros((down, across), np.float32)
        """The height of everything, down to pebbles: what the light falls on."""
        self.solid = np.zeros((down, across), np.float32)
        """The height of what stops a walker or a shot: the heightmap."""
        self.land = np.zeros((down, across), np.float32)
        """The relief before anything stood on it."""
        self.shade = np.zeros((down, across), np.float32)
        """The shadows of thin things, which a field of heights can't hold."""
        self.thin: list[tuple[BaseGeometry, Field]] = []
        """Those things, to be drawn once the rest is lit."""

    def seed_from(self, shape: BaseGeometry) -> None:
        """Let chance depend on this shape alone, so that no other edit changes how it looks."""
        self.random = np.random.default_rng(zlib.crc32(np.round(shape.bounds, 2).tobytes()))

    def blurred(self, field: Field, metres: float) -> Field:
        return blur(field, metres * self.scale)

    def depth(self, inside: Field) -> Field:
        """How far each pixel of a mask is from its edge, in metres."""
        return cv2.distanceTransform(inside.astype(np.uint8), cv2.DIST_L2, 5) / self.scale

    def patch(self, shape: BaseGeometry, margin: float = 0.1) -> Patch:
        """The pixels of an area, and a margin round them."""
        x0, y0, x1, y1 = box = self._box(shape, margin)
        fine = 1 if (x1 - x0) * (y1 - y0) > 1e6 else 3
        mask = self.mask(shape, box, fine)
        cover = cv2.resize(mask, (x1 - x0, y1 - y0), interpolation=cv2.INTER_AREA)
        return Patch((slice(y0, y1), slice(x0, x1)), cover.astype(np.float32) / 255, self.scale)

    def pixels_of(self, shape: BaseGeometry) -> tuple[tuple[slice, slice], Field]:
        """A window round an area, and whether each of its pixels is inside."""
        x0, y0, x1, y1 = box = self._box(shape, 0)
        return (slice(y0, y1), slice(x0, x1)), self.mask(shape, box) > 0

    def _box(self, shape: BaseGeometry, margin: float) -> tuple[int, int, int, int]:
        # A prop that has no room shrinks to nothing.
        left, top, right, bottom = (0, 0, 0, 0) if shape.is_empty else shape.bounds
        x0 = int(min(max((left - margin) * self.scale, 0), self.size[0] - 2))
        y0 = int(min(max((top - margin) * self.scale, 0), self.size[1] - 2))
        x1 = int(min(max((right + margin) * self.scale + 1, x0 + 2), self.size[0]))
        y1 = int(min(max((bottom + margin) * self.scale + 1, y0 + 2), self.size[1]))
        return x0, y0, x1, y1

    def mask(self, shape: BaseGeometry, box: Sequence[int] | None = None, fine: int = 1) -> Field:
        """255 inside an area and 0 outside, in a box of pixels or on the whole canvas."""
        x0, y0, x1, y1 = box or (0, 0, *self.size)
        # Taking a shape apart is most of the cost of a pebble or a brick.
        is_plain = (
            isinstance(shape, Polygon) and shape and not shapely.get_num_interior_rings(shape)
        )
        rings = [
            (shapely.get_coordinates(ring) * self.scale - (x0, y0)) * fine - 0.5
            for ring in ([shape] if is_plain else shapely.get_rings(shapely.get_parts(shape)))
        ]
        mask = np.zeros(((y1 - y0) * fine, (x1 - x0) * fine), np.uint8)
        cv2.fillPoly(mask, [(ring * 16).astype(np.int32) for ring in rings], 255, shift=4)
        return mask

    def covered(self, shape: BaseGeometry) -> Field:
        """How much of each pixel of the whole canvas an area covers."""
        found, whole = self.patch(shape), np.zeros(self.size[::-1], np.float32)
        whole[found.window] = found.cover
        return whole

    def floor(self, x: float, y: float) -> float:
        column, row = np.clip(
            (x * self.scale, y * self.scale), 0, np.subtract(self.size, 1)
        ).astype(int)
        return float(self.land[row, column])

    def tint(self, amount: Field, colour: str | Field, window: Any = ...) -> None:
        """Mix a colour in, by an amount at each pixel."""
        under = self.colour[window]
        under += ((rgb(colour) if isinstance(colour, str) else colour) - under) * amount[..., None]

    def paint(
        self, shape: BaseGeometry, colour: str | Field, opacity: float = 1, soft: float = 0
    ) -> None:
        found = self.patch(shape, 0.1 + 3 * soft)
        cover = cv2.GaussianBlur(found.cover, (0, 0), soft * self.scale) if soft else found.cover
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
        found = self.patch(shape)
        inside = found.cover > 0.5
        heights = top(*found.xy) if callable(top) else np.float32(top)
        if bevel:
            edge = 1 - np.minimum(cv2.GaussianBlur(self.depth(inside), (0, 0), 0.8) / bevel, 1)
            heights = heights - bevel * (1 - np.sqrt(1 - 0.9 * edge**2))
        for layer in (self.relief, self.solid) if solid else (self.relief,):
            np.copyto(layer[found.window], heights, where=inside)
        self.tint(found.cover, colour, found.window)

    def beam(self, frame: Frame, path: Sequence[XYZ], width: float, colour: str) -> None:
        """A pole, wire or branch through points above the floor at a frame, and its shadow."""
        path = [(*frame.xy(u, v), z) for u, v, z in path]
        shadow = LineString([(x + z * SHADOW[0], y + z * SHADOW[1]) for x, y, z in path])
        found = self.patch(shadow.buffer(width / 2))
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
        ink = cv2.GaussianBlur(
            sheet.astype(np.float32) / 255, (0, 0), down / size[1] / self.scale / 3
        )
        found = self.patch(frame.box(-size[0] / 2, -size[1] / 2, size[0] / 2, size[1] / 2))
        u, v = frame.uv(*found.xy)
        columns, rows = x + (u / size[0] + 0.5) * across, y + (v / size[1] + 0.5) * down
        self.tint(cv2.remap(ink, columns, rows, cv2.INTER_LINEAR), colour, found.window)
