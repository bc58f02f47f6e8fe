"""PLY, through trimesh, which takes every face of a binary file to be the size of the first.

Blender writes binary PLY with faces of any size, so those faces are read here.
"""

import io
import re
from typing import Any

import numpy as np

from mapkit.errors import MapkitError
from mapkit.files.level3d.faces import triangulate_faces
from mapkit.files.level3d.links import Links
from mapkit.files.level3d.mesh import Mesh, Part, check_triangles, check_vertices
from mapkit.files.text import decode
from mapkit.geometry.shapes import Ints, spans

_BYTES = {
    **dict.fromkeys((b"char", b"uchar", b"int8", b"uint8"), 1),
    **dict.fromkeys((b"short", b"ushort", b"int16", b"uint16"), 2),
    **dict.fromkeys((b"int", b"uint", b"int32", b"uint32", b"float", b"float32"), 4),
    **dict.fromkeys((b"double", b"float64"), 8),
}
_COMMENT = re.compile(rb"\r?\n(comment|obj_info)[^\r\n]*")
_PLAIN = re.compile(
    rb"(?P<head>.*?\nelement vertex (?P<vertices>\d+)\s+(?P<columns>(property \w+ \w+\s+)+))"
    rb"element face \d+\s+property list u?(char|int8) u?int(32)? vertex_ind\w+\s+(element .*)?",
    re.DOTALL,
)
"""A header whose faces follow the vertices and hold only their corners, as Blender's do."""


def read_ply(content: bytes, links: Links) -> Mesh:
    if end := re.search(rb"[\r\n]end_header", content):
        content = _COMMENT.sub(b"", content[: end.start()]) + content[end.start() :]
    if not (is_binary := b"format binary" in content[:200]):
        content = decode(content, links.level).replace("\r\n", "\n").encode()
    header = content[: content.index(b"end_header")]
    counts = {name: int(n) for name, n in re.findall(rb"element\s+(\w+)\s+(\d+)", header)}
    if not (faces := counts.get(b"face", 0)):
        return Mesh([])
    check_triangles(faces, links.level)
    check_vertices(counts[b"vertex"], links.level)
    plain = _PLAIN.fullmatch(header) if is_binary else None
    loaded, sizes, vertex = _load_plain(content, plain, faces) if plain else _load(content, links)
    if len(sizes) != faces:
        raise MapkitError("the file is cut short", "export or copy it again", file=links.level)
    check_triangles(int((sizes - 2).sum()), links.level)
    if vertex.min() < 0:
        raise ValueError("a face names a vertex before the first")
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


def _load_plain(
    content: bytes, header: re.Match[bytes], faces: int
) -> tuple[dict[str, Any], Ints, Ints]:
    """As `_load`, but trimesh is given only the vertices."""
    from trimesh.exchange.ply import load_ply

    start = content.index(b"\n", header.end()) + 1
    width = sum(_BYTES[kind] for kind in header["columns"].split()[1::3])
    at = start + width * int(header["vertices"])
    alone = header["head"] + b"end_header\n" + content[start:at]
    loaded = load_ply(io.BytesIO(alone), skip_materials=True)
    places = np.empty(faces, np.intp)
    for face in range(faces):
        places[face] = at
        at += 1 + 4 * content[at]
    sizes = np.frombuffer(content, np.uint8)[places].astype(np.intp)
    owner, corner = spans(np.zeros_like(sizes), sizes)
    kind = ">i4" if b"big_endian" in header["head"] else "<i4"
    at_any_byte = np.ndarray((len(content) - 3,), kind, content, strides=(1,))
    return loaded, sizes, at_any_byte[places[owner] + 1 + 4 * corner].astype(np.intp)


def _load(content: bytes, links: Links) -> tuple[dict[str, Any], Ints, Ints]:
    """What trimesh reads, each face's size, and the vertices of the faces in turn."""
    from trimesh.exchange.ply import load_ply

    cause = "this PLY is damaged, or is binary and mixes triangles with larger faces"
    refusal = MapkitError(
        cause, "export it again with its faces triangulated, or as glTF", file=links.level
    )
    try:
        loaded = load_ply(io.BytesIO(content), fix_texture=False, skip_materials=True)
    except ValueError:
        raise refusal from None
    # trimesh has cut the faces as fans, so take them as the file has them.
    table = loaded["metadata"]["_ply_raw"]["face"]["data"]
    columns = table.keys() if isinstance(table, dict) else table.dtype.names
    rings = table[min(name for name in columns if name.startswith("vertex_ind"))]
    if rings.dtype.names:
        if np.ptp(rings["f0"]):
            raise refusal
        rings = rings["f1"]
    if rings.ndim == 2:
        return loaded, np.full(len(rings), rings.shape[1]), rings.ravel().astype(np.intp)
    return loaded, np.array([len(ring) for ring in rings]), np.concatenate(rings).astype(np.intp)
