"""The lines that regions stop at, and the rooms that they make."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.geometry import masks, patches
from mapkit.geometry.lines import Lines, bridge_ends, merge_lines
from mapkit.geometry.masks import Labels, Mask
from mapkit.tracing.window import Window

_USUAL_COUNT = 40
_STAIRS, _DOOR = 0.5, 0.5
"""The widest opening in a ring of ledges, and in a wall, in widths of a usual region."""
_SILL = 0.22
"""The widest strip outside an outer wall that is no place to walk, in the same widths."""


@dataclass(frozen=True, eq=False)
class Barriers:
    """Lines in the board's pixels, where a usual region is `across` wide, and masks in a window's.

    `drawn` is the walls and the `ledges`, and `stairs` close the openings in ledges. Those three
    cut the level into `cells`. `openings` has the stairs and the doorways.
    """

    drawn: Lines
    ledges: Lines
    stairs: Lines
    across: float
    solid: Mask
    openings: Mask
    cells: Labels

    @property
    def lines(self) -> list[BaseGeometry]:
        return [*self.drawn, *self.stairs]


def find_barriers(
    walls: Sequence[BaseGeometry], ledges: Sequence[BaseGeometry], inside: Mask, window: Window
) -> Barriers | None:
    if not walls and not ledges:
        return None
    across = math.sqrt(inside.sum() / _USUAL_COUNT) * window.scale
    hard, dashed = (shapely.get_parts(np.array(some, object)) for some in (walls, ledges))
    lines = np.r_[hard, dashed]
    stairs = bridge_ends(dashed, lines, _STAIRS * across)
    doors = bridge_ends(merge_lines(hard), merge_lines(np.r_[lines, stairs]), _DOOR * across)
    # A door of a few pixels is a flaw in the picture, and nobody could walk through it.
    flaw = shapely.length(doors) < across / 16
    solid, on_stairs = draw_lines(np.r_[lines, doors[flaw]], window), draw_lines(stairs, window)
    cells = masks.pieces(inside & ~solid & ~on_stairs)
    cells[(masks.sizes(cells) < 30)[cells]] = 0
    cells = patches.nearest(cells) * inside
    openings = on_stairs | draw_lines(doors, window)
    return Barriers(lines, dashed, stairs, across, solid, openings, cells)


def without_sills(inside: Mask, walls: Sequence[BaseGeometry], window: Window) -> Mask:
    """The ground without the thin strips that lie outside its outer walls."""
    solid = draw_lines(shapely.get_parts(np.array(walls, object)), window)
    free, radius = inside & ~solid, math.sqrt(inside.sum() / _USUAL_COUNT) * _SILL / 2
    thin = masks.pieces(free & ~masks.open_mask(free, radius))
    beside = (masks.within(edge, 1.5) for edge in (solid, ~inside & ~solid))
    on_wall, on_edge = (masks.sizes(thin, near) for near in beside)
    is_sill = np.minimum(on_wall, on_edge) > 0.4 * np.maximum(on_wall, on_edge)
    is_sill[0] = False
    return np.asarray(inside & ~is_sill[thin])


def draw_lines(lines: Lines, window: Window) -> Mask:
    """Lines thick enough that no slanting step slips through."""
    drawn = np.zeros(window.size[::-1], np.uint8)
    points, line = shapely.get_coordinates(lines, return_index=True)
    points = np.rint(((points - window.origin) / window.scale - 0.5) * 16).astype(np.int32)
    paths = np.split(points, np.flatnonzero(np.diff(line)) + 1) if len(points) else []
    cv2.polylines(drawn, paths, False, 1, 2, shift=4)
    return drawn > 0


def choose_rooms(cells: Labels, count: int, room: float) -> Labels:
    """Join each cell that is too small for a region of its own to the one it shares most with.

    Small rooms get only so many of the `count` regions that the open ground still has its share.
    """
    sizes = masks.sizes(cells) * (np.arange(cells.max() + 1) > 0)
    roomy = np.where(patches.radii(cells) >= room, sizes, 0)
    usual, order = sizes.sum() / count, np.argsort(-roomy, kind="stable")
    # A large cell can do with regions of 1.4 times the usual area.
    needed = np.cumsum(np.maximum(np.round(sizes[order] / (1.4 * usual)), 1))
    kept = np.zeros(len(sizes), bool)
    kept[order] = (roomy[order] > usual / 8) & ((needed <= count) | (roomy[order] > usual / 2))
    touching = patches.contacts(cells)
    pairs = touching.pairs[np.argsort(-touching.lengths, kind="stable")]
    heirs = np.arange(len(sizes), dtype=np.int32)
    while (joins := np.flatnonzero(kept[pairs[:, 0]] != kept[pairs[:, 1]])).size:
        small, large = sorted(pairs[joins[0]], key=lambda cell: bool(kept[cell]))
        heirs[small], kept[small] = heirs[large], True
    heirs[~kept & (sizes > 0)] = len(sizes)
    return np.asarray(heirs[cells])
