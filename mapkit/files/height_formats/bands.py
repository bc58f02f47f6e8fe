"""A file's samples, and how its bands, transparency and voids become one grid of them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mapkit.errors import MapkitError

EXPORT = "export it as a 16-bit grey PNG or a TIFF"
# What survey tools write for a void. No terrain is this deep in any unit but by chance.
VOIDS = (-32768, -32767, -9999)


@dataclass(frozen=True)
class Samples:
    """A file's own numbers by [row, column], NaN where it has none, and what had to be assumed.

    `scale` and `offset` are those that the file declares, and are not yet applied.
    """

    values: NDArray[np.float32]
    notes: tuple[str, ...] = ()
    scale: float | None = None
    offset: float | None = None


def to_floats(band: NDArray[Any], nodata: float | None = None) -> NDArray[np.float32]:
    """A copy of one band, with NaN for the value that the file declares to mean no data."""
    with np.errstate(all="ignore"):
        values = band.astype(np.float32)
        if nodata is not None:
            # Whole numbers past 24 bits would round to their neighbours.
            values[values == np.float32(nodata) if band.dtype.kind == "f" else band == nodata] = (
                np.nan
            )
    return values


def grey_band(colour: NDArray[Any], seen: NDArray[np.bool_], path: Path) -> NDArray[Any]:
    """The one band of a grey picture that was saved as red, green and blue."""
    whole = colour.dtype.kind in "iu"
    with np.errstate(all="ignore"):
        full = np.iinfo(colour.dtype).max if whole else np.fmax.reduce(colour, axis=None)
        # Compression leaves a grey picture's channels a step or two apart.
        coloured = seen & (np.ptp(colour, axis=2) > full / 50)
    if coloured.sum() > seen.sum() / 100:
        cause = "this heightmap is in false colour, and a colour does not say how high it is"
        raise MapkitError(cause, "export it in grey, with black lowest", file=path)
    return colour[..., 1]


def clear_voids(values: NDArray[np.float32]) -> tuple[str, ...]:
    """Blank the voids that the file does not declare, and say so."""
    void = np.isin(values, VOIDS) | (np.abs(values) > 1e30)
    found, counts = np.unique(values[void], return_counts=True)
    values[void] = np.nan
    return tuple(
        f"{count:,} pixels are {value:g}, which the file does not declare; they count as no data"
        for value, count in zip(found[:3], counts[:3], strict=True)
    )


def turn_upright(values: NDArray[np.float32], orientation: int) -> NDArray[np.float32]:
    """Apply the orientation tag that TIFF and EXIF share, from 1 to 8."""
    if orientation in (5, 6, 7, 8):
        values = values.T
    if orientation in (2, 3, 6, 7):
        values = values[:, ::-1]
    if orientation in (3, 4, 7, 8):
        values = values[::-1]
    return np.ascontiguousarray(values)
