"""Esri's ASCII grid (`.asc`): a few lines of keys, then the heights as text, north first."""

import re
from pathlib import Path

import numpy as np

from mapkit.errors import MapkitError
from mapkit.files.disk import read_bytes
from mapkit.files.height_formats.bands import EXPORT, Samples, clear_voids, to_floats
from mapkit.files.text import decode
from mapkit.model import limits

_KEY = re.compile(
    r"(?i)\s*(ncols|nrows|[xy]ll(?:corner|center)|cellsize|d[xy]|nodata_value)[ \t]+(\S+)"
)
_LARGEST = 500_000_000


def is_ascii_grid(head: bytes) -> bool:
    return bool(_KEY.match(head.translate(None, b"\0\xef\xbb\xbf\xff\xfe").decode("latin-1")))


def read_ascii_grid(path: Path) -> Samples:
    # Some countries' programs write a decimal comma. The format has no other use for one.
    text = decode(read_bytes(path, _LARGEST), path).replace(",", ".")
    keys, start = {}, 0
    while found := _KEY.match(text, start):
        keys[found[1].lower()], start = found[2], found.end()
    try:
        columns, rows = int(keys["ncols"]), int(keys["nrows"])
        nodata = float(keys["nodata_value"]) if "nodata_value" in keys else None
    except (KeyError, ValueError):
        cause = "the grid's header does not give ncols, nrows and NODATA_value as numbers"
        raise MapkitError(cause, EXPORT, file=path) from None
    limits.within(columns * rows, limits.PIXELS, "pixels", "shrink it", path)
    lines = []
    for number, line in enumerate(text[start:].split("\n"), text.count("\n", 0, start) + 1):
        try:
            lines.append(to_floats(np.array(line.split(), float), nodata))
        except ValueError:
            cause = "this line of the grid holds something other than numbers"
            raise MapkitError(cause, EXPORT, file=path, line=number) from None
    values = np.concatenate(lines)
    if min(columns, rows) < 1 or len(values) != columns * rows:
        cause = f"the grid has {len(values):,} heights, but its header says {columns} × {rows}"
        raise MapkitError(cause, "copy or export it again", file=path)
    return Samples(values.reshape(rows, columns), clear_voids(values))
