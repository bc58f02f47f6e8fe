"""The pictures that come with a file: embedded in it, or local files. Nothing is ever fetched."""

import base64
import io
import re
import warnings
from pathlib import Path
from urllib.parse import unquote

from PIL import ExifTags, Image

from mapkit.errors import MapkitError
from mapkit.files.disk import locate, read_bytes
from mapkit.files.formats.drawing import Picture
from mapkit.files.pictures import open_picture, opened
from mapkit.model import limits

_ENDINGS = {"PNG": "png", "JPEG": "jpg", "WEBP": "webp", "TIFF": "tif", "BMP": "bmp", "GIF": "gif"}
_TILE = 256


def picture_at(reference: str, file: Path, notes: list[str]) -> Picture | None:
    """The picture that a path or a `data:` address in a file means. If none, a note says why."""
    if reference.lstrip().lower().startswith("data:"):
        return embedded(unquote(reference.partition(",")[2]), file, notes)
    path = local_file(reference, file.parent)
    try:
        if path is None:
            raise MapkitError("it is not a file on this computer")
        with opened(path):  # Whatever else the path names is left unread.
            return _picture(path.stem, read_bytes(path))
    except MapkitError as error:
        notes.append(f'the picture "{reference[:200]}" was not taken: {error.cause}')
        return None


def embedded(encoded: str, file: Path, notes: list[str]) -> Picture | None:
    """The picture in a file's own base64 text. If it is damaged, a note says so."""
    try:
        return _picture(file.stem, base64.b64decode(encoded + "=="))
    except (ValueError, MapkitError) as error:
        cause = error.cause if isinstance(error, MapkitError) else "it is damaged"
        notes.append(f"the embedded picture was not taken: {cause}")
        return None


def local_file(reference: str, folder: Path) -> Path | None:
    """The file that a path means, or its namesake in `folder`, as files move between computers.

    An address, or a path on a network share, means none.
    """
    written = re.sub(r"(?i)^file:///(?=[a-z]:)|^file://(?=/)", "", reference.strip())
    for spelt in (written, unquote(written)):
        plain = spelt.replace("\\", "/")
        if re.match(r"(?i)[a-z][a-z\d+.-]+:|//|/\?\?/", plain) or "\0" in plain:
            return None
        for path in (locate(folder, plain), locate(folder, plain.rpartition("/")[2])):
            try:
                if path.is_file():
                    return path
            except OSError:
                return None
    return None


def tiles_beside(folder: Path) -> Picture | None:
    """A TripleA map's picture, which it keeps as `baseTiles/COLUMN_ROW.png`."""
    tiles = {
        (int(match[1]) * _TILE, int(match[2]) * _TILE): path
        for path in locate(folder, "baseTiles").glob("*")
        if (match := re.fullmatch(r"(\d{1,4})_(\d{1,4})\.png", path.name.lower()))
    }
    if not tiles:
        return None
    width, height = (max(corner[axis] for corner in tiles) + _TILE for axis in (0, 1))
    limits.within(width * height, limits.PIXELS, "pixels", "check the names in baseTiles")
    whole, content = Image.new("RGB", (width, height), "white"), io.BytesIO()
    for corner, path in tiles.items():
        tile = open_picture(path)
        whole.paste(tile, corner, tile if tile.mode == "RGBA" else None)
    whole.save(content, "PNG")
    return Picture("base.png", content.getvalue(), whole.size)


def _picture(stem: str, content: bytes) -> Picture:
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(content), formats=[*_ENDINGS]) as image,
        ):
            limits.within(image.width * image.height, limits.PIXELS, "pixels", "shrink it")
            image.load()
            on_its_side = image.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8)
            size = (image.height, image.width) if on_its_side else image.size
            return Picture(f"{stem}.{_ENDINGS.get(image.format or '', 'jpg')}", content, size)
    except (OSError, SyntaxError, ValueError, EOFError):
        raise MapkitError("it is damaged, or is not PNG, JPEG or WebP") from None
