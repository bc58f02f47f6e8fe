"""A character's picture, whole or cut to its head."""

import io
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageChops, ImageOps

from mapkit.errors import MapkitError
from mapkit.files.pictures import open_picture
from mapkit.render.palette import PAPER

_PIXELS = 900
_BUST = 1.5
"""A picture no taller than this many widths may be all head, so none of its height is cut."""
_MARGIN = 0.04


def portrait_jpeg(file: Path, *, whole: bool) -> tuple[bytes, tuple[int, int]] | None:
    """The picture on white, and its size. None if it cannot be read."""
    try:
        return _portrait_jpeg(file, file.stat().st_mtime_ns, whole)
    except (OSError, MapkitError):
        return None


@lru_cache(maxsize=128)
def _portrait_jpeg(file: Path, version: int, whole: bool) -> tuple[bytes, tuple[int, int]]:
    picture = open_picture(file, 2 * _PIXELS).convert("RGBA")
    flat = Image.alpha_composite(Image.new("RGBA", picture.size, PAPER), picture).convert("RGB")
    shown = _trim_margins(flat)
    across, down = shown.size
    if not whole and down > _BUST * across:
        shown = shown.crop((0, 0, across, across))
    elif not whole and across > down:
        shown = ImageOps.fit(shown, (down, down))
    shown.thumbnail((_PIXELS, _PIXELS) if whole else (_PIXELS // 2, _PIXELS // 2))
    stream = io.BytesIO()
    shown.save(stream, "JPEG", quality=90, subsampling=0)
    return stream.getvalue(), shown.size


def _trim_margins(picture: Image.Image) -> Image.Image:
    """A figure on a plain ground, with only a little of that round it."""
    ground = Image.new("RGB", picture.size, picture.getpixel((0, 0)))
    apart = (
        ImageChops.difference(picture, ground).convert("L").point(lambda value: 255 * (value > 8))
    )
    left, top, right, bottom = apart.getbbox() or (0, 0, *picture.size)
    margin = round(_MARGIN * (right - left))
    near = max(left - margin, 0), max(top - margin, 0)
    return picture.crop(
        (*near, min(right + margin, picture.width), min(bottom + margin, picture.height))
    )
