"""STL, through trimesh."""

import io
import struct

import numpy as np

from mapkit.errors import MapkitError
from mapkit.files.level3d.links import Links
from mapkit.files.level3d.mesh import Mesh, Part, check_triangles
from mapkit.files.text import decode


def read_stl(content: bytes, links: Links) -> Mesh:
    from trimesh.exchange.stl import load_stl

    (count,) = struct.unpack_from("<I", content.ljust(84), 80)
    if 0 <= len(content) - (84 + 50 * count) < 50:  # Some exporters add a byte or two.
        content = content[: 84 + 50 * count]
    else:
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
