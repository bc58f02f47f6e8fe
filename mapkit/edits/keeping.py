"""Finishing an edit: what it dropped in passing is put back on the ground that it belonged to.

Any edit can be finished so, since only the maps before and after it are compared.
"""

from dataclasses import replace
from typing import Any

import shapely

from mapkit.edits.borders import change_border
from mapkit.edits.regions import put_regions, redirect
from mapkit.game.graph import border_entries, border_lengths, neighbourhood_of
from mapkit.geometry.shapes import Area, repair_shape
from mapkit.model import Border, Crossing, Map, Region
from mapkit.model.panels import panel_ids, panel_map

_LEAST_INHERITED = 0.25
"""The share of a region's ground that another must take, to take over what was on it."""


def keep_on_ground(before: Map, after: Map) -> Map:
    """Borders that were set by hand, spawns, marks, links and stages follow their ground."""
    if not is_same_frame(before, after) or not (redrawn := _redrawn(before, after)):
        return after
    after = _keep_borders(before, after, {region.id for region in redrawn})
    heirs = find_heirs(before, after)
    return _keep_what_stood(before, after, heirs) if heirs else after


def gone_regions(before: Map, after: Map) -> list[Region]:
    """Those that were deleted. A trace may give the id of one to a region that is new."""

    def is_gone(old: Region, new: Region | None) -> bool:
        if new is None:
            return True
        is_bared = (old.spawn and not new.spawn) or (old.tags and not new.tags)
        return bool(is_bared) and old.shape != new.shape

    return [old for id_, old in before.regions.items() if is_gone(old, after.regions.get(id_))]


def find_heirs(before: Map, after: Map) -> dict[str, str]:
    """For each region that has gone, the one that took most of its ground, if any took much."""
    if not (gone := gone_regions(before, after)) or not is_same_frame(before, after):
        return {}
    redrawn, heirs = _redrawn(before, after), {}
    shapes = [repair_shape(region.shape) for region in redrawn]
    tree = shapely.STRtree(shapes)
    for old in gone:
        ground = repair_shape(old.shape)
        shares = {
            redrawn[n].id: shapes[n].intersection(ground).area
            for n in sorted(tree.query(ground))
            if redrawn[n].panel == old.panel and bool(redrawn[n].over) == bool(old.over)
        }
        if shares and max(shares.values()) > _LEAST_INHERITED * ground.area:
            heirs[old.id] = max(shares, key=shares.__getitem__)
    return heirs


def elevation_under(board: Map, area: Area, panel: str | None = None) -> int:
    """That of the region which has most of an area. Where there is none, the ground is at 0."""
    regions = [region for region in board.regions.values() if region.panel == panel]
    near = shapely.STRtree([region.shape for region in regions]).query(area)
    shares = {repair_shape(regions[n].shape).intersection(area).area: n for n in sorted(near)}
    return regions[shares[max(shares)]].elevation if any(shares) else 0


def is_same_frame(before: Map, after: Map) -> bool:
    """False after a crop or a turn, when the same ground has other coordinates."""
    both = before.panels.keys() & after.panels.keys()
    own = (before.panels[id_].picture == after.panels[id_].picture for id_ in both)
    return before.picture == after.picture and all(own)


def _redrawn(before: Map, after: Map) -> list[Region]:
    """The regions that are new, or have another outline."""
    return [
        new
        for id_, new in after.regions.items()
        if (old := before.regions.get(id_)) is None
        or (old.shape is not new.shape and old.shape != new.shape)
    ]


def _keep_borders(before: Map, after: Map, redrawn: set[str]) -> Map:
    """A new border that runs along one which was set by hand is set the same way."""
    entries = border_entries(before)
    by_hand = {two: b for two, b in entries.items() if _is_by_hand(b)}
    if not by_hand or not before.kind.has_own_shapes:
        return after
    now, had, has = border_entries(after), border_lengths(before), border_lengths(after)
    unset = [
        two
        for two in has
        if not redrawn.isdisjoint(two) and not (two in now and _is_by_hand(now[two]))
    ]
    reach = max(after.tolerance, 2)
    for panel in dict.fromkeys(after.regions[a].panel for a, _ in unset):
        old, new = (neighbourhood_of(panel_map(board, panel)).lines for board in (before, after))
        were = [(old[k], b) for two, b in by_hand.items() for k in (two, two[::-1]) if k in old]
        tree = shapely.STRtree([line for line, _ in were])
        for two in unset:
            if (line := new.get(two) or new.get(two[::-1])) is None:
                continue
            for was, border in (were[n] for n in sorted(tree.query(line, "dwithin", reach))):
                shared = line.intersection(was.buffer(reach)).length
                is_part = (two not in had or two == border.between) and shared > line.length / 2
                # A way up must not be lost, even if it is now a short stretch of a long border.
                is_way = border.crossing is Crossing.OPEN and border.between not in has
                if is_part or (is_way and shared > was.length / 2):
                    after = change_border(after, *two, **_settings_of(border))
                    break
    return after


def _is_by_hand(border: Border) -> bool:
    return bool(border.locked or border.opaque or border.apart)


def _settings_of(border: Border) -> dict[str, Any]:
    return {key: value for key, value in vars(border).items() if key != "between"}


def _keep_what_stood(before: Map, after: Map, heirs: dict[str, str]) -> Map:
    """Where the edit simply deleted a region, its heir takes its spawn, marks, links and stages."""
    for id_, heir in heirs.items():
        old, new = before.regions[id_], after.regions[heir]
        tags = tuple(dict.fromkeys((*new.tags, *old.tags)))
        after = put_regions(after, [replace(new, spawn=new.spawn or old.spawn, tags=tags)])
    gone = {id_: () for id_ in before.regions if id_ not in after.regions}
    dropped = redirect(before, gone)
    kept = redirect(before, gone | {id_: (heir,) for id_, heir in heirs.items()})
    taken = {link.between for link in after.links} | border_lengths(after).keys()
    was_dropped = set(after.links) == set(dropped.links)
    links = (link for link in kept.links if was_dropped and link.between not in taken)
    return replace(
        after,
        links=(*after.links, *{link.between: link for link in links if not link.derived}.values()),
        mode=kept.mode if after.mode == dropped.mode else after.mode,
    )


def keep_cover_standing(before: Map, after: Map) -> Map:
    """Cover was drawn so many levels high, but its `top` is measured from the lowest ground."""
    covers = [
        wall
        for id_, wall in after.walls.items()
        if wall.top is not None and not wall.traced and wall == before.walls.get(id_)
        if shapely.get_dimensions(wall.shape) == 2
    ]
    if not covers or not is_same_frame(before, after) or _floors(before) == _floors(after):
        return after
    painted = {id_ for id_ in panel_ids(after) if not panel_map(after, id_).ground.has_heights}
    walls = dict(after.walls)
    for cover in (cover for cover in covers if cover.panel in painted):
        area = repair_shape(cover.shape)
        was, now = (elevation_under(board, area, cover.panel) for board in (before, after))
        if cover.top is not None and cover.top > was:
            walls[cover.id] = replace(cover, top=round(cover.top + now - was, 3))
    return replace(after, walls=walls)


def _floors(board: Map) -> list[tuple[Area, int]]:
    return [(r.shape, r.elevation) for r in board.regions.values() if r.elevation]
