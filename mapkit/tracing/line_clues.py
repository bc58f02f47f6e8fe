"""A picture's lines, once the designer has said what some of them mean."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
import shapely
from shapely import LineString, Point

from mapkit.geometry.lines import bridge_ends, lines_without, merge_lines
from mapkit.geometry.masks import Pixels
from mapkit.geometry.shapes import XY, repair_shape
from mapkit.model import Clue
from mapkit.tracing.linework.finding import Linework
from mapkit.tracing.linework.samples import drawn_alike, trace_lines_like
from mapkit.tracing.screenshot import Screenshot

_REACH = 1 / 200
"""Of the picture's longer side: how far a click may miss its line."""


@dataclass(frozen=True)
class Stroke:
    """A line of the picture. `pen` is the same for those that were read in the same way."""

    shape: LineString
    means: str
    pen: object
    high: XY | None = None


@lru_cache(maxsize=16)
def read_strokes(shot: Screenshot, clues: tuple[Clue, ...]) -> list[Stroke]:
    """Every line that is known, with what the last clue to reach it says."""
    if not clues:
        solid = [Stroke(line, "wall", "solid") for line in shot.lines.walls]
        return solid + [Stroke(line, "ledge", "dashed") for line in shot.lines.ledges]
    known, reached = reach_strokes(shot, read_strokes(shot, clues[:-1]), clues[-1])
    strokes = list(known)
    for index in reached:
        high = clues[-1].high if index == reached[0] else strokes[index].high
        strokes[index] = replace(strokes[index], means=clues[-1].shows, high=high)
    return strokes


def reach_strokes(
    shot: Screenshot, strokes: list[Stroke], clue: Clue
) -> tuple[list[Stroke], list[int]]:
    """The strokes with any that a clue discovers, and which it reaches, the nearest first."""
    if clue.at.area:
        lines = np.array([stroke.shape for stroke in strokes], object)
        inside = shapely.length(shapely.intersection(lines, repair_shape(clue.at)))
        return strokes, np.flatnonzero(inside > shapely.length(lines) / 2).tolist()
    reach = max(max(shot.extent) * _REACH, shot.lines.width)
    pixels, spot = np.asarray(shot.picture.convert("RGB")), clue.spot
    scale = np.divide(shot.picture.size, shot.extent)
    hit = _nearest(strokes, spot, reach)
    # To call a wall a wall can only mean that more like it were missed.
    if (hit is None and clue.shows != "nothing") or (
        hit is not None and clue.alike and strokes[hit].means == clue.shows == "wall"
    ):
        strokes = [*strokes, *_discover(pixels, scale, strokes, clue, reach)]
        hit = _nearest(strokes, spot, reach)
        if hit is not None and clue.alike:
            found = (n for n, stroke in enumerate(strokes) if stroke.pen == clue and n != hit)
            return strokes, [hit, *found]
    if hit is None or not clue.alike:
        return strokes, [] if hit is None else [hit]
    kin = [n for n, stroke in enumerate(strokes) if stroke.pen == strokes[hit].pen]
    shapes = [shapely.transform(strokes[n].shape, lambda xy: xy * scale) for n in kin]
    alike = drawn_alike(pixels, shapes, kin.index(hit), max(shot.lines.width * scale.mean(), 2))
    return strokes, [hit, *(n for n, same in zip(kin, alike, strict=True) if same and n != hit)]


def linework_of(strokes: Sequence[Stroke], width: float) -> Linework:
    def meaning(word: str) -> tuple[LineString, ...]:
        return tuple(stroke.shape for stroke in strokes if stroke.means == word)

    uphill = tuple((s.shape, s.high) for s in strokes if s.means == "ledge" and s.high)
    walls, ledges, windows, ignored = map(meaning, ("wall", "ledge", "window", "nothing"))
    return Linework(walls, ledges, width or 2.0, windows, ignored, uphill)


def _nearest(strokes: Sequence[Stroke], spot: Point, reach: float) -> int | None:
    away = shapely.distance([stroke.shape for stroke in strokes], spot)
    return int(away.argmin()) if strokes and away.min() <= reach else None


def _discover(
    pixels: Pixels, scale: np.ndarray, known: Sequence[Stroke], clue: Clue, reach: float
) -> list[Stroke]:
    """The lines like the one at a clue that are not known yet. They mean nothing so far."""
    at = shapely.get_coordinates(clue.spot)[0] * scale
    x, y = np.clip(at.astype(int), 0, np.array(pixels.shape[1::-1]) - 1).tolist()
    lines, width = trace_lines_like(pixels, x, y, max(round(reach * scale.mean() / 2), 2))
    if not len(lines):
        return []
    lines, width = shapely.transform(lines, lambda xy: (xy / scale).round(1)), width / scale.mean()
    others = np.array([stroke.shape for stroke in known], object)
    if len(others):
        taken = shapely.union_all(shapely.buffer(others, width, quad_segs=2))
        lines = shapely.get_parts([lines_without(line, taken, 1.5 * width) for line in lines])
        joints = bridge_ends(lines, np.r_[others, lines], 3 * width + 1)
        lines = merge_lines(shapely.transform(np.r_[lines, joints], lambda xy: xy.round(2)))
    return [Stroke(line, "nothing", clue) for line in lines]
