"""The colour of the level's surfaces: their textures, or their own colours, or clay."""

from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from mapkit.files.level3d.mesh import Singles
from mapkit.files.level3d.textures import open_texture
from mapkit.geometry.masks import Labels, Mask, Pixels
from mapkit.geometry.shapes import Floats, Ints
from mapkit.level3d.solid import Solid, find_normals

FULL_LIGHT = 180
"""Light is stored in a byte, with room above this for slopes that face the sun."""
_SUN = np.array([-0.45, -0.55, 0.7])
_CLAY = (0.86, 0.83, 0.78)
_ROW = 4096
"""OpenCV samples a picture of places, which may be at most 32,767 wide."""


class Surfaces(NamedTuple):
    """Some triangles as they lie on a picture. `slot` has each one's place in the other arrays.

    `z`, `uv` and `blends` are planes: (value, at the `origin` or by x or y, triangle). A triangle
    has one of the `tints`, or else `blends` its corners' colours. Its `look` is its place in
    `textures`, or -1.
    """

    slot: Ints
    origin: Singles
    z: Singles
    uv: Singles
    tints: Pixels
    blends: Singles | None
    look: Ints
    textures: list[Pixels]

    def look_at(
        self, shown: Labels, corner: tuple[int, int], step: int, heights: Singles
    ) -> Pixels:
        """Red, green, blue and sunlight at pixels `step` apart, given the triangle at each.

        Their `heights` are filled in too. Pixels with no triangle are black, and keep theirs.
        """
        # A row is worked on in runs of one triangle, and the runs of one texture together.
        starts, lengths = find_runs(shown)
        triangles = shown.take(starts)
        runs = np.flatnonzero(triangles >= 0)
        runs = runs[np.argsort(self.look[self.slot[triangles[runs]]], kind="stable")]
        starts, lengths, which = starts[runs], lengths[runs], self.slot[triangles[runs]]
        firsts = np.cumsum(lengths) - lengths
        x, y = np.array(np.divmod(starts, shown.shape[1])[::-1]) * step - self.origin[:, which]
        x, y = x + (corner[0] + 0.5), y + (corner[1] + 0.5)
        count = int(lengths.sum())
        along = np.arange(count, dtype=np.float32) - firsts.astype(np.float32).repeat(lengths)

        def spread(plane: Singles) -> Singles:
            at, by_x, by_y = plane[:, which]
            values: Singles = (by_x * step).repeat(lengths)
            values *= along
            values += (at + by_x * x + by_y * y).astype(np.float32).repeat(lengths)
            return values

        colours = self.tints.view(np.uint32)[which].repeat(lengths).view(np.uint8).reshape(-1, 4)
        for channel, plane in enumerate(() if self.blends is None else self.blends):
            colours[:, channel] = spread(plane).clip(0, 1) * 255
        looks, edges = np.unique(self.look[which], return_index=True)
        if looks.max(initial=-1) >= 0:
            (u, v), edges = map(spread, self.uv), np.r_[firsts[edges], count]
            for look, among in zip(looks, map(slice, edges, edges[1:]), strict=True):
                if look >= 0:
                    texels = _sample(self.textures[look], u[among], v[among])
                    own = colours[among].reshape(1, -1)
                    cv2.multiply(own, texels.reshape(1, -1), own, scale=1 / 255)
        at = np.arange(count) + (starts - firsts).repeat(lengths)
        heights.ravel()[at] = spread(self.z[0])
        pixels = np.zeros((*shown.shape, 4), np.uint8)
        pixels.view(np.uint32).ravel()[at] = colours.view(np.uint32).ravel()
        return pixels


class Paint:
    """Opens each texture once, and only if it is seen."""

    def __init__(self, solid: Solid, to_picture: Floats) -> None:
        self._solid, self._to_picture = solid, to_picture
        self._textures: dict[int, Image.Image | None] = {}
        self._shrunk: dict[int, Pixels] = {}
        self._firsts = np.searchsorted(solid.owner, np.arange(len(solid.parts)))
        self.unreadable: set[str] = set()

    def lay_out(self, areas: Ints) -> Surfaces:
        """The triangles that are seen, given about how much of each is."""
        some = np.flatnonzero(areas)
        corners = self._solid.corners[some]
        flat = np.dstack([corners[..., :2], np.ones((len(some), 3))]) @ self._to_picture.T
        flat /= flat[..., 2:]
        edges = flat[:, 1:, :2] - flat[:, :1, :2]
        edges[np.abs(np.linalg.det(edges)) < 1e-9] = np.eye(2)
        solve = np.linalg.inv(edges)

        def find_planes(values: Floats) -> Singles:
            """`values` are (triangle, corner, value)."""
            both = np.concatenate([values[:, :1], solve @ (values[:, 1:] - values[:, :1])], axis=1)
            return np.ascontiguousarray(both.T, np.float32)

        corner_uv, tints, look, textures = self._corner_values(some)
        uv = find_planes(corner_uv)
        for number, texture in enumerate(textures):
            if id(texture) not in self._shrunk:
                own = np.flatnonzero(look == number)
                pace = np.abs(uv[:, 1:, own]).max(axis=1)
                self._shrunk[id(texture)] = _shrink(texture, pace, areas[some[own]])
        normals = find_normals(corners)
        facing = (normals * np.sign(normals[:, 2:])) @ _SUN / _SUN[2]
        sunlit = FULL_LIGHT * (0.45 + 0.55 * facing.clip(0, 1.3))
        return Surfaces(
            np.cumsum(areas > 0) - 1,
            np.ascontiguousarray(flat[:, 0, :2].T, np.float32),
            find_planes(corners[..., 2:]),
            uv,
            np.c_[tints[:, 0].clip(0, 1) * 255, sunlit].astype(np.uint8, order="C"),
            find_planes(tints) if np.ptp(tints, axis=1).any() else None,
            look,
            [self._shrunk[id(texture)] for texture in textures],
        )

    def _corner_values(self, some: Ints) -> tuple[Floats, Floats, Ints, list[Image.Image]]:
        """The uv and colour at the corners of sorted triangles, their looks, and the textures."""
        uv, tints = np.zeros((len(some), 3, 2)), np.ones((len(some), 3, 3))
        look, numbered = np.full(len(some), -1), dict[int, tuple[int, Image.Image]]()
        owners, starts = np.unique(self._solid.owner[some], return_index=True)
        for owner, start, stop in zip(owners.tolist(), starts, [*starts[1:], None], strict=True):
            part, rows = self._solid.parts[owner], slice(start, stop)
            own, texture = some[rows] - self._firsts[owner], self._texture_of(owner)
            if texture and part.uv is not None:
                whole = np.nan_to_num(part.uv[own], posinf=0, neginf=0)
                uv[rows] = whole - np.floor(whole[:, :1])
                look[rows] = numbered.setdefault(id(texture), (len(numbered), texture))[0]
            elif texture:
                tints[rows] = np.asarray(texture.resize((1, 1)))[0, 0] / 255
            if part.tints is not None:
                tints[rows] *= np.nan_to_num(part.tints[own])
            plain = texture is None and part.tints is None
            tints[rows] *= np.nan_to_num(part.material.colour or (_CLAY if plain else 1))
        return uv, tints, look, [texture for _, texture in numbered.values()]

    def _texture_of(self, part: int) -> Image.Image | None:
        material = self._solid.parts[part].material
        if material.texture is None:
            return None
        if id(material.texture) not in self._textures:
            self._textures[id(material.texture)] = texture = open_texture(material.texture)
            if texture is None:
                self.unreadable.add(material.name)
        return self._textures[id(material.texture)]


def find_runs(values: Labels | Mask) -> tuple[Ints, Ints]:
    """Where each run of one value along a row starts, counting all pixels, and its length."""
    begins = np.ones(values.shape, bool)
    np.not_equal(values[:, 1:], values[:, :-1], out=begins[:, 1:])
    starts = np.flatnonzero(begins)
    return starts, np.diff(starts, append=values.size)


def _shrink(texture: Image.Image, pace: Singles, areas: Ints) -> Pixels:
    """`pace` is how far u and v go in a pixel of each triangle. A finer texture would shimmer."""
    usual = np.array([np.quantile(p, 0.5, weights=areas, method="inverted_cdf") for p in pace])
    width, height = np.clip(1 / np.maximum(usual, 1e-9), 1, texture.size).round().astype(int)
    return np.asarray(texture.resize((width, height), Image.Resampling.BOX).convert("RGBA"))


def _sample(texels: Pixels, u: Singles, v: Singles) -> Pixels:
    places = np.zeros((2, len(u) + -len(u) % _ROW), np.float32)
    for own, axis, size in zip(places[:, : len(u)], (u, v), texels.shape[1::-1], strict=True):
        np.subtract(axis, np.floor(axis), out=own)
        own *= size
        own -= 0.5
    across, down = places.reshape(2, -1, _ROW)
    sampled = cv2.remap(texels, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_WRAP)
    return np.asarray(sampled, np.uint8).reshape(-1, 4)[: len(u)]
