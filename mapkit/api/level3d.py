"""Bringing a 3D level into a map."""

import io
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

import numpy as np

from mapkit.api import level_notes
from mapkit.api.imported import Imported
from mapkit.api.maps import MapSource, Words, saved_path, word_list, working_on
from mapkit.edits.level3d import fit_storeys
from mapkit.errors import MapkitError, did_you_mean, listed
from mapkit.files.disk import absolute
from mapkit.files.level3d.copies import LEVELS, keep_level
from mapkit.files.level3d.reading import LevelFile, read_level
from mapkit.files.level3d.storeys import format_storeys
from mapkit.files.pictures import board_size
from mapkit.files.toml.tables import check_table
from mapkit.files.workspace import PICTURES, keep_copy, workspace_of
from mapkit.geometry.shapes import Floats
from mapkit.level3d import size_and_axis
from mapkit.level3d.names import is_named
from mapkit.level3d.paint import Paint
from mapkit.level3d.picture import draw_storey
from mapkit.level3d.placing import anchor_level, anchors_of, frame_level
from mapkit.level3d.reimport import check_remembered, follow_level, is_correction
from mapkit.level3d.solid import Solid, plan_matrix
from mapkit.level3d.survey import Survey
from mapkit.model import Level, Map
from mapkit.progress import Progress, silent

UNITS = {"m": 1.0, "cm": 0.01, "mm": 0.001, "in": 0.0254, "ft": 0.3048}


def import_level(
    map_file: MapSource,
    file: Path | str | None = None,
    *,
    up: Literal["y", "z"] | None = None,
    unit: float | str | None = None,
    without: Words | None = None,
    see_through: Words | None = None,
    headroom: float | None = None,
    step: float | None = None,
    slope: float | None = None,
    progress: Progress = silent,
) -> Imported:
    """Copy a 3D level into the workspace, and give the map, made if need be, its storeys' pictures.

    `unit` is the metres in one of the file's units, or a name such as `"cm"`. `without` leaves out
    the parts with any of these words in their names, and `see_through` lets sight pass them.
    What is not given stays as the map has it, the file too, and regions stay where they are on
    the level.
    """
    given: dict[str, Any] = {"up": up and up.lower(), "unit": _metres_in(unit)}
    given |= {"headroom": headroom, "step": step, "slope": slope}
    for key, words in (("without", without), ("see_through", see_through)):
        given[key] = None if words is None else tuple(filter(str.strip, word_list(words)))
    given = {key: value for key, value in given.items() if value is not None}
    with working_on(map_file, create=True) as document:
        old, workspace = document.board, workspace_of(document.path)
        old.kind.require("add a 3D level")
        if file is not None:
            source = absolute(file)
        elif old.level:
            source = old.level.file
        else:
            raise MapkitError("this map has no 3D level yet", "name a glTF, OBJ, PLY or STL file")
        level = _check_settings(replace(old.level or Level(source), file=source, **given))
        progress("Finding the floors", 0, 1)
        read = read_level(source)
        unsaid = [key for key in ("unit", "up") if key not in given]
        assumed = [] if old.level else unsaid
        _check_names(read, (*given.get("without", ()), *given.get("see_through", ())))
        level = _check_assumptions(read, level, assumed)
        if old.level:
            check_remembered(old.level, level, read, unsaid)
        survey, board, matrix, stayed = _place_level(old, level, read)
        notes = [*level_notes.describe_size(survey, assumed), *level_notes.describe_floors(survey)]
        if stayed and (old.size or old.picture) and board.size != board_size(old):
            notes.append("the level has grown, so the picture is larger; shapes moved with it")
        paint = Paint(survey.solid, matrix)
        board = _store(board, survey, matrix, paint, workspace, document.path.stem, progress)
        notes += level_notes.describe_parts(survey, paint.unreadable)
        notes += level_notes.describe_lost_pictures(old, board)
        notes += level_notes.describe_regions(board, again=stayed)
        if old.heightmap and not old.level:
            notes.append("the level now outranks the heightmap")
        board = document.save(board).board
    assert board.level
    width, height = board_size(board)
    size = round(width), round(height)
    return Imported(saved_path(document), board.level.file, size, tuple(notes), board)


def _check_settings(level: Level) -> Level:
    """Options are held to the rules of the file."""
    checked = check_table(Level, vars(level) | {"file": "level", "storeys": None})
    return replace(checked, file=level.file, storeys=level.storeys)


def _metres_in(unit: float | str | None) -> float | None:
    if not isinstance(unit, str):
        return unit
    try:
        return UNITS.get(unit.strip().lower()) or float(unit.replace(",", "."))
    except ValueError:
        hint = f"give the metres in one unit, such as 0.03125, or {listed(UNITS, joiner='or')}"
        raise MapkitError(f'"{unit}" is not a unit', hint) from None


def _check_names(read: LevelFile, patterns: tuple[str, ...]) -> None:
    parts = read.mesh.parts
    for pattern in patterns:
        if not any(is_named(part, pattern) for part in parts):
            names = sorted({name for p in parts for name in (*p.names, p.material.name) if name})
            hint = f"its parts are {listed(names, 12)}" if names else "its parts have no names"
            hint = did_you_mean(pattern, names) or hint
            if any(is_named(part, f"*{pattern}*") for part in parts):
                hint = f'write "*{pattern}*" to find it within a longer word'
            cause = f'no part of the level has "{pattern}" in its name'
            raise MapkitError(cause, hint, file=read.links.level)


def _check_assumptions(read: LevelFile, level: Level, assumed: list[str]) -> Level:
    """glTF has y up, and so has OBJ by custom. PLY and STL have no custom, so the shape decides."""
    solid = Solid(read.mesh, level)
    plain = level.file.suffix.lower() in (".ply", ".stl")
    if "up" in assumed and plain and size_and_axis.lies_on_its_side(solid, level, surely=False):
        level = replace(level, up="z")
        solid = Solid(read.mesh, level)
    if "unit" in assumed:
        size_and_axis.check_unit(solid, level)
    if "up" in assumed:
        size_and_axis.check_up(solid, level)
    return level


def _place_level(old: Map, level: Level, read: LevelFile) -> tuple[Survey, Map, Floats, bool]:
    """The survey, the board with the size of its picture, the matrix from plan space to that, and
    whether the board's shapes still lie where they did on the level.
    """
    was = None
    if old.regions or old.walls or old.pits:
        old = anchor_level(old) if old.level and old.level.file.is_file() else old
        was = old.level
    if was and is_correction(was, level, read):
        level = replace(level, levels=())
        was = replace(was, unit=level.unit) if was.up == level.up else None
    if was:
        return *follow_level(old, was, level, read), True
    survey = Survey(replace(level, levels=()), read, np.empty((0, 4)))
    matrix, size = frame_level(survey)
    return survey, replace(old, size=size), matrix, False


def _store(
    board: Map,
    survey: Survey,
    matrix: Floats,
    paint: Paint,
    workspace: Path,
    name: str,
    progress: Progress,
) -> Map:
    """Write the pictures, the level and its storeys into the workspace, and name them."""
    level, numbers = survey.level, survey.storeys.numbers
    width, height = board_size(board)
    board, panels = fit_storeys(board, numbers)
    drawn, size = {}, (round(width), round(height))
    for done, storey in enumerate(panels):
        progress("Drawing the storeys", done, len(panels))
        drawn[storey] = content = io.BytesIO()
        draw_storey(survey, storey, matrix, size, paint).save(content, "JPEG", quality=88)
    # Nothing is written until all are drawn, so that Ctrl+C or Stop leaves no stray picture.
    progress("Drawing the storeys", len(panels), len(panels))
    pictures = {}
    for storey, content in drawn.items():
        file = f"{name}_{panels[storey]}.jpg" if storey else f"{name}.jpg"
        pictures[panels[storey]] = keep_copy(workspace / PICTURES, file, content.getvalue())
    storeys = format_storeys(survey.storeys.samples, plan_matrix(level))
    level = replace(
        level,
        file=keep_level(workspace, survey.file.links),
        anchors=anchors_of(level, matrix, (width, height)),
        storeys=keep_copy(workspace / LEVELS, f"{name}_storeys.csv", storeys),
    )
    return replace(
        board,
        level=level,
        picture=pictures[None],
        panels={
            id_: replace(panel, picture=pictures[id_], size=None) if id_ in pictures else panel
            for id_, panel in board.panels.items()
        },
    )
