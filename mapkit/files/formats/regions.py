"""From a drawing's shapes to regions: named, valid, and with holes for their islands."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import replace
from typing import Any

import shapely
from pydantic import ValidationError

from mapkit.errors import counted, listed
from mapkit.files.formats.drawing import Shape
from mapkit.files.formats.naming import ids_for, note_skipped
from mapkit.files.mapfile.schema import RegionTable
from mapkit.geometry.gaps import suited_tolerance
from mapkit.geometry.islands import islands, overlaps, with_holes
from mapkit.geometry.rings import ring_shape
from mapkit.geometry.shapes import XY, polygons, repaired, snapped
from mapkit.model import Map, Region, id_from, limits

_KEYS = ("elevation", "zones", "vision_loss", "spawn", "tags", "locked", "over", "ignore")


def regions_from(
    shapes: Iterable[Shape], taken: Container[str], earlier: Mapping[str, Region], notes: list[str]
) -> list[Region]:
    """A region for each area, or each set of pieces.

    Unnamed ones get ids that are not `taken`. One with the id of an `earlier` region has its keys.
    """
    groups = _groups(shapes, notes)
    limits.within(len(groups), limits.REGIONS, "regions", "choose some with --layer or --match")
    areas = [snapped(shapely.union_all([repaired(s.geometry) for s in group])) for group in groups]
    note_skipped(
        [g[0] for g, a in zip(groups, areas, strict=True) if a.is_empty], "flat outline", notes
    )
    sound = [(group, area) for group, area in zip(groups, areas, strict=True) if not area.is_empty]
    ids = ids_for([group[0] for group, _ in sound], "region", taken, notes)
    regions, mended, joined, unread = [], [], [], []
    for id_, (group, area) in zip(ids, sound, strict=True):
        keys, bad = _region_keys(group[0].keys)
        if (name := " ".join((group[0].name or id_).split())) != id_:
            keys["name"] = name
        regions.append(replace(earlier.get(id_) or Region(id_, area), shape=area, **keys))
        unread += [f"{key} of {id_}" for key in bad]
        mended += [] if all(shape.geometry.is_valid for shape in group) else [id_]
        joined += [id_] if len(group) > 1 else []
    if joined:
        notes.append(f"joined the pieces of {counted(len(joined), 'region')}: {listed(joined)}")
    if mended:
        notes.append(f"repaired {counted(len(mended), 'self-crossing outline')}: {listed(mended)}")
    if unread:
        notes.append(f"skipped properties that a map file cannot hold: {listed(unread)}")
    return regions


def with_islands_cut(
    regions: list[Region], tolerance: float, notes: list[str], *, flat: bool
) -> list[Region]:
    """Cut a hole for each region that lies wholly in another, unless one is `over` the other."""
    shapes = [region.shape for region in regions]
    found = [
        (host, guest, ground)
        for host, guest, ground in islands(shapes, tolerance, flat=flat)
        if not _stacked(regions[host], regions[guest])
    ]
    cut = with_holes(shapes, [(host, ground) for host, _, ground in found], tolerance)
    holes = dict.fromkeys(f"{regions[g].id} in {regions[h].id}" for h, g, _ in found if h in cut)
    if holes:
        notes.append(
            f"cut holes for {counted(len(holes), 'island')}: {listed(holes, most=5)}; "
            "if they are floors above or below, use --keep-overlaps"
        )
    return [replace(r, shape=cut[i]) if i in cut else r for i, r in enumerate(regions)]


def tolerance_for(regions: list[Region], old: Map, notes: list[str], *, replacing: bool) -> float:
    """The tolerance that suits new regions, unless the designer or the map's own regions set it."""
    suited = suited_tolerance([region.shape for region in regions], Map.tolerance)
    if suited == old.tolerance:
        return suited
    unset = old.tolerance == Map.tolerance
    if replacing and not unset:
        earlier = [repaired(region.shape) for region in old.regions.values()]
        unset = old.tolerance == suited_tolerance(earlier, Map.tolerance)
    if unset and (replacing or not old.regions):
        notes.append(f"set tolerance = {suited:g}, to suit the gaps between the shapes")
        return suited
    if suited > old.tolerance:
        notes.append(f"kept tolerance = {old.tolerance:g}, though {suited:g} would suit these gaps")
    return old.tolerance


def note_overlaps(board: Map, notes: list[str]) -> None:
    regions = list(board.regions.values())
    found = overlaps([repaired(region.shape) for region in regions], board.tolerance)
    twos = ((regions[a], regions[b]) for a, b in found)
    if names := [f"{a.id}/{b.id}" for a, b in twos if not _stacked(a, b)]:
        notes.append(
            f"kept {counted(len(names), 'overlap')} as drawn: {listed(names, most=5)}; "
            'where one floor lies above another, give it over = ["the_lower_one"]'
        )


def note_outside(regions: list[Region], size: XY | None, margin: float, notes: list[str]) -> None:
    right, bottom = size or (limits.COORDINATE, limits.COORDINATE)
    board = shapely.box(-margin, -margin, right + margin, bottom + margin)
    if ids := [region.id for region in regions if not board.covers(region.shape.envelope)]:
        notes.append(f"kept {counted(len(ids), 'region')} not wholly on the board: {listed(ids)}")


def _stacked(a: Region, b: Region) -> bool:
    return a.id in b.over or b.id in a.over


def _groups(shapes: Iterable[Shape], notes: list[str]) -> list[list[Shape]]:
    groups: dict[object, list[Shape]] = {}
    others: dict[str, list[Shape]] = {}
    for index, shape in enumerate(shapes):
        if isinstance(shape.geometry, shapely.LineString) and shape.geometry.is_closed:
            shape = replace(shape, geometry=ring_shape(shapely.get_coordinates(shape.geometry)))
        if polygons(shape.geometry):
            groups.setdefault(shape.part_of or index, []).append(shape)
        else:
            kind = "open line" if shape.geometry.length else "point"
            others.setdefault(kind, []).append(shape)
    for kind, found in others.items():
        note_skipped(found, kind, notes)
    return list(groups.values())


def _region_keys(properties: Mapping[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """The properties that are keys of a region, and those of them whose values are wrong."""
    keys, bad = {}, []
    for key in _KEYS:
        value = properties.get(key)
        if value is None or value == "":
            continue
        if isinstance(value, str) and key in ("zones", "tags", "locked", "over", "ignore"):
            value = [word.strip() for word in value.split(",")]
        try:
            keys[key] = getattr(RegionTable.model_validate({key: value}), key)
        except ValidationError:
            bad.append(key)
    if "over" in keys:
        keys["over"] = tuple(id_from(name) for name in keys["over"])
    return keys, bad
