"""When a panel's regions are cut, merged or renamed, what joins it to the others follows."""

from dataclasses import replace
from itertools import product

import shapely

from mapkit.edits.borders import put_links
from mapkit.edits.stages import redirect_stages, route_through_pieces
from mapkit.geometry.shapes import Area, repair_shape
from mapkit.model import Crossing, Expectation, Link, Map, Pair, pair
from mapkit.model.panels import link_place, panel_map


def follow_ground(board: Map, after: Map, id_: str | None) -> Map:
    """Finish an edit of one panel: what led to other panels follows the ground that it led from.

    A stair stays with the piece that it is in when a region is cut, and goes to the whole when
    regions are merged.
    """
    if board.regions.keys() == after.regions.keys():
        return after
    heirs = _heirs(panel_map(board, id_), panel_map(after, id_))

    def crosses(*ids: str) -> bool:
        known = [board.regions[one] for one in ids if one in board.regions]
        return len({region.panel for region in known}) > 1 and not heirs.keys().isdisjoint(ids)

    links: dict[Pair, Link | None] = {}
    for link in (link for link in board.links if crosses(*link.between)):
        own, far = link.between if link.between[0] in heirs else link.between[::-1]
        heir = heirs[own][0]  # Another view's coordinates say nothing of this one.
        if (place := link_place(board, link, own)) or board.in_line(own, far):
            aim = shapely.Point(place) if place else board.regions[far].shape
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
    return _with_stages(board, _with_expected(put_links(after, links), wanted), heirs)


def _with_stages(before: Map, after: Map, heirs: dict[str, list[str]]) -> Map:
    """A road through a cut region is found on the whole board, since it may take a stair."""
    pieces = {ids[0]: ids for ids in heirs.values() if len(ids) > 1}
    if not pieces:
        return after
    gone = {id_: heirs.get(id_, []) for id_ in before.regions if id_ not in after.regions}
    return route_through_pieces(replace(after, mode=redirect_stages(before.mode, gone)), pieces)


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
