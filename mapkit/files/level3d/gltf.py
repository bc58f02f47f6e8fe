"""glTF 2.0: the scene's nodes, placed and instanced.

trimesh reads sparse arrays as zeros and drops fans and GPU instances, all without a word, and it
builds every mesh before the triangles can be counted.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import numpy as np

from mapkit.errors import counted, listed
from mapkit.files.level3d.gltf_data import GltfData, Json
from mapkit.files.level3d.gltf_materials import Materials
from mapkit.files.level3d.links import Links
from mapkit.files.level3d.mesh import Mesh, Part, Singles, check_triangles
from mapkit.geometry.shapes import Floats, Ints

_TRIANGLES, _STRIP, _FAN = 4, 5, 6
_DRACO = "KHR_draco_mesh_compression"
_DEEPEST_NAMES = 32
_HARMLESS = re.compile(
    r"_(materials?|textures?|lights)_|^(KHR_mesh_quantization|KHR_node_visibility"
    r"|EXT_mesh_gpu_instancing|GODOT_single_root)$"
)
"""The extensions that are read, or that move no triangle."""


def read_gltf(content: bytes, links: Links) -> Mesh:
    data = GltfData(content, links)
    hidden: list[str] = []
    nodes = list(_walk_nodes(data.json, hidden))
    check_triangles(sum(_count_triangles(data.json, node) for node, _, _ in nodes), links.level)
    materials = Materials(data)

    @cache
    def read_mesh(index: int, weights: tuple[float, ...]) -> list[Part]:
        return [
            part
            for primitive in _surfaces(data.json["meshes"][index])
            for part in materials.dress(primitive, *_read_triangles(data, primitive, weights))
            if len(part.corners)
        ]

    mesh = Mesh([], notes=list(_describe_unread(data.json, hidden)))
    for node, names, matrix in nodes:
        if "mesh" not in node:
            mesh.empties.append((names, matrix[:3, 3]))
            continue
        if not node.get("name"):
            names = (*names[:-1], str(data.json["meshes"][node["mesh"]].get("name", "")))
        weights = node.get("weights", data.json["meshes"][node["mesh"]].get("weights", ()))
        for part in read_mesh(node["mesh"], tuple(weights)):
            mesh.parts.append(_place_part(part, names, matrix @ _instances(data, node)))
    return mesh


def _describe_unread(json: Json, hidden: list[str]) -> Iterator[str]:
    if hidden:
        yield f"left out, as the file hides them: {listed(dict.fromkeys(hidden), 5)}"
    scenes = json.get("scenes", [])
    shown = json.get("scene", 0)
    if others := sum(bool(scene.get("nodes")) for n, scene in enumerate(scenes) if n != shown):
        name = scenes[shown].get("name", shown)
        yield f'read only the scene "{name}", and not {counted(others, "other")} in the file'
    if unknown := [e for e in json.get("extensionsRequired", ()) if not _HARMLESS.search(e)]:
        yield f"the file needs {listed(unknown)}, which mapkit does not read, so check the pictures"


def _walk_nodes(json: Json, hidden: list[str]) -> Iterator[tuple[Json, tuple[str, ...], Floats]]:
    """Each node of the scene, with the names from the root to it and its place in the world.

    A hidden node keeps its place, as it may be a marker. Its mesh goes, and is named in `hidden`.
    """
    nodes = json.get("nodes", [])
    if json.get("scenes"):
        roots = json["scenes"][json.get("scene", 0)].get("nodes", [])
    else:
        roots = sorted(set(range(len(nodes))) - {c for n in nodes for c in n.get("children", ())})
    waiting: list[tuple[int, tuple[str, ...], Floats, bool]]
    waiting = [(root, (), np.eye(4), True) for root in roots[::-1]]
    seen = set()
    while waiting:
        index, names, matrix, shown = waiting.pop()
        if index in seen:
            raise ValueError("a node has two parents, or is its own")
        seen.add(index)
        node = nodes[index]
        if "matrix" in node:
            matrix = matrix @ np.array(node["matrix"], float).reshape(4, 4).T
        elif given := {key: np.array([node[key]], float) for key in _TRS.keys() & node.keys()}:
            matrix = matrix @ _compose(given)[0]
        names = (*names[-_DEEPEST_NAMES:], str(node.get("name", "")))
        shown &= node.get("extensions", {}).get("KHR_node_visibility", {}).get("visible", True)
        if not shown and "mesh" in node:
            hidden.append(names[-1] or f"node {index}")
            node = {key: value for key, value in node.items() if key != "mesh"}
        yield node, names, matrix
        waiting += [(child, names, matrix, shown) for child in node.get("children", [])[::-1]]


_TRS = {"translation": [0.0, 0, 0], "rotation": [0.0, 0, 0, 1], "scale": [1.0, 1, 1]}


def _compose(given: dict[str, Floats]) -> Floats:
    """A matrix for each row of translations, rotations as quaternions, and scales."""
    count = max(len(rows) for rows in given.values())
    move, turn, scale = (given.get(k, np.tile(default, (count, 1))) for k, default in _TRS.items())
    turn = turn / np.maximum(np.linalg.norm(turn, axis=1, keepdims=True), 1e-30)
    axis, axes = turn[:, None, :3], np.eye(3) * scale[:, :, None]
    twice = 2 * np.cross(axis, axes)
    matrices = np.tile(np.eye(4), (count, 1, 1))
    matrices[:, :3, :3] = (axes + turn[:, 3, None, None] * twice + np.cross(axis, twice)).mT
    matrices[:, :3, 3] = move
    return matrices


def _read_instance_attributes(node: Json) -> dict[str, int]:
    given = node.get("extensions", {}).get("EXT_mesh_gpu_instancing", {}).get("attributes", {})
    return {key: given[key.upper()] for key in _TRS if key.upper() in given}


def _instances(data: GltfData, node: Json) -> Floats:
    given = {
        key: data.read_array(index).astype(float)
        for key, index in _read_instance_attributes(node).items()
    }
    return _compose(given) if given else np.eye(4)[None]


def _surfaces(mesh: Json) -> list[Json]:
    """The primitives that are not points or lines."""
    solid = (one for one in mesh["primitives"] if one.get("mode", _TRIANGLES) >= _TRIANGLES)
    return [one for one in solid if "POSITION" in one["attributes"]]


def _count_triangles(json: Json, node: Json) -> int:
    total = 0
    for one in _surfaces(json["meshes"][node["mesh"]]) if "mesh" in node else ():
        corners = json["accessors"][one.get("indices", one["attributes"]["POSITION"])]["count"]
        total += max(corners // 3 if one.get("mode", _TRIANGLES) == _TRIANGLES else corners - 2, 0)
    return total * max(
        [1, *(json["accessors"][i]["count"] for i in _read_instance_attributes(node).values())]
    )


def _read_triangles(
    data: GltfData, primitive: Json, weights: tuple[float, ...]
) -> tuple[Ints, Floats]:
    """Each triangle's vertices, and their places once the morph targets are applied."""
    attributes = primitive["attributes"]
    stored = "bufferView" in data.json["accessors"][attributes["POSITION"]]
    if _DRACO in primitive.get("extensions", {}) and not stored:
        raise data.compressed(_DRACO)
    if "indices" in primitive:
        order = data.read_array(primitive["indices"])[:, 0].astype(np.intp)
    else:
        order = np.arange(len(data.read_array(attributes["POSITION"])))
    faces = _faces(order, primitive.get("mode", _TRIANGLES))
    corners = data.read_array(attributes["POSITION"], faces).astype(float)
    if corners.shape[2] != 3:
        raise ValueError("a position is not three numbers")
    for target, weight in zip(primitive.get("targets", ()), weights, strict=False):
        if weight and "POSITION" in target:
            corners += weight * data.read_array(target["POSITION"], faces).astype(float)
    return faces, corners


def _faces(order: Ints, mode: int) -> Ints:
    if mode == _TRIANGLES:
        return order[: len(order) // 3 * 3].reshape(-1, 3)
    n = np.arange(max(len(order) - 2, 0))
    return order[
        np.c_[n, n + 1 + n % 2, n + 2 - n % 2] if mode == _STRIP else np.c_[n + 1, n + 2, 0 * n]
    ]


def _place_part(part: Part, names: tuple[str, ...], matrices: Floats) -> Part:
    # A mirrored instance has its corners the other way round.
    order = np.where((np.linalg.det(matrices) < 0)[:, None], [2, 1, 0], [0, 1, 2])

    def repeat(values: Singles) -> Singles:
        return np.moveaxis(values[:, order], 1, 0).reshape(-1, 3, values.shape[2])

    corners = np.moveaxis(part.corners[:, order], 1, 0).reshape(len(matrices), -1, 3)
    placed = corners @ matrices[:, :3, :3].mT + matrices[:, None, :3, 3]
    return replace(
        part,
        names=tuple(name for name in names if name),
        corners=placed.reshape(-1, 3, 3),
        uv=None if part.uv is None else repeat(part.uv),
        tints=None if part.tints is None else repeat(part.tints),
    )
