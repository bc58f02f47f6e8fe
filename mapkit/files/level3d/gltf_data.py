"""A glTF or GLB file's JSON, and the arrays and pictures that it points to."""

import base64
import json
import struct
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np
from numpy.typing import NDArray

from mapkit.errors import MapkitError
from mapkit.files.level3d.links import Links
from mapkit.files.level3d.mesh import check_vertices
from mapkit.files.text import decode
from mapkit.geometry.shapes import Ints

Json = dict[str, Any]

_TYPES = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}
_COMPRESSIONS = {
    "KHR_draco_mesh_compression": "Draco",
    "EXT_meshopt_compression": "meshopt",
    "KHR_meshopt_compression": "meshopt",
}


class GltfData:
    def __init__(self, content: bytes, links: Links) -> None:
        self._links = links
        text, self._binary = _chunks(content, links.level)
        self.json: Json = json.loads(decode(text, links.level))
        self._buffers: dict[int, memoryview] = {}
        if not str(self.json["asset"]["version"]).startswith("2"):
            raise MapkitError("this is not glTF 2", "export it as glTF 2.0", file=links.level)
        for extension in self.json.get("extensionsRequired", ()):
            if extension in _COMPRESSIONS:
                raise self.compressed(extension)

    def compressed(self, extension: str) -> MapkitError:
        cause = f"the level is compressed with {_COMPRESSIONS[extension]}, which mapkit cannot read"
        hint = "export it again without compression; in Blender, untick Data > Compression"
        return MapkitError(cause, hint, file=self._links.level)

    def read_array(self, index: int, rows: Ints | None = None) -> NDArray[Any]:
        """An accessor's values, a row each: all, or some of an array that many parts share."""
        accessor = self.json["accessors"][index]
        count, width = accessor["count"], _WIDTHS[accessor["type"]]
        check_vertices(count, self._links.level)
        kind = np.dtype(_TYPES[accessor["componentType"]])
        if "bufferView" in accessor:
            values = self._rows(accessor, kind, count, width)
        else:
            values = np.broadcast_to(np.zeros(width, kind), (count, width))
        if sparse := accessor.get("sparse"):
            places = np.dtype(_TYPES[sparse["indices"]["componentType"]])
            changed = self._rows(sparse["indices"], places, sparse["count"], 1)[:, 0]
            values = values.copy()
            values[changed] = self._rows(sparse["values"], kind, sparse["count"], width)
        values = values if rows is None else values[rows]
        if accessor.get("normalized"):
            return np.asarray(np.maximum(values / np.iinfo(kind).max, -1))
        return values

    def read_image(self, index: int) -> bytes | None:
        image = self.json["images"][index]
        return (
            self._follow(image["uri"]) if "uri" in image else bytes(self._view(image["bufferView"]))
        )

    def _rows(self, place: Json, kind: np.dtype[Any], count: int, width: int) -> NDArray[Any]:
        stride = self.json["bufferViews"][place["bufferView"]].get("byteStride")
        strides = (stride or width * kind.itemsize, kind.itemsize)
        view = self._view(place["bufferView"])
        return np.ndarray((count, width), kind, view, place.get("byteOffset", 0), strides)

    def _view(self, index: int) -> memoryview:
        view = self.json["bufferViews"][index]
        if view["buffer"] not in self._buffers:
            uri = self.json["buffers"][view["buffer"]].get("uri")
            content = self._follow(uri) if uri else self._binary
            if content is None:
                cause = f'its triangles are in "{uri}", which is not in the level\'s own folder'
                hint = "put that file beside it, or export one .glb file; nothing is fetched"
                raise MapkitError(cause, hint, file=self._links.level)
            self._buffers[view["buffer"]] = memoryview(content)
        start = view.get("byteOffset", 0)
        return self._buffers[view["buffer"]][start : start + view["byteLength"]]

    def _follow(self, uri: str) -> bytes | None:
        if uri.startswith("data:"):
            return base64.b64decode(uri.partition(",")[2])
        return self._links.read_link(unquote(uri))


def _chunks(content: bytes, file: Path) -> tuple[bytes, memoryview]:
    """The JSON, and the binary chunk that a GLB has after it."""
    if not content.startswith(b"glTF"):
        return content, memoryview(b"")
    version, total, length = struct.unpack_from("<III", content, 4)
    if version != 2:
        raise MapkitError("this is not glTF 2", "export it as glTF 2.0", file=file)
    if total > len(content):
        raise MapkitError("the file is cut short", "export or copy it again", file=file)
    return content[20 : 20 + length].rstrip(b"\0"), memoryview(content)[28 + length :]
