"""Proposing a map's regions and walls from its picture or its heightmap."""

import dataclasses
import io
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Literal, get_args

import numpy as np
import shapely
from PIL import Image

from mapkit.api.arenas import (
    choose_arena,
    copies_for_arenas,
    follow_match_arena,
    open_question,
    require_one_file,
)
from mapkit.api.clues import Said, add_clues, describe_corrections, parse_clue, with_floor_under
from mapkit.api.maps import MapSource, saved_path, word_list, working_on
from mapkit.api.notes import WithNotes
from mapkit.api.panels import choose_panel, run_on_panel
from mapkit.api.screenshot import Place, add_doors, parse_place, trace_colours, trace_walls
from mapkit.api.underpasses import Way, offer_underpasses, parse_way, put_underpasses
from mapkit.derive.ledges import follow_ledges
from mapkit.edits.regions import delete_regions
from mapkit.edits.shapes import fill_area
from mapkit.edits.stages import stage_costs
from mapkit.errors import MapkitError, counted, listed
from mapkit.files.document import Document
from mapkit.files.heightmaps import read_heights
from mapkit.files.pictures import board_size
from mapkit.files.workspace import PICTURES, keep_copy, workspace_of
from mapkit.geometry.shapes import XY, snap_to_grid
from mapkit.geometry.transforms import transform_shapes
from mapkit.hints import advise
from mapkit.model import Clue, Map, Pair, limits
from mapkit.model.panels import panel_maps
from mapkit.progress import Progress, silent
from mapkit.tracing import sources
from mapkit.tracing.foreground import level_outline
from mapkit.tracing.match_floors import raise_to_floors, take_ways
from mapkit.tracing.placing import Named, places_kept_in
from mapkit.tracing.relief import shaded_relief

Source = Literal["lines", "colours", "heightmap", "level"]

_COUNT = 40
_WHO_CROSSES = {"blue": "only climbers go up", "red": "nobody crosses"}
_SMALLEST_RELIEF = 1000
"""Pixels. On a smaller board, doorways are no longer than the shortest border that counts."""


@dataclasses.dataclass(frozen=True)
class Traced(WithNotes):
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
    source: Source | None = None,
    count: int | None = None,
    replace: bool = False,
    progress: Progress = silent,
    panel: str | None = None,
    walls: bool = False,
    places: Sequence[Place] = (),
    clues: Sequence[Said] = (),
    arena: int | None = None,
    underpasses: Sequence[Way] = (),
) -> Traced:
    """Trace a map's regions, or its walls, or both, and save them.

    `lines` reads a drawn board. `colours`, `heightmap` and `level` split the level into about
    `count` regions, 40 by default. A map that has regions is refused unless `replace` is true.

    `walls` adds the walls that the picture draws; with a `source` of None, only those. With
    `places`, `colours` grows one region from each: `(x, y)` or `(x, y, name)`, or
    `(x, y, x, y, …)` along a long one. With neither places nor a `count`, a map's own are used.

    `clues` say what the picture shows, as `("pit", x, y)` does, and are kept in the map. `arena`
    picks one of several, counted from 1. Each of `underpasses` is `(x, y, x, y)` across a walkway.
    With no `source`, these three correct the regions that the map has.
    """
    limits.within(len(places), limits.REGIONS, "places", "give fewer")
    named = [parse_place(place) for place in word_list(places)]  # type: ignore[arg-type]
    said = [parse_clue(clue) for clue in word_list(clues)]  # type: ignore[arg-type]
    walls |= any(clue.is_about_a_line for clue in said) and source is not None
    ways = [parse_way(way) for way in word_list(underpasses)]  # type: ignore[arg-type]
    asked = _Asked(source, count, replace, walls, named, said, arena, ways)
    if source == "level" and panel is not None:
        cause = "a level is traced on all its storeys at once"
        raise MapkitError(cause, advise("leave-out", option="panel"))
    with working_on(map_file) as document:
        if source == "level":
            return _trace_and_save(asked, progress, document)
        board, id_, notes = choose_panel(document.board, panel, None, create=False)
        asked = _as_storey(asked, board, id_) if board.storey(id_) is not None else asked
        return run_on_panel(partial(_trace_and_save, asked, progress), document, board, id_, notes)


def trace_each_arena(map_file: MapSource, clues: Sequence[Said], **options: Any) -> list[Traced]:
    """Trace each arena into a map of its own. Nothing is saved unless all can be traced."""
    said = [parse_clue(clue) for clue in clues]
    options["walls"] |= any(c.is_about_a_line for c in said) and options["source"] is not None
    with working_on(map_file) as document:
        require_one_file(document)
        # A clue lies in one arena, and holds for what looks alike in all of them.
        board, _ = add_clues(document.board, said)
        copies = copies_for_arenas(board, document.path)
        traced = {path: trace_map(copy, arena=n, **options) for n, path, copy in copies}
        for path, one in traced.items():
            (document if path == document.path else Document.open_or_new(path)).save(one.board)
    return [dataclasses.replace(one, map_file=path) for path, one in traced.items()]


@dataclasses.dataclass(frozen=True)
class _Asked:
    source: Source | None
    count: int | None
    replace: bool
    walls: bool
    places: Sequence[Named]
    clues: Sequence[Clue]
    arena: int | None
    underpasses: Sequence[tuple[XY, XY]]
    keeps_size: bool = False
    needs_own_picture: bool = False

    @property
    def has_clues(self) -> bool:
        return bool(self.clues) or self.arena is not None


def _as_storey(asked: _Asked, board: Map, id_: str | None) -> _Asked:
    """A storey stays in line with the others, and the main picture does not show a cellar."""
    is_unseen = id_ is not None and (board.storey(id_) or 0) < 0 and not board.panels[id_].picture
    if is_unseen and (asked.walls or asked.has_clues or asked.source in ("lines", "colours")):
        cause = f'the storey "{board.panels[id_ or ""].title}" has no picture of its own to trace'
        raise MapkitError(cause, "import one for it: the main picture shows what lies over it")
    others = (m for k, m in panel_maps(board).items() if k != id_ and board.storey(k) is not None)
    is_tied = id_ is not None or any(m.regions or m.walls or m.pits or m.picture for m in others)
    return dataclasses.replace(asked, keeps_size=is_tied, needs_own_picture=is_unseen)


def _trace_and_save(asked: _Asked, progress: Progress, document: Document) -> Traced:
    old = document.board
    _check(old, asked)
    progress("Tracing", 0, 4)
    if asked.source == "colours" and not asked.places and asked.count is None:
        asked = dataclasses.replace(asked, places=places_kept_in(old))
    board, notes = _take_clues(old, asked)
    board, more = trace_walls(board) if asked.walls else (board, [])
    notes += more
    if asked.walls and (before := sum(wall.traced for wall in old.walls.values())):
        notes.append(f"replaced the {counted(before, 'wall')} traced before")
    if asked.source:
        board, more = _trace_regions(board, document.path, asked, progress)
        notes = [*notes, *more]
    board, more = put_underpasses(old, board, asked.underpasses)
    board, notes = follow_ledges(old, board), [*notes, *more]
    if not asked.source and (asked.has_clues or asked.underpasses):
        notes = [*describe_corrections(old, board), *notes]
    walls = tuple(id_ for id_, wall in board.walls.items() if wall.traced and asked.walls)
    board, more = take_ways(board, is_draft=asked.source == "colours", walls=bool(walls))
    notes += more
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
    if asked.source == "colours":
        notes += [*_ask_which_arena(board, asked), *offer_underpasses(board)]
    if walls and not (board.ledges or board.ground.has_heights):
        notes.append("to class the borders by these walls, " + advise("derive-ledges"))
    board = document.save(board).board
    regions = tuple(board.regions) if asked.source else ()
    return Traced(saved_path(document), regions, tuple(notes), board, walls, tuple(doors))


def _take_clues(old: Map, asked: _Asked) -> tuple[Map, list[str]]:
    """Regions that are about to be replaced need no correcting."""
    board = delete_regions(old, old.regions) if asked.source == "colours" else old
    board = board if asked.arena is None else choose_arena(board, asked.arena)
    if asked.source == "colours" and not asked.places:
        board = follow_match_arena(board)
    board, notes = add_clues(board, asked.clues) if asked.clues else (board, [])
    return with_floor_under(board, (place for place, _ in asked.places)), notes


def _ask_which_arena(board: Map, asked: _Asked) -> Iterator[str]:
    if not asked.places and (spots := open_question(board)):
        where = listed(f"{n} at ({x:.0f}, {y:.0f})" for n, (x, y) in enumerate(spots, 1))
        yield f"the picture shows separate arenas, {where}; " + advise("choose-arena")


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
        # The floors that a match shows over this storey or under it are another storey's.
        alone = dataclasses.replace(old, matches=None) if asked.keeps_size else old
        new, notes = trace_colours(alone, count, asked.places, walls=asked.walls, progress=progress)
        return dataclasses.replace(raise_to_floors(new), matches=old.matches), notes
    if asked.source == "level":
        from mapkit.tracing.level3d.regions import trace_level

        return trace_level(old, count, progress)
    sized = _size_to_heightmap(old, may_grow=not asked.keeps_size)
    board, scenery = sources.from_heightmap(sized, count, progress)
    left_out = f"left out {scenery:.0%} of the ground as rocks and cliffs, too rough to stand on"
    if asked.needs_own_picture or not board.picture:
        board = _with_relief(board, file)
    return board, [left_out] if scenery >= 0.005 else []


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
    if asked.has_clues and source not in (None, "colours"):
        cause = "what a picture shows matters only in tracing a screenshot"
        raise MapkitError(cause, advise("trace-from", source="colours"))
    is_correcting = asked.walls or asked.has_clues or asked.underpasses
    if source is None and (count is not None or asked.replace or not is_correcting):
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
    counts = Counter(region.elevation for region in board.regions.values())
    if raised := [f"{counts[high]:,} at elevation {high}" for high in (1, 2) if counts[high]]:
        yield f"raised regions: {listed(raised)}"
    colours = Counter(border.crossing.colour for border in board.borders)
    ways = colours.pop("black", 0)
    if colours:
        kinds = (
            f"{n:,} {colour} ({_WHO_CROSSES[colour]})" for colour, n in sorted(colours.items())
        )
        yield f"borders: {listed(kinds)}"
    # The ways that a match opens have no entries to count, and a note of their own.
    if ways and not (board.matches and board.matches.is_lined_up):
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
