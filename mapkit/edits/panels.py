"""Adding, changing and deleting panels, and moving regions between them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import shapely

from mapkit.edits.borders import change_border, put_links
from mapkit.edits.regions import delete_regions, put_regions
from mapkit.errors import MapkitError, did_you_mean, listed
from mapkit.game.graph import Graph, border_lengths
from mapkit.geometry.shapes import XY, repair_shape
from mapkit.model import Border, Link, Map, Panel, Pit, Region, Wall, limits, pair


def find_panel(board: Map, word: str) -> Panel:
    """The panel that a person means: by id, else by id or name in any letter case."""
    wanted = word.strip().casefold()
    found = [p for p in board.panels.values() if wanted in (p.id.casefold(), p.title.casefold())]
    if word in board.panels or found:
        return board.panels.get(word) or found[0]
    hint = did_you_mean(word, board.panels) or f"the map has {listed(board.panels) or 'none'}"
    raise MapkitError(f'there is no panel "{word}"', hint)


def put_panel(board: Map, panel: Panel) -> Map:
    """Add a panel, or replace the one with the same id."""
    board.kind.require("add a panel")
    if panel.storey == 0:
        raise MapkitError("storey 0 is the main picture", "use 1 for the floor over it, or -1")
    if not panel.id.strip():
        raise MapkitError("a panel needs a name", 'give it one, such as "cellar"')
    panels = {**board.panels, panel.id: panel}
    limits.within(len(panels), limits.PANELS, "panels", "split the map")
    return replace(board, panels=panels)


def change_panel(board: Map, id_: str, **fields: Any) -> Map:
    """Set some of a panel's keys. A storey that becomes a view keeps all that it shared."""
    old = find_panel(board, id_)
    panel = replace(old, **fields)
    if panel.storey is None and old.storey is not None:
        own, main = panel.heightmap, board.heightmap
        if own and main:
            anchors = main.anchors or None if own.anchors is None else own.anchors
            own = replace(own, file=own.file or main.file, anchors=anchors)
        picture, size = panel.picture or board.picture, panel.size or board.size
        camera = panel.camera or board.camera
        panel = replace(panel, picture=picture, size=size, heightmap=own, camera=camera)
    return put_panel(board, panel)


def delete_panel(board: Map, id_: str) -> Map:
    """Take a panel off the board, with all that is on it."""
    id_ = find_panel(board, id_).id
    return replace(
        delete_regions(board, (r.id for r in board.regions.values() if r.panel == id_)),
        panels={key: panel for key, panel in board.panels.items() if key != id_},
        walls={key: wall for key, wall in board.walls.items() if wall.panel != id_},
        pits={key: pit for key, pit in board.pits.items() if pit.panel != id_},
    )


def move_to_panel(board: Map, ids: Iterable[str], panel: str | None) -> tuple[Map, list[str]]:
    """Put regions on a panel, or with None on the main picture, and say what else that changed.

    A border that is parted becomes a link of its class, and a link between regions that now meet
    becomes their border. So the same ways stay open, until `derive` looks at the storeys.
    """
    panel = panel and find_panel(board, panel).id
    moved = [region for region in map(board.region, ids) if region.panel != panel]
    after = _without_parted_covers(put_regions(board, (replace(r, panel=panel) for r in moved)))
    links = list(_links_for_borders(board, after))
    lost = [border for border in board.borders if _are_parted(after, *border.between)]
    after = replace(
        after,
        borders=tuple(border for border in board.borders if border not in lost),
        links=(*board.links, *links),
    )

    def named(parts: Iterable[Border | Link]) -> str:
        ends = (part.between for part in parts)
        return listed(" and ".join(board.regions[id_].title for id_ in two) for two in ends)

    notes = [f"Links now join {named(links)}, which shared a border."] if links else []
    if opaque := named(border for border in lost if border.opaque):
        notes.append(f"No opaque border stops sight between {opaque} now. Draw a wall there.")
    if left := listed(_left_behind(board, moved)):
        notes.append(f"Walls and pits do not move with regions: {left} stayed behind.")
    return _with_borders_for_links(board, after), notes


def _are_parted(board: Map, a: str, b: str) -> bool:
    regions = board.regions
    return a in regions and b in regions and regions[a].panel != regions[b].panel


def _without_parted_covers(board: Map) -> Map:
    """No region is `over` one on another panel, which then needs no inset."""
    before = {id_ for region in board.regions.values() for id_ in region.over}
    regions = [
        replace(r, over=tuple(id_ for id_ in r.over if not _are_parted(board, r.id, id_)))
        for r in board.regions.values()
    ]
    bare = before - {id_ for region in regions for id_ in region.over}
    return put_regions(board, (replace(r, inset=None) if r.id in bare else r for r in regions))


def _links_for_borders(before: Map, after: Map) -> Iterator[Link]:
    """A border that was locked, or is a stage's door, gives a link that `derive` leaves alone."""
    linked = {pair(*link.between) for link in before.links}
    meant = {pair(*two) for stage in before.stages for two in stage.opens}
    meant |= {pair(*border.between) for border in before.borders if border.locked}
    for edge in Graph(before).edges:
        two = edge.between
        if _are_parted(after, *two) and two not in linked and not edge.apart:
            at = _find_meeting_point(*(after.regions[id_] for id_ in two))
            yield Link(two, edge.crossing, after.in_line(*two) and two not in meant, at)


def _with_borders_for_links(before: Map, after: Map) -> Map:
    meeting = border_lengths(after)
    for link in before.links:
        if (two := pair(*link.between)) in meeting and _are_parted(before, *two):
            locked = () if link.derived else ("crossing",)
            after = change_border(after, *two, crossing=link.crossing, locked=locked)
            after = put_links(after, {two: None})
    return after


def _left_behind(board: Map, moved: list[Region]) -> Iterator[str]:
    """The walls and pits that lay wholly on the moved regions."""
    for panel in dict.fromkeys(region.panel for region in moved):
        shapes = [repair_shape(region.shape) for region in moved if region.panel == panel]
        ground = shapely.union_all(shapes).buffer(board.tolerance)
        parts: list[Wall | Pit] = [*board.walls.values(), *board.pits.values()]
        yield from (p.id for p in parts if p.panel == panel and ground.covers(p.shape.convex_hull))


def _find_meeting_point(a: Region, b: Region) -> XY:
    """A place where two neighbours meet."""
    one, other = repair_shape(a.shape), repair_shape(b.shape)
    point = (one & other.buffer(one.distance(other) + 1)).representative_point()
    return round(point.x, 1), round(point.y, 1)


def panel_of(board: Map, ids: Iterable[str]) -> str | None:
    """The one panel that some regions are on."""
    regions = [board.region(id_) for id_ in ids]
    if len({region.panel for region in regions}) > 1:
        names = listed(f'"{region.title}"' for region in regions)
        raise MapkitError(f"{names} are on different panels", "link them, or move them to one")
    return regions[0].panel if regions else None
