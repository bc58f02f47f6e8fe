"""TripleA's `polygons.txt`: on each line a name, then one or more `< (x,y) (x,y) … >` rings."""

import re
from pathlib import Path

import numpy as np

from mapkit.errors import MapkitError
from mapkit.files.formats.drawing import Drawing, Shape
from mapkit.files.formats.pictures import tiles_beside
from mapkit.geometry.rings import ring_shape

FORMAT = "TripleA"

_NUMBER = r"\s*+-?\d{1,9}(?:\.\d++)?\s*+"
_POINT = rf"\s*+\({_NUMBER},{_NUMBER}\)"
_LINE = re.compile(rf"([^<>]++)((?:<(?:{_POINT})*+\s*+>\s*+)++)")
_OPENING = re.compile(rf"[^<>\n]++<{_POINT}")


def is_triplea(text: str) -> bool:
    return bool(_OPENING.match(text.lstrip()))


def read_triplea(text: str, file: Path) -> Drawing:
    drawing = Drawing(FORMAT, flat=True)
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        match = _LINE.fullmatch(line.strip())
        if not match:
            hint = "each line is a name and its outlines, like Peru < (0,0) (90,0) (90,60) >"
            raise MapkitError("this line is damaged or cut short", hint, line=number)
        name = match[1].strip()
        for ring in match[2].split("<")[1:]:
            points = np.array(re.findall(r"[-\d.]+", ring), float).reshape(-1, 2)
            drawing.shapes.append(Shape(ring_shape(points), name, part_of=name))
    drawing.picture = tiles_beside(file.parent)
    return drawing
