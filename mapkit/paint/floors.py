"""The materials of floors. Each is painted once on a square tile, which repeats with no seam."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from mapkit.model.look import Floor
from mapkit.paint.canvas import Canvas, rgb, rise
from mapkit.paint.frame import Field

TILE = 20.0
"""Metres. It prints too large for the eye to find the repeat."""


def grain(tile: Canvas, metres: float) -> Field:
    """Smooth noise of about unit spread that joins up at the tile's edges."""
    side, count = tile.size[0], max(round(TILE / metres), 2)
    values = tile.random.standard_normal((count, count), np.float32)
    at = np.arange(side, dtype=np.float32) * count / side
    x, y = np.meshgrid(at, at[: tile.size[1]])
    return cv2.remap(values, x, y, cv2.INTER_CUBIC, borderMode=cv2.BORDER_WRAP)


@dataclass(frozen=True)
class Courses:
    """Stones or boards laid in rows: a random `tone` from -1 to 1 for each, and the metres from
    each pixel to the nearest joint at its `ends` and at its `sides`.
    """

    tone: Field
    ends: Field
    sides: Field

    @property
    def to_joint(self) -> Field:
        return np.minimum(self.ends, self.sides)


def whole_and_part(values: Field) -> tuple[Field, Field]:
    """As `np.divmod` by 1, which takes ten times as long."""
    whole = np.floor(values)
    return whole, values - whole


def courses(tile: Canvas, along: int, rows: int, stagger: float = 0, wobble: float = 0) -> Courses:
    """So many `rows` on the tile, of so many each. `wobble` is the metres that a joint strays."""
    at = (np.arange(tile.size[0], dtype=np.float32) + 0.5) * TILE / tile.size[0]
    x, y = np.meshgrid(at, at[: tile.size[1]])
    if wobble:
        x, y = (axis + wobble * grain(tile, 0.8 * TILE / along) for axis in (x, y))
    row, v = whole_and_part(y * rows / TILE)
    row = row.astype(int) % rows
    shifts = (stagger * tile.random.random(rows)).astype(np.float32)
    column, u = whole_and_part(x * along / TILE + shifts[row])
    tones = tile.random.uniform(-1, 1, (rows, along)).astype(np.float32)
    ends, sides = (0.5 - abs(u - 0.5)) * TILE / along, (0.5 - abs(v - 0.5)) * TILE / rows
    return Courses(tones[row, column.astype(int) % along], ends, sides)


def _lay(tile: Canvas, laid: Courses, colours: str, joint: float, edge: float = 0.06) -> None:
    """Paint courses in the first two of three colours, and their joints in the third."""
    dark, light, mortar = colours.split()
    tile.colour[:] = rgb(dark)
    tile.tint(0.5 + 0.42 * laid.tone + 0.07 * grain(tile, 0.35), light)
    rounded = 1 / np.hypot(1 / (laid.ends + 1e-3), 1 / (laid.sides + 1e-3))
    tile.tint(0.8 * rise(rounded, joint + 0.025, joint - 0.02), mortar)
    tile.relief += 0.25 * edge * rise(rounded, 0, joint + edge) + 0.0015 * grain(tile, 0.12)


def _sand(tile: Canvas) -> None:
    tile.colour[:] = rgb("e8d4b3")
    tile.tint(rise(grain(tile, 5) + 0.4 * grain(tile, 1), -0.3, 2) * 0.5, "dfbe98")
    tile.tint(rise(grain(tile, 0.1), 1.1, 2.2) * rise(grain(tile, 3), 0, 1.5) * 0.5, "a9866a")
    turns = np.arange(tile.size[0], dtype=np.float32) * 2 * np.pi / tile.size[0]
    phase = 35 * turns + 22 * turns[: tile.size[1], None] + 3.5 * grain(tile, 3)
    tile.relief += 0.011 * rise(grain(tile, 6), -0.5, 1) * np.sin(phase + 0.5 * np.sin(phase))
    tile.relief += 0.03 * grain(tile, 2.5) + 0.002 * grain(tile, 0.12)


def _gravel(tile: Canvas) -> None:
    grit = grain(tile, 0.13)
    tile.colour[:] = rgb("d6c1a2")
    tile.tint(rise(grain(tile, 3) + 0.5 * grain(tile, 0.7), -0.5, 2) * 0.5, "c4a683")
    tile.tint(rise(grit, 0.7, 1.8) * 0.55, "efe3cd")
    tile.tint(rise(grain(tile, 0.11), 1, 2) * 0.5, "957a62")
    tile.relief += 0.007 * grit + 0.025 * grain(tile, 2)


def _grass(tile: Canvas) -> None:
    blades = grain(tile, 0.1)
    tile.colour[:] = rgb("b0c288")
    tile.tint(rise(grain(tile, 3) + 0.5 * grain(tile, 0.6), -1, 2) * 0.7, "cdd09a")
    tile.tint(rise(blades, 0.2, 2) * 0.45, "86a068")
    tile.relief += 0.008 * blades + 0.03 * grain(tile, 1.5)


def _rock(tile: Canvas) -> None:
    _lay(tile, courses(tile, 7, 9, 1, wobble=0.3), "e0bb92 ecd3ad c29a72", 0.015, 0.12)
    tile.relief += 0.012 * grain(tile, 0.7)


def _planks(tile: Canvas) -> None:
    _lay(tile, courses(tile, 6, 40, 1), "c7a477 dfc49b 86664a", 0.015, 0.03)
    fibres = cv2.blur(np.tile(grain(tile, 0.07), (1, 3)), (round(tile.scale) + 1, 1))
    tile.colour *= 1 + 0.09 * fibres[:, tile.size[0] : 2 * tile.size[0], None]


def _plates(tile: Canvas) -> None:
    laid = courses(tile, 8, 8)
    _lay(tile, laid, "c3cad1 d6dbe0 76818d", 0.025)
    rivets = rise(np.hypot(laid.ends - 0.25, laid.sides - 0.25), 0.09, 0.03)
    tile.relief += 0.04 * rivets - 0.015 * rise(laid.to_joint, 0.45, 0.52) * (laid.tone > 0.3)
    tile.tint(rise(grain(tile, 2) + 0.4 * grain(tile, 0.4), 0.5, 2.5) * 0.2, "8f98a1")


def _grating(tile: Canvas) -> None:
    frames, mesh = courses(tile, 10, 10), courses(tile, 70, 70)
    _lay(tile, frames, "bcc6cd cfd7dc 76818d", 0.02)
    holes = rise(mesh.to_joint, 0.05, 0.09) * (frames.to_joint > 0.26)
    tile.tint(holes * 0.45, "77848f")
    tile.relief -= 0.015 * holes


_MATERIALS: dict[Floor, Callable[[Canvas], None]] = {
    "sand": _sand,
    "gravel": _gravel,
    "grass": _grass,
    "rock": _rock,
    "planks": _planks,
    "plates": _plates,
    "grating": _grating,
    "cobbles": lambda tile: _lay(
        tile, courses(tile, 30, 42, 1, wobble=0.035), "c6bfb3 e0d9cb a39a8b", 0.025, 0.1
    ),
    "paving": lambda tile: _lay(
        tile, courses(tile, 11, 16, 1, wobble=0.012), "dccfb6 ebe2cf aa9d86", 0.018
    ),
    "tiles": lambda tile: _lay(tile, courses(tile, 20, 20), "dfe2df f1f1ec a3aaad", 0.018, 0.03),
}


@lru_cache(maxsize=12)
def floor_tile(floor: Floor, scale: float, depth: float = TILE) -> Canvas:
    """A tile, or as many metres from its top as a shallow canvas needs."""
    tile = Canvas((TILE, depth), scale, seed=len(floor))
    _MATERIALS[floor](tile)
    return tile


def repeat(field: Field, size: tuple[int, int]) -> Field:
    """A tile's field over a whole canvas."""
    down, across = (
        max(whole - side, 0) for whole, side in zip(size[::-1], field.shape, strict=False)
    )
    return cv2.copyMakeBorder(field, 0, down, 0, across, cv2.BORDER_WRAP)[: size[1], : size[0]]


def lay_floor(canvas: Canvas, mask: Field, floor: Floor) -> None:
    """Colour the pixels of a mask with a material, and add its relief."""
    tile = floor_tile(floor, canvas.scale, min(canvas.metres[1], TILE))
    side = tile.size[0]
    for top in range(0, canvas.size[1], side):
        for left in range(0, canvas.size[0], side):
            window = np.s_[top : top + side, left : left + side]
            if (here := mask[window]).any():
                part = np.s_[: here.shape[0], : here.shape[1]]
                cv2.copyTo(tile.colour[part], here, canvas.colour[window])
                cv2.add(canvas.relief[window], tile.relief[part], canvas.relief[window], here)
