"""PLY and STL, which hold one nameless mesh, through trimesh."""

import io
import re
import struct

import numpy as np

from mapkit.errors import MapkitError
from mapkit.files.level.faces import triangulate_faces
from mapkit.files.level.links import Links
from mapkit.files.level.mesh import Mesh, Part, check_triangles
from mapkit.files.text import decode


def read_stl(content: bytes, links: Links) -> Mesh:
    from trimesh.exchange.stl import load_stl

    (count,) = struct.unpack_from("<I", content.ljust(84), 80)
    if len(content) != 84 + 50 * count:
        if b"\0" in content[:200] and not content.startswith((b"\xff\xfe", b"\xfe\xff")):
            check_triangles(count, links.level)
            raise MapkitError("the file is cut short", "export or copy it again", file=links.level)
        content = decode(content, links.level).encode()
        count = content.lower().count(b"endfacet")
    check_triangles(count, links.level)
    loaded = load_stl(io.BytesIO(content))
    solids = loaded.get("geometry", {loaded.get("metadata", {}).get("name", ""): loaded})
    return Mesh(
        [
            Part((name,) if name else (), np.asarray(solid["vertices"], float)[solid["faces"]])
            for name, solid in solids.items()
        ]
    )


def read_ply(content: bytes, links: Links) -> Mesh:
    from trimesh.exchange.ply import load_ply

    if b"format binary" not in content[:200]:
        content = decode(content, links.level).replace("\r\n", "\n").encode()
    faces = re.search(rb"element\s+face\s+(\d+)", content[: content.find(b"end_header")])
    if not faces or not int(faces[1]):
        return Mesh([])
    check_triangles(int(faces[1]), links.level)
    try:
        loaded = load_ply(io.BytesIO(content), fix_texture=False, skip_materials=True)
    except ValueError:
        cause = "this PLY is damaged, or is binary and mixes triangles with larger faces"
        hint = "export it again with its faces triangulated, or as glTF"
        raise MapkitError(cause, hint, file=links.level) from None
    # trimesh has cut the faces as fans, so take them as the file has them.
    table = loaded["metadata"]["_ply_raw"]["face"]["data"]
    columns = table.keys() if isinstance(table, dict) else table.dtype.names
    rings = table[next(name for name in columns if name.startswith("vertex_ind"))]
    rings = rings["f1"] if rings.dtype.names else rings
    if len(rings) != int(faces[1]):
        raise MapkitError("the file is cut short", "export or copy it again", file=links.level)
    if rings.ndim == 2:
        sizes, vertex = np.full(len(rings), rings.shape[1]), rings.ravel().astype(np.intp)
    else:
        sizes, vertex = (
            np.array([len(ring) for ring in rings]),
            np.concatenate(rings).astype(np.intp),
        )
    check_triangles(int((sizes - 2).sum()), links.level)
    points = np.asarray(loaded["vertices"], float)
    rows, owners = triangulate_faces(points[vertex], sizes)
    tints = None
    if loaded.get("vertex_colors") is not None:
        tints = np.asarray(loaded["vertex_colors"], np.float32)[vertex[rows], :3]
    elif loaded.get("face_colors") is not None:
        tints = np.asarray(loaded["face_colors"], np.float32)[owners, None, :3].repeat(3, axis=1)
    if tints is not None and tints.max() > 1:
        tints /= 255
    return Mesh([Part((), points[vertex[rows]], tints=tints)])
