"""Turned pictures. Each is made from the original, so turning again loses nothing more.

The name is the recipe: `level.png.turned20.png` is `level.png`, 20° clockwise. So a turned picture
that no map names can be removed, and made again when undo wants it back. One that somebody has
painted on no longer follows its recipe, and is an original in its turn.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import numpy as np

from mapkit.errors import MapkitError
from mapkit.files import framing
from mapkit.files.disk import read_bytes, write_bytes
from mapkit.files.pictures import open_picture, picture_size
from mapkit.files.workspace import keep_copy
from mapkit.geometry.transforms import corners
from mapkit.model import Map

_NAME = re.compile(r"(.+)\.turned(-?\d+(?:\.\d+)?)\.\w+")


def turn_of(picture: Path) -> tuple[Path, float]:
    """The original that a picture was turned from, and by how much. Else itself, and 0."""
    if match := _NAME.fullmatch(picture.name):
        original, degrees = picture.with_name(match[1]), float(match[2])
        with suppress(MapkitError):
            size = _frame(original, degrees).size
            if not picture.exists() or picture_size(picture) == size:
                return original, degrees
    return picture, 0.0


def turn_further(picture: Path, degrees: float, folder: Path) -> tuple[Path, framing.Frame]:
    """Store a picture turned further, and give the way from the old one's pixels to its own."""
    original, before = turn_of(picture) if _can_be_remade(picture) else (picture, 0.0)
    total = 180 - (180 - round(before + degrees, 2)) % 360
    old, new = _frame(original, before), _frame(original, total)
    frame = framing.Frame(new.matrix @ np.linalg.inv(old.matrix), new.size)
    content, ending = _turned_bytes(original, total) if total else (b"", "")
    original = keep_copy(folder, original.name, read_bytes(original))
    if not total:
        return original, frame
    return keep_copy(folder, f"{original.name}.turned{total:g}{ending}", content), frame


def remake_turned(board: Map) -> None:
    """Make again those of a board's pictures that are turned, and have been removed."""
    for picture in (picture for picture in _pictures(board) if not picture.exists()):
        original, degrees = turn_of(picture)
        if degrees:
            write_bytes(picture, _turned_bytes(original, degrees)[0])


def remove_turned(old: Map, new: Map, map_files: Iterable[Path]) -> None:
    """Remove the turned pictures that a board has given up, unless one of these maps names them."""
    spare = [picture for picture in _pictures(old) - _pictures(new) if _can_be_remade(picture)]
    with suppress(MapkitError, OSError):  # A picture left behind does no harm.
        texts = [read_bytes(file).lower() for file in map_files] if spare else []
        for picture in spare:
            if not any(picture.name.encode().lower() in text for text in texts):
                picture.unlink()


def _can_be_remade(picture: Path) -> bool:
    original, degrees = turn_of(picture)
    if not degrees:
        return False
    return not picture.exists() or read_bytes(picture) == _turned_bytes(original, degrees)[0]


def _pictures(board: Map) -> set[Path]:
    return set(filter(None, [board.picture, *(panel.picture for panel in board.panels.values())]))


def _frame(original: Path, degrees: float) -> framing.Frame:
    return framing.turn_frame(degrees, corners(*picture_size(original)))


def _turned_bytes(original: Path, degrees: float) -> tuple[bytes, str]:
    turned = framing.apply_frame(open_picture(original), _frame(original, degrees))
    return framing.bytes_to_store(original, turned, changed=True)
