"""The level's triangles in plan space: metres, x to the right, y down the picture, z up."""

from functools import cached_property

import numpy as np

from mapkit.errors import MapkitError
from mapkit.files.level3d.mesh import Mesh, Part
from mapkit.geometry.raster import Mask
from mapkit.geometry.shapes import Floats
from mapkit.level3d.markers import find_markers
from mapkit.level3d.names import is_named
from mapkit.level3d.rays import Rays
from mapkit.level3d.roles import DRAWN, STOPS_SIGHT, STOPS_WALKERS, Role, assign_roles
from mapkit.model import Level

_AXES = {"y": [[1, 0, 0], [0, 0, 1], [0, 1, 0]], "z": [[1, 0, 0], [0, -1, 0], [0, 0, 1]]}


def plan_matrix(level: Level) -> Floats:
    """What the file's points are multiplied by, on the right, to lie in plan space."""
    return np.asarray(np.array(_AXES[level.up], float).T * level.unit)


class Solid:
    """The parts that stop anything. `roles` also has those that stop nothing.

    `corners` is (triangle, corner, xyz), and `owner` gives each triangle's index in `parts`.
    Plan space is the file's in a mirror, so the corners run clockwise from the front.
    """

    def __init__(self, mesh: Mesh, level: Level) -> None:
        matrix = plan_matrix(level)
        kept = [part for part in mesh.parts if not any(is_named(part, p) for p in level.without)]
        self.markers, pointers = find_markers(Mesh(kept, mesh.empties), matrix, level.headroom)
        self.roles: dict[Part, Role] = dict.fromkeys(pointers, Role.MARKER)
        kept = [part for part in kept if part not in self.roles]
        self.roles |= zip(kept, assign_roles(kept, level, matrix), strict=True)
        self.parts = [part for part in kept if self.roles[part] in STOPS_WALKERS | STOPS_SIGHT]
        if STOPS_WALKERS.isdisjoint(self.roles.values()):
            hint = "leave out fewer parts"
            raise MapkitError("every part of the level is left out", hint, file=level.file)
        points = np.concatenate([part.corners for part in self.parts]).reshape(-1, 3)
        self.corners: Floats = (points @ matrix).reshape(-1, 3, 3)
        self.owner = np.repeat(np.arange(len(self.parts)), [len(p.corners) for p in self.parts])
        self._rays: dict[frozenset[Role], Rays] = {}

    @property
    def marked(self) -> Floats:
        """Where the markers are."""
        return np.array([marker.at for marker in self.markers]).reshape(-1, 3)

    @cached_property
    def obstacles(self) -> tuple[Floats, Mask]:
        """The corners of the triangles that stop walkers, and which of them have two fronts."""
        chosen = self._select(STOPS_WALKERS)
        two_sided = np.array([part.material.two_sided for part in self.parts])[self.owner]
        return self.corners if chosen.all() else self.corners[chosen], two_sided[chosen]

    @cached_property
    def normals(self) -> Floats:
        return find_normals(self.corners)

    @property
    def sight_rays(self) -> Rays:
        return self.rays_at(STOPS_SIGHT)

    @property
    def picture_rays(self) -> Rays:
        return self.rays_at(DRAWN)

    def rays_at(self, roles: frozenset[Role]) -> Rays:
        """Rays that only parts with these roles stop."""
        present = roles.intersection(self.roles.values())
        if present not in self._rays:
            self._rays[present] = Rays(self.corners, self._select(present))
        return self._rays[present]

    def measure_lost(self, floors: Floats, headroom: float) -> float:
        """The share of some points of an earlier export's floors that have no triangle now."""
        points, half = floors[:, :3], np.array([0, 0, headroom / 6])
        lost = self.rays_at(STOPS_WALKERS).find_clear(points + half, points - half)
        return float(lost.sum() / max(len(lost), 1))

    def _select(self, roles: frozenset[Role]) -> Mask:
        return np.asarray(np.array([self.roles[part] in roles for part in self.parts])[self.owner])


def find_normals(corners: Floats) -> Floats:
    """Unit vectors out of each triangle's front."""
    a, b, c = np.moveaxis(corners, 1, 0)
    across = np.cross(c - a, b - a)
    return np.asarray(across / np.maximum(np.linalg.norm(across, axis=1, keepdims=True), 1e-30))
