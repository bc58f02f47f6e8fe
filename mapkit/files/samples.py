"""The samples in a heightmap file: PNG, TIFF and other pictures, or headerless RAW."""

import io
import math
import struct
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, TiffImagePlugin

from mapkit.errors import MapkitError
from mapkit.files.disk import read_bytes
from mapkit.files.pictures import open_picture_file
from mapkit.model import limits

RAW = (".raw", ".r16")
_GDAL_NODATA = 42113
# What survey tools write for a void. No terrain is this deep in any unit but by chance.
_VOIDS = (-32768, -32767, -9999)
_EXPORT = "export it as a 16-bit grey PNG or a TIFF"


@dataclass(frozen=True)
class Samples:
    """A file's own numbers by [row, column], NaN where it has none, and what had to be assumed."""

    values: NDArray[np.float32]
    notes: tuple[str, ...] = ()


def read_samples(path: Path, size: tuple[int, int] | None = None) -> Samples:
    """`size` is the width and height of a RAW file that is not square."""
    if not path.is_file():
        raise MapkitError("there is no such heightmap", "check the path", file=path)
    if path.suffix.lower() in RAW:
        return _raw(path, size)
    with path.open("rb") as file:
        head = file.read(32)
    if head.startswith(b"v/1\x01"):
        hint = f"{_EXPORT}, as GIMP and Blender can"
        raise MapkitError("this is OpenEXR, which mapkit cannot read", hint, file=path)
    if head[:4] in (b"II*\0", b"MM\0*"):
        pixels, tagged = _tiff(path)
    else:
        pixels, tagged = _picture(path, head)
    values = _grey(pixels, path)
    if tagged is not None:
        with np.errstate(over="ignore"):
            values[values == np.float32(tagged)] = np.nan
    return Samples(values, _cleared_voids(values) if pixels.dtype.kind != "u" else ())


def _picture(path: Path, head: bytes) -> tuple[NDArray[Any], float | None]:
    with open_picture_file(path) as image:
        depth = head[24] if image.format == "PNG" else 8
        image.load()
        if depth == 16 and not image.mode.startswith("I"):  # Pillow keeps 8 bits of these.
            return _decoded(path), None
        clear = image.info.get("transparency")
        upright = ImageOps.exif_transpose(image)
        if image.mode.startswith("I"):
            return np.asarray(upright), clear
        if image.mode in ("L", "1"):
            return np.asarray(upright.convert("L")), clear
        return np.asarray(upright.convert("RGBA")), None


def _tiff(path: Path) -> tuple[NDArray[Any], float | None]:
    """Pillow reads the tags of any TIFF, but the pixels of only some."""
    try:
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
            tags = TiffImagePlugin.ImageFileDirectory_v2(file.read(8))
            file.seek(tags.next)
            tags.load(file)
            pixels = int(tags[TiffImagePlugin.IMAGEWIDTH]) * int(tags[TiffImagePlugin.IMAGELENGTH])
            tagged = float(tags[_GDAL_NODATA].strip("\0")) if _GDAL_NODATA in tags else None
    except (KeyError, TypeError, ValueError, AttributeError, SyntaxError, struct.error):
        raise MapkitError("the TIFF's header is damaged", _EXPORT, file=path) from None
    limits.within(pixels, limits.PIXELS, "pixels", "shrink it", path)
    return _decoded(path), tagged


def _decoded(path: Path) -> NDArray[Any]:
    import cv2

    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    try:
        pixels = cv2.imdecode(np.frombuffer(read_bytes(path), np.uint8), cv2.IMREAD_UNCHANGED)
    except cv2.error:
        pixels = None
    if pixels is None:
        raise MapkitError("the heightmap is damaged, or of a rare kind", _EXPORT, file=path)
    return pixels


def _grey(pixels: NDArray[Any], path: Path) -> NDArray[np.float32]:
    if pixels.ndim == 2:
        with np.errstate(all="ignore"):
            return pixels.astype(np.float32)
    colour = pixels[..., :3] if pixels.shape[2] > 2 else pixels[..., :1]
    seen = pixels[..., -1] > 0 if pixels.shape[2] in (2, 4) else np.ones(pixels.shape[:2], bool)
    full = np.iinfo(pixels.dtype).max if pixels.dtype.kind in "iu" else np.nanmax(colour)
    # Compression leaves a grey picture's channels a step or two apart.
    coloured = seen & (np.ptp(colour, axis=2) > full / 50)
    if coloured.sum() > seen.sum() / 100:
        cause = "this heightmap is in false colour, and a colour does not say how high it is"
        raise MapkitError(cause, "export it in grey, with black lowest", file=path)
    return np.where(seen, colour[..., colour.shape[2] // 2].astype(np.float32), np.float32("nan"))


def _cleared_voids(values: NDArray[np.float32]) -> tuple[str, ...]:
    """Blank the voids that the file does not declare, and say so."""
    void = np.isin(values, _VOIDS) | (np.abs(values) > 1e30)
    found, counts = np.unique(values[void], return_counts=True)
    values[void] = np.nan
    return tuple(
        f"{count:,} pixels are {value:g}, which the file does not declare; they count as no data"
        for value, count in zip(found[:3], counts[:3], strict=True)
    )


def _raw(path: Path, size: tuple[int, int] | None) -> Samples:
    length = path.stat().st_size
    side = math.isqrt(length // 2)
    if size is None and (not side or side * side * 2 != length):
        cause = f"{length:,} bytes are not a square of 16-bit samples, and RAW has no header"
        raise MapkitError(cause, "import it with --size WIDTH,HEIGHT", file=path)
    width, height = size or (side, side)
    limits.within(width * height, limits.PIXELS, "pixels", "shrink it", path)
    if min(width, height) < 1 or length not in (width * height, width * height * 2):
        cause = f"{length:,} bytes are not {width} × {height} samples of 8 or 16 bits"
        raise MapkitError(cause, "check --size", file=path)
    kind = "<u2" if length > width * height else "u1"
    pixels = np.frombuffer(read_bytes(path), kind).reshape(height, width)
    # Unity can export either byte order. In the wrong one, smooth ground is noise.
    rows = pixels[:: max(height // 64, 1)]
    if (
        _roughness(rows.byteswap()) * 8 < _roughness(rows)
        and (rows >> 8).any()
        and (rows & 255).any()
    ):
        note = "its bytes are in Mac order, to judge by which way the ground is smooth"
        return Samples(pixels.byteswap().astype(np.float32), (note,))
    return Samples(pixels.astype(np.float32))


def _roughness(rows: NDArray[Any]) -> float:
    """How much of the ground's range one step covers."""
    return float(np.abs(np.diff(rows.astype(float))).sum() / max(float(np.ptp(rows)), 1))


def as_png(values: NDArray[np.float32]) -> bytes:
    """Whole samples as a 16-bit PNG, which unlike RAW knows its own size."""
    buffer = io.BytesIO()
    Image.fromarray(values.astype(np.uint16)).save(buffer, "PNG")
    return buffer.getvalue()
