"""The level of a plan, whose floor may be the colour of its paper. Its walls tell the two apart."""

from collections.abc import Sequence

import cv2
import numpy as np
import shapely
from PIL import Image
from shapely import LineString

from mapkit.geometry import masks
from mapkit.geometry.lines import bridge_ends
from mapkit.geometry.masks import Mask
from mapkit.geometry.shapes import XY

SMALL = 0.15
"""A level with less than this share of its picture may be only the furniture of a plain floor."""
_DOORWAY = 1 / 30
"""Of the picture's longer side: half of the widest opening in an outer wall."""
_BESIDE = 1 / 90
"""Of the same: how far from a wall hatching is looked for."""
_HATCHED = 0.6


def draw_lines(lines: Sequence[LineString], shape: tuple[int, ...], extent: XY) -> Mask:
    """Lines in a mask of the whole picture, thick enough that no slanting step slips through."""
    scale, drawn = np.divide(shape[::-1], extent), np.zeros(shape, np.uint8)
    paths = [(shapely.get_coordinates(line) * scale).astype(np.int32) for line in lines]
    cv2.polylines(drawn, paths, False, 1, 2)
    return drawn > 0


def level_of_plan(
    guess: Mask, picture: Image.Image, walls: Sequence[LineString], extent: XY
) -> Mask:
    """What the walls enclose, if the picture is a plan. If not, `guess` itself."""
    if not walls:
        return guess
    grey = np.asarray(picture.convert("L").resize(guess.shape[::-1], Image.Resampling.BOX))
    is_on_paper = np.median(masks.rim(grey)) > 200
    if is_on_paper and (rooms := _within_hatching(grey, walls, extent)) is not None:
        return rooms
    if SMALL < guess.mean() < 0.9:
        return guess
    drawn, doorway = draw_lines(walls, guess.shape, extent), max(guess.shape) * _DOORWAY
    beyond = masks.pieces(np.pad(masks.distance_to(drawn) > doorway, 1, constant_values=True))
    outside = (beyond == beyond[0, 0])[1:-1, 1:-1]
    enclosed = masks.distance_to(outside) > doorway if outside.any() else guess
    enclosed = masks.open_mask(enclosed, 4)
    if enclosed.mean() < 0.1:
        return guess
    if guess[enclosed].mean() < 0.3:
        return enclosed
    paper = grey[outside].astype(int)
    is_paper = outside.any() and (np.abs(paper - np.median(paper)) < 6).mean() > 0.6
    return enclosed if is_paper and guess[outside].mean() > 0.9 else guess


def without_doors(walls: Sequence[LineString], level: Mask, extent: XY) -> tuple[LineString, ...]:
    """A plan draws a door as a short line across a passage, with floor on both of its sides."""
    scale, depth = np.divide(level.shape[::-1], extent), masks.depth(level)

    def is_door(line: LineString) -> bool:
        points = shapely.line_interpolate_point(line, [0, 0.5, 1], normalized=True)
        x, y = (shapely.get_coordinates(points) * scale).astype(np.intp).T
        first, middle, last = depth[y.clip(0, len(depth) - 1), x.clip(0, depth.shape[1] - 1)]
        return bool(line.length < max(extent) * _DOORWAY and middle > max(first, last) + 1)

    return tuple(line for line in walls if not is_door(line))


def _within_hatching(grey: masks.Pixels, walls: Sequence[LineString], extent: XY) -> Mask | None:
    """A dungeon's rooms, which lie on the plain side of walls that are hatched on the other."""
    lines = np.array(walls, object)
    shut = [*lines, *bridge_ends(lines, lines, 2 * max(extent) * _DOORWAY)]
    drawn, reach = draw_lines(shut, grey.shape, extent), max(grey.shape) * _BESIDE
    cells, away = masks.pieces(~drawn), masks.distance_to(drawn)
    rough = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) > 24
    beside = (away > reach / 3) & (away < reach)
    lining = masks.sizes(cells, beside)
    is_rock = masks.sizes(cells, beside & rough) > _HATCHED * lining
    outer = np.unique(masks.rim(cells))
    if not is_rock[outer[lining[outer].argmax()]]:
        return None
    is_rock[outer] = is_rock[0] = True
    floor = (~is_rock & (lining > 0))[cells]
    if floor.mean() < 0.02:
        return None
    # A doorway is a cell too, so crowded by the lines of its door that it passes for hatching.
    is_small = masks.sizes(cells) < (3 * reach) ** 2
    floor |= is_small[cells] & masks.close_mask(floor, 1.5 * reach)
    return np.asarray(floor | (drawn & masks.within(floor, 2.5)))
