"""The one way to change a panel: edit it as a map with one picture, and put that back."""

from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from typing import Any, TypeVar

from mapkit.edits.panel_ways import follow_ground
from mapkit.edits.panels import find_panel
from mapkit.model import Border, Expectation, Heightmap, Link, Map, Panel, PanelHeightmap, id_from
from mapkit.model.panels import (
    OWN_KEYS,
    PART_TABLES,
    has_panels,
    inherited_heightmap_keys,
    panel_ids,
    panel_map,
)
from mapkit.model.references import rename_references

_Entry = TypeVar("_Entry", Border, Link)


def edit_panel(board: Map, panel: str | None, edit: Callable[[Map], Map]) -> Map:
    """Make an edit that is written for one picture on a panel, given by its id or its name."""
    if panel is not None and panel not in panel_ids(board):
        panel = find_panel(board, panel).id
    return put_panel_map(board, panel, edit(panel_map(board, panel)))


def put_panel_map(board: Map, id_: str | None, edited: Map, *, afresh: bool = False) -> Map:
    """The board with one panel replaced by an edit of what `panel_map` gave.

    A new id that another panel has is numbered. A key that no panel has for itself is the whole
    board's, and is changed for all. What led to other panels from a region that was cut, merged or
    renamed follows its ground. If the regions were drawn `afresh`, it goes with the old ones.
    """
    if id_ is None and not has_panels(board):
        return edited
    before = panel_map(board, id_)
    edited = _with_free_ids(edited, {k for k, r in board.regions.items() if r.panel != id_})
    gone = before.regions.keys() - edited.regions.keys()
    keys: dict[str, Any] = {
        table: _put_parts(getattr(board, table), id_, getattr(edited, table))
        for table in PART_TABLES
    }
    if id_ is not None:
        keys |= {key: getattr(board, key) for key in OWN_KEYS}
        keys["sight"] = replace(edited.sight, outside=board.sight.outside)
    expects_the_same = edited.expect == before.expect and not gone
    whole = replace(
        edited,
        **keys,
        panels=board.panels if id_ is None else _with_panel(board, id_, before, edited),
        borders=_put_entries(board.borders, before.borders, edited.borders, gone),
        links=_put_entries(board.links, before.links, edited.links, gone),
        expect=board.expect if expects_the_same else _put_expectations(board, before, edited, gone),
    )
    return whole if afresh else follow_ground(board, whole, id_)


def _with_panel(board: Map, id_: str, before: Map, edited: Map) -> Mapping[str, Panel]:
    panel = board.panels.get(id_) or Panel(id_)
    changed = {k: getattr(edited, k) for k in OWN_KEYS if getattr(edited, k) != getattr(before, k)}
    if "heightmap" in changed:
        changed["heightmap"] = _own_heightmap(board, panel, edited.heightmap)
    if edited.sight.outside != before.sight.outside:
        changed["outside"] = edited.sight.outside
    return {**board.panels, id_: replace(panel, **changed)} if changed else board.panels


def _own_heightmap(board: Map, panel: Panel, whole: Heightmap | None) -> PanelHeightmap | None:
    """The file, the keys that the panel had, and those that differ from what it would inherit."""
    if whole is None:
        return None
    usual = {field.name: field.default for field in fields(Heightmap)}
    usual |= inherited_heightmap_keys(board, panel)
    had = vars(panel.heightmap or PanelHeightmap())
    usual["file"] = None
    return PanelHeightmap(
        **{k: v for k, v in vars(whole).items() if v != usual[k] or had[k] is not None}
    )


def _with_free_ids(board: Map, taken: set[str]) -> Map:
    used, ids = taken | board.regions.keys(), {}
    for id_ in (id_ for id_ in board.regions if id_ in taken):
        ids[id_] = _free_id(id_, used)
        used.add(ids[id_])
    if not ids:
        return board

    def now(id_: str) -> str:
        return ids.get(id_, id_)

    regions = (replace(r, id=now(r.id), over=(*map(now, r.over),)) for r in board.regions.values())
    # The stages are the whole board's, so an id in them still means the other panel's region.
    renamed = replace(rename_references(board, now), mode=board.mode)
    return replace(renamed, regions={region.id: region for region in regions})


def _free_id(id_: str, used: set[str]) -> str:
    stem, _, number = id_.rpartition("_")
    if not (stem and number.isdecimal()):
        return id_from(id_, used)
    return next(new for n in range(1, len(used) + 2) if (new := f"{stem}_{n}") not in used)


def _put_parts(
    parts: Mapping[str, Any], panel: str | None, edited: Mapping[str, Any]
) -> dict[str, Any]:
    """The edited parts take the panel's places in the file, in order, and any more come last."""
    away = {id_ for id_, part in parts.items() if part.panel != panel}
    used, fresh = away | edited.keys(), []
    for id_, part in edited.items():
        free = _free_id(id_, used) if id_ in away else id_
        used.add(free)
        fresh.append(replace(part, id=free, panel=panel))
    places = {id_: place for place, id_ in enumerate(parts)}
    placed, place = [(places[id_], parts[id_]) for id_ in away], len(parts)
    for part in reversed(fresh):
        place = min(place, places.get(part.id, place))
        placed.insert(0, (place, part))
    return {part.id: part for _, part in sorted(placed, key=lambda item: item[0])}


def _put_entries(
    entries: tuple[_Entry, ...],
    before: tuple[_Entry, ...],
    edited: tuple[_Entry, ...],
    gone: set[str],
) -> tuple[_Entry, ...]:
    """Entries keep their places, and new ones come last."""
    own = {entry.between for entry in before}
    waiting: dict[tuple[str, str], list[_Entry]] = {}
    for entry in edited:
        waiting.setdefault(entry.between, []).append(entry)
    kept: list[_Entry] = []
    for entry in entries:
        if waiting.get(entry.between):
            kept.append(waiting[entry.between].pop(0))
        elif entry.between not in own and gone.isdisjoint(entry.between):
            kept.append(entry)
    for rest in waiting.values():
        kept += rest
    return tuple(kept)


def _put_expectations(
    board: Map, before: Map, edited: Map, gone: set[str]
) -> tuple[Expectation, ...]:
    away = board.regions.keys() - before.regions.keys()
    kept = [e for e in edited.expect if e.sees or e.hidden]
    for old in (e for e in board.expect if e.from_ not in gone):
        sees, hidden = (
            tuple(id_ for id_ in ids if id_ not in gone and (old.from_ in away or id_ in away))
            for ids in (old.sees, old.hidden)
        )
        if sees or hidden:
            kept.append(Expectation(old.from_, sees, hidden))
    return tuple(kept)
