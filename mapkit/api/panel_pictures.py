"""Importing pictures into a board with panels, whose storeys must stay in line with each other."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from mapkit.api.imported import Imported
from mapkit.api.reframing import Reframing, follow_frame
from mapkit.edits.on_panel import put_panel_map
from mapkit.edits.panels import change_panel, put_panel
from mapkit.files import framing
from mapkit.files.pictures import board_size, open_picture, picture_size
from mapkit.files.turned_pictures import turn_further
from mapkit.files.workspace import PICTURES, keep_copy, workspace_of
from mapkit.model import Link, Map, Panel, id_from
from mapkit.model.panels import link_place, panel_map, with_link_places

Importer = Callable[[Map, list[Path]], tuple[Map, Imported, Reframing | None]]
"""`with_picture`, given its map's path and how to frame the picture."""


def with_panel_picture(
    path: Path, board: Map, id_: str | None, files: list[Path], bring: Importer
) -> tuple[Map, Imported]:
    """With no file, a storey is cropped or turned with all the others."""
    if board.storey(id_) is None:
        alone = panel_map(board, id_)
        moved, imported, _ = bring(_with_ways_out(board, alone, {id_}), files)
        # The scale is the main picture's, whatever becomes of this one.
        moved = replace(moved, tolerance=alone.tolerance, print=alone.print, sight=alone.sight)
        return _put_moved(board, id_, moved), imported
    if id_ is not None and files:
        _, imported, _ = bring(Map(), files)
        board, notes = _lay_in_line(board, id_, imported.file)
        return board, replace(imported, notes=(*notes, *imported.notes))
    return _with_main_picture(path, board, files, bring)


def with_separate_views(
    path: Path, board: Map, files: Sequence[Path], bring: Importer
) -> tuple[Map, Imported]:
    """Each file as a panel named after it. The first is the main picture, if there is none."""
    results, notes = [], []
    for file in files:
        id_ = None
        if board.picture or board.regions:
            id_ = id_from(file.stem, board.panels)
            board = put_panel(board, Panel(id_))
        board, imported = with_panel_picture(path, board, id_, [file], bring)
        results.append(imported)
        if id_ is not None:
            notes.append(f'{file.name} is the panel "{id_}"')
    notes.append("join the views with links, and say what sees what across them with expectations")
    return board, replace(results[0], notes=tuple(notes))


def _lay_in_line(board: Map, id_: str, picture: Path) -> tuple[Map, list[str]]:
    """A storey's picture of the main one's shape is stretched over it."""
    main, own = panel_map(board, None), picture_size(picture)
    size = board_size(main) if main.size or main.picture else own
    if abs(own[1] * size[0] / own[0] - size[1]) <= max(size[0] / own[0], 1):
        kept = None if size == own and not board.size else size
        return change_panel(board, id_, picture=picture, size=kept), []
    note = (
        "the main picture is {:g} × {:g}, which is another shape, so the two are lined up at "
        "their top left corners; storeys need the same view and the same crop"
    )
    return change_panel(board, id_, picture=picture, size=own), [note.format(*size)]


def _with_main_picture(
    path: Path, board: Map, files: list[Path], bring: Importer
) -> tuple[Map, Imported]:
    main = panel_map(board, None)
    stacked = {None, *(panel.id for panel in board.panels.values() if panel.storey)}
    moved, imported, reframing = bring(_with_ways_out(board, main, stacked), files)
    after = _put_moved(board, None, moved)
    if reframing is None or not (main.picture or main.regions):
        return after, imported
    notes = list(imported.notes)
    for panel in (panel for panel in board.panels.values() if panel.storey):
        old = replace(panel_map(board, panel.id), size=board_size(main), camera=panel.camera)
        new, _ = follow_frame(old, reframing.size, reframing.cut.then(reframing.turn))
        if new is old:
            continue
        now = panel_map(after, panel.id)
        own = {key: getattr(new, key) for key in ("regions", "walls", "pits", "links", "heightmap")}
        after = put_panel_map(after, panel.id, replace(now, **own))
        after = change_panel(
            after, panel.id, size=None, at=None, camera=new.camera, camera_box=new.camera_box
        )
        if panel.picture and panel.picture.is_file():
            after, _ = _lay_in_line(after, panel.id, _reframe_file(path, panel.picture, reframing))
        notes.append(f'moved the storey "{panel.title}" with it')
    return after, replace(imported, notes=tuple(notes))


def _with_ways_out(board: Map, alone: Map, panels: set[str | None]) -> Map:
    """One panel, with the links between panels that have a place on `panels`, as their `at`."""
    links = list(alone.links)
    for link in board.links:
        ends = [board.regions[id_] for id_ in link.between if id_ in board.regions]
        here = [end.id for end in ends if end.panel in panels]
        leads_out = len({end.panel for end in ends}) == 2 and here
        if leads_out and (place := link_place(board, link, here[0])):
            links.append(replace(link, at=place))
    return replace(alone, links=tuple(links))


def _put_moved(board: Map, id_: str | None, moved: Map) -> Map:
    """Put a panel back. Of a link to another view, only the mark at this end has moved."""
    old = {link.between: link for link in board.links}

    def is_here(region: str) -> bool:
        panel = board.regions[region].panel
        return panel == id_ or (id_ is None and board.storey(panel) is not None)

    def with_own_end_moved(link: Link) -> Link:
        if not set(link.between) <= board.regions.keys() or board.in_line(*link.between):
            return link
        own = next(filter(is_here, link.between))
        return with_link_places(board, old[link.between], {own: link.at})

    return put_panel_map(board, id_, replace(moved, links=(*map(with_own_end_moved, moved.links),)))


def _reframe_file(path: Path, file: Path, reframing: Reframing) -> Path:
    if reframing.degrees and picture_size(file) == reframing.size:
        turned, frame = turn_further(file, reframing.degrees, workspace_of(path) / PICTURES)
        if np.allclose(frame.matrix, reframing.turn.matrix):  # Else it began at another angle.
            return turned
    whole = open_picture(file).resize(reframing.size, Image.Resampling.LANCZOS)
    picture = framing.apply_frame(framing.apply_frame(whole, reframing.cut), reframing.turn)
    if picture is whole:
        return file
    content, ending = framing.bytes_to_store(file, picture, changed=True)
    return keep_copy(workspace_of(path) / PICTURES, file.stem + ending, content)
