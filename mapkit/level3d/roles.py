"""What each part of a level stops: walkers, sight, both or neither."""

import re
from enum import Enum

import numpy as np

from mapkit.files.level3d.mesh import Part
from mapkit.geometry.shapes import Floats
from mapkit.level3d.names import is_named, split_words
from mapkit.model import Level


class Role(Enum):
    """The value is what the import says of such parts."""

    SOLID = ""
    CLEAR = "seen through, but not walked through"
    COLLISION = "collision only, so seen through"
    FOLIAGE = "walked through, but not seen through"
    SKY = "left out as sky"
    HELPER = "left out as triggers, occluders or other helpers"
    COARSE = "left out as coarser levels of detail"
    MARKER = "taken as markers, and not as solid"


STOPS_WALKERS = frozenset({Role.SOLID, Role.CLEAR, Role.COLLISION})
STOPS_SIGHT = frozenset({Role.SOLID, Role.FOLIAGE})
DRAWN = STOPS_SIGHT | {Role.CLEAR}

_NUMBERS = r"( \d+)*$"
_BY_OWN_NAME = {
    Role.SKY: re.compile(r"\bsky ?(box|dome|sphere)"),
    Role.HELPER: re.compile(
        r"\b(tools)?(trigger|occluder|occonly|noimp|nav ?mesh|area ?portal|(bot|monster|npc) ?clip)"
        rf"s?\b(?!.* (floor|ground|wall|roof|ceiling|house|building)s?{_NUMBERS})"
        r"|^((textures )?common |tools tools ?)(hint|skip)$"
    ),
    Role.COLLISION: re.compile(
        r"^(ucx|ubx|usp|ucp) |\b(conv)?colonly\b|\bblocking volume|\binvisible wall"
        rf"|\b((tools)?(player|full|weap)?clip( brush)?|collision( mesh)?|collider)s?{_NUMBERS}"
    ),
    Role.CLEAR: re.compile(
        r"\bglass( (pane|panel|window|wall|door|roof|floor|railing|clear|mat|material)s?)*"
        + _NUMBERS
    ),
    Role.FOLIAGE: re.compile(rf"\bfoliage{_NUMBERS}"),
}
"""Each is searched for in the words of a node's own name, and of its material's."""
_BY_FOLDER = {
    "triggers": Role.HELPER,
    "occluders": Role.HELPER,
    "collision": Role.COLLISION,
    "colliders": Role.COLLISION,
}
_LOD = re.compile(r"(.*?) ?\blod (\d+)")
_STANDS_IN = 10
"""Guessed parts with this many times the floor of the ordinary ones are the level itself."""


def assign_roles(parts: list[Part], level: Level, to_plan: Floats) -> list[Role]:
    coarse = _find_coarser_lods(parts)
    roles = [Role.COARSE if part in coarse else _guess_role(part) for part in parts]
    # A file may hold nothing but its collision or navigation mesh, and a few props.
    for guess in (Role.COLLISION, Role.CLEAR, Role.HELPER):
        if guess in roles:
            ordinary, guessed = (
                _measure_plan([p for p, r in zip(parts, roles, strict=True) if r is role], to_plan)
                for role in (Role.SOLID, guess)
            )
            # A trigger may be far larger than the level, so helpers stand in only for nothing.
            if guessed > _STANDS_IN * ordinary and (guess is not Role.HELPER or not ordinary):
                roles = [Role.SOLID if role is guess else role for role in roles]
    return [
        Role.CLEAR
        if role in (Role.SOLID, Role.FOLIAGE) and any(is_named(part, p) for p in level.see_through)
        else role
        for part, role in zip(parts, roles, strict=True)
    ]


def _guess_role(part: Part) -> Role:
    own = [split_words(name) for name in (*part.names[-1:], part.material.name)]
    if own[-1] in ("hint", "skip"):  # As a node's name, a skip may be the kind that holds rubble.
        return Role.HELPER
    for role, pattern in _BY_OWN_NAME.items():
        # A level's own walls may be painted with the sky, and they still hold the walker in.
        if any(map(pattern.search, own[:-1] if role is Role.SKY else own)):
            return role
    for folder in map(split_words, part.names[:-1]):
        if folder in _BY_FOLDER:
            return _BY_FOLDER[folder]
    return Role.CLEAR if part.material.clear else Role.SOLID


def _find_coarser_lods(parts: list[Part]) -> set[Part]:
    """The parts named as a level of detail that lie where a finer one of the same name does."""
    models: dict[str, list[tuple[int, Part]]] = {}
    for part in parts:
        words = [split_words(name) for name in part.names] or [""]
        tag = next(filter(None, map(_LOD.match, reversed(words))), None)
        model = re.sub(_NUMBERS, "", tag[1] if tag else words[-1])
        models.setdefault(model, []).append((int(tag[2]) if tag else 0, part))
    coarse: set[Part] = set()
    for versions in models.values():
        ranks = np.array([rank for rank, _ in versions])
        if np.ptp(ranks):
            from scipy.spatial import KDTree

            low = np.array([part.corners.min(axis=(0, 1)) for _, part in versions])
            high = np.array([part.corners.max(axis=(0, 1)) for _, part in versions])
            middles, reach = (low + high) / 2, (high - low).max(axis=1) / 2
            for index, near in enumerate(KDTree(middles).query_ball_point(middles, reach, np.inf)):
                coarse.update(versions[n][1] for n in near if ranks[n] > ranks[index])
                if ranks[near].min() < ranks[index]:
                    coarse.add(versions[index][1])
    return coarse


def _measure_plan(parts: list[Part], to_plan: Floats) -> float:
    """The area of the parts' triangles as seen from above."""
    corners = np.concatenate([np.empty((0, 3, 3)), *(part.corners for part in parts)])
    return float(np.abs(np.linalg.det((corners[:, 1:] - corners[:, :1]) @ to_plan[:, :2])).sum())
