"""What is read from a screenshot once, however often it is traced: its level and its lines."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from threading import Lock

from PIL import Image

from mapkit.derive.tracing.level import level_mask
from mapkit.derive.tracing.linework.finding import Linework, find_linework
from mapkit.derive.tracing.masks import Mask
from mapkit.errors import MapkitError
from mapkit.files.pictures import open_picture
from mapkit.geometry.shapes import XY

_LONGEST = 5400
"""Pixels. The finest lines of a larger picture still show at this size."""
_KEPT = 2000
_READING = Lock()


@dataclass(frozen=True, eq=False)
class Screenshot:
    """A small copy of the picture and a mask of its level, both stretched over `extent`."""

    picture: Image.Image
    level: Mask
    lines: Linework
    extent: XY


def read_screenshot(path: Path, extent: XY) -> Screenshot:
    stamp = (path.stat().st_mtime_ns, path.stat().st_size) if path.is_file() else None
    with _READING:
        return _read(path, extent, stamp)


@lru_cache(maxsize=2)
def _read(path: Path, extent: XY, _stamp: object) -> Screenshot:
    picture = open_picture(path, _LONGEST)
    small = picture.reduce(max(max(picture.size) // _KEPT, 1))
    level = level_mask(small)
    if not level.any():
        raise MapkitError("the picture is all transparent", "import one that shows the level")
    return Screenshot(small, level, find_linework(picture, level, extent), extent)
