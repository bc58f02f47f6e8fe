"""Running a job that is written for one picture on one panel of a board."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar, cast

from mapkit.api.maps import saved_path
from mapkit.edits.on_panel import put_panel_map
from mapkit.edits.panels import find_panel, put_panel
from mapkit.edits.regions import delete_regions
from mapkit.errors import MapkitError, counted
from mapkit.files.document import Document
from mapkit.geometry.shapes import repair_shape
from mapkit.model import Map, Panel, PanelHeightmap, id_from
from mapkit.model.panels import has_panels, panel_map, panel_maps

_Result = TypeVar("_Result")


def run_on_panel(
    job: Callable[[Document], _Result],
    document: Document,
    board: Map,
    id_: str | None,
    notes: list[str],
) -> _Result:
    """Give a job the panel that `choose_panel` gave, and put its result's `board` back."""
    if not has_panels(board):
        return job(document)
    result = job(Document.draft_of(panel_map(board, id_), document.path))
    return cast(_Result, _save_result(document, board, id_, result, notes))


def choose_panel(
    board: Map, panel: str | None, storey: int | None, *, create: bool
) -> tuple[Map, str | None, list[str]]:
    """The board with the panel that is meant, its id or None for the main picture, and notes."""
    if panel is None and not storey:
        return board, None, []
    if panel is None:
        on_it = (one.id for one in board.panels.values() if one.storey == storey)
        stem = {1: "upper", -1: "lower"}.get(storey or 0, f"storey_{storey}".replace("-", "minus_"))
        panel = next(on_it, id_from(stem, board.panels))
    old = None if create else find_panel(board, panel)
    with suppress(MapkitError):
        old = find_panel(board, panel)
    new = old or Panel(panel.strip())
    new = new if storey is None else replace(new, storey=storey)
    kind = "a separate view" if new.storey is None else f"storey {new.storey}"
    notes = [] if new == old else [f'the panel "{new.id}" is {"now" if old else "new:"} {kind}']
    return put_panel(board, new), new.id, notes


def lend_heightmap(board: Map, id_: str | None) -> Map:
    """A panel that has no heightmap begins with the main one's settings."""
    if id_ is None or board.heightmap is None or board.panels[id_].heightmap:
        return board
    lent = PanelHeightmap(board.heightmap.file)
    return put_panel(board, replace(board.panels[id_], heightmap=lent))


def _save_result(
    document: Document, board: Map, id_: str | None, result: Any, notes: list[str]
) -> Any:
    edited: Map = result.board
    own = list(_find_redrawn_ids(panel_map(board, id_), edited))
    whole = put_panel_map(delete_regions(board, own), id_, edited, afresh=True)
    whole = document.save(whole).board
    after = panel_map(whole, id_)
    ids = {
        old: new
        for table in ("walls", "regions")
        for old, new in zip(getattr(edited, table), getattr(after, table), strict=True)
        if old != new
    }
    named = {
        key: tuple(ids.get(old, old) for old in getattr(result, key))
        for key in ("regions", "walls")
        if isinstance(getattr(result, key, None), tuple)
    }
    notes = [*notes, *result.notes]
    if lost := _count_ways_out(board) - _count_ways_out(whole):
        notes.append(f"{counted(lost, 'link')} to other panels went with the old regions")
    return replace(result, board=whole, map_file=saved_path(document), notes=(*notes,), **named)


def _find_redrawn_ids(old: Map, new: Map) -> Iterator[str]:
    """The ids that now stand for other ground, so that no stair to another panel follows them."""
    for id_ in old.regions.keys() & new.regions.keys():
        before, after = (repair_shape(board.regions[id_].shape) for board in (old, new))
        if (before & after).area < max(before.area, after.area) / 2:
            yield id_


def _count_ways_out(board: Map) -> int:
    return len(board.links) - sum(len(alone.links) for alone in panel_maps(board).values())
