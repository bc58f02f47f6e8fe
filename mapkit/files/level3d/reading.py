"""Opening a level file of any format that mapkit reads, and refusing the others helpfully."""

import importlib.util
import struct
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from mapkit.errors import MapkitError
from mapkit.files.disk import read_bytes
from mapkit.files.level3d.gltf import read_gltf
from mapkit.files.level3d.links import Links
from mapkit.files.level3d.mesh import Mesh
from mapkit.files.level3d.obj import read_obj
from mapkit.files.level3d.ply import read_ply
from mapkit.files.level3d.stl import read_stl

_READERS = {
    ".glb": read_gltf,
    ".gltf": read_gltf,
    ".obj": read_obj,
    ".ply": read_ply,
    ".stl": read_stl,
}
_BLENDER = "File > Export > glTF 2.0, with Apply Modifiers and Visible Objects ticked"
_UNITY = "in Unity, install the glTFast package and export the scene as .glb"
_UNREAL = "in Unreal, choose File > Export All, and the type .glb"
_GODOT = "in Godot, choose Scene > Export As > glTF 2.0 Scene"
_QUAKE = "in TrenchBroom, choose File > Export > Wavefront OBJ"
_THROUGH_BLENDER = f"export glTF instead, or import it into Blender and choose {_BLENDER}"
_HOW_TO_EXPORT = {
    ".blend": f"in Blender, choose {_BLENDER}",
    ".drc": "export it again as glTF, without Draco compression",
    **dict.fromkeys((".unity", ".prefab"), _UNITY),
    **dict.fromkeys((".umap", ".uasset"), _UNREAL),
    **dict.fromkeys((".tscn", ".scn"), _GODOT),
    **dict.fromkeys((".map", ".bsp"), _QUAKE),
    **dict.fromkeys(
        (".fbx", ".dae", ".3ds", ".usd", ".usda", ".usdc", ".usdz", ".abc", ".max", ".skp", ".vmf"),
        _THROUGH_BLENDER,
    ),
}
_FARTHEST = 1e12


@dataclass(frozen=True, eq=False)
class LevelFile:
    """A level's mesh, and every file that it was read from."""

    mesh: Mesh
    links: Links


def check_libraries() -> None:
    if not all(importlib.util.find_spec(name) for name in ("embreex", "scipy", "trimesh")):
        hint = 'run pip install ".[3d]" in mapkit\'s folder, or pip install embreex scipy trimesh'
        raise MapkitError("3D levels need libraries that are not installed", hint)


def read_level(path: Path) -> LevelFile:
    check_libraries()
    ending = path.suffix.lower()
    if not path.is_file():
        read_bytes(path)  # It says what is there instead.
    if ending not in _READERS:
        cause = f"mapkit reads levels as glTF, GLB, OBJ, PLY or STL, and not as {ending or 'this'}"
        raise MapkitError(cause, _HOW_TO_EXPORT.get(ending, _THROUGH_BLENDER), file=path)
    links = Links(path)
    content = links.read_file(path)
    if content.startswith(b"version https://git-lfs"):
        raise MapkitError("this is a Git LFS pointer, not the level", "run git lfs pull", file=path)
    if content.startswith((b"Kaydara FBX", b"; FBX")):
        raise MapkitError("this is an FBX file under another name", _THROUGH_BLENDER, file=path)
    try:
        with np.errstate(all="ignore"):
            mesh = _READERS[ending](content, links)
    except (
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        OverflowError,
        UnboundLocalError,  # trimesh's, for a PLY whose faces have no corners.
        RecursionError,
        struct.error,
    ):
        cause = f"the file is damaged, or is not {ending[1:].upper()}"
        raise MapkitError(cause, "export the level again", file=path) from None
    parts = [part for part in mesh.parts if len(part.corners)]
    if not parts:
        hint = "export the level's meshes; points, lines and curves are not enough"
        raise MapkitError("the file has no triangles", hint, file=path)
    for part in parts:
        if not (np.abs(part.corners) < _FARTHEST).all():
            cause = (
                f"{'/'.join(part.names) or 'the mesh'} has a corner at infinity, or at no number"
            )
            raise MapkitError(cause, "mend or delete that part, and export again", file=path)
    return LevelFile(replace(mesh, parts=parts), links)
