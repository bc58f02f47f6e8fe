"""The level's triangles in plan space: metres, x to the right, y down the picture, z up."""

import re
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property

import numpy as np

from mapkit.derive.level.rays import Rays
from mapkit.errors import MapkitError
from mapkit.files.level.mesh import Mesh, Part
from mapkit.geometry.shapes import Floats
from mapkit.model import Level

_AXES = {"y": [[1, 0, 0], [0, 0, 1], [0, 1, 0]], "z": [[1, 0, 0], [0, -1, 0], [0, 0, 1]]}
_SKY = re.compile(r"sky[ _-]?(box|dome|sphere)", re.IGNORECASE)
_COPY = r"(?:[ _.-]*\(?\d+\)?)*"
_MARKER = re.compile(
    rf"(?:spawn[ _.-]+(?P<team>[^\W\d_]+)(?:[ _.-]+[a-z])?|objective(?:[ _.-]+\w+)?){_COPY}",
    re.IGNORECASE,
)


@dataclass(frozen=True, eq=False)
class Marker:
    """A node that is named as a team's spawn or, with no team, as an objective."""

    name: str
    team: str | None
    at: Floats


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
        self.markers, pointers = _find_markers(Mesh(kept, mesh.empties), level)
        self.skies = [part for part in kept if any(map(_SKY.search, part.names[-1:]))]
        unsolid = {*pointers, *self.skies}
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


def _find_markers(mesh: Mesh, level: Level) -> tuple[list[Marker], list[Part]]:
    """The markers, and the small meshes that only show where one is."""
    matrix, markers, pointers = plan_matrix(level), [], []

    def add_marker(name: str, at: Floats) -> None:
        if named := _MARKER.fullmatch(name.strip()):
            team = named["team"] and named["team"].lower()
            if team not in ("point", "points", "room", "area"):
                markers.append(Marker(name, team, at))

    folders = {name for part in mesh.parts for name in part.names[:-1]}
    folders |= {name for names, _ in mesh.empties for name in names[:-1]}
    groups: dict[tuple[str, ...], list[Part]] = {}
    for part in mesh.parts:
        named = [n for n, name in enumerate(part.names, 1) if _MARKER.fullmatch(name.strip())]
        if named:
            groups.setdefault(part.names[: named[-1]], []).append(part)
    for names, at in mesh.empties:
        # A node that only gathers others may stand anywhere, so its children say where it is.
        own = [name for name in names if _MARKER.fullmatch(name.strip())]
        if own and names[-1] not in folders:
            add_marker(own[-1], at @ matrix)
    for names, parts in groups.items():
        points = np.concatenate([part.corners for part in parts]).reshape(-1, 3) @ matrix
        low, high, before = points.min(axis=0), points.max(axis=0), len(markers)
        add_marker(
            names[-1], np.r_[(low + high)[:2] / 2, min(high[2], low[2] + level.headroom / 2)]
        )
        if len(markers) > before and (high - low).max() <= 1.5 * level.headroom:
            pointers += parts
    return markers, pointers
