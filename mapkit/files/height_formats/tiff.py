"""Heights in a TIFF or BigTIFF, with the tags and masks that GDAL adds."""

import logging
import math
import re
from collections.abc import Iterator
from itertools import islice, product
from pathlib import Path
from typing import Any

import numpy as np
import tifffile
from numpy.typing import NDArray
from tifffile import EXTRASAMPLE, PHOTOMETRIC

from mapkit.errors import MapkitError
from mapkit.files.height_formats.bands import (
    EXPORT,
    Samples,
    clear_voids,
    grey_band,
    to_floats,
    turn_upright,
)
from mapkit.files.height_formats.lzw import is_sound_lzw
from mapkit.model import limits

_ORIENTATION, _GEO_MATRIX, _GDAL_METADATA, _GDAL_NODATA = 274, 34264, 42112, 42113
_ALPHAS = (EXTRASAMPLE.ASSOCALPHA, EXTRASAMPLE.UNASSALPHA)
_GREYS = (PHOTOMETRIC.MINISBLACK, PHOTOMETRIC.MINISWHITE)
_JPEG = (6, 7)
_LZW, _LERC = 5, 34887
_MOST_PAGES = 64

# tifffile logs what it finds odd, and Python prints a log that nobody listens to.
logging.getLogger("tifffile").addHandler(logging.NullHandler())


def read_tiff(path: Path) -> Samples:
    try:
        with tifffile.TiffFile(path) as file, np.errstate(all="ignore"):
            return _read_pages(list(islice(file.pages, _MOST_PAGES)), path)
    except MapkitError:
        raise
    except Exception as error:  # Each codec has an exception of its own.
        cause = f"the TIFF is damaged, or of a rare kind ({str(error)[:80]})"
        raise MapkitError(cause, EXPORT, file=path) from None


def _read_pages(pages: list[Any], path: Path) -> Samples:
    full = [page for page in pages if not page.is_reduced] or pages
    page, *others = [page for page in full if not page.is_mask]
    pixels = _read_bands(page, path)
    seen = np.ones(pixels.shape[:2], bool)
    for index, kind in enumerate(page.extrasamples, pixels.shape[2] - len(page.extrasamples)):
        if kind in _ALPHAS:
            seen &= pixels[..., index] > 0
    for mask in full:
        if mask.is_mask and mask.shaped[2:4] == seen.shape:
            seen &= _read_bands(mask, path)[..., 0] > 0
    if page.compression == _LERC:
        seen &= _read_lerc_mask(page)
    said = page.tags.valueof(_GDAL_NODATA)
    nodata = float(said.strip("\0 ").replace(",", ".")) if said else None
    values = to_floats(_height_band(page, pixels, seen, path), nodata)
    values[~seen] = np.nan
    notes = [*clear_voids(values), *_describe_choices(page, pixels, path)]
    if others:
        notes.append("the file has several pages, and the first was read")
    values = turn_upright(values, int(page.tags.valueof(_ORIENTATION, 1)))
    return Samples(
        values, tuple(notes), _read_gdal_item(page, "scale"), _read_gdal_item(page, "offset")
    )


def _read_bands(page: Any, path: Path) -> NDArray[Any]:
    """The page by [row, column, band], however its bands are interleaved."""
    planes, depth, rows, columns, bands = page.shaped
    limits.within(rows * columns, limits.PIXELS, "pixels", "shrink it", path)
    limits.within(math.prod(page.shaped), 4 * limits.PIXELS, "samples", "keep one band", path)
    limits.within(math.prod(page.chunks), 4 * limits.PIXELS, "samples a tile", EXPORT, path)
    if depth != 1 or not rows * columns or page.dtype is None or page.dtype.kind == "c":
        raise MapkitError("this TIFF's samples are not heights", EXPORT, file=path)
    ends = map(sum, zip(page.dataoffsets, page.databytecounts, strict=True))
    if max(ends) > page.parent.filehandle.size:
        raise MapkitError("the TIFF is cut short", "copy or export it again", file=path)
    if page.compression == _LZW:
        pieces = page.parent.filehandle.read_segments(page.dataoffsets, page.databytecounts)
        if not all(is_sound_lzw(piece or b"") for piece, _ in pieces):
            raise MapkitError("the TIFF is damaged", "copy or export it again", file=path)
    pixels = page.asarray(squeeze=False, maxworkers=1).reshape(planes, rows, columns, bands)
    return np.asarray(np.moveaxis(pixels, 0, 2).reshape(rows, columns, planes * bands))


def _read_lerc_mask(page: Any) -> NDArray[np.bool_]:
    """LERC keeps the voids of each strip or tile in a mask, and tifffile gives them as 0."""
    import imagecodecs

    seen = np.ones(page.shaped[2:4], bool)
    down, across = (page.tilelength, page.tilewidth) if page.is_tiled else (page.rowsperstrip, 0)
    corners = product(range(0, len(seen), down), range(0, seen.shape[1], across or seen.shape[1]))
    file = page.parent.filehandle
    # The first band's pieces come first.
    for (top, left), start, length in zip(
        corners, page.dataoffsets, page.databytecounts, strict=False
    ):
        file.seek(start)
        mask = imagecodecs.lerc_decode(file.read(length), masks=True)[1] if length else None
        if mask is not None:
            part = seen[top : top + down, left : left + mask.shape[-1]]
            part &= mask[: len(part), : part.shape[1]]
    return seen


def _height_band(
    page: Any, pixels: NDArray[Any], seen: NDArray[np.bool_], path: Path
) -> NDArray[Any]:
    kind = page.photometric
    if kind in _GREYS:
        return pixels[..., 0]
    if kind == PHOTOMETRIC.PALETTE:
        colours = page.colormap.T  # Of 16 bits, though some programs write 8.
        colours = (colours >> 8 if colours.max() > 255 else colours).astype(np.uint8)
        return grey_band(colours[pixels[..., 0].astype(np.uint16)], seen, path)
    if kind == PHOTOMETRIC.RGB or (kind == PHOTOMETRIC.YCBCR and page.compression in _JPEG):
        return grey_band(pixels[..., :3], seen, path)
    cause = f"this TIFF's colours are {getattr(kind, 'name', kind)}, which do not give a height"
    raise MapkitError(cause, EXPORT, file=path)


def _describe_choices(page: Any, pixels: NDArray[Any], path: Path) -> Iterator[str]:
    bands = pixels.shape[2] - sum(kind in _ALPHAS for kind in page.extrasamples)
    if page.photometric in _GREYS and bands > 1:
        yield f"the file has {bands} bands, and the first was read as the heights"
    if page.photometric == PHOTOMETRIC.MINISWHITE:
        yield "the file shows 0 as white; its numbers were read as they are, so black is highest"
    matrix = page.tags.valueof(_GEO_MATRIX)
    if matrix is not None and matrix[5] > 0:
        yield "the file has south at the top, and was not flipped"
    if path.with_name(f"{path.name}.msk").is_file():
        yield f"the mask in {path.name}.msk was not read; save it inside the TIFF"


def _read_gdal_item(page: Any, role: str) -> float | None:
    """The first band's scale or offset, from GDAL's metadata."""
    items = re.findall(r"<Item ([^<>]*)>([^<]*)<", str(page.tags.valueof(_GDAL_METADATA, "")))
    found = (text for keys, text in items if f'role="{role}"' in keys and 'sample="0"' in keys)
    return next(map(float, found), None)
