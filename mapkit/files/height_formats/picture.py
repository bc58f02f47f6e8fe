"""Heights in a PNG, or in any other kind of picture but TIFF."""

import logging
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import ImageFile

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

# The decoder logs what it finds odd, and Python prints a log that nobody listens to.
logging.getLogger("imagecodecs").addHandler(logging.NullHandler())


def read_picture(path: Path, head: bytes) -> Samples:
    with open_picture_file(path, _UNKNOWN, EXPORT) as image:
        steps = _pgm_steps(image)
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
        values = to_floats(np.rint(pixels * steps) if steps != 1 else pixels, clear)
    else:
        bands = pixels.shape[2]
        seen = pixels[..., -1] > 0 if bands in (2, 4) else np.ones(pixels.shape[:2], bool)
        values = to_floats(grey_band(pixels[..., :3], seen, path) if bands > 2 else pixels[..., 0])
        values[~seen] = np.nan
    notes = ("its compression may blur ledges; a PNG or a TIFF is exact",) if lossy else ()
    return Samples(turn_upright(values, orientation), notes)


def _pgm_steps(image: ImageFile.ImageFile) -> float:
    """Pillow stretches a PGM's numbers to fill 8 or 16 bits. This takes them back."""
    if image.format != "PPM" or image.mode not in ("L", "I") or image.tile[0].codec_name == "raw":
        return 1
    said: Any = image.tile[0].args
    return float(said[-1]) / (255 if image.mode == "L" else 65535)


def _decode_png(path: Path) -> NDArray[Any]:
    import imagecodecs

    try:
        return np.asarray(imagecodecs.png_decode(read_bytes(path)))
    except (RuntimeError, ValueError) as error:
        raise MapkitError(f"the heightmap is damaged ({error})", EXPORT, file=path) from None
