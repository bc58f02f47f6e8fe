"""The designer's own marks: a badge in a region's label, and a pattern over a hex."""

import io
import math
from functools import lru_cache
from pathlib import Path

import shapely
from PIL import Image, ImageOps
from shapely import affinity

from mapkit.errors import MapkitError
from mapkit.files.pictures import open_picture
from mapkit.geometry.shapes import XY, Area
from mapkit.geometry.symbols import symbol_shape
from mapkit.model import Mark
from mapkit.model.theme import USUAL_SYMBOL
from mapkit.render.blocks import Block
from mapkit.render.board.marks import SIZE
from mapkit.render.palette import PAPER, dark_enough, mark_colour, paler
from mapkit.render.scene import Item, Picture, Shape, rounded_box

_PIXELS = 400


def mark_badge(mark: Mark) -> Block:
    """The symbol on a white tile. A picture that cannot be read gives way to the usual symbol."""
    colour = dark_enough(mark_colour(mark))
    rim = Shape(rounded_box((0, 0, SIZE, SIZE), 1.4), PAPER)
    face = Shape(rounded_box((0.5, 0.5, SIZE - 0.5, SIZE - 0.5), 1.0), PAPER, colour, 0.35)
    inside: Item = _symbol(mark, (SIZE / 2, SIZE / 2), 1.8, colour)
    if isinstance(mark.symbol, Path) and (jpeg := small_jpeg(mark.symbol)):
        inside = Picture(jpeg, (0.9, 0.9, SIZE - 0.9, SIZE - 0.9))
    return Block(SIZE, SIZE, [rim, face, inside])


def terrain_pattern(hexagon: Area, marks: list[Mark], *, washed: bool) -> list[Item]:
    """A pale symbol towards each corner of a hex. Several marks take the corners in turn."""
    if not marks:
        return []
    (x, y), side = hexagon.centroid.coords[0], math.sqrt(hexagon.area / 2.598)
    corners = shapely.get_coordinates(hexagon.convex_hull)[:6].tolist()
    items: list[Item] = (
        [Shape(hexagon, paler(mark_colour(marks[0]), 0.16), opacity=0.85)] if washed else []
    )
    for number, (across, down) in enumerate(corners):
        mark, at = marks[number % len(marks)], (x + (across - x) * 0.7, y + (down - y) * 0.7)
        if isinstance(mark.symbol, str):
            items.append(_symbol(mark, at, side * 0.15, paler(mark_colour(mark), 0.62)))
    return items


def small_jpeg(file: Path) -> bytes | None:
    """A picture as a square on white. None if it cannot be read."""
    try:
        return _square_jpeg(file, file.stat().st_mtime_ns)
    except (OSError, MapkitError):
        return None


@lru_cache(maxsize=128)
def _square_jpeg(file: Path, version: int) -> bytes:
    picture, size = open_picture(file, 3 * _PIXELS).convert("RGBA"), (_PIXELS, _PIXELS)
    flat = Image.alpha_composite(Image.new("RGBA", picture.size, PAPER), picture).convert("RGB")
    square = ImageOps.pad(flat, size, color=PAPER)
    stream = io.BytesIO()
    square.save(stream, "JPEG", quality=90, subsampling=0)
    return stream.getvalue()


def _symbol(mark: Mark, at: XY, radius: float, colour: str) -> Shape:
    shape = symbol_shape(mark.symbol if isinstance(mark.symbol, str) else USUAL_SYMBOL)
    return Shape(affinity.affine_transform(shape, (radius, 0, 0, radius, *at)), colour)
