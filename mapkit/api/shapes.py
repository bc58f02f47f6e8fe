"""Importing regions and walls from other tools' files."""

import dataclasses
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import numpy as np

from mapkit.api.export import restore
from mapkit.api.maps import MapSource, Words, saved_path, word_list, working_on
from mapkit.api.notes import WithNotes
from mapkit.api.panels import choose_panel
from mapkit.edits.on_panel import edit_panel, put_panel_map
from mapkit.edits.regions import delete_regions, put_regions
from mapkit.edits.stages import stage_costs
from mapkit.errors import MapkitError, counted, listed, shown
from mapkit.files.disk import absolute
from mapkit.files.document import Document
from mapkit.files.drawings import geojson, uvtt
from mapkit.files.drawings.detection import read_file
from mapkit.files.drawings.drawing import Drawing, HexDrawing, Picture, Skipped
from mapkit.files.drawings.exported import Exported, one_panel_of
from mapkit.files.drawings.hexes import hex_table
from mapkit.files.drawings.pages import PanelDrawing, assign_panels
from mapkit.files.drawings.placement import place_drawing
from mapkit.files.drawings.properties import name_by_property
from mapkit.files.drawings.region_fit import (
    note_overlaps,
    on_board,
    tolerance_for,
    with_overlaps_cut,
)
from mapkit.files.drawings.regions import regions_from
from mapkit.files.drawings.shape_selection import choose_shapes, note_layers
from mapkit.files.drawings.walls import walls_from
from mapkit.files.drawings.wrapping import find_pairs_across_edges
from mapkit.files.workspace import PICTURES, keep_copy, workspace_of
from mapkit.game.graph import Graph
from mapkit.game.hexes import with_hex_regions
from mapkit.hints import advise
from mapkit.model import Link, Map, Region, Wall
from mapkit.model.panels import panel_map


@dataclasses.dataclass(frozen=True)
class ImportedShapes(WithNotes):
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
    panel: str | None
    storey: int | None

    def refuse(self, cause: str) -> MapkitError:
        return MapkitError(cause, advise("import-in-place"), file=self.document.path)

    def result(
        self, board: Map, format_: str, ids: Iterable[str], notes: Iterable[str]
    ) -> ImportedShapes:
        return ImportedShapes(saved_path(self.document), format_, (*ids,), (*notes,), board)


_Added = tuple[Map, Picture | None] | None
"""One panel with a page's shapes and the picture that it takes, unless the page had none."""
_Adder = Callable[[_Job, Map, PanelDrawing], _Added]


def import_regions(
    map_file: MapSource,
    file: Path | str,
    *,
    layers: Words = (),
    match: Words = (),
    replace: bool = False,
    keep_overlaps: bool = False,
    name_from: str | None = None,
    panel: str | None = None,
    storey: int | None = None,
) -> ImportedShapes:
    """Add regions from GeoJSON, SVG, Tiled, labelme or TripleA to a map, made if need be.

    With `replace` the map's own regions go, but one that comes back under its id keeps its keys
    and its borders. With `keep_overlaps`, no region is cut from another. A hexagonal Tiled map
    makes a hex board, and a file from `export_map` comes back whole. `name_from` is the property
    that holds the names. A drawing's further pages become panels.
    """
    source = absolute(file)
    with working_on(map_file, create=True) as document, _about(source):
        job, found = (
            _Job(document, word_list(layers), word_list(match), replace, panel, storey),
            read_file(source),
        )
        on_panel = panel is not None or storey
        if isinstance(found, HexDrawing):
            if on_panel or document.board.panels:
                raise MapkitError("a hex board cannot have panels", "import it into a new map")
            return _hexes(job, found)
        if isinstance(found, Drawing) or layers or match or name_from or on_panel:
            return _regions(job, _require_drawing(found, name_from, job), keep_overlaps)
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
    name_from: str | None = None,
    panel: str | None = None,
    storey: int | None = None,
) -> ImportedShapes:
    """Add walls from Universal VTT, SVG or any other drawing to a map, made if need be."""
    source = absolute(file)
    with working_on(map_file, create=True) as document, _about(source):
        job = _Job(document, word_list(layers), word_list(match), replace, panel, storey)
        return _add_pages(
            job, _require_drawing(read_file(source), name_from, job), "wall", _add_walls
        )


def _regions(job: _Job, drawing: Drawing, keep_overlaps: bool) -> ImportedShapes:
    if drawing.format == uvtt.FORMAT:
        raise MapkitError("Universal VTT holds walls, not regions", advise("import", what="walls"))
    if not (job.document.board.kind.has_own_shapes or job.replace):
        raise job.refuse("this is a hex board, whose regions are its hexes")
    return _add_pages(job, drawing, "region", partial(_add_regions, keep_overlaps=keep_overlaps))


def _add_pages(job: _Job, drawing: Drawing, noun: str, add: _Adder) -> ImportedShapes:
    """Add the chosen shapes of each page to its panel, and save."""
    board, notes, narrowed = job.document.board, drawing.notes, bool(job.layers or job.match)
    chosen = choose_shapes(drawing, noun, job.layers, job.match)
    board, first, said = choose_panel(board, job.panel, job.storey, create=True)
    notes += said
    ids: list[str] = []
    pictures: dict[str | None, Picture | None] = {}
    for page in assign_panels(drawing, chosen, board, narrowed=narrowed):
        id_ = page.panel.id if page.panel else first
        more = {page.panel.id: page.panel} if page.panel else {}
        whole = dataclasses.replace(board, panels={**board.panels, **more})
        old = panel_map(whole, id_)
        added = add(job, old, page)
        if added:
            board, pictures[id_] = put_panel_map(whole, id_, added[0], afresh=True), added[1]
            new = panel_map(board, id_)
            before, after = (m.regions if noun == "region" else m.walls for m in (old, new))
            drawn = added[0].regions if noun == "region" else added[0].walls
            if moves := [f"{a} is {b}" for a, b in zip(drawn, after, strict=True) if a != b]:
                notes.append(f"another panel has some of these ids, so {listed(moves)}")
            ids += [own for own in after if job.replace or own not in before]
    if not ids:
        skipped = "; ".join(note for note in notes if isinstance(note, Skipped))
        needs = "a closed outline" if noun == "region" else "a line or an outline on the board"
        hint = f"a {noun} needs {needs}" + (f"; {skipped}" if skipped else "")
        raise MapkitError(f"there is no {noun} in this file", hint)
    if not narrowed:
        note_layers(chosen, notes)
    board = _save(job.document, board, pictures, notes)
    return job.result(board, drawing.format, ids, dict.fromkeys(notes))


def _add_walls(job: _Job, old: Map, page: PanelDrawing) -> _Added:
    board, notes = dataclasses.replace(old, walls={}) if job.replace else old, page.drawing.notes
    place = place_drawing(page.drawing, board, notes)
    earlier = old.walls if job.replace else {}
    walls = walls_from(map(place.of, page.shapes), place.size, board.walls, earlier, notes)
    if not walls:
        return None
    _check_new(job, walls, board.walls, "wall")
    together = {**board.walls, **{wall.id: wall for wall in walls}}
    return dataclasses.replace(place.onto(board), walls=together), place.picture


def _add_regions(job: _Job, old: Map, page: PanelDrawing, *, keep_overlaps: bool) -> _Added:
    drawing, notes = page.drawing, page.drawing.notes
    board = dataclasses.replace(old, regions={}, hex=None) if job.replace else old
    place = place_drawing(drawing, board, notes)
    earlier = old.regions if job.replace else {}
    regions = regions_from(map(place.of, page.shapes), board.regions, earlier, notes)
    if not regions:
        return None
    _check_new(job, regions, board.regions, "region")

    tolerance = tolerance_for(regions, old, notes, replacing=job.replace)
    regions = on_board(regions, place.size, tolerance, notes)
    if not keep_overlaps:
        regions = with_overlaps_cut(regions, tolerance, notes, flat=drawing.flat)
    board = dataclasses.replace(put_regions(place.onto(board), regions), tolerance=tolerance)
    board = _without_leavers(old, board, notes)
    note_overlaps(board, notes)
    return _join_edges(board, drawing.wraps, notes), place.picture


def _join_edges(board: Map, axes: Sequence[int], notes: list[str]) -> Map:
    if not axes:
        return board
    joined = {edge.between for edge in Graph(board).edges}
    links = [Link(two) for two in find_pairs_across_edges(board, axes) if two not in joined]
    if links:
        notes.append(f"the map wraps round, so its edges got {counted(len(links), 'link')}")
    return dataclasses.replace(board, links=(*board.links, *links))


def _hexes(job: _Job, drawing: HexDrawing) -> ImportedShapes:
    old, notes = job.document.board, drawing.notes
    if job.match:
        raise MapkitError("hexes have no names to match", advise("choose-layer"))
    if old.regions and not job.replace:
        raise job.refuse("this map already has regions, and a hex board has only its hexes")
    board = dataclasses.replace(old, hex=hex_table(drawing, old, job.layers, notes))
    board = _without_leavers(old, with_hex_regions(board), notes)
    board = _save(job.document, board, {None: None if old.picture else drawing.picture}, notes)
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


def _require_drawing(
    found: Drawing | HexDrawing | Exported, name_from: str | None, job: _Job
) -> Drawing:
    if isinstance(found, HexDrawing):
        raise MapkitError("a hexagonal map has hexes, not walls", advise("import", what="regions"))
    if isinstance(found, Exported):
        panel = choose_panel(job.document.board, job.panel, job.storey, create=True)[1]
        data, notes = one_panel_of(found, panel)
        drawing = geojson.read_geojson(data)
        drawing.notes += notes
    else:
        drawing = found
    if name_from:
        drawing.shapes = name_by_property(drawing.shapes, name_from)
    elif drawing.format == geojson.FORMAT:
        geojson.name_by_likeliest_column(drawing)
    return drawing


def _check_new(
    job: _Job,
    new: Sequence[Region | Wall],
    kept: Mapping[str, Region | Wall],
    noun: str,
) -> None:
    """Importing a file twice must not double it."""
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
        new = delete_regions(new, gone)
    notes += stage_costs(old, new)
    return new


def _save(
    document: Document, board: Map, pictures: Mapping[str | None, Picture | None], notes: list[str]
) -> Map:
    """Save the board with a picture for each of some panels."""
    changed = document.changed(board)  # The map is checked before anything is copied.
    taken = []
    for id_, picture in pictures.items():
        if picture:
            copy = keep_copy(workspace_of(document.path) / PICTURES, picture.name, picture.content)
            pictured = edit_panel(changed.board, id_, partial(dataclasses.replace, picture=copy))
            changed = changed.changed(pictured)
            taken.append(f"took the picture, {picture.size[0]} × {picture.size[1]}: {shown(copy)}")
    notes[:0] = taken
    return changed.save().board
