"""The picture as it prints under the board."""

import io
import math
import zlib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
import shapely
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from mapkit.files.pictures import open_picture, picture_size
from mapkit.geometry.shapes import Area, area_of, polygons
from mapkit.render.board.turned_picture import fill_turned_corners, plain_colour
from mapkit.render.scene import Box, Picture, paths

FRINGE = 12.0
"""How far beyond the board's edge a faded picture reaches before it is white."""

_DOTS = (100 / 25.4, 300 / 25.4)
"""The fewest and the most pixels a millimetre. With fewer, viewers show square pixels."""
_LONGEST_ENLARGED = 3200
_STRENGTH = 0.76
"""The share of the picture's ink that a faded one keeps under the regions."""
_OUTSIDE = 0.55
"""The share of that which it keeps where nobody can stand."""
_MIDDLE_GREY = 0.58
_SMALL = 512


@dataclass(frozen=True)
class Backdrop:
    """`proof` is a small copy, from which sheets are stamped."""

    picture: Picture
    proof: Image.Image

    def checksum(self, window: Box) -> int:
        x, y, end, _ = self.picture.box
        scale = self.proof.width / (end - x)
        sides = zip(window, (x, y, x, y), strict=True)
        left, top, right, bottom = (round((side - start) * scale) for side, start in sides)
        return zlib.crc32(self.proof.crop((left, top, right, bottom)).tobytes())


def surround(ground: Area) -> Area:
    """The board with the ground that it encloses, and without its narrow bays."""
    rough = ground.simplify(1.0).buffer(FRINGE, quad_segs=3).buffer(-FRINGE, quad_segs=3)
    filled = shapely.union_all([shapely.Polygon(part.exterior) for part in polygons(rough)])
    return area_of(polygons(filled))


def backdrop(path: Path, frame: Box, ground: Area | None, dots: float | None = None) -> Backdrop:
    """The picture as it is, or faded round `ground`. `dots` caps its pixels a millimetre."""
    stat = path.stat()
    return _backdrop(path, (stat.st_mtime_ns, stat.st_size), frame, ground, dots or _DOTS[1])


@lru_cache(maxsize=1)
def _backdrop(path: Path, _: object, frame: Box, ground: Area | None, dots: float) -> Backdrop:
    return as_backdrop(printed_picture(path, frame, ground, dots), frame, path.stat().st_size)


def as_backdrop(image: Image.Image, box: Box, source_bytes: int) -> Backdrop:
    proof = image.reduce(math.ceil(max(image.size) / 1500))
    return Backdrop(Picture(_jpeg(image, source_bytes), box), proof)


def printed_picture(path: Path, frame: Box, ground: Area | None, dots: float) -> Image.Image:
    longest, dots = max(frame[2:]), min(dots, _DOTS[1])
    image = open_picture(path, min(max(math.ceil(longest * dots), 16), 20_000))
    if image.mode == "RGBA":
        image = fill_turned_corners(image) if ground is None else image
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
    factor = min(longest * min(_DOTS[0], dots), _LONGEST_ENLARGED) / max(picture_size(path))
    if factor > 1.2:
        size = round(image.width * factor), round(image.height * factor)
        image = image.resize(size, Image.Resampling.BICUBIC)
    return image if ground is None else _fade_picture(image, frame, ground)


def _fade_picture(image: Image.Image, frame: Box, ground: Area) -> Image.Image:
    small = image.reduce(math.ceil(max(image.size) / _SMALL))
    gamma = _lifting_gamma(small)
    curve = [round(255 * (1 - _STRENGTH * (1 - (v / 255) ** gamma))) for v in range(256)]
    work = image.reduce(math.ceil(max(image.size) / 2000))
    veil = _veil(work, small, frame, ground).resize(image.size, Image.Resampling.BILINEAR)
    faded = image.point(curve * 3)
    faded.paste((255, 255, 255), mask=veil)
    return faded


def _lifting_gamma(small: Image.Image) -> float:
    """The gamma that brings a dark picture up to middle grey.

    It is judged on the parts with detail, since a level often floats on black. It does not look at
    the regions, or moving one would change every sheet.
    """
    grey = small.convert("L")
    spread = ImageChops.subtract(
        grey.filter(ImageFilter.MaxFilter), grey.filter(ImageFilter.MinFilter)
    )
    values = np.asarray(grey)[np.asarray(spread) > 10]
    usual = float(np.median(values if values.size > 50 else np.asarray(grey))) / 255
    return math.log(_MIDDLE_GREY) / math.log(min(max(usual, 0.1), _MIDDLE_GREY))


def _veil(work: Image.Image, small: Image.Image, frame: Box, ground: Area) -> Image.Image:
    """How white each pixel turns: not at all under the regions, wholly beyond the fringe."""
    inside = mask_of(ground, work.size, frame)
    near = mask_of(surround(ground).buffer(FRINGE * 0.55, quad_segs=3), small.size, frame)
    near = near.filter(ImageFilter.GaussianBlur(FRINGE * 0.17 * small.width / frame[2]))
    near = near.point([round(v * _OUTSIDE) for v in range(256)])
    near = ImageChops.multiply(
        near.resize(work.size, Image.Resampling.BILINEAR), _level_mask(work, small)
    )
    return ImageChops.invert(ImageChops.lighter(inside, near))


def _level_mask(work: Image.Image, small: Image.Image) -> Image.Image:
    """Black where the picture is only the plain colour that the level floats on, if it has one."""
    plain = plain_colour(np.asarray(small))
    if plain is None:
        return Image.new("L", work.size, 255)
    red, green, blue = ImageChops.difference(work, Image.new("RGB", work.size, plain)).split()
    apart = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    return apart.point([min(max((v - 10) * 14, 0), 255) for v in range(256)])


def mask_of(area: Area, size: tuple[int, int], frame: Box) -> Image.Image:
    mask = Image.new("L", size)
    draw, scale = ImageDraw.Draw(mask), (size[0] / frame[2], size[1] / frame[3])
    for polygon in sorted(polygons(area), key=lambda part: -part.envelope.area):
        for number, (points, _) in enumerate(paths(polygon)):
            draw.polygon((points * scale).clip(-1e6, 1e6).ravel().tolist(), 0 if number else 255)
    return mask


def _jpeg(image: Image.Image, source_bytes: int) -> bytes:
    """At high quality, unless that would be much larger than the designer's own file."""
    for quality in (86, 74, 60, 45):
        file = io.BytesIO()
        image.save(file, "JPEG", quality=quality)
        if file.tell() <= max(1.3 * source_bytes, 3_000_000):
            break
    return file.getvalue()
