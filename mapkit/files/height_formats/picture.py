"""Heights in a PNG, or in any other kind of picture but TIFF."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mapkit.errors import MapkitError
from mapkit.files.disk import read_bytes
from mapkit.files.height_formats.bands import (
    EXPORT,
    Samples,
    grey_band,
    to_floats,
    turn_upright,
)
from mapkit.files.pictures import open_picture_file, read_orientation

_UNKNOWN = "this is not a heightmap that mapkit reads"


def read_picture(path: Path, head: bytes) -> Samples:
    with open_picture_file(path, _UNKNOWN, EXPORT) as image:
        image.load()
        orientation, clear = read_orientation(image), image.info.get("transparency")
        lossy = image.format in ("JPEG", "MPO", "AVIF", "DDS")
        if image.mode.startswith(("I", "F")):
            pixels = np.asarray(image)
        elif image.format == "PNG" and head[24] == 16:  # Pillow keeps 8 bits of these.
            pixels = _decode_png(path)
        else:
            pixels = np.asarray(image.convert("L" if image.mode in ("L", "1") else "RGBA"))
    if pixels.ndim == 2:
        values = to_floats(pixels, clear)
    else:
        bands = pixels.shape[2]
        seen = pixels[..., -1] > 0 if bands in (2, 4) else np.ones(pixels.shape[:2], bool)
        values = to_floats(grey_band(pixels[..., :3], seen, path) if bands > 2 else pixels[..., 0])
        values[~seen] = np.nan
    notes = ("its compression may blur ledges; a PNG or a TIFF is exact",) if lossy else ()
    return Samples(turn_upright(values, orientation), notes)


def _decode_png(path: Path) -> NDArray[Any]:
    import imagecodecs

    try:
        return np.asarray(imagecodecs.png_decode(read_bytes(path)))
    except (RuntimeError, ValueError) as error:
        raise MapkitError(f"the heightmap is damaged ({error})", EXPORT, file=path) from None
