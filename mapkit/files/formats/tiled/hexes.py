"""A hexagonal Tiled map as a grid of hexes."""

import base64
import zlib
from pathlib import Path

import numpy as np

from mapkit.errors import MapkitError, counted
from mapkit.files.formats.drawing import Drawing, HexDrawing
from mapkit.files.formats.syntax import AGAIN
from mapkit.files.formats.tiled.objects import take_picture
from mapkit.files.formats.tiled.records import FORMAT, Chunk, Layer, TiledMap, place_layers
from mapkit.geometry.hexgrid import hex_name
from mapkit.model import Hex, limits

Cell = tuple[int, int]

_SMALLER = "make the map smaller"
_TILE_BITS = 0x0FFF_FFFF  # The bits above these say how the tile is flipped and turned.


def read_hexes(tiled: TiledMap, file: Path) -> HexDrawing:
    if not tiled.infinite:
        limits.within(tiled.width * tiled.height, limits.REGIONS, "hexes", _SMALLER)
    painted: dict[str, set[Cell]] = {}
    for place in place_layers(tiled.layers):
        if place.layer.type == "tilelayer":
            cells = _painted(place.layer)
            for name in place.names or ("",):
                painted.setdefault(name, set()).update(cells)
    left, top, right, bottom = _extent(tiled, set().union(*painted.values()))

    # In mapkit the second column or row is always the shifted one, so a blank one may go first.
    pointy = tiled.staggeraxis == "y"
    blank = ((top if pointy else left) + (tiled.staggerindex == "even")) % 2
    x0, y0 = (left, top - blank) if pointy else (left - blank, top)
    limits.within((right - x0) * (bottom - y0), limits.REGIONS, "hexes", _SMALLER)
    names = {(x, y): hex_name(x - x0, y - y0) for y in range(y0, bottom) for x in range(x0, right)}
    omit = tuple(name for (x, y), name in names.items() if x < left or y < top)

    beside = Drawing(FORMAT)
    take_picture(tiled, file, beside)
    notes = beside.notes
    if blank:
        first = "row 1" if pointy else "column A"
        notes.append(
            f"the map is staggered the other way from mapkit's grid, so {first} is omitted"
        )
    if objects := sum(len(place.layer.objects) for place in place_layers(tiled.layers)):
        notes.append(f"skipped {counted(objects, 'object')}: a hex board's regions are its hexes")
    return HexDrawing(
        FORMAT,
        Hex(right - x0, bottom - y0, orientation="pointy" if pointy else "flat", omit=omit),
        {k: frozenset(names[c] for c in cells if c in names) for k, cells in painted.items()},
        beside.picture,
        notes,
    )


def _extent(tiled: TiledMap, cells: set[Cell]) -> tuple[int, int, int, int]:
    if not tiled.infinite and tiled.width and tiled.height:
        return 0, 0, tiled.width, tiled.height
    if not cells:
        raise MapkitError("this hexagonal map has no size and no tiles", "paint some tiles")
    xs, ys = zip(*cells, strict=True)
    return min(xs), min(ys), max(xs) + 1, max(ys) + 1


def _painted(layer: Layer) -> set[Cell]:
    chunks = layer.chunks or ([layer] if str(layer.data or "").strip() else [])
    tiles = sum(chunk.width * chunk.height for chunk in chunks)
    limits.within(tiles, 16 * limits.REGIONS, "tiles in a layer", _SMALLER)
    return {
        (chunk.x + index % chunk.width, chunk.y + index // chunk.width)
        for chunk in chunks
        for index in np.flatnonzero(_tiles(chunk, layer) & _TILE_BITS).tolist()
    }


def _tiles(chunk: Chunk, layer: Layer) -> np.ndarray:
    if layer.compression not in ("", "zlib", "gzip"):
        cause = f'layer "{layer.name}" is compressed with {layer.compression[:20]}'
        raise MapkitError(cause, "in Tiled's map properties, set the tile layer format to CSV")
    count, data = chunk.width * chunk.height, chunk.data
    try:
        if layer.encoding == "base64":
            packed = base64.b64decode(data)
            if layer.compression:
                # 47 takes either header, and the length stops a small file from filling memory.
                packed = zlib.decompressobj(47).decompress(packed, 4 * count + 1)
            return np.frombuffer(packed, "<u4").reshape(count)
        return np.array(data.split(",") if isinstance(data, str) else data, np.int64).reshape(count)
    except (ValueError, TypeError, OverflowError, zlib.error):
        raise MapkitError(f'the tiles of layer "{layer.name}" are damaged', AGAIN) from None
