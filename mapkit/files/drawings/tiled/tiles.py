"""Which cells of a Tiled layer are painted."""

import base64
import zlib

import numpy as np

from mapkit.errors import MapkitError
from mapkit.files.drawings.syntax import AGAIN
from mapkit.files.drawings.tiled.records import Chunk, Layer
from mapkit.model import limits

Cell = tuple[int, int]

SMALLER = "make the map smaller"
TILE_BITS = 0x0FFF_FFFF
"""The bits of a tile's number. Those above say how it is flipped and turned."""


def painted_cells(layer: Layer, most: int) -> set[Cell]:
    """The column and row of each tile in a layer, which may have `most` cells."""
    chunks = layer.chunks or ([layer] if str(layer.data or "").strip() else [])
    limits.within(sum(c.width * c.height for c in chunks), most, "tiles in a layer", SMALLER)
    return {
        (chunk.x + index % chunk.width, chunk.y + index // chunk.width)
        for chunk in chunks
        for index in np.flatnonzero(_decode_tiles(chunk, layer) & TILE_BITS).tolist()
    }


def _decode_tiles(chunk: Chunk, layer: Layer) -> np.ndarray:
    if layer.compression not in ("", "zlib", "gzip", "zstd"):
        cause = f'layer "{layer.name}" is compressed with {layer.compression[:20]}'
        raise MapkitError(cause, "in Tiled's map properties, set the tile layer format to CSV")
    count, data = chunk.width * chunk.height, chunk.data
    try:
        if layer.encoding == "base64":
            packed = _unpack(base64.b64decode(data), layer.compression, 4 * count + 1)
            return np.frombuffer(packed, "<u4").reshape(count)
        return np.array(data.split(",") if isinstance(data, str) else data, np.int64).reshape(count)
    except (ValueError, TypeError, OverflowError, RuntimeError, zlib.error):
        raise MapkitError(f'the tiles of layer "{layer.name}" are damaged', AGAIN) from None


def _unpack(packed: bytes, compression: str, most: int) -> bytes:
    """The limit stops a small file from filling memory."""
    if compression == "zstd":
        import imagecodecs

        return bytes(imagecodecs.zstd_decode(packed, out=most))
    return zlib.decompressobj(47).decompress(packed, most) if compression else packed  # Any header.
