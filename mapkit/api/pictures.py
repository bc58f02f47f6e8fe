"""Bringing a screenshot into a map, and reframing the one that it has."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
import shapely
from PIL import Image

from mapkit.api.imported import Imported
from mapkit.api.maps import MapSource, saved_path, working_on
from mapkit.api.panels import choose_panel
from mapkit.edits.camera import record_middle_row
from mapkit.edits.framing import reframe
from mapkit.errors import MapkitError, counted, listed
from mapkit.files import framing
from mapkit.files.disk import absolute, read_bytes
from mapkit.files.framing import Frame
from mapkit.files.heightmaps import read_heights
from mapkit.files.pictures import board_size, open_picture, picture_size
from mapkit.files.turned_pictures import turn_further
from mapkit.files.workspace import PICTURES, keep_copy, workspace_of
from mapkit.game.graph import border_lengths
from mapkit.geometry.shapes import Floats
from mapkit.geometry.transforms import corners, scaling, transform_points
from mapkit.hints import advise
from mapkit.model import Map

# Turning blurs a picture a little and slants its walls, so it must save this much paper.
_WORTH_TURNING = 1.03


class Reframing(NamedTuple):
    """What was done to a picture of some size."""

    size: tuple[int, int]
    cut: Frame
    turn: Frame
    degrees: float = 0.0
    """How much further it was turned, if that was all."""


def import_picture(
    map_file: MapSource,
    files: Sequence[Path | str] | Path | str = (),
    *,
    crop: Sequence[float] | None = None,
    rotate: float | Literal["auto"] | None = None,
    rectify: Sequence[float] | None = None,
    panel: str | None = None,
    storey: int | None = None,
    separate: bool = False,
) -> Imported:
    """Copy a screenshot into the workspace, upright, and name it in the map, made if need be.

    Several files are joined into one; with none, the map's own picture is taken. It is cropped to
    (left, top, right, bottom) or flattened from four corners (x, y, x, y, …), and then turned
    clockwise. Shapes that were traced on it move with it. It may be a `panel`'s or a `storey`'s.
    With `separate`, each file is a view of its own.
    """
    from mapkit.api import panel_pictures

    with working_on(map_file, create=True) as document:
        sources = [Path(file) for file in ([files] if isinstance(files, Path | str) else files)]
        if separate and (panel is not None or storey or not sources):
            hint = "give the files, and no panel or storey"
            raise MapkitError("each separate view is a file, and is named after it", hint)
        path = document.path
        bring = partial(with_picture, path, crop=crop, rotate=rotate, rectify=rectify)
        board, id_, notes = choose_panel(document.board, panel, storey, create=bool(sources))
        if separate:
            board, imported = panel_pictures.with_separate_views(path, board, sources, bring)
        else:
            board, imported = panel_pictures.with_panel_picture(path, board, id_, sources, bring)
        imported = replace(imported, notes=(*notes, *imported.notes))
        board = document.save(board).board
    return replace(imported, map_file=saved_path(document), board=board)


def with_picture(
    map_path: Path,
    board: Map,
    files: list[Path],
    crop: Sequence[float] | None = None,
    rotate: float | Literal["auto"] | None = None,
    rectify: Sequence[float] | None = None,
) -> tuple[Map, Imported, Reframing | None]:
    """Store the picture in the map's workspace, and give the board that has it, unsaved."""
    sources = [absolute(file) for file in files] or ([board.picture] if board.picture else [])
    if not sources:
        raise MapkitError("this map has no picture yet", "name a screenshot to import")
    if not (files or crop or rectify) and rotate and rotate != "auto":
        copy, frame = turn_further(sources[0], rotate, workspace_of(map_path) / PICTURES)
        size = picture_size(sources[0])
        board, told = follow_frame(board, size, frame)
        imported = Imported(map_path, copy, frame.size, tuple(told))
        further = Reframing(size, _cut(size, None, None), frame, rotate)
        return replace(board, picture=copy), imported, further
    whole = open_picture(sources[0]) if len(sources) == 1 else framing.stitch_screenshots(sources)
    # Cut first and then turn, or the turned picture's corners would bring back what was cut off.
    cut = _cut(whole.size, crop, rectify)
    part = framing.apply_frame(whole, cut)
    turn = (
        _least_paper(part)
        if rotate == "auto"
        else framing.turn_frame(rotate or 0, corners(*cut.size))
    )
    picture, frame = framing.apply_frame(part, turn), cut.then(turn)
    changed = picture is not whole or len(sources) > 1
    content, ending = framing.bytes_to_store(sources[0], picture, changed=changed)
    old = board.picture if board.picture and board.picture.is_file() else None
    notes: list[str] = []
    reframing = None
    if not old or read_bytes(old) != content:
        reframing = Reframing(whole.size, cut, turn)
        board, notes = follow_frame(board, whole.size, frame)
        if (
            board.regions
            and board.kind.has_own_shapes
            and old
            and not _same_view(old, sources, whole)
        ):
            notes.append("the regions were traced on another view, so check that they fit this one")
    copy = keep_copy(workspace_of(map_path) / PICTURES, sources[0].stem + ending, content)
    imported = Imported(map_path, copy, frame.size, tuple(notes))
    return replace(board, picture=copy), imported, reframing


def _cut(
    size: tuple[int, int], crop: Sequence[float] | None, rectify: Sequence[float] | None
) -> Frame:
    if crop and rectify:
        raise MapkitError(
            "a picture that is flattened is cropped to its four points",
            advise("leave-out", option="crop"),
        )
    return (
        framing.flatten_frame(rectify)
        if rectify
        else framing.crop_frame(crop or (0, 0, *size), size)
    )


def _least_paper(picture: Image.Image) -> Frame:
    """Lay the smallest rectangle round the level on its long side, and keep only that."""
    from mapkit.tracing.foreground import level_outline

    level = level_outline(picture).convex_hull
    if level.is_empty:
        raise MapkitError("the picture is all transparent, so it has no level", "give an angle")
    level = level.buffer(math.sqrt(level.area) / 50, quad_segs=2)
    level = level.intersection(shapely.box(0, 0, *picture.size))
    smallest = shapely.oriented_envelope(level)
    if level.envelope.area < smallest.area * _WORTH_TURNING:
        return framing.crop_frame(level.bounds, picture.size)
    sides = np.diff(shapely.get_coordinates(smallest)[:3], axis=0)
    x, y = max(sides.tolist(), key=lambda side: math.hypot(*side))
    degrees = (90 - math.degrees(math.atan2(y, x))) % 180 - 90
    return framing.turn_frame(round(degrees, 1), shapely.get_coordinates(level))


def _same_view(old: Path, sources: list[Path], picture: Image.Image) -> bool:
    try:
        return sources == [old] or framing.alike(open_picture(old, longest=256), picture)
    except MapkitError:  # A damaged picture must not stop its own replacement.
        return True


def follow_frame(board: Map, size: tuple[int, int], frame: Frame) -> tuple[Map, list[str]]:
    """Move what is on the board into the frame, if the board was laid out on this picture."""
    if not board.kind.has_own_shapes:
        return reframe(board, frame.matrix, frame.size), []
    if not (board.regions or board.walls or board.pits or board.picture):
        return replace(board, size=None), []
    old = board_size(board) if board.size or (board.picture and board.picture.is_file()) else size
    zoom = size[0] / old[0]
    if abs(old[1] * zoom - size[1]) > max(zoom, 1):
        note = f"the old picture was {old[0]:g} × {old[1]:g}, so the regions were left as they were"
        return reframe(board, np.eye(3), frame.size), [note] if board.regions else []
    matrix = frame.matrix @ scaling(zoom, zoom)
    if np.array_equal(matrix, np.eye(3)) and frame.size == old:
        return board, []
    if board.level:
        from mapkit.level3d.placing import anchor_level

        board = anchor_level(board)
    moved = _with_anchors(
        board, reframe(record_middle_row(board, old), matrix, frame.size), matrix, frame.size
    )
    moved = _scale_lengths(moved, zoom, frame.size[0] / size[0])
    return moved, list(_consequences(board, moved, frame.size)) if board.regions else []


def _consequences(old: Map, new: Map, size: tuple[int, int]) -> Iterator[str]:
    inside = shapely.box(0, 0, *size).buffer(new.tolerance)
    cut = sum(not inside.covers(region.shape.envelope) for region in new.regions.values())
    note = f"moved {counted(len(new.regions), 'region')} with the picture"
    yield note + (f"; {cut} now reach past its edge" if cut else "")
    # Stretching, or even rounding, can carry a gap across the tolerance.
    before, after = border_lengths(old).keys(), border_lengths(new).keys()
    for pairs, state in ((before - after, "no longer"), (after - before, "now")):
        if pairs:
            names = listed(f"{a}/{b}" for a, b in sorted(pairs))
            yield f"this changes play: {names} {state} share a border"


def _with_anchors(old: Map, new: Map, matrix: Floats, size: tuple[int, int]) -> Map:
    """Pin the heightmap to the same ground as before."""
    if not old.heightmap:
        return new
    points = corners(*size)
    to_heightmap = read_heights(old).matrix @ np.linalg.inv(matrix)
    anchors = np.hstack([points, transform_points(to_heightmap, points).round(3) + 0.0]).tolist()
    return replace(new, heightmap=replace(old.heightmap, anchors=tuple(map(tuple, anchors))))


def _scale_lengths(board: Map, zoom: float, share_of_width: float) -> Map:
    """Keep lengths in pixels as long on the ground, and the printed regions as large."""
    crack, width = board.sight.crack, board.print.width
    return replace(
        board,
        tolerance=round(board.tolerance * zoom, 3),
        sight=replace(board.sight, crack=crack and round(crack * zoom, 3)),
        print=replace(board.print, width=width and round(width * share_of_width, 2)),
    )
