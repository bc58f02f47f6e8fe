"""The picture and the heightmap at a size that a browser draws smoothly."""

import io
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mapkit.api.painting import is_painted, preview_paint
from mapkit.editor.background_paint import PAINTER
from mapkit.editor.scene import Json, stamp
from mapkit.errors import MapkitError
from mapkit.files.document import Document
from mapkit.files.heightmaps import read_heights
from mapkit.files.pictures import board_size, open_picture
from mapkit.model import Map
from mapkit.model.panels import panel_map

_LONGEST = 4096
_THUMBNAIL = 640
_HEIGHTS = 1024
_BARS = 64


def picture_of(board: Map) -> Image.Image:
    """Upright, and shrunk if it is large. It is stretched over the whole of the board's size."""
    return _open_cached_picture(_picture_file(board), stamp(board.picture))


def thumbnail_of(document: Document) -> tuple[bytes, str]:
    board = panel_map(document.board, None)
    if is_painted(board):
        return _paint_thumbnail(document.path, document.content), "image/jpeg"
    return encode_preview(open_picture(_picture_file(board), _THUMBNAIL))


@lru_cache(maxsize=256)
def _paint_thumbnail(path: Path, content: bytes) -> bytes:
    board = panel_map(Document.parse(path, content).board, None)
    return PAINTER.run(preview_paint, board, _THUMBNAIL) or b""


def encode_preview(picture: Image.Image) -> tuple[bytes, str]:
    """The bytes and their media type. Time counts for more than size, on loopback."""
    stream = io.BytesIO()
    if picture.mode == "RGB":
        picture.save(stream, "JPEG", quality=93, subsampling=0)
        return stream.getvalue(), "image/jpeg"
    picture.save(stream, "PNG", compress_level=0)
    return stream.getvalue(), "image/png"


def height_summary(board: Map) -> Json:
    """The heightmap's size, and a histogram of its heights from `low` to `high`."""
    values = read_heights(board).values
    ground, (low, high) = _thin_samples(values), _range(values)
    bars, _ = np.histogram(ground[np.isfinite(ground)].clip(low, high), _BARS, (low, high))
    return {"size": values.shape[::-1], "low": low, "high": high, "bars": bars.tolist()}


def height_range(board: Map) -> tuple[float, float]:
    return _range(read_heights(board).values)


def heightmap_of(board: Map) -> Image.Image:
    """The heightmap as it is stored. Greys go by rank, so that a low step shows beside a cliff."""
    values = _thin_samples(read_heights(board).values)
    ground = np.sort(values[np.isfinite(values)])
    ranks = np.where(np.isfinite(values), np.searchsorted(ground, values), np.nan)
    return _greys(ranks.astype(np.float32), -0.15 * len(ground), len(ground) + 1)


def ground_of(board: Map) -> Image.Image:
    """The heights as they lie under the picture, in 256 greys from `low` to `high`."""
    heights, size = read_heights(board), board_size(board)
    step = max(size) / _HEIGHTS
    x, y = (np.arange(min(step, side) / 2, side, step) for side in size)
    return _greys(heights.at(np.stack(np.meshgrid(x, y), axis=-1)), *_range(heights.values))


def _picture_file(board: Map) -> Path:
    if board.picture is None:
        raise MapkitError("this map has no picture", "drop a screenshot on the page")
    return board.picture


@lru_cache(maxsize=1)
def _open_cached_picture(file: Path, version: str | None) -> Image.Image:
    return open_picture(file, _LONGEST)


def _thin_samples(values: NDArray[np.float32]) -> NDArray[np.float32]:
    every = -(-max(values.shape) // _HEIGHTS)
    return values[::every, ::every]


def _range(values: NDArray[np.float32]) -> tuple[float, float]:
    """All but the rarest extremes, so that one mast does not squeeze the rest into a bar."""
    ground = _thin_samples(values)
    if not np.isfinite(ground).any():
        return 0.0, 1.0
    low, high = np.percentile(ground[np.isfinite(ground)], [0.05, 99.95]).tolist()
    return low, high if high > low else low + max(abs(low), 1)


def _greys(heights: NDArray[np.float32], low: float, high: float) -> Image.Image:
    grey = (np.nan_to_num((heights - low) / (high - low)) * 256).clip(0, 255)
    return Image.fromarray(np.dstack([grey, np.isfinite(heights) * 255]).astype(np.uint8))
