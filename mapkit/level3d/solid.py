"""The level's triangles in plan space: metres, x to the right, y down the picture, z up."""

import re
from fnmatch import fnmatchcase
from functools import cached_property

import numpy as np

from mapkit.errors import MapkitError
from mapkit.files.level3d.mesh import Mesh, Part
from mapkit.geometry.shapes import Floats
from mapkit.level3d.markers import find_markers
from mapkit.level3d.rays import Rays
from mapkit.model import Level

_AXES = {"y": [[1, 0, 0], [0, 0, 1], [0, 1, 0]], "z": [[1, 0, 0], [0, -1, 0], [0, 0, 1]]}
_SKY = re.compile(r"sky[ _-]?(box|dome|sphere)", re.IGNORECASE)


def plan_matrix(level: Level) -> Floats:
    """What the file's points are multiplied by, on the right, to lie in plan space."""
    return np.asarray(np.array(_AXES[level.up], float).T * level.unit)


def is_named(part: Part, pattern: str) -> bool:
    """Whether its node, one above that, or its material has this in its name. `*` is anything."""
    wanted = f"*{pattern.casefold().replace('[', '[[]')}*"
    return any(fnmatchcase(name.casefold(), wanted) for name in (*part.names, part.material.name))


class Solid:
    """`corners` is (triangle, corner, xyz), and `owner` gives each triangle's index in `parts`.

    Plan space is the file's in a mirror, so the corners run clockwise from the front.
    """

    def __init__(self, mesh: Mesh, level: Level) -> None:
        matrix = plan_matrix(level)
        kept = [part for part in mesh.parts if not any(is_named(part, p) for p in level.without)]
        self.markers, self.pointers = find_markers(Mesh(kept, mesh.empties), matrix, level.headroom)
        self.skies = [part for part in kept if any(map(_SKY.search, part.names[-1:]))]
        unsolid = {*self.pointers, *self.skies}
        self.parts = [part for part in kept if part not in unsolid]
        if not self.parts:
            hint = "leave out fewer parts"
            raise MapkitError("every part of the level is left out", hint, file=level.file)
        points = np.concatenate([part.corners for part in self.parts]).reshape(-1, 3)
        self.corners: Floats = (points @ matrix).reshape(-1, 3, 3)
        self.owner = np.repeat(np.arange(len(self.parts)), [len(p.corners) for p in self.parts])

    @cached_property
    def normals(self) -> Floats:
        """Unit vectors out of each triangle's front."""
        a, b, c = np.moveaxis(self.corners, 1, 0)
        across = np.cross(c - a, b - a)
        return np.asarray(across / np.maximum(np.linalg.norm(across, axis=1, keepdims=True), 1e-30))

    @cached_property
    def rays(self) -> Rays:
        return Rays(self.corners)
