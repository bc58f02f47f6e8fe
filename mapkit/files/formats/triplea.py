"""TripleA's `polygons.txt`: on each line a name, then one or more `< (x,y) (x,y) … >` rings."""

import re
from pathlib import Path

import numpy as np

from mapkit.errors import MapkitError
from mapkit.files.disk import locate, read_bytes
from mapkit.files.formats.drawing import Drawing, Picture, Shape
from mapkit.files.formats.pictures import join_tiles, picture_at
from mapkit.files.formats.syntax import check_vertices
from mapkit.geometry.rings import ring_shape

_NUMBER = r"\s*+-?\d{1,9}(?:\.\d++)?\s*+"
_POINT = rf"\s*+\({_NUMBER},{_NUMBER}\)(?:\s*+,)?"
_LINE = re.compile(rf"([^<>]++)((?:<(?:{_POINT})*+\s*+>\s*+)++)")
_OPENING = re.compile(rf"\s*+[^<>\n{{]++<{_POINT}")
_TILE = 256


def is_triplea(text: str) -> bool:
    return bool(_OPENING.match(text))


def read_triplea(text: str, file: Path) -> Drawing:
    check_vertices(text.count("("))
    drawing = Drawing("TripleA", flat=True)
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        match = _LINE.fullmatch(line.strip())
        if not match:
            hint = "each line is a name and its outlines, like Peru < (0,0) (90,0) (90,60) >"
            raise MapkitError("this line is damaged or cut short", hint, line=number)
        name = match[1].strip()
        for ring in match[2].split("<")[1:]:
            points = np.array(re.findall(r"[-\d.]+", ring), float)
            drawing.shapes.append(Shape(ring_shape(points), name, part_of=f"line {number}"))
    try:
        drawing.picture = _base_picture(file, drawing.notes)
    except MapkitError as error:
        drawing.notes.append(f"the picture in baseTiles was not taken: {error.cause}")
    return drawing


def _base_picture(file: Path, notes: list[str]) -> Picture | None:
    """A map keeps its picture as `baseTiles/COLUMN_ROW.png`, and its size in `map.properties`."""
    tiles = {
        (int(match[1]) * _TILE, int(match[2]) * _TILE): path
        for path in locate(file.parent, "baseTiles").glob("*")
        if (match := re.fullmatch(r"(\d{1,4})_(\d{1,4})\.png", path.name.lower()))
    }
    if not tiles:
        whole = locate(file.parent, "base.png")
        return picture_at(whole.name, file, notes) if whole.is_file() else None
    settings = locate(file.parent, "map.properties")
    said = read_bytes(settings) if settings.is_file() else b""
    sides = dict(re.findall(rb"(?m)^[ \t]*map\.(width|height) *= *([1-9]\d{0,8})", said))
    width, height = (
        int(sides.get(side, max(corner[axis] for corner in tiles) + _TILE))
        for axis, side in enumerate((b"width", b"height"))
    )
    return join_tiles(tiles, "base", (width, height))
