"""Bringing a screenshot into a map, and reframing the one that it has."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal

import numpy as np
import shapely
from PIL import Image

from mapkit.api import panel_pictures
from mapkit.api.imported import Imported
from mapkit.api.maps import MapSource, saved_path, working_on
from mapkit.api.panels import choose_panel
from mapkit.api.reframing import PAST_THE_EDGE, Reframing, follow_frame
from mapkit.edits.camera import settle_sight_source
from mapkit.edits.cropping import describe_trimming, trim_to_picture
from mapkit.edits.on_panel import edit_panel
from mapkit.errors import MapkitError
from mapkit.files import framing
from mapkit.files.disk import absolute, read_bytes
from mapkit.files.framing import Frame
from mapkit.files.pictures import board_size, open_picture, picture_size
from mapkit.files.turned_pictures import turn_further
from mapkit.files.workspace import PICTURES, keep_copy, workspace_of
from mapkit.geometry.transforms import corners
from mapkit.hints import advise
from mapkit.model import Map
from mapkit.model.panels import panel_map, panel_maps

# Turning blurs a picture a little and slants its walls, so it must save this much paper.
_WORTH_TURNING = 1.03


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
    clockwise. Shapes that were traced on it move with it, and are cut off where it is. It may
    be a `panel`'s or a `storey`'s. With `separate`, each file is a view of its own.
    """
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
        notes = [*notes, *imported.notes]
        if not sources and (crop or rectify or rotate == "auto"):
            board, trimmed = _trim_panels(document.board, board)
            notes = [*(note for note in notes if PAST_THE_EDGE not in note), *trimmed]
        imported = replace(imported, notes=tuple(notes))
        board = settle_sight_source(document.board, board)
        board = document.save(board).board
    return replace(imported, map_file=saved_path(document), board=board)


def _trim_panels(before: Map, board: Map) -> tuple[Map, list[str]]:
    """Take off each picture that was cropped whatever now lies outside it."""
    whole = board
    for id_, alone in panel_maps(whole).items():
        if alone.picture != panel_map(before, id_).picture:
            board = edit_panel(board, id_, partial(trim_to_picture, size=board_size(alone)))
    return board, list(describe_trimming(whole, board))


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
        is_traced = bool(board.regions) and board.kind.has_own_shapes
        if (
            old
            and (is_traced or board.camera or board.camera_box or board.clues)
            and not _same_view(old, sources, whole)
        ):
            if is_traced:
                notes.append(
                    "the regions were traced on another view, so check that they fit this one"
                )
            if board.clues:
                board = replace(board, clues=())
                notes.append("the clues were about the old picture, so they were dropped")
            if board.camera or board.camera_box:
                board = replace(board, camera=None, camera_box=None)
                notes.append("the camera was fitted to the old picture, so fit one to this")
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
