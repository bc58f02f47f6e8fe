"""From a picture to its walls and ledges, as centre lines with few corners."""

from dataclasses import dataclass

import cv2
import numpy as np
import shapely
from PIL import Image
from shapely import LineString

from mapkit.geometry import masks
from mapkit.geometry.lines import Lines, bridge_ends, merge_lines
from mapkit.geometry.masks import Mask, Pixels
from mapkit.geometry.shapes import XY
from mapkit.tracing.linework.corners import straighten_lines
from mapkit.tracing.linework.dashes import Dashing, chain_strokes, sort_stretches
from mapkit.tracing.linework.pen import Pen, cover_at, cut_across, find_pen, stroke_mask
from mapkit.tracing.linework.sifting import (
    drop_clutter,
    drop_hatching,
    drop_lettering,
    drop_spurs,
    drop_tangles,
    drop_wandering,
)
from mapkit.tracing.linework.skeleton import centre_lines

_LIGHT_PLAN, _PAPER = 170, 235
_FRAME = 0.03
_FINE_PEN = 3.0
"""Pixels. A wider pen shows nothing more, so its picture is shrunk."""


@dataclass(frozen=True)
class Linework:
    """A picture's lines by what they mean, and the width of their pen, in the board's pixels.

    `uphill` has a point on the high side of each ledge for which that is known.
    """

    walls: tuple[LineString, ...] = ()
    ledges: tuple[LineString, ...] = ()
    width: float = 0.0
    windows: tuple[LineString, ...] = ()
    ignored: tuple[LineString, ...] = ()
    uphill: tuple[tuple[LineString, XY], ...] = ()


def find_linework(picture: Image.Image, level: Mask, extent: XY) -> Linework:
    """The lines on the level. The picture and the mask are both stretched over `extent`."""
    near = masks.within(level, max(level.shape) / 200)
    x, y, width, height = cv2.boundingRect(near.view(np.uint8))
    times = np.tile(np.divide(picture.size, level.shape[::-1]), 2)
    left, top, right, bottom = map(round, np.array([x, y, x + width, y + height]) * times)
    if min(right - left, bottom - top) < 32:
        return Linework()
    colours = np.ascontiguousarray(np.asarray(picture.crop((left, top, right, bottom)))[..., :3])
    near = near[y : y + height, x : x + width]
    light, within = (
        np.asarray(cv2.cvtColor(colours, cv2.COLOR_RGB2GRAY), np.uint8),
        _fit(near, colours),
    )
    longest = float(max(light.shape))
    pen = find_pen(light, colours, within, longest)
    ground = np.median(light[::8, ::8][within[::8, ::8]]) if within[::8, ::8].any() else 0
    # On white paper, the strips between dark lines would pass for a white pen.
    is_white = ground > (_LIGHT_PLAN if pen is None else pen.ink - 10)
    if is_white or (ground > _LIGHT_PLAN and np.median(masks.rim(light)) > _PAPER):
        dark, dark_pen = _find_dark_pen(255 - light, colours, within, longest)
        if dark_pen or is_white:
            light, pen = dark, dark_pen
    if pen is None:
        return Linework()
    if (shrink := pen.width / _FINE_PEN) > 1.3:
        size = round(light.shape[1] / shrink), round(light.shape[0] / shrink)
        light, colours = (
            np.asarray(cv2.resize(a, size, interpolation=cv2.INTER_AREA), np.uint8)
            for a in (light, colours)
        )
        pen, within = Pen(_FINE_PEN, pen.widest / shrink, pen.ink), _fit(near, light)
    walls, ledges = _trace_lines(light, colours, within, pen)
    pixel = np.divide(extent, picture.size)
    scale = np.divide((right - left, bottom - top), light.shape[::-1]) * pixel

    def place(lines: Lines) -> Lines:
        placed = shapely.transform(lines, lambda p: (p * scale + (left, top) * pixel).round(1))
        return np.asarray(placed[shapely.length(placed) > 0])

    walls = _without_frame(place(walls), extent)
    return Linework(tuple(walls), tuple(place(ledges)), float(pen.width * scale.mean()))


def _find_dark_pen(
    dark: Pixels, colours: Pixels, within: Mask, longest: float
) -> tuple[Pixels, Pen | None]:
    """Hatching that touches a wall breaks it into short strokes. Then its hairlines go first."""
    if pen := find_pen(dark, colours, within, longest):
        return dark, pen
    bold = np.asarray(cv2.morphologyEx(dark, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8)), np.uint8)
    return bold, find_pen(bold, colours, within, longest)


def _without_frame(lines: Lines, extent: XY) -> Lines:
    """Without the long lines that keep to the very edge of the picture."""
    inner = shapely.box(0, 0, *extent).buffer(-_FRAME * min(extent))
    return np.asarray(lines[(shapely.length(lines) <= min(extent) / 2) | inner.intersects(lines)])


def _fit(mask: Mask, image: Pixels) -> Mask:
    size = image.shape[1], image.shape[0]
    return np.asarray(cv2.resize(mask.view(np.uint8), size, interpolation=cv2.INTER_NEAREST) > 0)


def _trace_lines(light: Pixels, colours: Pixels, within: Mask, pen: Pen) -> tuple[Lines, Lines]:
    dashing = Dashing.of(pen, max(light.shape))
    mask = stroke_mask(light, 1.5 * pen.widest, pen.ink, 0.8 * pen.cover, 12) & within
    strokes = drop_spurs(_keep_inked(centre_lines(mask), light, colours, pen), pen.width + 1)
    strokes = drop_lettering(strokes, pen, max(light.shape))
    if not len(strokes):
        return strokes, strokes
    solid, dashed = sort_stretches(chain_strokes(strokes, pen, dashing), light, pen, dashing)
    walls = drop_tangles(drop_hatching(merge_lines(np.array(solid, object)), pen), pen)
    walls = drop_spurs(walls, 3 * pen.width)
    walls = merge_lines(np.r_[walls, bridge_ends(walls, walls, 2.5 * pen.width + 1)])
    ledges = drop_wandering(merge_lines(np.array(dashed, object)), pen)
    walls = drop_clutter(walls, ledges, pen, light.shape)
    slack = max(0.7 * pen.width, 1.5)
    walls = straighten_lines(walls, slack, 3 * pen.width)
    ledges = straighten_lines(ledges, 1.6 * slack, dashing.gap)
    return walls, merge_lines(np.r_[ledges, bridge_ends(ledges, np.r_[ledges, walls], dashing.gap)])


def _keep_inked(strokes: Lines, light: Pixels, colours: Pixels, pen: Pen) -> Lines:
    """The strokes that are mostly as light, as wide and as colourless as the pen's."""
    if not len(strokes):
        return strokes
    points, owner = shapely.get_coordinates(strokes, return_index=True)
    index, counts = np.arange(len(owner)), np.bincount(owner)
    last = np.cumsum(counts) - 1
    along = (
        points[np.minimum(index + 3, last[owner])]
        - points[np.maximum(index - 3, (last - counts + 1)[owner])]
    )
    along /= np.maximum(np.hypot(*along.T), 1e-9)[:, None]
    cuts = cut_across(light, colours, points, along, pen.widest + 2)
    cover = np.maximum(pen.cover, cover_at(cuts.spread - 0.5))
    inked = cuts.peak >= cuts.ground + cover * (pen.ink - cuts.ground) - 3
    inked &= ~cuts.tinted & (cuts.width > 0.45 * pen.width)
    return merge_lines(strokes[np.bincount(owner, inked) >= 0.5 * counts])
