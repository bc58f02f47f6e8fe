"""The file that says which floor is on which storey, so that a changed level keeps its storeys.

It is CSV: a point on the floor, in the level's own coordinates, and its storey.
"""

import io
import warnings
from pathlib import Path

import numpy as np

from mapkit.errors import MapkitError
from mapkit.files.disk import read_bytes
from mapkit.files.text import decode
from mapkit.geometry.shapes import Floats
from mapkit.model import limits

_HEADER = "x,y,z,storey"


def format_storeys(samples: Floats, to_plan: Floats) -> bytes:
    """Samples are in plan space, where the file's points go when multiplied by `to_plan`."""
    samples = np.c_[samples[:, :3].round(2) @ np.linalg.inv(to_plan), samples[:, 3]]
    rows = (f"{x:.9g},{y:.9g},{z:.9g},{storey:.0f}" for x, y, z, storey in samples + 0.0)
    return "\n".join([_HEADER, *rows, ""]).encode()


def read_storeys(path: Path, to_plan: Floats) -> Floats:
    hint = "restore it, or import the level again and check the regions' storeys"
    if not path.is_file():
        raise MapkitError("the level's list of storeys is missing", hint, file=path)
    text = io.StringIO(decode(read_bytes(path, limits.MAP_BYTES), path))
    try:
        with warnings.catch_warnings(action="ignore"):
            rows = np.loadtxt(text, delimiter=",", skiprows=1, ndmin=2, quotechar='"')
    except ValueError:
        rows = np.empty((0, 0))
    if rows.shape[1] != 4 or not np.isfinite(rows).all() or np.abs(rows[:, 3]).max() > 99:
        raise MapkitError(f"the level's list of storeys is not rows of {_HEADER}", hint, file=path)
    return np.asarray(np.c_[rows[:, :3] @ to_plan, rows[:, 3]])
