"""A hexagonal Tiled map as a grid of hexes."""

import math
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np

from mapkit.errors import MapkitError, counted
from mapkit.files.drawings.drawing import Drawing, HexDrawing, Picture, Skipped
from mapkit.files.drawings.tiled.backdrop import take_picture
from mapkit.files.drawings.tiled.layout import pixel_box, stagger_steps
from mapkit.files.drawings.tiled.records import FORMAT, TiledMap, place_layers
from mapkit.files.drawings.tiled.tiles import SMALLER, Cell, painted_cells
from mapkit.files.framing import Frame, apply_frame, encode_picture
from mapkit.files.pictures import open_picture
from mapkit.geometry.hexgrid import hex_name
from mapkit.geometry.shapes import Floats
from mapkit.geometry.transforms import corners, scaling, shift, transform_points
from mapkit.model import Hex, limits

_NEAR_ENOUGH = 0.03
"""Of a hex's height. A picture that is no further than this from the grid is kept as it is."""


def read_hexes(tiled: TiledMap, file: Path) -> HexDrawing:
    if not tiled.infinite:
        limits.within(tiled.width * tiled.height, limits.REGIONS, "hexes", SMALLER)
    painted: dict[str, set[Cell]] = {}
    for place in place_layers(tiled.layers):
        if place.layer.type == "tilelayer":
            cells = painted_cells(place.layer, 16 * limits.REGIONS)
            for name in place.names or ("",):
                painted.setdefault(name, set()).update(cells)
    left, top, right, bottom = _extent(tiled, set().union(*painted.values()))

    # In mapkit the second column or row is always the shifted one, so a blank one may go first.
    pointy = tiled.staggeraxis == "y"
    blank = ((top if pointy else left) + (tiled.staggerindex == "even")) % 2
    x0, y0 = (left, top - blank) if pointy else (left - blank, top)
    limits.within((right - x0) * (bottom - y0), limits.REGIONS, "hexes", SMALLER)
    names = {(x, y): hex_name(x - x0, y - y0) for y in range(y0, bottom) for x in range(x0, right)}
    omit = tuple(name for (x, y), name in names.items() if x < left or y < top)

    beside = Drawing(FORMAT)
    box = pixel_box(tiled, (left, top, right, bottom))
    take_picture(tiled, file, beside, (box[2] - box[0]) * (box[3] - box[1]))
    grid = _grid_frame(tiled, (x0, y0), (right - x0, bottom - y0))
    picture, notes = beside.picture, beside.notes
    if picture and beside.backdrop:
        frame = Frame(grid.matrix @ np.linalg.inv(beside.backdrop.matrix), grid.size)
        if not _fits(frame.matrix, picture.size, grid.size, tiled):
            picture = _reframe(picture, frame)
            notes.append("the picture was moved and stretched to lie under regular hexes")
    pictures = {kind: count for kind, count in beside.skipped.items() if count > 0}
    notes += [Skipped(f"skipped {counted(count, kind)}") for kind, count in pictures.items()]
    if blank:
        first = "row 1" if pointy else "column A"
        notes.append(
            f"the map is staggered the other way from mapkit's grid, so {first} is omitted"
        )
    if objects := sum(len(place.layer.objects) for place in place_layers(tiled.layers)):
        notes.append(
            Skipped(f"skipped {counted(objects, 'object')}: a hex board's regions are its hexes")
        )
    return HexDrawing(
        FORMAT,
        Hex(right - x0, bottom - y0, orientation="pointy" if pointy else "flat", omit=omit),
        {k: frozenset(names[c] for c in cells if c in names) for k, cells in painted.items()},
        picture,
        notes,
        _fits(grid.matrix @ shift(*box[:2]), (box[2] - box[0], box[3] - box[1]), grid.size, tiled),
    )


def _extent(tiled: TiledMap, cells: set[Cell]) -> tuple[int, int, int, int]:
    if not tiled.infinite and tiled.width and tiled.height:
        return 0, 0, tiled.width, tiled.height
    if not cells:
        raise MapkitError("this hexagonal map has no size and no tiles", "paint some tiles")
    xs, ys = zip(*cells, strict=True)
    return min(xs), min(ys), max(xs) + 1, max(ys) + 1


def _grid_frame(tiled: TiledMap, first: Cell, counts: Cell) -> Frame:
    """From Tiled's pixels to a picture that mapkit's grid of regular hexes just fills."""
    steps, cell = map(np.array, stagger_steps(tiled))
    along = int(tiled.staggeraxis == "y")  # The axis on which hexes interlock.
    side = max(steps[along] / 1.5, steps[1 - along] / math.sqrt(3))
    regular_steps, regular_cell = (
        np.roll([times * side, math.sqrt(3) * side], along) for times in (1.5, 2)
    )
    centre = np.multiply(first, steps) + cell / 2  # The first hex is never a shifted one.
    size = (np.array(counts) - 1) * regular_steps + regular_cell
    size[1 - along] += regular_cell[1 - along] / 2 * (counts[along] > 1)
    matrix = shift(*regular_cell / 2) @ scaling(*regular_steps / steps) @ shift(*-centre)
    return Frame(matrix, (round(size[0]), round(size[1])))


def _fits(matrix: Floats, size: tuple[float, float], grid: Cell, tiled: TiledMap) -> bool:
    """Whether a picture of this size, led by the matrix, covers just the grid."""
    strays = np.abs(transform_points(matrix, corners(*size)) - corners(*grid)).max()
    same_shape = abs(size[0] / size[1] * grid[1] - grid[0]) <= _NEAR_ENOUGH * tiled.tileheight * 2
    return bool(same_shape and strays <= _NEAR_ENOUGH * tiled.tileheight)


def _reframe(picture: Picture, frame: Frame) -> Picture:
    # Art that is sharper than the map's own pixels stays so.
    zoom = max(1 / math.sqrt(abs(np.linalg.det(frame.matrix))), 1)
    width, height = (round(side * zoom) for side in frame.size)
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / picture.name).write_bytes(picture.content)
        new = apply_frame(
            open_picture(path), frame.then(Frame(scaling(zoom, zoom), (width, height)))
        )
    content, ending = encode_picture(new, lossless=path.suffix == ".png")
    return replace(picture, name=path.stem + ending, content=content, size=new.size)
