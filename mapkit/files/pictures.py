"""Screenshots: their size from the header alone, and their pixels upright and in sRGB."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
import shapely
from PIL import ExifTags, Image, ImageFile, ImageOps, UnidentifiedImageError

from mapkit.errors import MapkitError
from mapkit.game.hexes import grid_of
from mapkit.model import Map, limits

_FORMATS = ("PNG", "JPEG", "WEBP", "TIFF", "BMP", "GIF", "AVIF", "DDS", "PSD", "PPM")
_UNKNOWN = "this is not a picture that mapkit reads"
_HINT = "save it again as PNG, JPEG or WebP"
_TURNING_CHUNKS = (b"eXIf", b"Raw profile type exif", b"exif", b"XML:com.adobe.xmp")

# Pillow's own limit is below ours, which is checked from the header.
Image.MAX_IMAGE_PIXELS = None


def board_size(board: Map) -> tuple[float, float]:
    """The board's `size`: by default the picture's, else the shapes' extent from (0, 0)."""
    if board.size:
        return board.size
    if board.picture and board.picture.is_file():
        return picture_size(board.picture)
    shapes = [region.shape for region in board.regions.values()]
    if not (shapes or board.kind.has_own_shapes):  # Every hex is a Spire.
        shapes = list(grid_of(board).shapes.values())
    if not shapes:
        return 1.0, 1.0
    *_, right, bottom = shapely.total_bounds(shapes)
    return max(float(right), 1.0), max(float(bottom), 1.0)


def picture_size(path: Path) -> tuple[int, int]:
    """The upright width and height."""
    with open_picture_file(path) as image:
        # Pillow gives a TIFF's size upright, and any other's as it is stored.
        on_its_side = image.format != "TIFF" and read_orientation(image) in (5, 6, 7, 8)
        return (image.height, image.width) if on_its_side else image.size


def read_orientation(image: Image.Image) -> int:
    """How a picture's metadata turns it: EXIF's number, where 1 is upright."""
    if image.format == "PNG" and getattr(image, "tile", None) and not _png_may_turn(image):
        return 1  # Asking a PNG for EXIF decodes all its pixels.
    said = image.getexif().get(ExifTags.Base.Orientation)
    return said if isinstance(said, int) else 1


def _png_may_turn(image: Image.Image) -> bool:
    """Whether a chunk that can hold an orientation comes before the pixels or after them."""
    with Path(getattr(image, "filename", "")).open("rb") as file:
        start = file.seek(8)
        while len(head := file.read(32)) >= 8:
            if head[4:].startswith(_TURNING_CHUNKS) or head[8:].startswith(_TURNING_CHUNKS):
                return True
            start = file.seek(start + 12 + int.from_bytes(head[:4]))
    return False


def open_picture(path: Path, longest: int | None = None) -> Image.Image:
    """The picture as RGB, or RGBA if any of it is transparent, at most `longest` pixels a side."""
    with open_picture_file(path) as image:
        if longest:
            image.draft(None, (longest, longest))
        image.load()
        ImageOps.exif_transpose(image, in_place=True)
        picture = _in_srgb(image)
        # Games leave the fourth channel of a screenshot at 0, and mean nothing by it.
        spare = image.format in ("TGA", "DDS", "BMP") and picture.mode == "RGBA"
        if spare and not picture.getchannel("A").getbbox():
            picture = picture.convert("RGB")
    if longest:
        picture.thumbnail((longest, longest), Image.Resampling.LANCZOS)
    return picture


@contextmanager
def open_picture_file(
    path: Path, unknown: str = _UNKNOWN, hint: str = _HINT
) -> Iterator[ImageFile.ImageFile]:
    """A picture within the limit, not yet decoded. Damage met in the block is a clear error."""
    if not path.is_file():
        raise MapkitError("there is no such picture", "check the path", file=path)
    # TGA has no signature, so that many other files would pass for one.
    formats = (*_FORMATS, "TGA") if path.suffix.lower() == ".tga" else _FORMATS
    Image.preinit()  # Or else Pillow loads every reader it has, to find the usual two.
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=formats) as image:
            limits.within(image.width * image.height, limits.PIXELS, "pixels", "shrink it", path)
            if image.format == "TIFF":
                # Given a name, Pillow maps a plain TIFF into memory, and scrambles one on its side.
                image.filename = ""
            _stretch_clear_grey(image)
            yield image
    except UnidentifiedImageError:
        raise MapkitError(unknown, hint, file=path) from None
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError) as error:
        raise MapkitError(f"the picture is damaged ({error})", hint, file=path) from None


def _stretch_clear_grey(image: ImageFile.ImageFile) -> None:
    """Pillow stretches a PNG's grey of 2 or 4 bits to 8, but not the one that means transparent."""
    top = {"L;2": 3, "L;4": 15}.get(str(image.tile[0].args)) if image.tile else None
    if top and image.info.get("transparency", 255) <= top:
        image.info["transparency"] *= 255 // top


def _in_srgb(image: Image.Image) -> Image.Image:
    profile = image.info.get("icc_profile")
    if image.mode == "F" and np.nanmax(np.asarray(image)) <= 1:  # Floating-point white is 1.
        image = image.point(lambda value: value * 255)
    if image.mode.startswith("I"):  # Pillow would clip 16 bits to 8 rather than scale them.
        samples = np.asarray(image)
        grey = Image.fromarray((samples >> 8).astype(np.uint8))
        if "transparency" in image.info:
            grey.putalpha(Image.fromarray(samples != image.info["transparency"]))
        image = grey
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if profile and image.mode in ("RGB", "RGBA", "CMYK"):
        from PIL import ImageCms

        with suppress(ImageCms.PyCMSError, OSError):  # A broken profile is as good as none.
            source, srgb = io.BytesIO(profile), ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, source, srgb, outputMode=mode) or image
    image = image if image.mode == mode else image.convert(mode)
    if mode == "RGBA" and image.getchannel("A").getextrema() == (255, 255):
        image = image.convert("RGB")
    # No metadata is passed on. Pillow's WebP reader fails without its timestamp.
    image.info = {"timestamp": 0} if image.format == "WEBP" else {}
    return image
