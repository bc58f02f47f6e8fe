"""The picture as it prints under the board."""

import math
import zlib
from dataclasses import dataclass
from functools import lru_cache, reduce
from pathlib import Path
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from mapkit.files.pictures import open_picture, picture_size
from mapkit.geometry.shapes import Area, area_of, polygons
from mapkit.render.scene import Box, Picture, grown, paths
from mapkit.render.turned_picture import cover_frame, fill_turned_corners, plain_colour
from mapkit.workers import run_in_threads

FRINGE = 12.0
"""How far beyond the board's edge a faded picture reaches before it is white."""

_DOTS = (100 / 25.4, 300 / 25.4)
"""The fewest and the most pixels a millimetre. With fewer, viewers show square pixels."""
_LONGEST_ENLARGED = 3200
_ENCLOSED = 0.8
"""The share of its ink that a faded picture keeps where nobody stands, within the board."""
_OUTSIDE = 0.55
"""The same, on the fringe."""
_VOID = 0.3
"""The same, where the board encloses only the plain colour that the level floats on."""
_DARKEST = 0.42
"""A picture whose usual grey is darker than this is lifted to it, since ink spreads on paper."""
_MOUTH = 0.3
"""A bay counts as enclosed if less than this share of its outline is open."""
_SMALL = 512
_TILE = 320

Window = tuple[int, int, int, int]
"""The left, top, right and bottom of some pixels."""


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


def enclosed(ground: Area) -> Area:
    """As `surround`, and with each bay that the board nearly closes, where a building may stand."""
    filled = surround(ground)
    walls = filled.buffer(0.1, quad_segs=1)
    bays = [
        bay.buffer(0.1, quad_segs=1)
        for bay in polygons(filled.convex_hull - filled)
        if (bay.boundary - walls).length < _MOUTH * bay.length
    ]
    return area_of(polygons(shapely.union_all([filled, *bays])))


def kept_part(path: Path | None, ground: Area) -> Area:
    """What a faded picture keeps. The bays of a level that floats have nothing in them."""
    return enclosed(ground) if path and path.is_file() and not floats_on(path) else surround(ground)


def whole_picture(frame: Box) -> Area:
    """What is kept of a still, in which the scenery is as much the board as the floors are."""
    return shapely.box(*grown(frame, FRINGE))


def floats_on(path: Path) -> tuple[int, ...] | None:
    """The plain colour round the level in a picture, if there is one."""
    return _floats_on(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=32)
def _floats_on(path: Path, _: int) -> tuple[int, ...] | None:
    return plain_colour(np.asarray(_flatten(open_picture(path, _SMALL // 2))))


class Fade(NamedTuple):
    """A picture is strong on the `ground`, paler on the rest of what is `kept`, and then ends."""

    ground: Area
    kept: Area


def backdrop(path: Path, frame: Box, fade: Fade | None, dots: float | None = None) -> Backdrop:
    """The picture as it is, or faded. `dots` caps its pixels a millimetre."""
    stat = path.stat()
    return _backdrop(path, (stat.st_mtime_ns, stat.st_size), frame, fade, dots or _DOTS[1])


@lru_cache(maxsize=1)
def _backdrop(path: Path, _: object, frame: Box, fade: Fade | None, dots: float) -> Backdrop:
    picture = PrintedPicture(path, frame, fade, dots)
    pixels = np.empty((*picture.size[::-1], 3), np.uint8)

    def fill(tile: Window) -> None:
        part = picture.crop(tile)
        pixels_in(pixels, tile)[:] = 255 if part is None else np.asarray(part)

    run_in_threads(fill, tiles_of((0, 0, *picture.size)))
    return as_backdrop(pixels, frame, path.stat().st_size)


def as_backdrop(pixels: NDArray[np.uint8], box: Box, source_bytes: int) -> Backdrop:
    factor = math.ceil(max(pixels.shape) / 1500)
    bands = np.split(pixels, range(32 * factor, len(pixels), 32 * factor))
    proof = run_in_threads(lambda band: np.asarray(Image.fromarray(band).reduce(factor)), bands)
    return Backdrop(Picture(_jpeg(pixels, source_bytes), box), Image.fromarray(np.vstack(proof)))


def tiles_of(window: Window) -> list[Window]:
    left, top, right, bottom = window
    return [
        (x, y, min(x + _TILE, right), min(y + _TILE, bottom))
        for y in range(top, bottom, _TILE)
        for x in range(left, right, _TILE)
    ]


def pixels_in(pixels: NDArray[np.uint8], window: Window) -> NDArray[np.uint8]:
    return pixels[window[1] : window[3], window[0] : window[2]]


class PrintedPicture:
    """A picture as it prints. It is faded a part at a time, as most parts need little or none."""

    def __init__(self, path: Path, frame: Box, fade: Fade | None, dots: float) -> None:
        longest, dots = max(frame[2:]), min(dots, _DOTS[1])
        image = _flatten(open_picture(path, min(max(math.ceil(longest * dots), 16), 20_000)))
        plain = floats_on(path)
        image = cover_frame(image, plain) if plain else image
        factor = min(longest * min(_DOTS[0], dots), _LONGEST_ENLARGED) / max(picture_size(path))
        if factor > 1.2:
            size = round(image.width * factor), round(image.height * factor)
            image = image.resize(size, Image.Resampling.BICUBIC)
        self._image, self.size = image, image.size
        self._veil, self._curve = Image.new("L", (1, 1)), list[int]()
        if fade:
            small = image.reduce(math.ceil(max(image.size) / _SMALL))
            work = image.reduce(math.ceil(max(image.size) / 2000))
            is_whole = fade.kept.covers(shapely.box(*frame))
            self._veil = _veil(work, small.size, frame, fade, None if is_whole else plain)
            # A gain keeps the colours and the blacks, where a gamma would turn both grey.
            if (gain := _lifting_gain(small)) > 1.001:
                self._curve = 3 * [
                    round(255 * gain * v / (255 + (gain - 1) * v)) for v in range(256)
                ]

    def crop(self, window: Window) -> Image.Image | None:
        """The pixels in a window within the picture. None if they have faded away."""
        veil = self._veil
        left, top, right, bottom = (
            side * veil.size[n % 2] / self.size[n % 2] for n, side in enumerate(window)
        )
        near = (
            max(left - 2, 0),
            max(top - 2, 0),
            min(right + 2, veil.width),
            min(bottom + 2, veil.height),
        )
        least, most = veil.crop(near).getextrema()
        if least == 255:
            return None
        part = self._image.crop(window)
        part = part.point(self._curve) if self._curve else part
        if most:
            mask = veil.resize(part.size, Image.Resampling.BILINEAR, (left, top, right, bottom))
            part.paste((255, 255, 255), mask=mask)
        return part


def _flatten(image: Image.Image) -> Image.Image:
    if image.mode != "RGBA":
        return image
    paper = Image.new("RGBA", image.size, "white")
    return Image.alpha_composite(paper, fill_turned_corners(image)).convert("RGB")


def _lifting_gain(small: Image.Image) -> float:
    """How much to brighten the shadows of a dark picture. The highlights are never clipped.

    It is judged on the parts with detail, since a level often floats on black. It does not look at
    the regions, or moving one would change every sheet.
    """
    grey = small.convert("L")
    spread = ImageChops.subtract(
        grey.filter(ImageFilter.MaxFilter), grey.filter(ImageFilter.MinFilter)
    )
    values = np.asarray(grey)[np.asarray(spread) > 10]
    usual = float(np.median(values if values.size > 50 else np.asarray(grey))) / 255
    usual = min(max(usual, 0.1), _DARKEST)
    return _DARKEST * (1 - usual) / (usual * (1 - _DARKEST))


def _veil(
    work: Image.Image, small: tuple[int, int], frame: Box, fade: Fade, plain: tuple[int, ...] | None
) -> Image.Image:
    """How white each pixel turns: not at all under the regions, wholly beyond the fringe."""

    def soft(area: Area, strength: float) -> Image.Image:
        blur = ImageFilter.GaussianBlur(FRINGE * 0.17 * small[0] / frame[2])
        mask = mask_of(area, small, frame).filter(blur)
        return mask.point([round(v * strength) for v in range(256)])

    fringe = soft(fade.kept.buffer(FRINGE * 0.55, quad_segs=3), _OUTSIDE)
    ink = ImageChops.lighter(fringe, soft(fade.kept, _ENCLOSED))
    ink = ink.resize(work.size, Image.Resampling.BILINEAR)
    if plain:
        holes = [shapely.Polygon(ring) for part in polygons(fade.ground) for ring in part.interiors]
        void = mask_of(area_of(polygons(shapely.union_all(holes))), work.size, frame)
        void = void.point([round(v * _VOID) for v in range(256)])
        ink = ImageChops.lighter(ImageChops.multiply(ink, _level_mask(work, plain)), void)
    return ImageChops.invert(ImageChops.lighter(mask_of(fade.ground, work.size, frame), ink))


def _level_mask(work: Image.Image, plain: tuple[int, ...]) -> Image.Image:
    """Black where the picture is only the plain colour that the level floats on."""
    unlike = (
        work.getchannel(n).point([min(max((abs(v - own) - 10) * 14, 0), 255) for v in range(256)])
        for n, own in enumerate(plain)
    )
    return reduce(ImageChops.lighter, unlike)


def mask_of(area: Area, size: tuple[int, int], frame: Box) -> Image.Image:
    mask = Image.new("L", size)
    draw, scale = ImageDraw.Draw(mask), (size[0] / frame[2], size[1] / frame[3])
    for polygon in sorted(polygons(area), key=lambda part: -part.envelope.area):
        for number, (points, _) in enumerate(paths(polygon)):
            draw.polygon((points * scale).clip(-1e6, 1e6).ravel().tolist(), 0 if number else 255)
    return mask


def _jpeg(pixels: NDArray[np.uint8], source_bytes: int) -> bytes:
    """At high quality, unless that would be much larger than the designer's own file."""
    from imagecodecs import jpeg8_encode  # Pillow would first copy them all, a third larger.

    for quality in (86, 74, 60, 45):
        jpeg = bytes(jpeg8_encode(pixels, level=quality))
        if len(jpeg) <= max(1.3 * source_bytes, 3_000_000):
            break
    return jpeg
