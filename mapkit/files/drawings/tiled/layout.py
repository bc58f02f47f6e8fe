"""Where Tiled draws a map's cells and objects, and what its Export As Image takes in."""

import math
import re
from collections.abc import Iterable
from contextlib import suppress

import numpy as np

from mapkit.errors import MapkitError
from mapkit.files.drawings.drawing import Backdrop
from mapkit.files.drawings.tiled.records import TiledMap, place_layers
from mapkit.files.drawings.tiled.tiles import painted_cells
from mapkit.geometry.shapes import XY, Floats
from mapkit.geometry.transforms import shift

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in cells or in pixels."""

_CHUNK = 16
_MOST_CELLS = 1_000_000


def object_projection(tiled: TiledMap) -> Floats:
    """From an object's numbers to the screen."""
    if tiled.orientation != "isometric":
        return np.eye(3)
    # Objects are kept along the grid's two axes, in units of a tile's height.
    half = tiled.tilewidth / tiled.tileheight / 2
    return np.array([[half, -half, tiled.height * tiled.tilewidth / 2], [0.5, 0.5, 0], [0, 0, 1]])


def stagger_steps(tiled: TiledMap) -> tuple[XY, XY]:
    """On a staggered or hexagonal map: from cell to cell across and down, and a cell's size."""
    side = tiled.hexsidelength if tiled.orientation == "hexagonal" else 0
    # Tiled rounds a cell's size down to an even number.
    width, height = max(tiled.tilewidth // 2 * 2, 2), max(tiled.tileheight // 2 * 2, 2)
    if tiled.staggeraxis == "x":
        return (max(width - side, 0) // 2 + side, height), (width, height)
    return (width, max(height - side, 0) // 2 + side), (width, height)


def pixel_box(tiled: TiledMap, cells: Box) -> Box:
    """The pixels that a block of cells covers."""
    left, top, right, bottom = cells
    across, down = tiled.tilewidth, tiled.tileheight
    if tiled.orientation == "orthogonal":
        return left * across, top * down, right * across, bottom * down
    if tiled.orientation == "isometric":
        x0, x1 = ((cell + tiled.height) * across / 2 for cell in (left - bottom, right - top))
        return x0, (left + top) * down / 2, x1, (right + bottom) * down / 2
    (across, down), (width, height) = stagger_steps(tiled)
    x1, y1 = (right - 1) * across + width, (bottom - 1) * down + height
    if tiled.staggeraxis == "x":
        return left * across, top * down, x1, y1 + height / 2 * (right - left > 1)
    return left * across, top * down, x1 + width / 2 * (bottom - top > 1), y1


def export_frames(tiled: TiledMap) -> list[Backdrop]:
    """The frames that an exported picture may have, likeliest first.

    It takes in the map, or an infinite one's tiles, with room for every layer's offset. Newer
    versions of Tiled add the image layers.
    """
    places = [place for place in place_layers(tiled.layers) if place.layer.type != "group"]
    xs, ys = [0, *(place.x for place in places)], [0, *(place.y for place in places)]
    margins = math.floor(min(xs)), math.floor(min(ys)), math.ceil(max(xs)), math.ceil(max(ys))
    images = [
        (p.x, p.y, p.x + p.layer.imagewidth, p.y + p.layer.imageheight)
        for p in places
        if p.layer.imagewidth and p.layer.imageheight
    ]
    frames = []
    for cells in _tile_extents(tiled):
        plain = _export_box(tiled, cells)
        left, top, right, bottom = np.add(plain, margins).tolist()
        frames += [(left, top, right, bottom), _union([(left, top, right, bottom), *images])]
    return [
        Backdrop(shift(-left, -top), (right - left, bottom - top))
        for left, top, right, bottom in dict.fromkeys(frames)
        if left < right and top < bottom
    ]


def _export_box(tiled: TiledMap, cells: Box) -> Box:
    left, top, right, bottom = pixel_box(tiled, cells)
    if (
        tiled.infinite
        and tiled.orientation == "isometric"
        and re.match(r"1\.[0-8]\b", tiled.version)
    ):
        # Tiled 1.8 finds this frame's left as it does its top, though that cuts off some tiles.
        start = (cells[0] + cells[1]) * tiled.tilewidth / 2
        return start, top, start + right - left, bottom
    return left, top, right, bottom


def _tile_extents(tiled: TiledMap) -> list[Box]:
    """An infinite map reaches as far as its chunks of 16 × 16 do, or else its tiles."""
    if not tiled.infinite:
        return [(0, 0, tiled.width, tiled.height)]
    layers = [place.layer for place in place_layers(tiled.layers) if place.layer.chunks]
    chunks = [(c.x, c.y, c.x + c.width, c.y + c.height) for layer in layers for c in layer.chunks]
    with suppress(MapkitError):  # Objects do not need the tiles.
        cells = set().union(*(painted_cells(lay, _MOST_CELLS // len(layers)) for lay in layers))
        if cells:
            exact = _union((x, y, x + 1, y + 1) for x, y in cells)
            left, top = (edge // _CHUNK * _CHUNK for edge in exact[:2])
            right, bottom = (-(-edge // _CHUNK) * _CHUNK for edge in exact[2:])
            return [(left, top, right, bottom), exact]
    return [_union(chunks)] if chunks else []


def _union(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)
