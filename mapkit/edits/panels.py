"""Adding, changing and deleting panels, and moving regions between them."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import product
from typing import Any

import shapely

from mapkit.edits.borders import put_links
from mapkit.edits.regions import delete_regions, put_regions
from mapkit.errors import MapkitError, did_you_mean, listed
from mapkit.game.graph import Graph, border_lengths
from mapkit.geometry.shapes import XY, Area, repair_shape
from mapkit.model import Crossing, Expectation, Link, Map, Pair, Panel, Region, limits, pair
from mapkit.model.panels import panel_map, put_panel_map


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
    if board.hex:
        raise MapkitError("a hex board cannot have panels", "make a board for each floor")
    if panel.storey == 0:
        raise MapkitError("storey 0 is the main picture", "use 1 for the floor over it, or -1")
    if not panel.id.strip():
        raise MapkitError("a panel needs a name", 'give it one, such as "cellar"')
    panels = {**board.panels, panel.id: panel}
    limits.within(len(panels), limits.PANELS, "panels", "split the map")
    return replace(board, panels=panels)


def change_panel(board: Map, id_: str, **fields: Any) -> Map:
    """Set some of a panel's keys. A storey that becomes a view keeps the files that it shared."""
    old = find_panel(board, id_)
    panel = replace(old, **fields)
    if panel.storey is None and old.storey is not None:
        own, main = panel.heightmap, board.heightmap
        if own and main:
            anchors = main.anchors or None if own.anchors is None else own.anchors
            own = replace(own, file=own.file or main.file, anchors=anchors)
        picture, size = panel.picture or board.picture, panel.size or board.size
        panel = replace(panel, picture=picture, size=size, heightmap=own)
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

    A border that is parted becomes a derived link of its class, so that the board still plays as
    it did, until `derive` looks at the ways between storeys.
    """
    panel = panel and find_panel(board, panel).id
    moved = [board.region(id_) for id_ in ids]
    after = put_regions(board, (replace(r, panel=panel) for r in moved if r.panel != panel))
    regions, kept = after.regions, border_lengths(after)

    def parted(a: str, b: str) -> bool:
        return a in regions and b in regions and regions[a].panel != regions[b].panel

    linked = {pair(*link.between) for link in board.links}
    links = [
        Link(edge.between, edge.crossing, derived=after.in_line(*edge.between))
        for edge in Graph(board).edges
        if not edge.link and parted(*edge.between) and edge.between not in linked
        if edge.crossing is not Crossing.BLOCKED
    ]
    links = [replace(link, at=_meeting(*(regions[r] for r in link.between))) for link in links]
    uncovered = {id_ for r in regions.values() for id_ in r.over if parted(r.id, id_)}
    after = put_regions(
        after,
        [
            replace(r, over=tuple(id_ for id_ in r.over if not parted(r.id, id_)))
            for r in regions.values()
        ],
    )
    covered = {id_ for region in after.regions.values() for id_ in region.over}
    after = put_regions(after, [replace(after.regions[r], inset=None) for r in uncovered - covered])
    after = replace(
        after,
        borders=tuple(border for border in board.borders if not parted(*border.between)),
        links=(*(k for k in board.links if not (k.derived and k.between in kept)), *links),
    )
    ways = listed(" and ".join(regions[id_].title for id_ in link.between) for link in links)
    return after, [f"Links now join {ways}, which shared a border."] * bool(links)


def _meeting(a: Region, b: Region) -> XY:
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


def put_reshaped_panel(board: Map, id_: str | None, edited: Map) -> Map:
    """As `put_panel_map`, but what leads to other panels follows the ground that it led from.

    A stair stays with the piece that it is in when a region is cut, and goes to the whole when
    regions are merged.
    """
    after = put_panel_map(board, id_, edited)
    if after is edited:
        return after
    heirs = _heirs(panel_map(board, id_), panel_map(after, id_))

    def crosses(*ids: str) -> bool:
        known = [board.regions[one] for one in ids if one in board.regions]
        return len({region.panel for region in known}) > 1 and not heirs.keys().isdisjoint(ids)

    links: dict[Pair, Link | None] = {}
    for link in (link for link in board.links if crosses(*link.between)):
        own, far = link.between if link.between[0] in heirs else link.between[::-1]
        aim = shapely.Point(link.at) if link.at else board.regions[far].shape
        heir = min(heirs[own], key=lambda heir: after.regions[heir].shape.distance(aim))
        links.setdefault(link.between, None)
        moved = replace(link, between=pair(heir, far))
        both = moved, links.get(moved.between) or moved
        links[moved.between] = min(both, key=lambda k: list(Crossing).index(k.crossing))
    wanted: dict[Pair, bool] = {}
    for entry in board.expect:
        for other in (id_ for id_ in (*entry.sees, *entry.hidden) if crosses(entry.from_, id_)):
            for a, b in product(*(heirs.get(end, [end]) for end in (entry.from_, other))):
                wanted[pair(a, b)] = wanted.get(pair(a, b), False) or other in entry.sees
    return _with_expected(put_links(after, links), wanted)


def _with_expected(board: Map, wanted: dict[Pair, bool]) -> Map:
    """A merged region sees what any part of it saw, so it can no longer be hidden from that."""
    entries, said = [], set()
    for old in board.expect:
        hidden = tuple(id_ for id_ in old.hidden if not wanted.get(pair(old.from_, id_)))
        said |= {pair(old.from_, id_) for id_ in (*old.sees, *hidden)}
        entries += [replace(old, hidden=hidden)] if old.sees or hidden else []
    for (a, b), sees in wanted.items():
        if (a, b) not in said:
            entries.append(Expectation(a, (b,)) if sees else Expectation(a, (), (b,)))
    return replace(board, expect=tuple(entries)) if wanted else board


def reshape_panel(board: Map, id_: str | None, edit: Callable[[Map], Map]) -> Map:
    """Make an edit of shapes, which is written for one picture, on one panel."""
    return put_reshaped_panel(board, id_, edit(panel_map(board, id_)))


def _heirs(old: Map, new: Map) -> dict[str, list[str]]:
    """For each region that was cut, merged or renamed, those that now have its ground."""

    def differing(one: Map, other: Map) -> dict[str, Area]:
        return {
            id_: repair_shape(region.shape)
            for id_, region in one.regions.items()
            if id_ not in other.regions or other.regions[id_].shape != region.shape
        }

    now, heirs = differing(new, old), {}
    for id_, was in differing(old, new).items():
        kept = [id_] if id_ in now and (now[id_] & was).area else []
        others = (k for k in now if k != id_ and not (kept and k in old.regions))
        found = [k for k in others if 2 * (now[k] & was).area > min(now[k].area, was.area)]
        if found:
            heirs[id_] = kept + found
    return heirs
