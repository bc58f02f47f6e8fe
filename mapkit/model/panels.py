"""A board as one ordinary, one-picture `Map` for each panel.

Whatever works on shapes or pixels is written for one picture, and `panel_map` gives it one.
`edits/on_panel.py` takes the result back.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, get_args, get_origin, get_type_hints

from shapely import Point

from mapkit.geometry.shapes import XY
from mapkit.model.board import Map
from mapkit.model.parts import Expectation, Link
from mapkit.model.settings import Heightmap, Panel
from mapkit.model.table import keys_of

OWN_KEYS = tuple(key for key in keys_of(Panel) if key in keys_of(Map) and key != "name")
"""The keys of `Map` that each panel has for itself, such as its picture."""
PART_TABLES = tuple(
    key
    for key, kind in get_type_hints(Map).items()
    if get_origin(kind) is Mapping and hasattr(get_args(kind)[1], "panel")
)
"""The tables of `Map` whose parts each say which panel they are on, such as its regions."""


def panel_ids(board: Map) -> list[str | None]:
    """None for the main picture, then the panels, then any that are named but have no table."""
    named = (part.panel for table in PART_TABLES for part in getattr(board, table).values())
    return list(dict.fromkeys([None, *board.panels, *named]))


def has_panels(board: Map) -> bool:
    return len(panel_ids(board)) > 1


def has_storeys(board: Map) -> bool:
    return any(panel.storey for panel in board.panels.values())


def panel_title(board: Map, id_: str | None) -> str:
    """What players call a panel, or with None the main picture."""
    if id_ is None:
        return board.picture_name or ("Main floor" if has_storeys(board) else "Main view")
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

    parts: dict[str, Any] = {key: _parts_on(getattr(board, key), id_) for key in PART_TABLES}
    parts["regions"] = {
        k: replace(r, over=near(r.over)) if r.over else r for k, r in parts["regions"].items()
    }
    alone = replace(
        board,
        panels={},
        **parts,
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
    own = {key: getattr(panel, key) for key in OWN_KEYS}
    if panel.storey is not None:
        own = {key: getattr(board, key) if value is None else value for key, value in own.items()}
        own["matches"] = None  # The main picture's are of all its storeys at once.
        own["camera_box"] = panel.camera_box
    own["heightmap"] = _whole_heightmap(board, panel)
    outside = panel.outside or ("open" if (panel.storey or 0) > 0 else board.sight.outside)
    sight = replace(board.sight, outside=outside)
    return replace(alone, **own, sight=sight)


def link_place(board: Map, link: Link, id_: str) -> XY | None:
    """Where a link leaves one of its regions, on that region's panel, if the map says.

    Between separate views, a lone `at` belongs to whichever end it lies in.
    """
    if board.in_line(*link.between):
        return link.at
    place = stored_place(board, link, id_)
    is_in = place and board.regions[id_].shape.dwithin(Point(place), board.tolerance)
    return place if is_in else None


def stored_place(board: Map, link: Link, id_: str) -> XY | None:
    """Which of `at` and `far_at` is for one end of a link."""
    is_far = link.far_at and not board.in_line(*link.between) and id_ == _far_end(board, link)
    return link.far_at if is_far else link.at


def with_link_places(board: Map, link: Link, places: Mapping[str, XY | None]) -> Link:
    """The link with its mark at a place in some of its regions. That of the other end stays."""
    if board.in_line(*link.between):
        return replace(link, at=next(iter(places.values())))
    far = _far_end(board, link)
    (near,) = set(link.between) - {far}
    at, far_at = (places.get(id_, link_place(board, link, id_)) for id_ in (near, far))
    return replace(link, at=at, far_at=far_at)


def _far_end(board: Map, link: Link) -> str:
    """The main picture and its storeys come before every view."""
    panels = {id_: board.regions[id_].panel for id_ in link.between}
    return max(panels, key=lambda id_: (board.storey(panels[id_]) is None, panels[id_] or ""))


def _parts_on(parts: Mapping[str, Any], panel: str | None) -> dict[str, Any]:
    return {
        id_: replace(part, panel=None) if panel is not None else part
        for id_, part in parts.items()
        if part.panel == panel
    }


def _whole_heightmap(board: Map, panel: Panel) -> Heightmap | None:
    if panel.heightmap is None:
        return None
    given = {key: value for key, value in vars(panel.heightmap).items() if value is not None}
    keys = inherited_heightmap_keys(board, panel) | given
    return Heightmap(**keys) if "file" in keys else None  # type: ignore[arg-type]


def inherited_heightmap_keys(board: Map, panel: Panel) -> dict[str, object]:
    """A separate view has coordinates of its own, so it shares no file and no anchors."""
    keys = vars(board.heightmap) if board.heightmap else {}
    placed = ("file", "anchors") if panel.storey is None else ()
    return {key: value for key, value in keys.items() if key not in placed}
