"""A glTF primitive's look: its colour, its texture, and how much one sees through it."""

from dataclasses import replace
from functools import cache

import numpy as np
from PIL import Image

from mapkit.files.level3d.gltf_data import GltfData, Json
from mapkit.files.level3d.mesh import CLEAR_BELOW, Material, Part, Singles
from mapkit.files.level3d.textures import measure_opacity, open_texture
from mapkit.geometry.shapes import Floats, Ints


class Materials:
    """Reads each material and each picture of a file once."""

    def __init__(self, data: GltfData) -> None:
        self._data = data
        self._read_image = cache(data.read_image)
        self._read_material = cache(self._make_material)
        self._last_texture: tuple[bytes | None, Image.Image | None] = None, None

    def dress(self, primitive: Json, faces: Ints, corners: Floats) -> list[Part]:
        """The primitive as a part, or as two if only some of its triangles are clear."""
        data, attributes = self._data, primitive["attributes"]
        index = primitive.get("material")
        json = {} if index is None else data.json["materials"][index]
        material = Material() if index is None else self._read_material(index)
        factor, texture = _base_colour(json)
        uv = colours = tints = None
        if texture and material.texture:
            moved = texture.get("extensions", {}).get("KHR_texture_transform", {})
            channel = f"TEXCOORD_{moved.get('texCoord', texture.get('texCoord', 0))}"
            if channel in attributes:
                uv = _move_uv(data.read_array(attributes[channel], faces), moved)
        if "COLOR_0" in attributes:
            colours = data.read_array(attributes["COLOR_0"], faces).astype(np.float32)
            tints = _to_srgb(colours[..., :3])
        part = Part((), corners, material, uv, tints)
        if material.clear or json.get("alphaMode", "OPAQUE") == "OPAQUE":
            return [part]
        alphas = np.full(faces.shape, factor[3] if factor else 1, np.float32)
        if colours is not None and colours.shape[2] == 4:
            alphas *= colours[..., 3]
        cutoff = json.get("alphaCutoff", 0.5) if json["alphaMode"] == "MASK" else None
        clear = measure_opacity(alphas, self._open(material.texture), uv, cutoff) < CLEAR_BELOW
        seen_through = replace(part, material=replace(material, clear=True))
        return [part.select(~clear), seen_through.select(clear)]

    def _open(self, content: bytes | None) -> Image.Image | None:
        if content is not self._last_texture[0]:
            self._last_texture = content, open_texture(content, "RGBA") if content else None
        return self._last_texture[1]

    def _make_material(self, index: int) -> Material:
        json = self._data.json["materials"][index]
        factor, texture = _base_colour(json)
        textures = self._data.json.get("textures", [])
        image = None if texture is None else _image_of(textures[texture["index"]])
        red, green, blue = _to_srgb(np.array(factor or [1, 1, 1], np.float32)[:3]).tolist()
        glass = json.get("extensions", {}).get("KHR_materials_transmission", {})
        passed = 0 if "transmissionTexture" in glass else glass.get("transmissionFactor", 0)
        return Material(
            str(json.get("name", "")),
            (red, green, blue) if factor else None,
            None if image is None else self._read_image(image),
            two_sided=bool(json.get("doubleSided")),
            clear=1 - passed < CLEAR_BELOW,
        )


def _base_colour(material: Json) -> tuple[list[float] | None, Json | None]:
    if older := material.get("extensions", {}).get("KHR_materials_pbrSpecularGlossiness"):
        return older.get("diffuseFactor"), older.get("diffuseTexture")
    usual = material.get("pbrMetallicRoughness", {})
    return usual.get("baseColorFactor"), usual.get("baseColorTexture")


def _image_of(texture: Json) -> int | None:
    places = (texture, *texture.get("extensions", {}).values())
    return next((int(place["source"]) for place in places if "source" in place), None)


def _move_uv(uv: Floats, transform: Json) -> Singles:
    cos, sin = np.cos(transform.get("rotation", 0)), np.sin(transform.get("rotation", 0))
    turned = (uv * transform.get("scale", [1, 1])) @ np.array([[cos, -sin], [sin, cos]])
    return np.asarray(turned + transform.get("offset", [0, 0]), np.float32)


def _to_srgb(linear: Singles) -> Singles:
    return np.asarray(np.clip(linear, 0, 1) ** (1 / 2.2), np.float32)
