"""Telling a file's format from its content, and reading it."""

import re
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from mapkit.errors import MapkitError
from mapkit.files.disk import read_bytes
from mapkit.files.drawings import geojson
from mapkit.files.drawings.drawing import Drawing, HexDrawing
from mapkit.files.drawings.exported import Exported, is_exported
from mapkit.files.drawings.labelme import read_labelme
from mapkit.files.drawings.syntax import (
    LARGEST,
    parse_json,
    parse_xml,
    text_of,
    unzip_content,
)
from mapkit.files.drawings.tiled.hexes import read_hexes
from mapkit.files.drawings.tiled.objects import read_objects
from mapkit.files.drawings.tiled.records import check_map, from_xml
from mapkit.files.drawings.triplea import is_triplea, read_triplea
from mapkit.files.drawings.uvtt import read_uvtt
from mapkit.hints import advise

_FORMATS = "use GeoJSON, SVG, a Tiled map, labelme, Universal VTT or TripleA's polygons.txt"
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"RIFF", b"GIF8", b"II*\0", b"MM\0*")
_FROM_GIS, _FROM_TILED = "export it as GeoJSON, as QGIS can", "give the map's own .tmx or .tmj"
_UNREAD = {
    b"\0\0\x27\x0a": ("a shapefile", _FROM_GIS),
    b"SQLite format 3": ("a GeoPackage or another database", _FROM_GIS),
    b"%PDF": ("a PDF", "open it in Inkscape or Illustrator, and save it as SVG"),
    b"PK\x03\x04": ("a zip archive", "unpack it, or export the drawing as SVG"),
    b"(function(name,data)": ("Tiled's export to JavaScript", _FROM_TILED),
    b"return {": ("Tiled's export to Lua", _FROM_TILED),
}
# GeoJSON's other form has a whole feature on each line.
_SEQUENCE = re.compile(r'\x1e?\{(?=.*"Feature").*\}[ \r]*\n\s*\{')


def read_file(file: Path) -> Drawing | HexDrawing | Exported:
    """What a file holds, whatever it is called."""
    content = unzip_content(read_bytes(file, LARGEST))
    if content.startswith(_PICTURES):
        hint = advise("import-and-trace")
        raise MapkitError("this is a picture, not a file of shapes", hint)
    for mark, (kind, hint) in _UNREAD.items():
        if content.startswith(mark):
            raise MapkitError(f"this is {kind}, which mapkit does not read", hint)
    text = text_of(content, file)
    if _SEQUENCE.match(text):
        lines = ",".join(filter(None, (line.strip("\x1e \r") for line in text.split("\n"))))
        return geojson.read_geojson(
            parse_json(f'{{"type":"FeatureCollection","features":[{lines}]}}')
        )
    if is_triplea(text):
        return read_triplea(text, file)
    opening = text.lstrip()[:1]
    if opening == "<":
        return _from_xml(parse_xml(text), file)
    if opening in ("{", "["):
        return _from_json(parse_json(text), file)
    cause = "this is not a format that mapkit reads" if opening else "the file is empty"
    raise MapkitError(cause, _FORMATS)


def _from_xml(root: Element, file: Path) -> Drawing | HexDrawing:
    if root.tag == "svg":
        from mapkit.files.drawings.svg.shapes import read_svg

        return read_svg(root, file)
    if root.tag == "map":
        return _read_tiled(from_xml(root), file)
    raise MapkitError(f"this XML is <{root.tag[:40]}>, not SVG or a Tiled map", _FORMATS)


def _from_json(data: Any, file: Path) -> Drawing | HexDrawing | Exported:
    keys = data if isinstance(data, dict) else {}
    if keys.get("type") in geojson.TYPES:
        return Exported(data) if is_exported(data) else geojson.read_geojson(data)
    if "layers" in keys and "tilewidth" in keys:
        return _read_tiled(data, file)
    if "shapes" in keys:
        return read_labelme(data, file)
    if "resolution" in keys:
        return read_uvtt(data, file)
    raise MapkitError("this JSON is not a format that mapkit reads", _FORMATS)


def _read_tiled(data: dict[str, Any], file: Path) -> Drawing | HexDrawing:
    tiled = check_map(data)
    return (read_hexes if tiled.orientation == "hexagonal" else read_objects)(tiled, file)
