"""A board's heights, and how they lie under its picture."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mapkit.errors import MapkitError
from mapkit.files.pictures import board_size
from mapkit.files.samples import read_samples
from mapkit.geometry.shapes import Floats
from mapkit.geometry.transforms import fit_transform, scaling, transform_points, transform_shapes
from mapkit.hints import advise
from mapkit.model import Heightmap, Map

_Shapes = TypeVar("_Shapes")


@dataclass(frozen=True, eq=False)
class Heights:
    """Read-only heights by [row, column], NaN for no data.

    `matrix` leads from picture to heightmap coordinates, in which the first pixel's centre is
    (0.5, 0.5).
    """

    values: NDArray[np.float32]
    matrix: Floats

    def in_grid(self, shapes: _Shapes) -> _Shapes:
        """A geometry, or an array of them, in heightmap coordinates."""
        return transform_shapes(self.matrix, shapes)

    def at(self, points: ArrayLike) -> NDArray[np.float32]:
        """The heights under picture points of shape (..., 2). NaN off the heightmap."""
        x, y = np.moveaxis(np.floor(transform_points(self.matrix, points)), -1, 0)
        rows, columns = self.values.shape
        on = (x >= 0) & (x < columns) & (y >= 0) & (y < rows)
        found = self.values[np.where(on, y, 0).astype(np.intp), np.where(on, x, 0).astype(np.intp)]
        return np.where(on, found, np.float32("nan"))


def read_heights(board: Map) -> Heights:
    """The heights of a board that has a heightmap. The file is read again only if it changes."""
    settings = board.heightmap
    if settings is None:
        raise MapkitError("this map has no heightmap", advise("add-file", what="heightmap"))
    stat = settings.file.stat() if settings.file.is_file() else None
    version = (stat.st_mtime_ns, stat.st_size, stat.st_ino) if stat else None
    values = _heights(settings.file, version, settings.scale, settings.offset, settings.nodata)
    return Heights(values, _placement(board, settings, values.shape))


@lru_cache(maxsize=4)  # A board may have one for each storey.
def _heights(
    file: Path, version: object, scale: float, offset: float, nodata: float | None
) -> NDArray[np.float32]:
    values = read_samples(file).values
    with np.errstate(over="ignore"):
        if nodata is not None:
            values[values == np.float32(nodata)] = np.nan
        # In double precision, so that a floor exactly at a level is not rounded to just below it.
        for row in values if (scale, offset) != (1, 0) else ():
            row[:] = row.astype(float) * scale + offset
    if np.isinf(values).any():
        cause = "the heightmap's scale and offset give heights too large to work with"
        raise MapkitError(cause, "make them smaller")
    values.flags.writeable = False
    return values


def _placement(board: Map, settings: Heightmap, shape: tuple[int, ...]) -> Floats:
    if not settings.anchors:
        width, height = board_size(board)
        return scaling(shape[1] / width, shape[0] / height)
    anchors = np.array(settings.anchors, float)
    matrix = fit_transform(anchors[:, :2], anchors[:, 2:])
    if matrix is None:
        raise MapkitError(
            "the heightmap's anchors coincide, lie in one line or cross over",
            "give matching points that are far apart, each as picture x, y, heightmap x, y",
        )
    return matrix
