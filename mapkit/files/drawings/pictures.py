"""The pictures that come with a file: embedded in it, or local files. Nothing is ever fetched."""

import base64
import re
import tempfile
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from PIL import Image

from mapkit.errors import MapkitError
from mapkit.files.disk import locate
from mapkit.files.drawings.drawing import Picture
from mapkit.files.framing import bytes_to_store, encode_picture
from mapkit.files.pictures import open_picture
from mapkit.model import limits

# A scheme such as https:, a network share, or Windows' way to a device. C: is no scheme.
_NOT_LOCAL = re.compile(r"(?i)[a-z][a-z\d+.-]+:|//|/\?\?/")


def picture_at(reference: str, file: Path, notes: list[str]) -> Picture | None:
    """The picture that a path or a `data:` address in a file means. If none, a note says why."""
    if reference.lstrip().lower().startswith("data:"):
        return embedded_picture(unquote(reference.partition(",")[2]), file, notes)
    try:
        path = local_file(reference, file.parent)
        return _picture(path, path.stem)
    except MapkitError as error:
        notes.append(f'the picture "{reference[:200]}" was not taken: {error.cause}')
        return None


def embedded_picture(text: str, file: Path, notes: list[str]) -> Picture | None:
    """The picture in a file's own base64 text. If it is damaged, a note says so."""
    try:
        with tempfile.TemporaryDirectory() as folder:
            return _picture(unpack_picture(text, Path(folder)), file.stem)
    except MapkitError as error:
        notes.append(f"the embedded picture was not taken: {error.cause}")
        return None


def unpack_picture(text: str, folder: Path) -> Path:
    """Base64 text as a file in a scratch folder, so that it is opened as any picture is."""
    text = text.partition(",")[2] if text.startswith("data:") else text
    try:
        (folder / "picture").write_bytes(base64.b64decode(text + "=="))
    except ValueError:
        raise MapkitError("an embedded picture is damaged", "embed it again") from None
    return folder / "picture"


def local_file(reference: str, folder: Path) -> Path:
    """The file that a path means, or its namesake in `folder`, as files move between computers."""
    written = re.sub(r"(?i)^file:///(?=[a-z]:)|^file://(?=/)", "", reference.strip())
    for spelt in (written, unquote(written)):
        plain = spelt.replace("\\", "/")
        if _NOT_LOCAL.match(plain):
            raise MapkitError("it is an address, and mapkit reads only local files")
        for text in (plain, plain.rpartition("/")[2]):
            with suppress(OSError, ValueError):
                if (path := locate(folder, text)).is_file():
                    return path
    raise MapkitError("there is no such file")


def join_tiles(tiles: dict[tuple[int, int], Path], name: str, size: tuple[int, int]) -> Picture:
    """One picture from tiles, each given by its top left corner."""
    limits.within(size[0] * size[1], limits.PIXELS, "pixels", "shrink the map")
    whole = Image.new("RGB", size, "white")
    for corner, path in tiles.items():
        tile = open_picture(path)
        whole.paste(tile, corner, tile if tile.mode == "RGBA" else None)
    content, ending = encode_picture(whole, lossless=True)
    return Picture(name + ending, content, size)


def _picture(path: Path, stem: str) -> Picture:
    picture = open_picture(path)  # Whatever is not a whole picture goes no further.
    content, ending = bytes_to_store(path, picture)
    return Picture(stem + ending, content, picture.size)
