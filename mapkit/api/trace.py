"""Proposing a map's regions from its picture or its heightmap."""

import dataclasses
import io
import math
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, get_args

import numpy as np
import shapely
from PIL import Image

from mapkit.api.maps import MapSource, saved_path, working_on
from mapkit.api.panels import on_a_panel
from mapkit.derive.tracing import sources
from mapkit.derive.tracing.level import level_outline
from mapkit.derive.tracing.relief import shaded_relief
from mapkit.edits.shapes import fill_area
from mapkit.errors import MapkitError, counted, listed
from mapkit.files.document import Document
from mapkit.files.heightmaps import read_heights
from mapkit.files.pictures import board_size
from mapkit.files.workspace import PICTURES, keep_copy, workspace_of
from mapkit.geometry.shapes import snap_to_grid
from mapkit.geometry.transforms import transform_shapes
from mapkit.hints import advise
from mapkit.model import Map, limits
from mapkit.progress import Progress, silent

Source = Literal["lines", "colours", "heightmap", "level"]

_COUNT = 40
_SMALLEST_RELIEF = 1000
"""Pixels. On a smaller board, doorways are no longer than the shortest border that counts."""


@dataclasses.dataclass(frozen=True)
class Traced:
    """The map, the ids of its new regions, and what the designer should know."""

    map_file: Path | None
    regions: tuple[str, ...]
    notes: tuple[str, ...]
    board: Map = dataclasses.field(default_factory=Map, repr=False, compare=False)


def trace_map(
    map_file: MapSource,
    *,
    source: Source,
    count: int | None = None,
    replace: bool = False,
    progress: Progress = silent,
    panel: str | None = None,
) -> Traced:
    """Trace a map's regions and save them.

    `lines` reads a drawn board. `colours`, `heightmap` and `level` split the level into about
    `count` regions, 40 by default. A map that has regions is refused unless `replace` is true.
    """
    options = {"count": count, "replace": replace, "progress": progress}
    if source == "level":
        if panel is not None:
            cause = "a level is traced on all its storeys at once"
            raise MapkitError(cause, advise("leave-out", option="panel"))
        return _trace_and_save(map_file, source, **options)
    return on_a_panel()(_trace_and_save)(map_file, source, panel=panel, **options)


def _trace_and_save(map_file: MapSource, source: Source, **options: Any) -> Traced:
    with working_on(map_file) as document:
        board, notes = _trace(document, source, **options)
        board = document.save(board).board
    return Traced(saved_path(document), tuple(board.regions), tuple(notes), board)


def _trace(
    document: Document,
    source: Source,
    *,
    count: int | None = None,
    replace: bool = False,
    progress: Progress = silent,
) -> tuple[Map, list[str]]:
    """The board with traced regions, not saved, and notes on it.

    A heightmap with no picture also gets its shaded relief, which is stored in the workspace.
    """
    old = document.board
    _check(old, source, count, replace)
    wanted = None if source == "lines" else count or _COUNT
    scenery = 0.0
    if wanted is None:
        board = sources.from_lines(old, progress)
    elif source == "level":
        from mapkit.derive.level.tracing import trace_level

        board, notes = trace_level(old, wanted, progress)
        return board, [*_found(board, wanted), *notes, *_changed(old, board)]
    elif source == "colours":
        board = sources.from_colours(old, wanted, progress)
    else:
        board, scenery = sources.from_heightmap(_sized(old), wanted, progress)
        board = board if board.picture else _with_relief(board, document.path)
    left_out = f"left out {scenery:.0%} of the ground as rocks and cliffs, too rough to stand on"
    return board, [*_found(board, wanted), *[left_out] * (scenery >= 0.005), *_changed(old, board)]


def outline_level(board: Map, picture: Image.Image) -> Map:
    """The board with a region for whatever part of the level in its picture has none."""
    scale = [a / b for a, b in zip(board_size(board), picture.size, strict=True)]
    level = shapely.transform(level_outline(picture), lambda points: points * scale)
    if level.is_empty:
        raise MapkitError("there is no level in this picture", "draw its outline with the pen")
    return fill_area(board, snap_to_grid(level))


def _check(board: Map, source: str, count: int | None, replace: bool) -> None:
    if source not in get_args(Source):
        choices = listed(get_args(Source), joiner="or")
        raise MapkitError(f'regions cannot be traced from "{source}"', f"use {choices}")
    if board.hex:
        raise MapkitError("a hex board's regions are its hexes", advise("trace-no-hexes"))
    if board.regions and not replace:
        cause = f"the map already has {counted(len(board.regions), 'region')}"
        raise MapkitError(cause, advise("trace-in-place"))
    if count is None:
        return
    if source == "lines":
        raise MapkitError(
            "the lines decide how many regions there are", advise("leave-out", option="count")
        )
    if count < 1:
        raise MapkitError(f"a board cannot have {count} regions", "give a count of 1 or more")
    limits.within(count, limits.REGIONS, "regions", "ask for fewer")


def _sized(board: Map) -> Map:
    """Size a board that has only a heightmap. A size that the designer chose is kept."""
    if board.picture or board.heightmap is None:
        return board
    heights = read_heights(board)
    rows, columns = heights.values.shape
    if board.heightmap.anchors:
        to_board = np.asarray(np.linalg.inv(heights.matrix), np.float64)
        *_, right, bottom = transform_shapes(to_board, shapely.box(0, 0, columns, rows)).bounds
        size = max(round(right), 1), max(round(bottom), 1)
        return dataclasses.replace(board, size=board.size or size)
    if board.size not in (None, (columns, rows)):
        return board
    placed = board.walls or board.pits or board.sight.crack
    times = 1 if placed else math.ceil(_SMALLEST_RELIEF / max(columns, rows))
    return dataclasses.replace(board, size=(columns * times, rows * times))


def _with_relief(board: Map, map_file: Path) -> Map:
    content = io.BytesIO()
    shaded_relief(read_heights(board), board_size(board)).save(content, "PNG", compress_level=3)
    folder, name = workspace_of(map_file) / PICTURES, f"{map_file.stem}_relief.png"
    return dataclasses.replace(board, picture=keep_copy(folder, name, content.getvalue()))


def _found(board: Map, wanted: int | None) -> Iterator[str]:
    levels = Counter(region.elevation for region in board.regions.values())
    if raised := [f"{levels[level]:,} at elevation {level}" for level in (1, 2) if levels[level]]:
        yield f"regions: {listed(raised)}"
    if colours := Counter(border.crossing.colour for border in board.borders):
        yield f"borders: {listed(f'{n:,} {colour}' for colour, n in sorted(colours.items()))}"
    if wanted and len(board.regions) > 1.2 * wanted:
        yield f"more than {wanted:,}, since no region spans two levels or two islands"
    if wanted and len(board.regions) < 0.8 * wanted:
        advice = "; " + advise("wider-print") if board.print.width else ""
        yield f"fewer than {wanted:,}, since each must have room for a pin" + advice


def _changed(old: Map, new: Map) -> Iterator[str]:
    if old.regions:
        parts = {"region": old.regions, "link": old.links, "expectation": old.expect}
        gone = listed(counted(len(found), noun) for noun, found in parts.items() if found)
        yield f"replaced {gone}; undo brings them back"
    if new.heightmap and new.heightmap.levels and new.heightmap != old.heightmap:
        yield "picked the levels {:g} and {:g}".format(*new.heightmap.levels)
    if new.size and new.size != old.size:
        why = ", larger than the heightmap, so that narrow doorways count" if old.size else ""
        yield "the board's size is now {:g} × {:g}".format(*new.size) + why
    if new.picture and not old.picture:
        yield f"the picture is now a shaded relief, {PICTURES}/{new.picture.name}"
