"""Universal VTT (`.dd2vtt`, `.df2vtt`, `.uvtt`): a picture, and walls and doors in squares."""

from pathlib import Path
from typing import Any

from mapkit.files.drawings.drawing import Drawing, Shape
from mapkit.files.drawings.pictures import embedded_picture
from mapkit.files.drawings.syntax import Extent, Record, Spot, record
from mapkit.geometry.rings import line_shape

FORMAT = "Universal VTT"


class _Size(Record):
    x: Extent
    y: Extent


class _Resolution(Record):
    map_origin: Spot = Spot(x=0, y=0)
    map_size: _Size
    pixels_per_grid: Extent


class _Portal(Record):
    bounds: list[Spot]
    closed: bool = True


class _File(Record):
    resolution: _Resolution
    line_of_sight: list[list[Spot]] | None = None
    objects_line_of_sight: list[list[Spot]] | None = None
    portals: list[_Portal] | None = None
    image: str | None = None


def read_uvtt(data: dict[str, Any], file: Path) -> Drawing:
    """The layers are walls, objects, doors, and windows: portals that are open, so hidden."""
    found = record(_File, data, FORMAT)
    grid, origin = found.resolution.pixels_per_grid, found.resolution.map_origin
    squares = found.resolution.map_size
    drawing = Drawing(FORMAT, size=(squares.x * grid, squares.y * grid))
    kinds = {
        "wall": found.line_of_sight or [],
        "object": found.objects_line_of_sight or [],
        "door": [portal.bounds for portal in found.portals or () if portal.closed],
        "window": [portal.bounds for portal in found.portals or () if not portal.closed],
    }
    for kind, lines in kinds.items():
        for number, spots in enumerate(lines, 1):
            line = line_shape([((s.x - origin.x) * grid, (s.y - origin.y) * grid) for s in spots])
            drawing.shapes.append(
                Shape(line, f"{kind}_{number}", layers=((f"{kind}s",),), hidden=kind == "window")
            )
    if found.image:
        drawing.picture = embedded_picture(found.image, file, drawing.notes)
    return drawing
