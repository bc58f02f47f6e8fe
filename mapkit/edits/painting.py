"""Painting the game by hand. What `derive` could overwrite is locked as it is set."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Literal

from mapkit.edits.borders import change_border
from mapkit.edits.regions import put_regions
from mapkit.errors import MapkitError
from mapkit.game.graph import border_entries, border_lengths
from mapkit.model import Border, Crossing, Map, Region, pair

Lockable = Literal["elevation", "zones"]


def paint_elevation(board: Map, ids: Iterable[str], elevation: int) -> Map:
    painted = (replace(_with_lock(board.region(r), "elevation"), elevation=elevation) for r in ids)
    return put_regions(board, painted)


def paint_zone(board: Map, ids: Iterable[str], number: int, present: bool) -> Map:
    """Add or remove one zone. A region left with none is unlocked, so that it can get one."""

    def paint(region: Region) -> Region:
        zones = {*region.zones, number} if present else set(region.zones) - {number}
        return replace(_with_lock(region, "zones", bool(zones)), zones=tuple(sorted(zones)))

    return put_regions(board, (paint(board.region(id_)) for id_ in ids))


def mark_vision_loss(board: Map, ids: Iterable[str]) -> Map:
    """A number that only such a region has goes too, unless it is locked or has a name."""

    def mark(region: Region) -> Region:
        kept = (z for z in region.zones if len(board.zones[z]) > 1 or z in board.zone_names)
        zones = region.zones if "zones" in region.locked else tuple(kept)
        return replace(region, vision_loss=True, zones=zones)

    return put_regions(board, (mark(board.region(id_)) for id_ in ids))


def keep_sight_source(before: Map, after: Map) -> Map:
    """A map that does not say where sight comes from would change its mind at its first zone."""
    if after.sight.from_ or after.sight_from == before.sight_from:
        return after
    return replace(after, sight=replace(after.sight, from_=before.sight_from))


def set_locks(board: Map, ids: Iterable[str], key: Lockable, locked: bool) -> Map:
    return put_regions(board, (_with_lock(board.region(id_), key, locked) for id_ in ids))


def change_regions(board: Map, ids: Iterable[str], **fields: Any) -> Map:
    return put_regions(board, (replace(board.region(id_), **fields) for id_ in ids))


def paint_tag(board: Map, ids: Iterable[str], tag: str, present: bool) -> Map:
    def paint(region: Region) -> Region:
        others = [other for other in region.tags if other != tag]
        return replace(region, tags=(*others, *([tag] if present else [])))

    return put_regions(board, (paint(board.region(id_)) for id_ in ids))


def paint_border(
    board: Map,
    a: str,
    b: str,
    crossing: Crossing | Literal["next"] | None = None,
    *,
    opaque: bool | None = None,
    apart: bool | None = None,
    locked: bool | None = None,
) -> Map:
    """Set what is given of a border. A crossing is locked unless `locked` is False."""
    two = pair(board.region(a).id, board.region(b).id)
    if two not in border_lengths(board):
        raise MapkitError("these regions share no border", "link them instead")
    if crossing == "next":
        order, now = list(Crossing), border_entries(board).get(two, Border(two)).crossing
        crossing = order[(order.index(now) + 1) % len(order)]
    keys: dict[str, Any] = {"crossing": crossing, "opaque": opaque, "apart": apart}
    if crossing is not None or locked is not None:
        keys["locked"] = () if locked is False else ("crossing",)
    return change_border(board, *two, **{k: v for k, v in keys.items() if v is not None})


def _with_lock(region: Region, key: Lockable, locked: bool = True) -> Region:
    keys = {*region.locked, key} if locked else set(region.locked) - {key}
    return replace(region, locked=tuple(sorted(keys)))
