"""TripleA's `polygons.txt`: on each line a name, then one or more `< (x,y) (x,y) … >` rings."""

import re
from contextlib import suppress
from pathlib import Path

import numpy as np

from mapkit.errors import MapkitError, listed
from mapkit.files.disk import locate, read_bytes
from mapkit.files.drawings.drawing import Drawing, Picture, Shape, Skipped
from mapkit.files.drawings.pictures import join_tiles, picture_at
from mapkit.files.drawings.syntax import check_vertices
from mapkit.geometry.rings import ring_shape

_NUMBER = r"\s*+-?\d{1,9}(?:\.\d++)?\s*+"
_POINT = rf"\s*+\({_NUMBER},{_NUMBER}\)(?:\s*+,)?"
_LINE = re.compile(rf"([^<>]++)((?:<(?:{_POINT})*+\s*+>\s*+)++)")
_OPENING = re.compile(rf"[^<>{{]++(?<!\n)<{_POINT}")
_BARE_NAME = re.compile(r"(?:[^<>(]|\((?!\s*-?\d+\s*,))++")
_WRAPS = re.compile(rb"(?mi)^[ \t]*map\.scrollWrap([XY]) *= *true")
_TILE = 256


def is_triplea(text: str) -> bool:
    return bool(_OPENING.match(text))


def read_triplea(text: str, file: Path) -> Drawing:
    check_vertices(text.count("("))
    drawing = Drawing("TripleA", flat=True)
    bare = []
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        if _BARE_NAME.fullmatch(line):  # TripleA writes a territory whose outlines were deleted.
            bare.append(line.strip())
            continue
        match = _LINE.fullmatch(line.strip())
        if not match:
            hint = "each line is a name and its outlines, like Peru < (0,0) (90,0) (90,60) >"
            raise MapkitError("this line is damaged or cut short", hint, line=number)
        name = match[1].strip()
        for ring in match[2].split("<")[1:]:
            points = np.array(re.findall(r"[-\d.]+", ring), float)
            drawing.shapes.append(Shape(ring_shape(points), name, part_of=f"line {number}"))
    if bare:
        drawing.notes.append(Skipped(f"skipped territories with no outline: {listed(bare)}"))
    with suppress(MapkitError):
        axes = _WRAPS.findall(_read_settings(file))
        drawing.wraps = tuple(sorted({b"XY".index(axis.upper()) for axis in axes}))
    try:
        drawing.picture = _base_picture(file, drawing.notes)
    except MapkitError as error:
        drawing.notes.append(f"the picture in baseTiles was not taken: {error.cause}")
    return drawing


def _read_settings(file: Path) -> bytes:
    settings = locate(file.parent, "map.properties")
    return read_bytes(settings) if settings.is_file() else b""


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
    said = _read_settings(file)
    sides = dict(re.findall(rb"(?m)^[ \t]*map\.(width|height) *= *([1-9]\d{0,8})", said))
    width, height = (
        int(sides.get(side, max(corner[axis] for corner in tiles) + _TILE))
        for axis, side in enumerate((b"width", b"height"))
    )
    return join_tiles(tiles, "base", (width, height))
