"""A board as one ordinary, one-picture `Map` for each panel, and the way back.

Whatever works on shapes or pixels is written for one picture. `panel_map` gives it one, and
`put_panel_map` takes its result back, so that it need not know that there are others.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, replace
from pathlib import Path
from typing import TypeVar

from shapely import Point

from mapkit.model.board import Map
from mapkit.model.parts import Border, Expectation, Link, Pit, Region, Wall, id_from, pair
from mapkit.model.settings import Heightmap, Panel, PanelHeightmap

_Part = TypeVar("_Part", Region, Wall, Pit)
_Entry = TypeVar("_Entry", Border, Link)

_OWN_KEYS = ("picture", "size", "camera", "matches", "clues")
"""The keys of `Map` that each panel has for itself, under the same name, besides its heightmap."""
_SHARED_TABLES = ("name", "credit", "tolerance", "ledges", "print", "lint", "mode", "zone_names")
"""The keys that an edit of one panel may change for the whole board."""


def panel_ids(board: Map) -> list[str | None]:
    """None for the main picture, then the panels, then any that are named but have no table."""
    parts: list[Region | Wall | Pit] = [*board.regions.values()]
    parts += [*board.walls.values(), *board.pits.values()]
    return list(dict.fromkeys([None, *board.panels, *(part.panel for part in parts)]))


def has_panels(board: Map) -> bool:
    return len(panel_ids(board)) > 1


def has_storeys(board: Map) -> bool:
    return any(panel.storey for panel in board.panels.values())


def panel_title(board: Map, id_: str | None) -> str:
    """What players call a panel, or with None the main picture."""
    if id_ is None:
        return "Main floor" if has_storeys(board) else "Main view"
    name, spaced = id_ in board.panels and board.panels[id_].name, id_.replace("_", " ")
    return name or spaced[:1].upper() + spaced[1:]


def panel_maps(board: Map) -> dict[str | None, Map]:
    """Every panel as a map of its own. A board with one picture is itself."""
    return {id_: panel_map(board, id_) for id_ in panel_ids(board)}


def panel_map(board: Map, id_: str | None) -> Map:
    """One panel as a map with one picture, without whatever names a region on another.

    A storey with no picture or size has the main one's.
    """
    if id_ is None and not has_panels(board):
        return board
    away = {region.id for region in board.regions.values() if region.panel != id_}

    def near(ids: Iterable[str]) -> tuple[str, ...]:
        return tuple(other for other in ids if other not in away)

    regions = _parts_on(board.regions, id_)
    alone = replace(
        board,
        panels={},
        regions={k: replace(r, over=near(r.over)) if r.over else r for k, r in regions.items()},
        walls=_parts_on(board.walls, id_),
        pits=_parts_on(board.pits, id_),
        borders=tuple(border for border in board.borders if away.isdisjoint(border.between)),
        links=tuple(link for link in board.links if away.isdisjoint(link.between)),
        expect=tuple(
            Expectation(e.from_, near(e.sees), near(e.hidden))
            for e in board.expect
            if e.from_ not in away
        ),
    )
    if id_ is None:
        return alone
    panel = board.panels.get(id_) or Panel(id_)
    own = {key: getattr(panel, key) for key in _OWN_KEYS}
    if panel.storey is not None:
        own = {key: getattr(board, key) if value is None else value for key, value in own.items()}
        own["matches"] = None  # The main picture's are of all its storeys at once.
    outside = panel.outside or ("open" if (panel.storey or 0) > 0 else board.sight.outside)
    sight = replace(board.sight, outside=outside)
    return replace(alone, **own, heightmap=_whole_heightmap(board, panel), sight=sight)


def put_panel_map(board: Map, id_: str | None, edited: Map) -> Map:
    """The board with one panel replaced by an edit of what `panel_map` gave.

    A new id that another panel has is numbered. What joined a region that is gone to another
    panel goes with it.
    """
    if id_ is None and not has_panels(board):
        return edited
    before = panel_map(board, id_)
    edited = _with_free_ids(edited, {k for k, r in board.regions.items() if r.panel != id_})
    gone = before.regions.keys() - edited.regions.keys()
    whole = replace(
        edited if id_ is None else _with_settings(board, edited),
        panels=board.panels if id_ is None else _with_panel(board, id_, before, edited),
        regions=_put_parts(board.regions, id_, edited.regions),
        walls=_put_parts(board.walls, id_, edited.walls),
        pits=_put_parts(board.pits, id_, edited.pits),
        borders=_put_entries(board.borders, before.borders, edited.borders, gone),
        links=_put_entries(board.links, before.links, edited.links, gone),
    )
    if edited.expect == before.expect and not gone:
        return replace(whole, expect=board.expect)
    return replace(whole, expect=_put_expectations(board, before, edited, gone))


def edit_panel(board: Map, id_: str | None, edit: Callable[[Map], Map]) -> Map:
    """Make an edit that is written for one picture on one panel."""
    return put_panel_map(board, id_, edit(panel_map(board, id_)))


def is_placed_in(board: Map, link: Link, id_: str) -> bool:
    """Whether a link's `at` is in a region. Between separate views, it belongs to that end."""
    return bool(link.at and board.regions[id_].shape.dwithin(Point(link.at), board.tolerance))


def named_files(board: Map) -> list[Path]:
    """Every picture, heightmap, level and match that the board names."""
    panels: list[Map | Panel] = [board, *board.panels.values()]
    files = [
        *(one.picture for one in panels),
        *(one.heightmap and one.heightmap.file for one in panels),
        *(file for one in panels if one.matches for file in one.matches.files),
        *((board.level.file, board.level.storeys) if board.level else ()),
        *(mark.symbol for mark in board.marks.values() if isinstance(mark.symbol, Path)),
    ]
    return [file for file in files if file]


def _parts_on(parts: Mapping[str, _Part], panel: str | None) -> dict[str, _Part]:
    return {
        id_: replace(part, panel=None) if panel is not None else part
        for id_, part in parts.items()
        if part.panel == panel
    }


def _whole_heightmap(board: Map, panel: Panel) -> Heightmap | None:
    if panel.heightmap is None:
        return None
    given = {key: value for key, value in vars(panel.heightmap).items() if value is not None}
    keys = _inherit_heightmap_keys(board, panel) | given
    return Heightmap(**keys) if "file" in keys else None  # type: ignore[arg-type]


def _inherit_heightmap_keys(board: Map, panel: Panel) -> dict[str, object]:
    """A separate view has coordinates of its own, so it shares no file and no anchors."""
    keys = vars(board.heightmap) if board.heightmap else {}
    placed = ("file", "anchors") if panel.storey is None else ()
    return {key: value for key, value in keys.items() if key not in placed}


def _with_settings(board: Map, edited: Map) -> Map:
    sight = replace(edited.sight, outside=board.sight.outside)
    return replace(board, sight=sight, **{key: getattr(edited, key) for key in _SHARED_TABLES})


def _with_panel(board: Map, id_: str, before: Map, edited: Map) -> Mapping[str, Panel]:
    old = panel = board.panels.get(id_) or Panel(id_)
    for key in _OWN_KEYS:
        if getattr(edited, key) != getattr(before, key):
            panel = replace(panel, **{key: getattr(edited, key)})
    if edited.sight.outside != before.sight.outside:
        panel = replace(panel, outside=edited.sight.outside)
    if edited.heightmap != before.heightmap:
        panel = replace(panel, heightmap=_own_heightmap(board, panel, edited.heightmap))
    return board.panels if panel is old else {**board.panels, id_: panel}


def _own_heightmap(board: Map, panel: Panel, whole: Heightmap | None) -> PanelHeightmap | None:
    """The file, the keys that the panel had, and those that differ from what it would inherit."""
    if whole is None:
        return None
    usual = {field.name: field.default for field in fields(Heightmap)} | _inherit_heightmap_keys(
        board, panel
    )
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

    def now(old: Iterable[str]) -> tuple[str, ...]:
        return tuple(ids.get(id_, id_) for id_ in old)

    regions = (replace(r, id=ids.get(r.id, r.id), over=now(r.over)) for r in board.regions.values())
    return replace(
        board,
        regions={region.id: region for region in regions},
        borders=tuple(replace(b, between=pair(*now(b.between))) for b in board.borders),
        links=tuple(replace(k, between=pair(*now(k.between))) for k in board.links),
        expect=tuple(
            Expectation(ids.get(e.from_, e.from_), now(e.sees), now(e.hidden)) for e in board.expect
        ),
    )


def _free_id(id_: str, used: set[str]) -> str:
    stem, _, number = id_.rpartition("_")
    if not (stem and number.isdecimal()):
        return id_from(id_, used)
    return next(new for n in range(1, len(used) + 2) if (new := f"{stem}_{n}") not in used)


def _put_parts(
    parts: Mapping[str, _Part], panel: str | None, edited: Mapping[str, _Part]
) -> dict[str, _Part]:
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
