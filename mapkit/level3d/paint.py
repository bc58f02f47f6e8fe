"""The colour of the level's surfaces: their textures, or their own colours, or clay."""

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mapkit.files.level3d.mesh import Singles
from mapkit.files.level3d.textures import open_texture
from mapkit.geometry.shapes import Floats, Ints
from mapkit.level3d.solid import Solid

_CLAY = (0.86, 0.83, 0.78)
_ROW = 4096
"""OpenCV samples a picture of places, which may be at most 32,767 wide."""


class Paint:
    """Gives what is seen at a pixel, given the triangle there."""

    def __init__(self, solid: Solid, to_picture: Floats) -> None:
        self._solid, self._to_picture = solid, to_picture
        self._textures: dict[int, Image.Image | None] = {}
        self._shrunk: dict[int, NDArray[np.uint8]] = {}
        self._firsts = np.searchsorted(solid.owner, np.arange(len(solid.parts)))
        self.unreadable: set[str] = set()

    def look_at(self, triangles: Ints, x: Singles, y: Singles) -> tuple[Singles, NDArray[np.uint8]]:
        """The height and the colour at each pixel."""
        seen = np.zeros(len(self._solid.owner), bool)
        seen[triangles] = True
        some, which = np.flatnonzero(seen), (np.cumsum(seen, dtype=np.int32) - 1)[triangles]
        corners = self._solid.corners[some]
        flat = np.dstack([corners[..., :2], np.ones((len(some), 3))]) @ self._to_picture.T
        flat /= flat[..., 2:]
        first = flat[:, 0, :2].astype(np.float32)
        edges = flat[:, 1:, :2] - flat[:, :1, :2]
        edges[np.abs(np.linalg.det(edges)) < 1e-9] = np.eye(2)
        solve = np.linalg.inv(edges)
        x, y = x - first[:, 0].take(which), y - first[:, 1].take(which)

        def slopes(values: Floats) -> Singles:
            """From (triangle, corner, value) to (value, at corner 0 or by x or y, triangle)."""
            both = np.concatenate([values[:, :1], solve @ (values[:, 1:] - values[:, :1])], axis=1)
            return np.ascontiguousarray(both.T, np.float32)

        def blend(terms: Singles, among: Ints | slice = slice(None)) -> Singles:
            own = which[among]
            at, by_x, by_y = (term.take(own) for term in terms)
            return np.asarray(at + by_x * x[among] + by_y * y[among])

        uv, tints, look = self._corner_values(some)
        if np.ptp(tints, axis=1).any():
            shades = np.stack([blend(terms) for terms in slopes(tints)], axis=1)
            colours = (shades.clip(0, 1) * 255).astype(np.uint8)
        else:
            colours = (tints[:, 0].clip(0, 1) * 255).astype(np.uint8).take(which, axis=0)
        uv_terms, looks = slopes(uv), look.take(which)
        order = np.argsort(looks, kind="stable")
        groups = np.split(order, np.cumsum(np.bincount(looks))[:-1])
        for number, among in enumerate(groups):
            if number and len(among):
                part = self._solid.owner[some[which[among[0]]]]
                texture = self._texture_of(part)
                if texture and id(texture) not in self._shrunk:
                    pace = np.abs(uv_terms[:, 1:, which[among[::64]]]).max(axis=1)
                    self._shrunk[id(texture)] = _shrink(texture, np.median(pace, axis=1))
                u, v = (blend(terms, among) for terms in uv_terms)
                texels = _sample(self._shrunk[id(texture)], u, v)
                colours[among] = cv2.multiply(colours.take(among, axis=0), texels, scale=1 / 255)
        return blend(slopes(corners[..., 2:])[0]), colours

    def _corner_values(self, some: Ints) -> tuple[Floats, Floats, NDArray[np.uint16]]:
        """The uv and colour at the corners of sorted triangles, and a number for their texture."""
        uv, tints = np.zeros((len(some), 3, 2)), np.ones((len(some), 3, 3))
        look, numbers = np.zeros(len(some), np.uint16), dict[int, int]()
        owners, starts = np.unique(self._solid.owner[some], return_index=True)
        for owner, start, stop in zip(owners.tolist(), starts, [*starts[1:], None], strict=True):
            part, rows = self._solid.parts[owner], slice(start, stop)
            own, texture = some[rows] - self._firsts[owner], self._texture_of(owner)
            if texture and part.uv is not None:
                whole = np.nan_to_num(part.uv[own], posinf=0, neginf=0)
                uv[rows] = whole - np.floor(whole[:, :1])
                look[rows] = numbers.setdefault(id(texture), min(len(numbers) + 1, 65535))
            elif texture:
                tints[rows] = np.asarray(texture.resize((1, 1)))[0, 0] / 255
            if part.tints is not None:
                tints[rows] *= np.nan_to_num(part.tints[own])
            plain = texture is None and part.tints is None
            tints[rows] *= np.nan_to_num(part.material.colour or (_CLAY if plain else 1))
        return uv, tints, look

    def _texture_of(self, part: int) -> Image.Image | None:
        material = self._solid.parts[part].material
        if material.texture is None:
            return None
        if id(material.texture) not in self._textures:
            self._textures[id(material.texture)] = texture = open_texture(material.texture)
            if texture is None:
                self.unreadable.add(material.name)
        return self._textures[id(material.texture)]


def _shrink(texture: Image.Image, pace: Floats) -> NDArray[np.uint8]:
    """`pace` is how far u and v go in a pixel. A texture that is finer would shimmer."""
    width, height = (
        np.clip(1 / np.maximum(pace, 1e-9), 1, texture.size).round().astype(int).tolist()
    )
    return np.asarray(texture.resize((width, height), Image.Resampling.BOX))


def _sample(texels: NDArray[np.uint8], u: Singles, v: Singles) -> NDArray[np.uint8]:
    height, width = texels.shape[:2]
    places = (
        np.pad((axis - np.floor(axis)) * size - 0.5, (0, -len(u) % _ROW)).reshape(-1, _ROW)
        for axis, size in ((u, width), (v, height))
    )
    across, down = places
    sampled = cv2.remap(texels, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_WRAP)
    return np.asarray(sampled, np.uint8).reshape(-1, 3)[: len(u)]
