"""Proposing a map's regions and walls from its picture or its heightmap."""

import dataclasses
import io
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Literal, get_args

import numpy as np
import shapely
from PIL import Image

from mapkit.api.maps import MapSource, saved_path, working_on
from mapkit.api.panels import choose_panel, on_a_panel
from mapkit.api.screenshot import Place, add_doors, trace_colours, trace_walls
from mapkit.edits.shapes import fill_area
from mapkit.edits.stages import stage_costs
from mapkit.errors import MapkitError, counted, listed
from mapkit.files.heightmaps import read_heights
from mapkit.files.pictures import board_size
from mapkit.files.workspace import PICTURES, keep_copy, workspace_of
from mapkit.geometry.shapes import snap_to_grid
from mapkit.geometry.transforms import transform_shapes
from mapkit.hints import advise
from mapkit.model import Map, Pair, limits
from mapkit.model.panels import panel_maps
from mapkit.progress import Progress, silent
from mapkit.tracing import sources
from mapkit.tracing.foreground import level_outline
from mapkit.tracing.relief import shaded_relief

Source = Literal["lines", "colours", "heightmap", "level"]

_COUNT = 40
_WHO_CROSSES = {"blue": "only climbers go up", "red": "nobody crosses"}
_SMALLEST_RELIEF = 1000
"""Pixels. On a smaller board, doorways are no longer than the shortest border that counts."""


@dataclasses.dataclass(frozen=True)
class Traced:
    """The map, the ids of its new regions and walls, and what the designer should know."""

    map_file: Path | None
    regions: tuple[str, ...]
    notes: tuple[str, ...]
    board: Map = dataclasses.field(default_factory=Map, repr=False, compare=False)
    walls: tuple[str, ...] = ()
    doors: tuple[Pair, ...] = ()
    """The borders that were opened by guesswork, so that walls cut nothing off."""


def trace_map(
    map_file: MapSource,
    *,
    source: Source | None,
    count: int | None = None,
    replace: bool = False,
    progress: Progress = silent,
    panel: str | None = None,
    walls: bool = False,
    places: Sequence[Place] = (),
) -> Traced:
    """Trace a map's regions, or its walls, or both, and save them.

    `lines` reads a drawn board. `colours`, `heightmap` and `level` split the level into about
    `count` regions, 40 by default. A map that has regions is refused unless `replace` is true.

    `walls` adds the walls that the picture draws; with a `source` of None, only those. With
    `places`, `colours` grows one region from each: `(x, y)` or `(x, y, name)`, or
    `(x, y, x, y, …)` along a long one.
    """
    asked = _Asked(source, count, replace, walls, [places] if isinstance(places, str) else places)
    if source == "level":
        if panel is not None:
            cause = "a level is traced on all its storeys at once"
            raise MapkitError(cause, advise("leave-out", option="panel"))
        return _trace_and_save(map_file, asked, progress=progress)
    with working_on(map_file) as document:
        board, id_, _ = choose_panel(document.board, panel, None, create=False)
        asked = _as_storey(asked, board, id_) if board.storey(id_) is not None else asked
        options: dict[str, Any] = {"panel": id_, "progress": progress}
        return on_a_panel()(_trace_and_save)(document, asked, **options)


@dataclasses.dataclass(frozen=True)
class _Asked:
    source: Source | None
    count: int | None
    replace: bool
    walls: bool
    places: Sequence[Place]
    keeps_size: bool = False
    needs_own_picture: bool = False


def _as_storey(asked: _Asked, board: Map, id_: str | None) -> _Asked:
    """A storey stays in line with the others, and the main picture does not show a cellar."""
    is_unseen = id_ is not None and (board.storey(id_) or 0) < 0 and not board.panels[id_].picture
    if is_unseen and (asked.walls or asked.source in ("lines", "colours")):
        cause = f'the storey "{board.panels[id_ or ""].title}" has no picture of its own to trace'
        raise MapkitError(cause, "import one for it: the main picture shows what lies over it")
    others = (m for k, m in panel_maps(board).items() if k != id_ and board.storey(k) is not None)
    is_tied = id_ is not None or any(m.regions or m.walls or m.pits or m.picture for m in others)
    return dataclasses.replace(asked, keeps_size=is_tied, needs_own_picture=is_unseen)


def _trace_and_save(map_file: MapSource, asked: _Asked, *, progress: Progress) -> Traced:
    with working_on(map_file) as document:
        old = document.board
        _check(old, asked)
        board, notes = trace_walls(old) if asked.walls else (old, [])
        if asked.source:
            board, more = _trace_regions(board, document.path, asked, progress)
            notes = [*notes, *more]
        walls = tuple(id_ for id_, wall in board.walls.items() if wall.traced and asked.walls)
        doors: list[Pair] = []
        if walls and board.regions:
            drafted = asked.source == "colours"
            # The parts of a storey may well be joined only by way of another.
            links = drafted and not (asked.places or asked.keeps_size)
            board, doors, more = add_doors(board, ramps=drafted, links=links)
            notes += more
        if asked.source:
            wanted = None if asked.source == "lines" or asked.places else asked.count or _COUNT
            notes = [
                *_found(board, wanted),
                *notes,
                *_describe_changes(old, board),
                *stage_costs(old, board),
            ]
        if walls and not (board.ledges or board.heightmap):
            notes.append("to class the borders by these walls, " + advise("derive-ledges"))
        board = document.save(board).board
    regions = tuple(board.regions) if asked.source else ()
    return Traced(saved_path(document), regions, tuple(notes), board, walls, tuple(doors))


def _trace_regions(
    old: Map, file: Path, asked: _Asked, progress: Progress
) -> tuple[Map, list[str]]:
    """The board with traced regions, not saved, and notes on it.

    A heightmap with no picture also gets its shaded relief, which is stored in the workspace.
    """
    count = asked.count or _COUNT
    if asked.source == "lines":
        return sources.from_lines(old, progress), []
    if asked.source == "colours":
        return trace_colours(old, count, asked.places, walls=asked.walls, progress=progress)
    if asked.source == "level":
        from mapkit.tracing.level3d.regions import trace_level

        return trace_level(old, count, progress)
    sized = _size_to_heightmap(old, may_grow=not asked.keeps_size)
    board, scenery = sources.from_heightmap(sized, count, progress)
    left_out = f"left out {scenery:.0%} of the ground as rocks and cliffs, too rough to stand on"
    if asked.needs_own_picture or not board.picture:
        board = _with_relief(board, file)
    return board, [left_out] * (scenery >= 0.005)


def outline_level(board: Map, picture: Image.Image) -> Map:
    """The board with a region for whatever part of the level in its picture has none."""
    scale = [a / b for a, b in zip(board_size(board), picture.size, strict=True)]
    level = shapely.transform(level_outline(picture), lambda points: points * scale)
    if level.is_empty:
        raise MapkitError("there is no level in this picture", "draw its outline with the pen")
    return fill_area(board, snap_to_grid(level))


def _check(board: Map, asked: _Asked) -> None:
    source, count = asked.source, asked.count
    if source is not None and source not in get_args(Source):
        choices = listed(get_args(Source), joiner="or")
        raise MapkitError(f'regions cannot be traced from "{source}"', f"use {choices}")
    board.kind.require("trace")
    if asked.places and source != "colours":
        cause = "places grow into regions only from a screenshot"
        raise MapkitError(cause, advise("trace-from", source="colours"))
    if source is None and (count is not None or asked.replace or not asked.walls):
        cause = "nothing was named to trace regions from"
        raise MapkitError(
            cause,
            advise("trace-from", source="colours") + "; for walls alone, " + advise("trace-walls"),
        )
    if asked.walls and source in ("lines", "level"):
        cause = "walls are read from a screenshot, not from a drawn board or a 3D level"
        raise MapkitError(cause, advise("leave-out", option="walls"))
    if source and board.regions and not asked.replace:
        cause = f"the map already has {counted(len(board.regions), 'region')}"
        raise MapkitError(cause, advise("trace-in-place"))
    if count is None:
        return
    if source == "lines" or asked.places:
        cause = f"the {'places' if asked.places else 'lines'} decide how many regions there are"
        raise MapkitError(cause, advise("leave-out", option="count"))
    if count < 1:
        raise MapkitError(f"a board cannot have {count} regions", "give a count of 1 or more")
    limits.within(count, limits.REGIONS, "regions", "ask for fewer")


def _size_to_heightmap(board: Map, *, may_grow: bool) -> Map:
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
    times = 1 if placed or not may_grow else math.ceil(_SMALLEST_RELIEF / max(columns, rows))
    return dataclasses.replace(board, size=(columns * times, rows * times))


def _with_relief(board: Map, map_file: Path) -> Map:
    content = io.BytesIO()
    shaded_relief(read_heights(board), board_size(board)).save(content, "PNG", compress_level=3)
    folder, name = workspace_of(map_file) / PICTURES, f"{map_file.stem}_relief.png"
    return dataclasses.replace(board, picture=keep_copy(folder, name, content.getvalue()))


def _found(board: Map, wanted: int | None) -> Iterator[str]:
    levels = Counter(region.elevation for region in board.regions.values())
    if raised := [f"{levels[level]:,} at elevation {level}" for level in (1, 2) if levels[level]]:
        yield f"raised regions: {listed(raised)}"
    colours = Counter(border.crossing.colour for border in board.borders)
    ways = colours.pop("black", 0)
    if colours:
        kinds = (
            f"{n:,} {colour} ({_WHO_CROSSES[colour]})" for colour, n in sorted(colours.items())
        )
        yield f"borders: {listed(kinds)}"
    if ways:
        yield f"ramps or doors, which anyone crosses: {counted(ways, 'black border')}"
    if wanted and len(board.regions) > 1.2 * wanted:
        yield f"more than {wanted:,}, since no region spans two levels or two islands"
    if wanted and len(board.regions) < 0.8 * wanted:
        advice = "; " + advise("wider-print") if board.print.width else ""
        yield f"fewer than {wanted:,}, since each must have room for a pin" + advice


def _describe_changes(old: Map, new: Map) -> Iterator[str]:
    if old.regions:
        parts = {"region": old.regions, "link": old.links, "expectation": old.expect}
        gone = listed(counted(len(found), noun) for noun, found in parts.items() if found)
        yield f"replaced {gone}; undo brings them back"
    if new.heightmap and new.heightmap.levels and new.heightmap != old.heightmap:
        yield "picked the levels {:g} and {:g}".format(*new.heightmap.levels)
    if new.size and new.size != old.size:
        why = ", larger than the heightmap, so that narrow doorways count" if old.size else ""
        yield "the board's size is now {:g} × {:g}".format(*new.size) + why
    if new.picture and new.picture != old.picture:
        yield f"the picture is now a shaded relief, {PICTURES}/{new.picture.name}"
