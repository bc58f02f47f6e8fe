"""The files that a Tiled map links to: templates and tilesets."""

from pathlib import Path
from typing import Any

from mapkit.errors import MapkitError
from mapkit.files.disk import read_bytes
from mapkit.files.drawings.pictures import local_file
from mapkit.files.drawings.syntax import LARGEST, parse_json, parse_xml, record, text_of
from mapkit.files.drawings.tiled.records import (
    FORMAT,
    Object,
    Tileset,
    object_from_xml,
    tileset_from_xml,
)

_NO_SHAPE = {"polygon": None, "polyline": None, "ellipse": False, "capsule": False, "point": False}


def read_template(reference: str, file: Path) -> Object | None:
    try:
        data = _parse(local_file(reference, file.parent))
        if isinstance(data, dict):
            return record(Object, data.get("object"), FORMAT)
        element = data.find("object")
        return None if element is None else record(Object, object_from_xml(element), FORMAT)
    except MapkitError:
        return None


def apply_template(template: Object, own: Object) -> Object:
    """The template with all that the object says for itself. A shape of its own is its only one."""
    said = {key: getattr(own, key) for key in own.model_fields_set}
    cleared = _NO_SHAPE if any(said.get(key) for key in _NO_SHAPE) else {}
    properties = {"properties": template.properties | own.properties}
    return template.model_copy(update=cleared | said | properties)


def read_tileset(tileset: Tileset, file: Path) -> tuple[Tileset, Path] | None:
    """A map's tileset in full, and the file from which its pictures' paths lead."""
    if not tileset.source:
        return tileset, file
    try:
        path = local_file(tileset.source, file.parent)
        data = _parse(path)
        keys = data if isinstance(data, dict) else tileset_from_xml(data)
        return record(Tileset, keys | {"firstgid": tileset.firstgid}, FORMAT), path
    except MapkitError:
        return None


def _parse(path: Path) -> Any:
    """An XML element or a JSON object."""
    text = text_of(read_bytes(path, LARGEST), path)
    if text.lstrip().startswith("<"):
        return parse_xml(text)
    data = parse_json(text)
    return data if isinstance(data, dict) else {}
