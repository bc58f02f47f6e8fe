"""A whole map as GeoJSON, and back.

Regions, walls and pits are features, whose properties are their keys in the map file. Every other
key is in the collection's `mapkit` member. Both ways go through the map file's own writer and
reader, so a new key needs no change here.
"""

import json
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from shapely.geometry import mapping

from mapkit.errors import MapkitError, counted, listed
from mapkit.files.drawings.drawing import Skipped
from mapkit.files.drawings.geojson import KINDS, features_of, geometry_of
from mapkit.files.mapfile.reader import FORMAT, MapFile, read_map
from mapkit.files.mapfile.writer import write_map
from mapkit.files.toml.positions import Positions
from mapkit.files.toml.rewrite import rewrite_toml
from mapkit.files.toml.tables import check_table
from mapkit.model import Map, id_from
from mapkit.model.files import FileKey, files_by_key
from mapkit.model.wkt import shape_text

_MEMBER = "mapkit"
_TABLES = {kind: f"{kind}s" for kind in KINDS}


@dataclass(frozen=True)
class Exported:
    """A FeatureCollection that `exported` wrote."""

    data: dict[str, Any]


def is_exported(data: dict[str, Any]) -> bool:
    return data["type"] == "FeatureCollection" and isinstance(data.get(_MEMBER), dict)


def one_panel_of(export: Exported, panel: str | None) -> tuple[dict[str, Any], list[str]]:
    """The shapes of one panel, or else of the main picture, with a note of what is left out."""
    own = [dict(feature.properties or {}) for feature in features_of(export.data)]
    places = [keys.pop("panel", None) for keys in own]
    if not any(places):
        return export.data, []
    wanted = (panel or "").strip().casefold()
    taken = next((place for place in places if place and str(place).casefold() == wanted), None)
    features = [
        raw | {"properties": keys}
        for raw, keys, place in zip(export.data["features"], own, places, strict=True)
        if place == taken
    ]
    source = f'the panel "{taken}"' if taken else "the main picture"
    note = Skipped(
        f"skipped {counted(len(places) - len(features), 'shape')} not on {source} of the export"
    )
    return export.data | {"features": features}, [note] if len(features) < len(places) else []


def export_geojson(board: Map, folder: Path) -> str:
    """The GeoJSON of a map, one feature a line. Its paths are relative to `folder`."""
    keys = tomllib.loads(write_map(f"format = {FORMAT}\n", Map(), board, folder))
    features = []
    for kind, table in _TABLES.items():
        said = keys.pop(table, {})
        for id_, part in getattr(board, table).items():
            own = {key: value for key, value in said.pop(id_, {}).items() if key != "shape"}
            properties = {"kind": kind, "id": id_, **own}
            features.append(
                {"type": "Feature", "properties": properties, "geometry": mapping(part.shape)}
            )
        if said:  # A hex under a Spire keeps its keys, but has no shape to be a feature.
            keys[table] = said
    lines = ",\n".join(map(_json, features))
    return (
        f'{{"type": "FeatureCollection",\n"{_MEMBER}": {_json(keys)},\n'
        f'"features": [\n{lines}\n]}}\n'
    )


def restore_map(export: Exported, find: Callable[[FileKey, str], Path]) -> Map:
    """The map that was exported. `find` locates each file, given its path as it was written."""
    covered = export.data[_MEMBER].get("regions")
    keys = {**export.data[_MEMBER], **_tables(export.data)}
    keys["regions"] |= covered if isinstance(covered, dict) else {}
    written: dict[Path, str] = {}

    def remember(text: str) -> Path:
        """A `Path` would spoil an address, by dropping one of its two slashes."""
        written[stand_in := Path(str(len(written)))] = text
        return stand_in

    try:
        if isinstance(keys.get("format"), int) and keys["format"] > FORMAT:
            raise MapkitError("this was exported by a newer mapkit", "upgrade mapkit")
        paths = files_by_key(check_table(MapFile, keys, find_file=remember))
        found = {written[path]: find(key, written[path]) for key, path in paths.items()}
        text = rewrite_toml("", {}, keys)
        return read_map(text, found.__getitem__, "", Positions(text))
    except MapkitError as error:
        # The line would be one of a text that nobody has seen.
        raise MapkitError(error.cause, error.hint) from None


def _tables(data: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """The features as the map file's tables. One that was added by hand is a region."""
    tables: dict[str, dict[str, Any]] = {table: {} for table in _TABLES.values()}
    for number, feature in enumerate(features_of(data), 1):
        keys = {k: v for k, v in (feature.properties or {}).items() if v is not None}
        kind, id_ = keys.pop("kind", "region"), keys.pop("id", feature.id)
        if kind not in KINDS:
            hint = f"it must be {listed(KINDS, joiner='or')}"
            raise MapkitError(f'feature {number} is of an unknown kind, "{kind}"', hint)
        table = tables[_TABLES[kind]]
        id_ = id_from(str(keys.get("name", kind)), table) if id_ is None else str(id_)
        if id_ in table:
            raise MapkitError(f'two {kind}s have the id "{id_}"', f"rename feature {number}")
        if kind != "region" or not data[_MEMBER].get("hex"):
            keys["shape"] = shape_text(geometry_of(feature, number))
        table[id_] = keys
    return tables


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False)
