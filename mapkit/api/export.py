"""Exporting a map as GeoJSON, and restoring one from that."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from mapkit.api.maps import MapSource, working_on
from mapkit.errors import MapkitError, shown
from mapkit.files.disk import absolute, read_bytes, write_bytes
from mapkit.files.document import Document
from mapkit.files.drawings.exported import Exported, export_geojson, restore_map
from mapkit.files.drawings.pictures import local_file
from mapkit.files.level3d.copies import LEVELS, keep_level
from mapkit.files.level3d.reading import read_level
from mapkit.files.level3d.storeys import read_storeys
from mapkit.files.pictures import picture_size
from mapkit.files.workspace import HEIGHTMAPS, PICTURES, keep_copy, output_path, workspace_of
from mapkit.model import Map

_ENDINGS = (".geojson", ".json")


def export_map(map_file: MapSource, output: Path | str | None = None) -> Path:
    """Write a whole map as GeoJSON, by default to `output/NAME.geojson`, and return its path."""
    with working_on(map_file) as document:
        path = absolute(output) if output else output_path(document.path, _ENDINGS[0])
        if path.suffix.lower() not in _ENDINGS:
            hint = "end its name in .geojson; `mapkit render` makes PDF, SVG and PNG"
            raise MapkitError("a map is exported as GeoJSON", hint, file=path)
        write_bytes(path, export_geojson(document.board, path.parent).encode())
    return path


def restore(export: Exported, source: Path, document: Document) -> tuple[Map, list[str]]:
    """Save an exported map into a document, with its picture and heightmap in the workspace."""
    workspace, old = workspace_of(document.path), document.board
    folders = {"picture": workspace / PICTURES, "heightmap": workspace / HEIGHTMAPS}
    own = {"picture": old.picture, "heightmap": old.heightmap and old.heightmap.file}
    folders |= dict.fromkeys(("level", "list of storeys"), workspace / LEVELS)
    if old.level:
        own |= {"level": old.level.file, "list of storeys": old.level.storeys}
    notes: list[str] = []
    outside: set[Path] = set()

    def find(panel: str | None, what: str, reference: str) -> Path:
        try:
            path = _require_kind_of_file(what, local_file(reference, source.parent))
        except MapkitError as error:
            name = reference.replace("\\", "/").rstrip("/.").rpartition("/")[2] or what
            had = None if panel else own.get(what)
            path = had or folders[what] / name
            then = "the map has" if had else "put it at"
            notes.append(
                f'the {what} "{reference}" was not taken: {error.cause}; {then} {shown(path)}'
            )
        else:
            outside.update(() if path.is_relative_to(workspace) else [path])
        return path

    def kept(what: str, path: Path) -> Path:
        return keep_copy(folders[what], path.name, read_bytes(path)) if path in outside else path

    board = restore_map(export, document.path.parent, find)
    picture = kept("picture", board.picture) if board.picture else old.picture
    heightmap = old.heightmap
    if board.heightmap:
        heightmap = replace(board.heightmap, file=kept("heightmap", board.heightmap.file))
    panels = dict(board.panels)
    for id_, panel in board.panels.items():
        heights = panel.heightmap
        if heights and heights.file:
            heights = replace(heights, file=kept("heightmap", heights.file))
        own_picture = panel.picture and kept("picture", panel.picture)
        panels[id_] = replace(panel, picture=own_picture, heightmap=heights)
    if level := board.level:
        file = (
            keep_level(workspace, read_level(level.file).links)
            if level.file in outside
            else level.file
        )
        storeys = level.storeys and kept("list of storeys", level.storeys)
        board = replace(board, level=replace(level, file=file, storeys=storeys))
    marks = {
        tag: replace(mark, symbol=kept("picture", mark.symbol))
        if isinstance(mark.symbol, Path)
        else mark
        for tag, mark in board.marks.items()
    }
    board = replace(board, picture=picture, heightmap=heightmap, panels=panels, marks=marks)
    return document.save(board).board, notes


def _require_kind_of_file(what: str, path: Path) -> Path:
    """Only what reads as the kind of file that it should be is ever copied."""
    if what == "picture":
        picture_size(path)
    elif what == "level":
        read_level(path)
    elif what == "list of storeys":
        read_storeys(path, np.eye(3))
    else:
        from mapkit.files.samples import read_samples

        read_samples(path)
    return path
