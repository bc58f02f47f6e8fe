"""The nodes of a level whose names mark spawns, objectives and floor that is in play."""

import re
from dataclasses import dataclass

import numpy as np

from mapkit.files.level3d.mesh import Mesh, Part
from mapkit.geometry.shapes import Floats
from mapkit.level3d.names import split_words

_MARKER = re.compile(
    r"spawn (?P<team>[^\W\d_]+)( [a-z])?( \d+)*|objective( [^\W_]+)*|(?P<plain>in play)( \d+)*"
)
_BUILDING = re.compile(
    r"\b(wall|door|doorway|gate|window|roof|ceiling|stair|step|ramp|pillar|column|cover|crate"
    r"|barrier|fence|railing|exit|light|sign|prop|house|building|hut|tower|hall|bunker|barrack)s?\b"
)
"""`Spawn_Wall` is a wall of the spawn, and not the spawn of a team called wall."""
_NO_TEAM = re.compile(r"(point|room|area|zone|floor|platform|pad|marker|volume|mesh)s?")
_USUAL = re.compile(
    r"(spawn|objective|in play)( ([a-z]|\d+|team|attack(er)?|atk|defen(d|der|[cs]e)|def|offen[cs]e"
    r"|ct|red|blue|green|yellow|orange|purple|white|black|axis|allie|north|south|east|west"
    r"|alpha|bravo|charlie|delta|capture|point|site|zone|area|volume|trigger|marker)s?)*"
)
"""A tall mesh is a marker only if its name is all such words. `Objective_Church` is a church."""
_BOX = 12
"""Triangles."""


@dataclass(frozen=True, eq=False)
class Marker:
    """A node that is named as a team's spawn or, with no team, as an objective.

    One that `marks` nothing only keeps the floor under it in play.
    """

    name: str
    team: str | None
    at: Floats
    marks: bool


def find_markers(mesh: Mesh, to_plan: Floats, headroom: float) -> tuple[list[Marker], list[Part]]:
    """The markers, and the meshes that only show where one is: small ones, and trigger boxes."""
    names = {name for part in mesh.parts for name in part.names}
    names |= {name for own, _ in mesh.empties for name in own}
    matches = {name: found for name in names if (found := _match_marker(name))}
    folders = {name for part in mesh.parts for name in part.names[:-1]}
    folders |= {name for own, _ in mesh.empties for name in own[:-1]}
    markers, pointers = [], []

    def add_marker(name: str, at: Floats) -> None:
        markers.append(Marker(name, matches[name]["team"], at, not matches[name]["plain"]))

    for own, at in mesh.empties:
        # A node that only gathers others may stand anywhere, so its children say where it is.
        if (named := [name for name in own if name in matches]) and own[-1] not in folders:
            add_marker(named[-1], at @ to_plan)
    groups: dict[tuple[str, ...], list[list[Part]]] = {}
    for part in mesh.parts:
        if depths := [depth for depth, name in enumerate(part.names, 1) if name in matches]:
            namesakes = groups.setdefault(part.names[: depths[-1]], [[]])
            # Unity lets nodes share a name, and two far apart are two markers.
            if namesakes[-1] and _are_apart(namesakes[-1][-1], part, to_plan, headroom):
                namesakes.append([])
            namesakes[-1].append(part)
    for own, namesakes in groups.items():
        for parts in namesakes:
            low, high = _bound_parts(parts, to_plan)
            is_small, is_tall = (high - low).max() <= 1.5 * headroom, high[2] - low[2] > headroom
            if is_tall and not is_small and not _USUAL.fullmatch(split_words(own[-1])):
                continue
            add_marker(own[-1], np.r_[(low + high)[:2] / 2, min(high[2], low[2] + headroom / 2)])
            if is_small or (is_tall and sum(len(part.corners) for part in parts) == _BOX):
                pointers += parts
    return markers, pointers


def _match_marker(name: str) -> re.Match[str] | None:
    words = split_words(name)
    found = None if _BUILDING.search(words) else _MARKER.fullmatch(words)
    return None if found and _NO_TEAM.fullmatch(found["team"] or "") else found


def _bound_parts(parts: list[Part], to_plan: Floats) -> Floats:
    points = np.concatenate([part.corners for part in parts]).reshape(-1, 3) @ to_plan
    return np.array([points.min(axis=0), points.max(axis=0)])


def _are_apart(a: Part, b: Part, to_plan: Floats, headroom: float) -> bool:
    one, other = _bound_parts([a], to_plan), _bound_parts([b], to_plan)
    gap = np.maximum(one[0] - other[1], other[0] - one[1]).max()
    return bool(a.names == b.names and gap > headroom / 2)
