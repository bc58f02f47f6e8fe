"""A level as its file has it, whatever the format."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from mapkit.geometry.shapes import Floats
from mapkit.model import limits

Singles = NDArray[np.float32]

CLEAR_BELOW = 0.5
"""One sees through a surface that stops less than this share of the light."""


@dataclass(frozen=True, eq=False)
class Material:
    """A colour in sRGB, from 0 to 1, and the bytes of a picture that it tints. Either may be None.

    A `two_sided` face has no back, and one sees through a `clear` one.
    """

    name: str = ""
    colour: tuple[float, float, float] | None = None
    texture: bytes | None = None
    two_sided: bool = False
    clear: bool = False


@dataclass(frozen=True, eq=False)
class Part:
    """Triangles of one node and material.

    `names` are the node's, from the root down. `corners` is (triangle, corner, xyz), anticlockwise
    from the front. `uv` counts from the texture's top left, and `tints` are the corners' colours.
    """

    names: tuple[str, ...]
    corners: Floats
    material: Material = Material()
    uv: Singles | None = None
    tints: Singles | None = None

    def select(self, triangles: NDArray[np.bool_]) -> "Part":
        """The part with only some of its triangles."""
        uv, tints = (None if own is None else own[triangles] for own in (self.uv, self.tints))
        return Part(self.names, self.corners[triangles], self.material, uv, tints)


@dataclass(frozen=True, eq=False)
class Mesh:
    """`empties` are the nodes with no triangles of their own, each with its names and place.

    `notes` say what the file holds that was not read.
    """

    parts: list[Part]
    empties: list[tuple[tuple[str, ...], Floats]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def check_triangles(count: int, file: Path) -> None:
    hint = "export the level without its props and foliage, or export its collision mesh"
    limits.within(count, limits.TRIANGLES, "triangles", hint, file)


def check_vertices(count: int, file: Path) -> None:
    hint = "export the level without its props and foliage"
    limits.within(count, 3 * limits.TRIANGLES, "vertices", hint, file)
