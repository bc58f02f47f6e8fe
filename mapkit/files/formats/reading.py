"""Telling a file's format from its content, and reading it."""

from pathlib import Path

from mapkit.errors import MapkitError
from mapkit.files.disk import read_bytes
from mapkit.files.formats import geojson, triplea
from mapkit.files.formats.drawing import Drawing
from mapkit.files.formats.syntax import parse_json, text_of


def read_file(file: Path) -> Drawing:
    text = text_of(read_bytes(file), file)
    if triplea.is_triplea(text):
        return triplea.read_triplea(text, file)
    data = parse_json(text)
    if isinstance(data, dict) and data.get("type") in geojson.TYPES:
        return geojson.read_geojson(data)
    raise MapkitError("this is not a format that mapkit reads", "use GeoJSON or TripleA")
