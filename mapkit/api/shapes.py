"""Importing regions and walls from other tools' files."""

import dataclasses
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from mapkit.api.export import restore
from mapkit.api.maps import MapSource, Words, saved_path, word_list, working_on
from mapkit.edits.regions import delete_regions, put_regions
from mapkit.errors import MapkitError, counted, listed, shown
from mapkit.files.disk import absolute
from mapkit.files.document import Document
from mapkit.files.formats import geojson, uvtt
from mapkit.files.formats.choosing import choose_shapes, note_layers
from mapkit.files.formats.drawing import Drawing, HexDrawing, Picture
from mapkit.files.formats.exported import Exported
from mapkit.files.formats.fitting import note_overlaps, on_board, tolerance_for, with_overlaps_cut
from mapkit.files.formats.hexes import hex_table
from mapkit.files.formats.placing import place_drawing
from mapkit.files.formats.reading import read_file
from mapkit.files.formats.regions import regions_from
from mapkit.files.formats.walls import walls_from
from mapkit.files.workspace import PICTURES, keep_copy, workspace_of
from mapkit.game.hexes import with_hex_regions
from mapkit.hints import advise
from mapkit.model import Map, Region, Wall


@dataclasses.dataclass(frozen=True)
class ImportedShapes:
    """The map, the file's format, the ids that came in, and all that was skipped or changed."""

    map_file: Path | None
    format: str
    ids: tuple[str, ...]
    notes: tuple[str, ...]
    board: Map = dataclasses.field(default_factory=Map, repr=False, compare=False)


@dataclasses.dataclass(frozen=True)
class _Job:
    """An import under way."""

    document: Document
    layers: Sequence[str]
    match: Sequence[str]
    replace: bool

    def refuse(self, cause: str) -> MapkitError:
        return MapkitError(cause, advise("import-in-place"), file=self.document.path)

    def result(
        self, board: Map, format_: str, ids: Iterable[str], notes: Iterable[str]
    ) -> ImportedShapes:
        return ImportedShapes(saved_path(self.document), format_, (*ids,), (*notes,), board)


def import_regions(
    map_file: MapSource,
    file: Path | str,
    *,
    layers: Words = (),
    match: Words = (),
    replace: bool = False,
    keep_overlaps: bool = False,
) -> ImportedShapes:
    """Add regions from GeoJSON, SVG, Tiled, labelme or TripleA to a map, made if need be.

    With `replace` the map's own regions go, but one that comes back under its id keeps its keys
    and its borders. With `keep_overlaps`, no region is cut from another. A hexagonal Tiled map
    makes a hex board, and a file from `export_map` comes back whole.
    """
    source = absolute(file)
    with working_on(map_file, create=True) as document, _about(source):
        job, found = _Job(document, word_list(layers), word_list(match), replace), read_file(source)
        if isinstance(found, HexDrawing):
            return _hexes(job, found)
        if isinstance(found, Drawing) or layers or match:
            return _regions(job, _drawing(found), keep_overlaps)
        if (document.board.regions or document.board.walls or document.board.pits) and not replace:
            raise job.refuse("this map already has shapes, and an export is a whole map")
        board, notes = restore(found, source, document)
        return job.result(board, geojson.FORMAT, board.regions, notes)


def import_walls(
    map_file: MapSource,
    file: Path | str,
    *,
    layers: Words = (),
    match: Words = (),
    replace: bool = False,
) -> ImportedShapes:
    """Add walls from Universal VTT, SVG or any other drawing to a map, made if need be."""
    source = absolute(file)
    with working_on(map_file, create=True) as document, _about(source):
        job = _Job(document, word_list(layers), word_list(match), replace)
        drawing, old = _drawing(read_file(source)), document.board
        board, notes = dataclasses.replace(old, walls={}) if replace else old, drawing.notes
        shapes = choose_shapes(drawing, "wall", job.layers, job.match)
        place = place_drawing(drawing, board, notes)
        earlier = old.walls if replace else {}
        walls = walls_from(map(place.of, shapes), place.size, board.walls, earlier, notes)
        _check_new(job, walls, board.walls, "wall", notes)
        if not (layers or match):
            note_layers(shapes, notes)
        board = dataclasses.replace(
            place.onto(board), walls={**board.walls, **{wall.id: wall for wall in walls}}
        )
        board = _save(document, board, place.picture, notes)
        return job.result(board, drawing.format, (wall.id for wall in walls), notes)


def _regions(job: _Job, drawing: Drawing, keep_overlaps: bool) -> ImportedShapes:
    old, notes = job.document.board, drawing.notes
    if drawing.format == uvtt.FORMAT:
        raise MapkitError("Universal VTT holds walls, not regions", advise("import", what="walls"))
    if old.hex and not job.replace:
        raise job.refuse("this is a hex board, whose regions are its hexes")
    board = dataclasses.replace(old, regions={}, hex=None) if job.replace else old
    shapes = choose_shapes(drawing, "region", job.layers, job.match)
    place = place_drawing(drawing, board, notes)
    earlier = old.regions if job.replace else {}
    regions = regions_from(map(place.of, shapes), board.regions, earlier, notes)
    _check_new(job, regions, board.regions, "region", notes)

    tolerance = tolerance_for(regions, old, notes, replacing=job.replace)
    regions = on_board(regions, place.size, tolerance, notes)
    if not keep_overlaps:
        regions = with_overlaps_cut(regions, tolerance, notes, flat=drawing.flat)
    board = dataclasses.replace(put_regions(place.onto(board), regions), tolerance=tolerance)
    board = _without_leavers(old, board, notes)
    note_overlaps(board, notes)
    if not (job.layers or job.match):
        note_layers(shapes, notes)
    board = _save(job.document, board, place.picture, notes)
    return job.result(board, drawing.format, (region.id for region in regions), notes)


def _hexes(job: _Job, drawing: HexDrawing) -> ImportedShapes:
    old, notes = job.document.board, drawing.notes
    if job.match:
        raise MapkitError("hexes have no names to match", "choose them with --layer")
    if old.regions and not job.replace:
        raise job.refuse("this map already has regions, and a hex board has only its hexes")
    board = dataclasses.replace(old, hex=hex_table(drawing, old.hex, job.layers, notes))
    board = _without_leavers(old, with_hex_regions(board), notes)
    board = _save(job.document, board, None if old.picture else drawing.picture, notes)
    return job.result(board, drawing.format, board.regions, notes)


@contextmanager
def _about(source: Path) -> Iterator[None]:
    """Errors in the block that name no file are about the one being imported."""
    try:
        with np.errstate(all="ignore"):  # Wild coordinates are refused in words, not warnings.
            yield
    except MapkitError as error:
        error.file = error.file or source
        raise


def _drawing(found: Drawing | HexDrawing | Exported) -> Drawing:
    if isinstance(found, HexDrawing):
        raise MapkitError("a hexagonal map has hexes, not walls", advise("import", what="regions"))
    return geojson.read_geojson(found.data) if isinstance(found, Exported) else found


def _check_new(
    job: _Job,
    new: Sequence[Region | Wall],
    kept: Mapping[str, Region | Wall],
    noun: str,
    notes: list[str],
) -> None:
    """There must be something to add, and importing a file twice must not double it."""
    if not new:
        skipped = "; ".join(note for note in notes if note.startswith("skipped"))
        needs = "a closed outline" if noun == "region" else "a line or an outline on the board"
        hint = f"a {noun} needs {needs}" + (f"; {skipped}" if skipped else "")
        raise MapkitError(f"there is no {noun} in this file", hint)
    shapes = {part.shape.wkb: part.id for part in kept.values()}
    twins = (part.id if part.id in kept else shapes.get(part.shape.wkb) for part in new)
    if again := list(dict.fromkeys(filter(None, twins))):
        raise job.refuse(
            f"the map already has {counted(len(again), noun)} of these: {listed(again)}"
        )


def _without_leavers(old: Map, new: Map, notes: list[str]) -> Map:
    """Drop what names the regions that did not come back."""
    gone = [id_ for id_ in old.regions if id_ not in new.regions]
    if gone:
        notes.append(f"took away {counted(len(gone), 'region')} not in the file: {listed(gone)}")
    return delete_regions(new, gone) if gone else new


def _save(document: Document, board: Map, picture: Picture | None, notes: list[str]) -> Map:
    changed = document.changed(board)  # The map is checked before anything is copied.
    if picture:
        copy = keep_copy(workspace_of(document.path) / PICTURES, picture.name, picture.content)
        changed = changed.changed(dataclasses.replace(changed.board, picture=copy))
        notes.insert(0, f"took the picture, {picture.size[0]} × {picture.size[1]}: {shown(copy)}")
    return changed.save().board
