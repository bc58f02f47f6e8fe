"""A screenshot as the designer's clues correct it. A later clue outranks an earlier one."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
import shapely
from shapely import LineString

from mapkit.geometry import masks
from mapkit.geometry.masks import Mask
from mapkit.geometry.shapes import Area, polygons, repair_shape
from mapkit.geometry.snapping import snap_to_lines
from mapkit.model import Clue
from mapkit.tracing.arenas import label_arenas
from mapkit.tracing.line_clues import linework_of, reach_strokes, read_strokes
from mapkit.tracing.looks import Looks
from mapkit.tracing.outlines import areas_of
from mapkit.tracing.plans import SMALL, draw_lines, level_of_plan
from mapkit.tracing.screenshot import Screenshot

_USUAL_COUNT = 40


@lru_cache(maxsize=4)
def obey_clues(shot: Screenshot, clues: tuple[Clue, ...]) -> Screenshot:
    """A clue that a crop has left off the picture says nothing."""
    if not (clues := _on_picture(shot, clues)):
        return shot
    shot = _with_lines(shot, tuple(clue for clue in clues if clue.is_about_a_line))
    floors = tuple(_pixel_of(shot, clue) for clue in clues if clue.shows == "floor")
    surfaces = tuple(clue for clue in clues if clue.shows in ("floor", "outside", "pit"))
    level, pits = _surfaces(shot, surfaces, floors)
    if chosen := [clue.spot for clue in clues if clue.shows == "arena"][-1:]:
        arenas = label_arenas(level | pits)
        wanted = arenas == arenas[shot.pixel_at(chosen[0].x, chosen[0].y)[::-1]]
        level, pits = level & wanted, pits & wanted
    near = masks.within(level | pits, max(level.shape) / 150)

    every = shot.lines.walls, shot.lines.ledges, shot.lines.windows
    walls, ledges, windows = (_lines_on(shot, lines, near) for lines in every)
    lines = replace(shot.lines, walls=walls, ledges=ledges, windows=windows)
    return replace(shot, level=level, lines=lines, pits=tuple(polygons(area_in(shot, pits))))


def lines_reached(shot: Screenshot, clues: Sequence[Clue], clue: Clue) -> tuple[LineString, ...]:
    """The lines that one more clue would give its meaning to."""
    earlier = tuple(other for other in _on_picture(shot, clues) if other.is_about_a_line)
    strokes, reached = reach_strokes(shot, read_strokes(shot, earlier), clue)
    return tuple(strokes[index].shape for index in reached)


def _on_picture(shot: Screenshot, clues: Sequence[Clue]) -> tuple[Clue, ...]:
    return tuple(clue for clue in clues if shapely.box(0, 0, *shot.extent).intersects(clue.spot))


def area_in(shot: Screenshot, mask: Mask) -> Area:
    """The pixels of a mask as an area on the board, with its outline on the lines beside it."""
    across, down = np.divide(shot.extent, mask.shape[::-1])
    areas = areas_of(mask.astype(np.int32), (across, down), slack=1.5)
    lines = (*shot.lines.walls, *shot.lines.windows, *shot.lines.ledges)
    parts = dict(enumerate(polygons(areas.get(1, shapely.Polygon()))))
    snapped = snap_to_lines(parts, lines, 5 * across, whole=True)
    return repair_shape(shapely.union_all([*snapped.values()]))


@lru_cache(maxsize=2)
def _with_lines(shot: Screenshot, clues: tuple[Clue, ...]) -> Screenshot:
    if not clues:
        return shot
    lines, level = linework_of(read_strokes(shot, clues), shot.lines.width), shot.level
    if not shot.lines.walls:  # Until now there was nothing to tell a plan by.
        guess = np.ones_like(level) if level.mean() < SMALL else level
        fitted = level_of_plan(guess, shot.picture, (*lines.walls, *lines.windows), shot.extent)
        level = level if fitted is guess else fitted
    return replace(shot, lines=lines, level=level)


@lru_cache(maxsize=16)
def _surfaces(
    shot: Screenshot, clues: tuple[Clue, ...], floors: tuple[tuple[int, int], ...]
) -> tuple[Mask, Mask]:
    """The level and its pits. Each answer builds on the last, so one more clue costs one step."""
    if not clues:
        return shot.level, np.zeros_like(shot.level)
    (level, pits), clue = _surfaces(shot, clues[:-1], floors), clues[-1]
    if shapely.get_dimensions(clue.at) == 2:
        taken = shot.mask_of(clue.at)
    elif clue.shows == "floor":
        taken = _floor_at(shot, clue, level, clues[:-1])
    else:
        taken = _surface_at(shot, clue, level | pits, floors)
    if clue.shows == "floor":
        return level | taken, pits & ~taken
    return level & ~taken, pits | taken if clue.shows == "pit" else pits & ~taken


def _surface_at(
    shot: Screenshot, clue: Clue, level: Mask, floors: Sequence[tuple[int, int]]
) -> Mask:
    """What looks like the spot, but for the other patches that were said to be floor."""
    x, y = _pixel_of(shot, clue)
    if not level[y, x]:
        # A well or a pond may have been taken for background.
        return _patches_off_level(shot, clue, level) & (clue.shows == "pit")
    taken = _looks(shot).like(x, y, level, _walls(shot), everywhere=clue.alike)
    found = masks.pieces(taken)
    taken &= ~np.isin(found, [*{found[row, column] for column, row in floors} - {found[y, x]}])
    # What is left standing in it, too small to play on, is a car or a boat.
    left = masks.pieces(level & ~taken)
    size, beside = masks.sizes(left), masks.sizes(left, masks.within(taken, 1.5)) > 0
    is_speck = beside & (size < size[1:].sum() / _USUAL_COUNT / 4)
    is_speck[[0, *(left[row, column] for column, row in floors)]] = False
    return np.asarray(taken | is_speck[left])


def _floor_at(shot: Screenshot, clue: Clue, level: Mask, earlier: Sequence[Clue]) -> Mask:
    """The room round the spot. In the open, or in a pit, as much as a region needs."""
    x, y = _pixel_of(shot, clue)
    if level[y, x]:
        return np.zeros_like(level)
    taken = _patches_off_level(shot, clue, level)
    denied = (_pixel_of(shot, other) for other in earlier if other.shows != "floor")
    if taken[y, x] and not any(taken[row, column] for column, row in denied):
        return taken
    rows, columns = np.ogrid[: level.shape[0], : level.shape[1]]
    radius = math.sqrt(max(level.sum(), level.size / 20) / _USUAL_COUNT / math.pi)
    disc = np.hypot(rows - y, columns - x) <= radius
    found = masks.pieces(disc & ~_walls(shot))
    return np.asarray(found == found[y, x] if found[y, x] else disc)


def _patches_off_level(shot: Screenshot, clue: Clue, level: Mask) -> Mask:
    """The patch off the level that holds the spot, and those like it. None reaches the edge."""
    (x, y), walls = _pixel_of(shot, clue), _walls(shot)
    found = masks.pieces(~level & ~walls)
    chosen = np.zeros(int(found.max()) + 1, bool)
    chosen[found[y, x]] = True
    if clue.alike:
        alike = _looks(shot).like(x, y, ~level, walls, everywhere=True)
        chosen |= masks.sizes(found, alike) > masks.sizes(found) / 2
    chosen[masks.rim(found)] = chosen[0] = False
    if not chosen[found[y, x]]:
        return np.zeros_like(level)
    return np.asarray(chosen[found] | (walls & ~level & masks.within(chosen[found], 1.5)))


@lru_cache(maxsize=1)
def _looks(shot: Screenshot) -> Looks:
    return Looks.of(shot.picture, (shot.level.shape[1], shot.level.shape[0]))


def _walls(shot: Screenshot) -> Mask:
    return draw_lines((*shot.lines.walls, *shot.lines.windows), shot.level.shape, shot.extent)


def _pixel_of(shot: Screenshot, clue: Clue) -> tuple[int, int]:
    return shot.pixel_at(clue.spot.x, clue.spot.y)


def _lines_on(shot: Screenshot, lines: Sequence[LineString], mask: Mask) -> tuple[LineString, ...]:
    """Those that lie mostly on a mask."""
    every, size = np.array(lines, object), np.array(mask.shape[::-1])
    points = shapely.line_interpolate_point(every[:, None], np.linspace(0, 1, 12), normalized=True)
    spots = np.clip(shapely.get_coordinates(points) * size // shot.extent, 0, size - 1)
    x, y = spots.astype(np.intp).T
    return tuple(every[mask[y, x].reshape(-1, 12).mean(axis=1) > 0.4])
