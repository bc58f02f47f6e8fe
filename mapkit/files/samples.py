"""The samples in a heightmap file of any kind, and the file that a workspace keeps for them."""

import io
from dataclasses import replace
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mapkit.errors import MapkitError
from mapkit.files.disk import read_bytes
from mapkit.files.height_formats.ascii_grid import is_ascii_grid, read_ascii_grid
from mapkit.files.height_formats.bands import EXPORT, Samples
from mapkit.files.height_formats.picture import read_picture
from mapkit.files.height_formats.raw import read_raw
from mapkit.files.height_formats.raw_layout import RawLayout, is_raw
from mapkit.hints import advise

Flip = Literal["vertical", "horizontal", "both"]

_AXES = {"vertical": (0,), "horizontal": (1,), "both": (0, 1)}
_TIFFS = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
_UNREAD = {
    b"v/1\x01": ("OpenEXR", f"{EXPORT}, as GIMP and Blender can"),
    b"TERRAGEN": ("a Terragen terrain", EXPORT),
    b"binterr": ("a binary terrain (.bt)", EXPORT),
    b"DSAA": ("a Surfer grid", f"{EXPORT}, as QGIS can"),
    b"CDF": ("netCDF", f"{EXPORT}, as QGIS can"),
    b"SQLite format 3": ("a GeoPackage", f"{EXPORT}, as QGIS can"),
    b"EHFA_": ("an Erdas Imagine file", f"{EXPORT}, as QGIS can"),
    b"PK\x03\x04": ("a zip archive", "unpack it, and import the heightmap in it"),
    b"\x1f\x8b\x08": ("a gzip archive", "unpack it, and import the heightmap in it"),
}


def read_samples(path: Path, layout: RawLayout | None = None, flip: Flip | None = None) -> Samples:
    """`layout` is what the user knows of a RAW file."""
    if not path.is_file():
        raise MapkitError("there is no such heightmap", "check the path", file=path)
    if flip and flip not in _AXES:
        raise MapkitError(f'"{flip}" is not a way to flip', "use vertical, horizontal or both")
    if is_raw(path):
        samples = read_raw(path, layout or RawLayout(), flipped=bool(flip))
    elif layout and layout != RawLayout():
        cause = "only a RAW file needs its size, sample type or byte order given"
        raise MapkitError(cause, advise("leave-out-raw-options"), file=path)
    else:
        samples = _read_by_content(path)
    return replace(samples, values=np.flip(samples.values, _AXES[flip])) if flip else samples


def _read_by_content(path: Path) -> Samples:
    head = _read_head(path)
    for mark, (kind, hint) in _UNREAD.items():
        if head.startswith(mark):
            raise MapkitError(f"this is {kind}, which mapkit cannot read", hint, file=path)
    if head.startswith(_TIFFS):
        from mapkit.files.height_formats.tiff import read_tiff

        return read_tiff(path)
    return read_ascii_grid(path) if is_ascii_grid(head) else read_picture(path, head)


def _read_head(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(64)
    except OSError as error:
        cause = f"the file cannot be read: {error.strerror}"
        raise MapkitError(cause, "check its permissions", file=path) from None


def file_to_keep(source: Path, values: NDArray[np.float32], *, flipped: bool) -> tuple[str, bytes]:
    """A name and content that read as these samples with no options."""
    if not (flipped or is_raw(source)):
        return source.name, read_bytes(source)
    buffer = io.BytesIO()
    with np.errstate(invalid="ignore"):
        whole = values.astype(np.uint16)
    if np.array_equal(whole, values):
        Image.fromarray(whole).save(buffer, "PNG")
        return f"{source.stem}.png", buffer.getvalue()
    import tifffile

    tifffile.imwrite(buffer, values, photometric="minisblack", compression="zlib", metadata=None)
    return f"{source.stem}.tif", buffer.getvalue()
