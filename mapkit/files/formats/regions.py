"""From a drawing's shapes to regions: named, valid, and with holes for their islands."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping
from dataclasses import replace
from typing import Any

import shapely
from pydantic import ValidationError

from mapkit.errors import counted, listed
from mapkit.files.formats.drawing import Shape
from mapkit.files.mapfile.schema import RegionTable
from mapkit.geometry.islands import islands, overlaps, with_holes
from mapkit.geometry.shapes import polygons, repaired, snapped
from mapkit.model import Region, id_from, limits

_KEYS = ("elevation", "zones", "vision_loss", "spawn", "tags", "locked", "over", "ignore")


def regions_from(shapes: Iterable[Shape], taken: Container[str], notes: list[str]) -> list[Region]:
    """A region for each area, or each set of pieces. Unnamed ones get ids that are not `taken`."""
    groups = _groups(shapes, notes)
    limits.within(len(groups), limits.REGIONS, "regions", "choose some with --layer or --match")
    regions, mended, flat, unread = [], [], [], []
    for id_, group in zip(ids_for([g[0].name for g in groups], taken, notes), groups, strict=True):
        pieces = [shape.geometry for shape in group]
        area = snapped(shapely.union_all([repaired(piece) for piece in pieces]))
        if area.is_empty:
            flat.append(group[0].name or id_)
            continue
        if not shapely.is_valid(pieces).all():
            mended.append(id_)
        keys, bad = _region_keys(group[0].keys)
        unread += [f"{key} of {id_}" for key in bad]
        name = group[0].name
        regions.append(Region(id_, area, None if name == id_ else name, **keys))
    if mended:
        notes.append(f"repaired outlines that crossed or touched themselves: {listed(mended)}")
    if flat:
        notes.append(f"skipped {counted(len(flat), 'shape')} with no area: {listed(flat)}")
    if unread:
        notes.append(f"skipped properties that a map file cannot hold: {listed(unread)}")
    return regions


def ids_for(
    names: list[str | None], taken: Container[str], notes: list[str], noun: str = "region"
) -> list[str]:
    """An id for each name. A shape never loses its own id to another's number."""
    own = [id_from(name) if name else None for name in names]
    reserved, given = set(own), set[str]()
    numbers: Counter[str] = Counter()
    ids, repeats, unnamed = [], [], []
    for stem in own:
        id_ = stem
        while id_ is None or id_ in given or (id_ != stem and (id_ in reserved or id_ in taken)):
            numbers[stem or noun] += 1
            id_ = f"{stem or noun}_{numbers[stem or noun] + bool(stem)}"
        if id_ != stem:
            (repeats if stem else unnamed).append(id_)
        given.add(id_)
        ids.append(id_)
    if repeats:
        notes.append(
            f"numbered {counted(len(repeats), 'shape')} whose name was already used: "
            f"{listed(repeats)}"
        )
    if unnamed:
        notes.append(f"named {counted(len(unnamed), 'shape')} that had no name: {listed(unnamed)}")
    return ids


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
            f"cut holes for {counted(len(holes), 'island')}: {listed(holes)}; "
            "if they are floors above or below, use --keep-overlaps"
        )
    return [replace(r, shape=cut[i]) if i in cut else r for i, r in enumerate(regions)]


def note_overlaps(regions: list[Region], tolerance: float, notes: list[str]) -> None:
    twos = [(regions[a], regions[b]) for a, b in overlaps([r.shape for r in regions], tolerance)]
    names = [f"{a.id}/{b.id}" for a, b in twos if not _stacked(a, b)]
    if names:
        notes.append(
            f"kept {counted(len(names), 'overlap')} as drawn: {listed(names)}; "
            'where one floor lies above another, give it over = ["the_lower_one"]'
        )


def _stacked(a: Region, b: Region) -> bool:
    return a.id in b.over or b.id in a.over


def _groups(shapes: Iterable[Shape], notes: list[str]) -> list[list[Shape]]:
    groups: dict[object, list[Shape]] = {}
    others: dict[str, list[Shape]] = {}
    for index, shape in enumerate(shapes):
        if polygons(shape.geometry):
            groups.setdefault(shape.part_of or index, []).append(shape)
        else:
            kind = "open line" if shape.geometry.length else "point"
            others.setdefault(kind, []).append(shape)
    for kind, found in others.items():
        names = listed(dict.fromkeys(shape.name for shape in found if shape.name))
        notes.append(f"skipped {counted(len(found), kind)}{names and ': '}{names}")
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
