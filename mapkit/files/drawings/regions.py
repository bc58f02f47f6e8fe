"""From a drawing's shapes to regions: named, valid, and with their keys."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import replace
from typing import Any

import shapely

from mapkit.errors import MapkitError, counted, listed
from mapkit.files.drawings.drawing import Shape, Skipped
from mapkit.files.drawings.properties import REGION_KEYS, read_keys
from mapkit.files.drawings.shape_ids import ids_for, note_skipped
from mapkit.files.toml.tables import check_table
from mapkit.geometry.rings import ring_shape
from mapkit.geometry.shapes import polygons, repair_shape, snap_to_grid
from mapkit.hints import advise
from mapkit.model import Region, id_from, limits


def regions_from(
    shapes: Iterable[Shape], taken: Container[str], earlier: Mapping[str, Region], notes: list[str]
) -> list[Region]:
    """A region for each area, or each set of pieces.

    Unnamed ones get ids that are not `taken`. One with the id of an `earlier` region has its keys.
    """
    groups = _groups(read_keys([*shapes], REGION_KEYS, notes), notes)
    limits.within(len(groups), limits.REGIONS, "regions", advise("choose-shapes"))
    areas = [
        snap_to_grid(shapely.union_all([repair_shape(s.geometry) for s in group]))
        for group in groups
    ]
    note_skipped(
        [g[0] for g, a in zip(groups, areas, strict=True) if a.is_empty], "flat outline", notes
    )
    sound = [(group, area) for group, area in zip(groups, areas, strict=True) if not area.is_empty]
    wholes = [replace(group[0], geometry=area) for group, area in sound]
    ids = ids_for(wholes, "region", taken, earlier, notes)
    regions, mended, joined, unread = [], [], [], []
    for id_, (group, area) in zip(ids, sound, strict=True):
        keys, bad = _region_keys({k: v for s in group[::-1] for k, v in s.keys.items()})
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
        notes.append(Skipped(f"skipped properties that a map file cannot hold: {listed(unread)}"))
    return regions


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
    for key in REGION_KEYS:
        value = properties.get(key)
        if value is None or value == "":
            continue
        if isinstance(value, str) and key in ("zones", "tags", "locked", "over", "ignore"):
            value = [word.strip() for word in value.split(",") if word.strip()]
        try:
            keys[key] = getattr(check_table(Region, {key: value}), key)
        except MapkitError:
            bad.append(key)
    if "over" in keys:
        keys["over"] = tuple(id_from(name) for name in keys["over"])
    return keys, bad
